"""What a player should do next time, drawn from the mistakes of one chase."""

from collections import defaultdict

from chase.engine.action import Choice
from chase.engine.actions.doors import TRICK
from chase.engine.actions.powers import POWER
from chase.engine.actions.running import HIDE
from chase.engine.actions.waiting import WAIT
from chase.engine.actions.wind import CATCH_BREATH, spends_wind
from chase.engine.roll_tree import leaves
from chase.play.action_records import WELL
from chase.play.game import Game
from chase.play.review import TELLING, Decision, Review
from chase.report.formatting import percent, stopwatch
from chase.report.odds_commentary import choice_name

_MOST_LESSONS = 2
_SAME_RISK = 0.02
_SPEND, _SAVE = "Spend your wind when it counts.", "Save your wind for the moves that need it."


def advice(game: Game, review: Review) -> list[str]:
    """The costliest lessons, each with its worst example."""
    telling = [it for it in review.decisions if it.is_mistake and it.cost >= TELLING]
    by_lesson: dict[str, list[Decision]] = defaultdict(list)
    for decision in (it for it in telling if not it.unseen):
        by_lesson[_lesson(decision)].append(decision)
    if review.unused:
        by_lesson["Use what you have before it is too late."].append(review.unused)
    worst = {words: max(each, key=lambda it: it.cost) for words, each in by_lesson.items()}
    ranked = sorted(worst, key=lambda words: -worst[words].cost)
    # Side by side, these two would contradict each other.
    lesser = [words for words in ranked if words in (_SPEND, _SAVE)][1:]
    if lessons := [words for words in ranked if words not in lesser][:_MOST_LESSONS]:
        return [f"{words} {_example(game, worst[words])}" for words in lessons]
    if telling:
        return ["Play it the same way. You went wrong only where you could not see enough."]
    if max(review.chances.values()) < TELLING:
        return ["There was nothing to be done: no way of running would have won this one."]
    beaten = " It was the dice that beat you." * (review.ledger.dice < 0 and not review.end)
    return [f"Play it the same way: no choice cost more than {TELLING * 100:.0f} points.{beaten}"]


def _lesson(decision: Decision) -> str:
    taken, best = decision.taken, decision.best
    safer = _risk(taken) - _risk(best)
    goes_on = all(it.kind.travels or it.kind.crosses for it in (taken, best))
    lessons = (
        (best.kind.word == POWER.word, "Use your powers when they count."),
        (best.target is not None, "Look at what else you can do before you run on."),
        (decision.is_use, "Keep a power for a moment when it helps."),
        (taken.kind is HIDE, "Hide only when you cannot outrun them."),
        (best.kind is HIDE, "Hide when you cannot outrun them."),
        (taken.kind is TRICK, "Spring a trick only if it delays them more than you."),
        (best.kind is TRICK, "Spring a trick when it delays them more than you."),
        (
            taken.routes and best.routes and taken.routes != best.routes,
            "Pick a way by its footing and obstacles, not only its length.",
        ),
        (best.kind is CATCH_BREATH, "Catch your breath while you have time to spare."),
        (best.kind is WAIT, "Wait an action when every move would leave you worse off."),
        (spends_wind(best) and not spends_wind(taken), _SPEND),
        (spends_wind(taken) and not spends_wind(best), _SAVE),
        (safer > _SAME_RISK, "Take the safer move when a failed roll would cost too much."),
        (goes_on and safer < -_SAME_RISK, "Gamble on speed when the safe move is too slow."),
        (goes_on, "Of two moves with the same risk, take the one that gains more."),
    )
    return next((words for applies, words in lessons if applies), "Weigh what each action costs.")


def _risk(choice: Choice) -> float:
    return sum(chance for chance, end in leaves(choice.tree) if end.outcome not in WELL)


def _example(game: Game, decision: Decision) -> str:
    before, event = game.events[decision.number - 1], game.events[decision.number]
    assert event.runner is not None
    ours = event.scenario.on(game.seating.side)
    who = f" by {event.scenario.runners[event.runner].name}" if ours[1:] else ""
    better, worse = (
        percent(it, sampled=decision.sampled) for it in (decision.best_worth, decision.worth)
    )
    return (
        f"At {stopwatch(event.time)}, “{choice_name(before, decision.best)}”{who} would have"
        f" given you {better}, not {worse}."
    )

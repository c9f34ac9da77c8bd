"""The text and the chart of the debrief."""

from collections.abc import Iterator

from rich.text import Text

from chase.engine.units import SECOND
from chase.odds.results import is_crowd
from chase.play.game import Game
from chase.play.review import NOTICEABLE, Decision, Review, Unknown
from chase.report.formatting import inside, percent, stopwatch, the
from chase.report.log_entries import ChaseLog
from chase.report.odds_commentary import choice_name, yardstick
from chase.report.odds_display import WORDS
from chase.report.planning.words import party_odds
from chase.report.rule_text import action_name, roll_as_seen
from chase.report.text_styles import TextStyles
from rules.figures import signed

_UNKNOWN = {
    Unknown.WAY: "You could not see far enough down the ways to know.",
    Unknown.FOE: "That rested on where the other was, which you could not see.",
    Unknown.SHEET: "That rested on the other’s sheet, which you could not see.",
}
_TURN = 0.05
"""A smaller move than this turned nothing."""
_INDENT = "\n" + " " * 11


def curve(game: Game, review: Review) -> tuple[list[float], list[float]]:
    """The chart's points, as seconds and percentages. Simultaneous events are spread apart."""
    seconds: list[float] = []
    for number in review.chances:
        seconds.append(max(game.events[number].time / SECOND, seconds[-1] + 0.3 if seconds else 0))
    return seconds, [100 * chance for chance in review.chances.values()]


def reckoning(game: Game, review: Review) -> Iterator[str]:
    """Sentences that split the change in the odds into luck, judgement and rulings."""
    start, end, judgement, rulings = (
        round(100 * part) for part in (review.start, review.end, review.judgement, review.rulings)
    )
    luck, judged = (
        signed(part) if part else "0" for part in (end - start - judgement - rulings, judgement)
    )
    parts = f"luck {luck}, judgement {judged}"
    parts += f", the GM {signed(rulings)}" if rulings else ""
    about = "about " if review.margin else ""
    subject = f"With best play, {WORDS[review.side]}"
    if is_crowd(game.scenario):
        yield from _opening(game, review)
        subject = f"The {yardstick(game.scenario, review.side)}"
    yield (
        f"{subject} stood at {about}{start}% and ended at {end}%."
        f" Of that swing of {signed(end - start)}: {parts}."
    )
    if turn := review.turning_point:
        was, now = (review.chances[number] for number in turn)
        if abs(now - was) < _TURN:
            yield "There was no turning point: no one moment was worth 5 points to the result."
        else:
            cause = _blunder(game, review, turn[1], was - now) or _happening(game, *turn)
            yield f"The turning point, {percent(was)} to {percent(now)}: {cause}."


def list_title(game: Game, review: Review | None) -> str:
    """What the figure beside each choice is."""
    if not is_crowd(game.scenario):
        return "Each choice, and its chance with best play after"
    margin = f" (±{review.margin * 100:.0f})" if review and review.margin else ""
    return f"Each choice, and the {yardstick(game.scenario, game.seating.side)} after it{margin}"


def decision_line(game: Game, decision: Decision, ink: TextStyles) -> Text:
    """One choice, and either a tick or the choice that would have been better."""
    before, event = game.events[decision.number - 1], game.events[decision.number]
    assert event.runner is not None
    crowd = len(event.scenario.on(game.seating.side)) > 1
    who = f"{event.scenario.runners[event.runner].name}: " if crowd else ""
    sampled = decision.sampled
    place = before.track[before.chase.states[event.runner].node].name
    line = Text.assemble(
        (f"{stopwatch(event.time):>5} ", ink.faint),
        f"{percent(decision.worth, sampled=sampled):>4} ",
        (f"{who}{choice_name(before, decision.taken)}", "bold"),
        ("" if decision.taken.routes else f" at {the(place)}", ink.faint),
        "  ",
    )
    if decision.cost <= NOTICEABLE or decision.close:
        return line + Text("✓ best" if decision.cost <= 0 else "✓ as good", ink.good)
    better = (
        f"{choice_name(before, decision.best)}: {percent(decision.best_worth, sampled=sampled)}"
    )
    line.append(f"{_INDENT}✗ best was {better}.", ink.bad)
    return line + Text(
        f"{_INDENT}  {_UNKNOWN[decision.unknown]}" if decision.unknown else "", "italic"
    )


def _opening(game: Game, review: Review) -> Iterator[str]:
    """For a party: its chance of winning outright as the chase began, and each runner's own."""
    if len(review.opening.fates) > 1:
        yield f"At the start: {party_odds(review.opening, game.events[0].scenario, review.side)}."


def _blunder(game: Game, review: Review, number: int, drop: float) -> str:
    """Name the choice at a turning point, if it did more of the harm than its dice did."""
    for decision in review.decisions:
        if decision.number == number and 0 < drop < 2 * (
            decision.cost - decision.gain * is_crowd(game.scenario)
        ):
            chosen = choice_name(game.events[number - 1], decision.taken)
            return f"the choice at {stopwatch(game.events[number].time)} ({chosen})"
    return ""


def _happening(game: Game, since: int, until: int) -> str:
    between = [n for n in game.story if since < n <= until]
    failed = (n for n in between if any(not roll.passed for roll in game.events[n].rolls[-1:]))
    number = next(failed, until)
    event, sight = game.events[number], ChaseLog(game, game.seating.viewer).sight(number)
    when = f"at {stopwatch(event.time)}"
    if event.action is None or event.runner is None:
        return f"{when}, {event.ruling or 'nothing much'}"
    who = inside(sight.name_of(event.runner)) if event.runner in sight.known else "something"
    words = f"{who} {when}, {action_name(event.action, event.track).lower()}"
    for rolled in event.rolls[-1:]:
        words += f" ({roll_as_seen(rolled, sight, event.runner)})"
    return words

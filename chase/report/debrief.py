"""The text and the chart of the debrief."""

from collections.abc import Iterator

from rich.table import Table
from rich.text import Text

from chase.engine.units import SECOND
from chase.odds.results import is_crowd
from chase.play.game import Game
from chase.play.review import TELLING, Decision, Review, points
from chase.play.track_view import place_name
from chase.report.advice import advice
from chase.report.formatting import inside, percent, sentence, stopwatch, the
from chase.report.log_entries import ChaseLog
from chase.report.odds_commentary import choice_name, yardstick
from chase.report.planning.words import party_odds
from chase.report.rule_text import action_name, roll_as_seen
from chase.report.text_styles import TextStyles
from rules.figures import signed

_TURN = 0.05
"""A smaller move than this turned nothing."""
_MOST_USES = 4


def curve(game: Game, review: Review) -> tuple[list[float], list[float]]:
    """The chart's points, as seconds and percentages. Simultaneous events are spread apart."""
    seconds: list[float] = []
    for number in review.chances:
        seconds.append(max(game.events[number].time / SECOND, seconds[-1] + 0.3 if seconds else 0))
    return seconds, [100 * chance for chance in review.chances.values()]


def chart_title(game: Game, review: Review) -> str:
    """What every figure of the debrief is."""
    how = "if all run on" if is_crowd(game.scenario) else "with best play"
    margin = f" (±{review.margin * 100:.0f})" if review.margin else ""
    return sentence(f"{yardstick(game.scenario, review.side)}, {how}{margin}")


def ledger(game: Game, review: Review, ink: TextStyles) -> Table:
    """A column of figures that adds up from the opening odds to the result."""
    sums, table = review.ledger, Table.grid(expand=True)
    table.add_column()
    table.add_column(justify="right")
    ours = game.past[-1].scenario.on(review.side)
    played = any(it.decided and it.runner not in ours for it in game.past)
    table.add_row("At the start", f"{sums.start}%")
    for label, change, always in (
        ("Mistakes", sums.mistakes, True),
        ("Your good ideas", sums.good_choices, False),
        ("Powers and things", sums.uses, any(it.is_use for it in review.decisions)),
        ("The GM’s rulings", sums.rulings, False),
        ("Dice and foes’ choices" if played else "The dice", sums.dice, True),
    ):
        if change or always:
            table.add_row(label, _change(change, ink))
    table.add_row("At the end", f"{sums.end}%", style="bold")
    return table


def lessons(game: Game, review: Review, ink: TextStyles) -> Table:
    """The turning point, what was used, and what to do next time."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style=f"bold {ink.accent}", no_wrap=True)
    opening = review.opening
    if len(opening.fates) > 1:
        odds = party_odds(opening, game.events[0].scenario, review.side)
        table.add_row("At the start", Text(f"{sentence(odds)}."))
    table.add_row("Turning point", Text(turning_point(game, review)))
    if used := list(_used(review)):
        table.add_row("You used", Text(" ".join(used)))
    table.add_row("Next time", Text("\n".join(advice(game, review))))
    return table


def turning_point(game: Game, review: Review) -> str:
    since, until = review.turning_point or (0, 0)
    was, now = review.chances[since], review.chances[until]
    if abs(now - was) < _TURN:
        return "There was none: no one moment was worth 5 points to the result."
    cause = _choice_behind(game, review, until, now - was) or _happening(game, since, until)
    return f"{percent(was)} to {percent(now)}: {cause}."


def decision_row(game: Game, decision: Decision, ink: TextStyles) -> Table:
    """One choice, with what it did to the odds, and any choice that would have been better."""
    before, event = game.events[decision.number - 1], game.events[decision.number]
    assert event.runner is not None
    party = len(event.scenario.on(game.seating.side)) > 1
    who = f"{event.scenario.runners[event.runner].name}: " if party else ""
    place = place_name(before.track[before.chase.states[event.runner].node])
    words = Text.assemble(
        (f"{who}{choice_name(before, decision.taken)}", "bold"),
        ("" if decision.taken.routes else f" · {place}", ink.faint),
    )
    if (gain := _wind_worth(decision)) is not None:
        words.append(" · spending wind gave " if gain else " · the wind gained nothing", ink.faint)
        words.append(_change(gain, ink) if gain else "")
    mark = Text("•", ink.accent) if decision.is_use else Text("✓", ink.good)
    if decision.is_mistake:
        missed, better = decision.is_missed_chance, choice_name(before, decision.best)
        style = ink.faint if decision.cost < TELLING else ink.accent if missed else ink.bad
        worth = percent(decision.best_worth, sampled=decision.sampled)
        words.append(f"\n{'A chance missed' if missed else 'Better'}: {better} ({worth}).", style)
        words.append(_excuse(game, decision), "italic")
        mark = Text("○" if missed else "✗", style)
    row = Table.grid(padding=(0, 1), expand=True)
    for width in (5, 4, 4, 1):
        row.add_column(width=width, justify="right")
    row.add_column(ratio=1)
    row.add_row(
        Text(stopwatch(event.time), ink.faint),
        percent(decision.worth, sampled=decision.sampled),
        _change(decision.change, ink) if decision.change else "",
        mark,
        words,
    )
    return row


def _change(change: int, ink: TextStyles) -> Text:
    return Text(signed(change), ink.good if change > 0 else ink.bad) if change else Text("0")


def _wind_worth(decision: Decision) -> int | None:
    """The points by which a move that spent wind beat the best one that spent none."""
    return None if decision.without_wind is None else points(decision.without_wind, decision.worth)


def _used(review: Review) -> Iterator[str]:
    """Sentences on the powers, things and wind, with the points that each was worth."""
    worth: dict[str, int] = {}
    for it in (it for it in review.decisions if it.is_use):
        name = it.taken.kind.item or it.taken.detail
        worth[name] = worth.get(name, 0) + it.change
    most = sorted(worth, key=lambda name: -abs(worth[name]))[:_MOST_USES]
    yield from (f"{name} ({signed(worth[name]) if worth[name] else 'no change'})." for name in most)
    if spent := [gain for it in review.decisions if (gain := _wind_worth(it)) is not None]:
        gain = sum(spent)
        result = f"{signed(gain)} against saving it" if gain else "no better than saving it"
        yield f"{len(spent)} wind ({result})."


def _excuse(game: Game, decision: Decision) -> str:
    if (unseen := decision.unseen) is None:
        return ""
    before = game.events[decision.number - 1]
    if unseen.foe is not None:
        foe = inside(before.scenario.runners[unseen.foe].name)
        return f" That depended on where {foe} was, which you could not see."
    if unseen.node is not None:
        return f" You could not see {the(place_name(before.track[unseen.node]))} from there."
    return " You could not see far enough down the ways to know."


def _choice_behind(game: Game, review: Review, number: int, swing: float) -> str:
    """Name the choice at a turning point, if it did more of that than its dice did."""
    for decision in review.decisions:
        if decision.number == number and (decision.worth - decision.before) / swing > 0.5:
            chosen = choice_name(game.events[number - 1], decision.taken)
            return f"your choice at {stopwatch(game.events[number].time)}, “{chosen}”"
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
    words = f"{when}, {who} tried “{action_name(event.action, event.track)}”"
    for rolled in event.rolls[-1:]:
        words += f" ({roll_as_seen(rolled, sight, event.runner)})"
    return words

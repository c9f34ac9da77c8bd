"""The odds in words. `live_odds` and `hint` are jobs for the worker process."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from chase.engine.action import Choice
from chase.odds.results import Escape, Method, Progress
from chase.play.analysis import Analyst, chance_for
from chase.play.game import chooser_for
from chase.play.offers import choices_for
from chase.play.record import ActionRecord, Event
from chase.play.review import NOTICEABLE
from chase.report.formatting import familiar, inside, percent
from chase.report.odds_display import WORDS, OddsDisplay
from chase.report.rule_text import action_name, route_names
from chase.scenario.model import Side


def choice_name(event: Event, choice: Choice | ActionRecord) -> str:
    parts = action_name(choice, event.track), route_names(choice.routes, event.track)
    return ", ".join(filter(None, parts))


def live_odds(
    events: Mapping[int, Event], side: Side, remarked: Sequence[int], progress: Progress
) -> Iterator[OddsDisplay]:
    """The odds after the last of `events`, yielded again as each part is added.

    First comes the chance, then how the last event moved it, then the chance after each choice,
    and last a remark on each event whose number is in `remarked`.
    """
    analyst, last = Analyst(progress), max(events)
    now = events[last]
    escape = analyst.escape(now)
    chance = chance_for(side, escape)
    odds = OddsDisplay(
        word=WORDS[side],
        chance=chance,
        sampled=escape.method is Method.SAMPLED,
        each={quarry: chance_for(side, escape, quarry) for quarry in escape.fates},
        method=_method(escape, side),
    )
    yield odds
    if before := events.get(last - 1):
        odds = evolve(odds, change=chance - chance_for(side, analyst.escape(before)))
        yield odds
    referee = chooser_for(now.track).referee
    runner = referee.acting(now.chase)
    if runner is not None and len(choices := choices_for(referee, now.chase, runner)) > 1:
        after, stake = analyst.by_choice(now, runner, choices), analyst.stake(now, runner)
        worth = tuple(chance_for(side, each, stake) for each in after)
        whose = ""
        if stake is not None and len(escape.fates) > 1:
            whose = f"{familiar(now.scenario.runners[stake].name)[:10]}’s "
        odds = evolve(odds, by_choice=worth, column=whose + WORDS[side])
        yield odds
    for number in reversed(remarked):
        words = remark(analyst, events[number - 1], events[number], side)
        odds = evolve(odds, remarks={**odds.remarks, number: words})
        yield odds


def remark(analyst: Analyst, before: Event, event: Event, side: Side) -> str:
    """For a replay: the odds after an action of the players' side, and what best play does."""
    runner = event.runner
    if runner is None or event.action is None or event.scenario.runners[runner].side is not side:
        return ""
    stake = analyst.stake(before, runner)
    was, now = (percent(chance_for(side, analyst.escape(e), stake)) for e in (before, event))
    words = f"Chance of {WORDS[side]}: {was} before, {now} after."
    weighed = analyst.weigh(before, runner)
    taken = [n for n, choice in enumerate(weighed.choices) if choice.key == event.action.key]
    best = weighed.worth[weighed.best]
    if taken and best - weighed.worth[taken[0]] > NOTICEABLE + 2 * weighed.margin:
        name = choice_name(before, weighed.choices[weighed.best])
        against = percent(weighed.worth[taken[0]])
        words += f" Best play differs: {name} ({percent(best)} against {against})."
    return words


def hint(event: Event, runner: int, progress: Progress) -> tuple[int, str]:
    """The number of the runner's best choice, and a few sentences on it."""
    weighed = Analyst(progress).weigh(event, runner)
    sheet, best = event.scenario.runners[runner], weighed.best
    worth = weighed.worth[best]
    if worth - min(weighed.worth) < 1e-9:
        return best, f"It makes no difference: {WORDS[sheet.side]} is {percent(worth)} either way."
    return best, (
        f"{choice_name(event, weighed.choices[best])}. The chance of {WORDS[sheet.side]} is then"
        f" {percent(worth)}, if {inside(sheet.name)} goes on playing the best. The figures"
        f" beside the choices are for going on in the {sheet.style} style."
    )


def _method(escape: Escape, side: Side) -> str:
    how = "It is exact: every roll that could still be made is counted."
    if escape.method is Method.SAMPLED:
        how = f"It is sampled, to within {escape.margin * 100:.1f} points 19 times in 20."
    whose = "the quarry’s" if len(escape.fates) == 1 else "on average, a quarry’s"
    return (
        f"The figure is {whose} chance of {WORDS[side]} if everyone runs on from here, each in its"
        " own style: nobody goes back, helps or attacks, and only automatic powers are used. ▲▼ are"
        f" the points by which the last action moved it. {how} Beside each"
        " choice is the chance if that one is taken, for the quarry that it concerns."
    )

"""The odds in words. `live_odds` and `hint` are jobs for the worker process."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from chase.engine.action import Choice
from chase.engine.state import IN_PLAY, Status
from chase.odds.results import ROUGH, SAMPLES, Escape, Method, Progress, is_crowd
from chase.play.analysis import NOTICEABLE, Analyst, Weighed, chance_for
from chase.play.options import Options, drops_gear
from chase.play.record import ActionRecord, Event
from chase.report.choice_keys import action_id, letter_keys
from chase.report.formatting import inside, percent
from chase.report.odds_display import OUTRIGHT, WORDS, OddsDisplay
from chase.report.rule_text import action_name, route_names
from chase.scenario.model import Scenario, Side, Style

_LOST = {Side.QUARRY: (Status.CAUGHT, Status.OUT), Side.PURSUER: (Status.ESCAPED,)}
_THE_REST = {Side.QUARRY: "the rest get away", Side.PURSUER: "no more get away"}


def choice_name(event: Event, choice: Choice | ActionRecord) -> str:
    parts = action_name(choice, event.track), route_names(choice.routes, event.track)
    return ", ".join(filter(None, parts))


def yardstick(scenario: Scenario, side: Side) -> str:
    """What choices are weighed by, such as `average chance of escape`."""
    return f"{'average ' * _is_party(scenario)}chance of {WORDS[side]}"


def lead_words(event: Event, side: Side) -> str:
    """What a party's leading figure is the chance of. It is empty if there is only one quarry."""
    if not _is_party(event.scenario):
        return ""
    return _THE_REST[side] if _lost(event, side) else OUTRIGHT[side]


def live_odds(
    events: Mapping[int, Event],
    side: Side,
    options: Options | None,
    remarked: Mapping[int, Options],
    progress: Progress,
) -> Iterator[OddsDisplay]:
    """The odds after the last of `events`, yielded again as each part is added.

    First comes the chance, then how the last event moved it, then the chance after each choice,
    and last a remark on each event in `remarked`. A crowd's chance is rough until its choices are
    weighed.
    """
    analyst, last = Analyst(progress), max(events)
    now, before, crowd = events[last], events.get(last - 1), is_crowd(events[last].scenario)
    comparable = before and _lost(before, side) == _lost(now, side)
    odds = OddsDisplay(word=WORDS[side], lead=lead_words(now, side))

    def headline(samples: int) -> Iterator[None]:
        nonlocal odds
        escape = analyst.escape(_without_the_lost(now, side), samples=samples)
        odds = evolve(
            odds,
            chance=escape.outright(side),
            sampled=escape.method is Method.SAMPLED,
            each={quarry: chance_for(side, escape, quarry) for quarry in escape.fates},
            method=_method(now, escape, side, rough=samples < SAMPLES),
        )
        yield None
        if before and comparable:
            was = analyst.escape(_without_the_lost(before, side), samples=samples)
            odds = evolve(odds, change=escape.outright(side) - was.outright(side))
            yield None

    yield from (odds for _ in headline(ROUGH if crowd else SAMPLES))
    if options:
        for weighed in _after_choices(analyst, options):
            odds = _with_choices(odds, options, side, *weighed)
            yield odds
    if crowd:
        yield from (odds for _ in headline(SAMPLES))
    for number in sorted(remarked, reverse=True):
        words = remark(analyst, remarked[number], events[number])
        odds = evolve(odds, remarks={**odds.remarks, number: words})
        yield odds


def remark(analyst: Analyst, options: Options, event: Event) -> str:
    """For a replay: the odds after an action of the players' side, and any better choice."""
    assert event.action
    before, side, crowd = options.event, options.side, is_crowd(event.scenario)
    moments = analyst.sampled([before, event]) if crowd else map(analyst.escape, (before, event))
    was, now = (_figure(chance_for(side, escape), escape) for escape in moments)
    words = f"{yardstick(event.scenario, side).capitalize()}: {was} before, {now} after."
    weighed = analyst.weigh(options)
    taken = [n for n, choice in enumerate(weighed.choices) if choice.key == event.action.key]
    best = weighed.worth[weighed.best]
    if taken and not weighed.as_good(taken[0]) and best - weighed.worth[taken[0]] > NOTICEABLE:
        name = choice_name(before, weighed.choices[weighed.best])
        figures = f"{_worth(weighed, weighed.best)} against {_worth(weighed, taken[0])}"
        words += f" A better choice: {name} ({figures}{'' if crowd else ', with best play'})."
    return words


def hint(options: Options, progress: Progress) -> tuple[int | str, str]:
    """The best choice's number in the list, or else its keys; and a few sentences on it."""
    event, weighed = options.event, Analyst(progress).weigh(options)
    sheet, best = event.scenario.runners[options.runner], weighed.best
    choice, worth = weighed.choices[best], _worth(weighed, best)
    row = best if best < len(options.listed()) else letter_keys(choice.kind.key)
    if max(weighed.worth) - min(weighed.worth) < 1e-9:
        return (
            row,
            f"It makes no difference: the chance of {WORDS[sheet.side]} is {worth} either way.",
        )
    words = (
        f"{choice_name(event, choice)}. The {yardstick(event.scenario, sheet.side)} is then {worth}"
    )
    if is_crowd(event.scenario):
        return row, words + _in_a_crowd(event, weighed)
    return row, (
        f"{words}, if {inside(sheet.name)} makes the best choice every time. The figures"
        f" beside the choices assume the {sheet.style} style instead."
    )


def _in_a_crowd(event: Event, weighed: Weighed) -> str:
    """The rest of a hint: the margin, the runner-up, and what dropping gear would add."""
    side, worth, choices = weighed.side, weighed.worth, weighed.choices
    after = weighed.after[weighed.best]
    words = f" (give or take {weighed.margin * 100:.0f})" if weighed.margin else ""
    words += ", if everyone just runs."
    if lead_words(event, side) == OUTRIGHT[side]:
        words += f" The chance that {OUTRIGHT[side]} is {_figure(after.outright(side), after)}."
    others = sorted(set(range(len(choices))) - {weighed.best}, key=lambda n: -worth[n])
    for rival in [n for n in others if not drops_gear(choices[n])][:1]:
        rank = "About as good" if weighed.as_good(rival) else "Next best"
        words += f" {rank}: {choice_name(event, choices[rival])}, {_worth(weighed, rival)}."
    for drop in [n for n in others if drops_gear(choices[n])][:1]:
        if worth[drop] > worth[weighed.best] + weighed.margin + NOTICEABLE:
            name = choice_name(event, choices[drop])
            words += f" “{name}” takes no time, and makes it {_worth(weighed, drop)}."
    return words


def _is_party(scenario: Scenario) -> bool:
    return len(scenario.on(Side.QUARRY)) > 1


def _lost(event: Event, side: Side) -> list[int]:
    """The quarry whose fate has gone against a side, for as long as others are still in play."""
    statuses = {n: event.chase.states[n].status for n in event.scenario.on(Side.QUARRY)}
    going = not IN_PLAY.isdisjoint(statuses.values())
    return [n for n, status in statuses.items() if going and status in _LOST[side]]


def _without_the_lost(event: Event, side: Side) -> Event:
    chase = event.chase
    for quarry in _lost(event, side):
        chase = chase.with_state(quarry, chase.states[quarry]._replace(status=Status.GONE))
    return evolve(event, chase=chase)


def _after_choices(
    analyst: Analyst, options: Options
) -> Iterator[tuple[Sequence[Choice], Sequence[Escape]]]:
    """The listed choices with the odds after each; and in a crowd, again with the team actions."""
    if len(listed := options.listed()) > 1:
        yield listed, analyst.by_choice(options.event, options.runner, listed)
    if is_crowd(options.event.scenario) and len(options.weighed()) > len(listed):
        weighed = analyst.weigh(options)
        yield weighed.choices, weighed.after


def _with_choices(
    odds: OddsDisplay,
    options: Options,
    side: Side,
    choices: Sequence[Choice],
    after: Sequence[Escape],
) -> OddsDisplay:
    scenario, listed = options.event.scenario, len(options.listed())
    rising = sorted(
        zip(choices, after, strict=True), key=lambda it: chance_for(options.side, it[1])
    )
    lettered = [(c, _figure(chance_for(side, it), it)) for c, it in rising if c.kind.key]
    whole = odds.lead == OUTRIGHT[side]
    return evolve(
        odds,
        by_choice=tuple(_figure(chance_for(side, it), it) for it in after[:listed]),
        outright=tuple(_figure(it.outright(side), it) for it in after[:listed] if whole),
        by_letter={letter_keys(choice.kind.key): words for choice, words in lettered},
        by_action={action_id(choice): words for choice, words in lettered},
        column=f"{'average ' * _is_party(scenario)}{WORDS[side]}",
        column_method=_choice_method(scenario, side, max(it.margin for it in after)),
    )


def _figure(chance: float, escape: Escape) -> str:
    return percent(chance, sampled=escape.method is Method.SAMPLED)


def _worth(weighed: Weighed, choice: int) -> str:
    return _figure(weighed.worth[choice], weighed.after[choice])


def _method(event: Event, escape: Escape, side: Side, *, rough: bool) -> str:
    """For the why panel: what the leading figure is, and how it was found."""
    what = f"the chance of {WORDS[side]}"
    if lead := lead_words(event, side):
        what = f"the chance that {lead}. Each quarry’s own chance of {WORDS[side]} is by its name"
    how = "The odds are exact: every roll that could still be made is counted."
    if escape.method is Method.SAMPLED:
        how = "The odds are estimated by playing the chase many times."
        how += f" They are within {escape.margin * 100:.1f} points of the truth 19 times in 20."
        how += " A closer figure is on its way." * rough
    return (
        f"The figure on the status line is {what}. ▲ or ▼ shows how far the last action moved it."
        " It assumes that everyone just runs from here, each in their own style: nobody goes back,"
        f" helps or attacks, and only automatic powers are used. {how}"
    )


def _choice_method(scenario: Scenario, side: Side, margin: float) -> str:
    words = f"Beside each choice is the {yardstick(scenario, side)} if that one is taken"
    if not is_crowd(scenario):
        return (
            f"{words}. A hint and the debrief assume the best choices later on, so their figures"
            " may be higher."
        )
    words += ", counting every quarry alike." if _is_party(scenario) else "."
    words += " A hint and the debrief use the same figure."
    if margin:
        words += f" It is estimated to within {margin * 100:.0f} points. The same dice are used for"
        words += " every choice, so the differences between them are more accurate than that."
    if any(runner.style is Style.BEST for runner in scenario.runners):
        words += " To save time, the best style is played as sensible."
    return words

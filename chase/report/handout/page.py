"""The contents of the printable sheet, as blocks that the HTML and Markdown writers lay out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

from chase.engine.course import Course
from chase.engine.node import OBSTACLES, Kind, Node
from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.engine.units import SECOND
from chase.odds.results import Forecast, Method, Progress
from chase.planning.scenario_odds import forecast_of
from chase.planning.warnings import distinct_runners, fates_as_written, starting_course
from chase.play.track_view import place_name
from chase.report.formatting import inside, length, listed, percent, sentence, the
from chase.report.handout.blocks import Aloud, Block, Card, Chart, Columns, Grid, Heading, Paragraph
from chase.report.handout.loads import loads
from chase.report.handout.position_track import position_track
from chase.report.handout.reminder import rules_in_brief
from chase.report.odds_display import OUTRIGHT
from chase.report.planning import words as plan_words
from chase.report.planning.figures import Figures, RunnerFigures, figures_at, headings_of, pace_of
from chase.scenario.model import Finish, Piece, Route, Runner, Scenario, label_of
from rules import wind
from rules.bts.rolls import saving_throw
from rules.figures import figure
from rules.pace import MELEE, SEGMENT, Pace

_PER_ROW = 10
_UNNUMBERED = (Kind.TRICK, Kind.HIDE, Kind.FORK, Kind.DEAD_END)


def page(scenario: Scenario, metres: bool, progress: Progress | None = None) -> list[Block]:
    """The whole sheet: the map, the runners, the odds, a card for each piece, and the rules."""
    referee = Referee(track := Track(scenario))
    places = [n for n in track.nodes if n.kind not in _UNNUMBERED and (n.before or not n.index)]
    numbers = {node.index: number for number, node in enumerate(places, 1)}
    facts = (length(max(0, track[0].left), metres), *plan_words.scenario_facts(scenario, metres))
    return [
        Heading(scenario.title, 1),
        Paragraph(" · ".join(facts)),
        *_words(scenario),
        Chart(track, numbers),
        *_runners(referee, numbers, metres),
        *_order(referee),
        *_odds(referee, forecast_of(referee, progress)),
        *position_track(track, numbers, metres),
        Heading("The track"),
        Columns([card for node in track.nodes for card in _cards(referee, node, numbers, metres)]),
        Heading("The rules in brief"),
        Columns([Paragraph(words, lead) for lead, words in rules_in_brief(referee)]),
    ]


def _words(part: Scenario | Piece | Route | Finish) -> Iterator[Block]:
    yield from (Aloud(words) for words in part.text.splitlines())
    yield from (
        Paragraph(words, "" if n else "GM") for n, words in enumerate(part.notes.splitlines())
    )


def _runners(referee: Referee, numbers: Mapping[int, int], metres: bool) -> Iterator[Block]:
    scenario, rows = referee.scenario, []
    written = dict(zip(distinct_runners(scenario), scenario.as_written(), strict=True))
    paces = {number: _pace(starting_course(referee, number), metres) for number in written}
    headings = [it for it in headings_of(paces.values()) if _is_needed(it, referee.track)]
    for number, runner in written.items():
        start, facts = referee.entering(number), list(plan_words.runner_facts(runner, metres))
        if start.offset and start.node in numbers and not runner.carried_by:
            facts[1] = f"starts {length(start.offset, metres)} into piece {numbers[start.node]}"
        notes = " · ".join((*facts, *runner.notes.splitlines()))
        pace = (paces[number].get(heading, "–") for heading in headings)
        rows.append((label_of(runner), str(runner.side), *pace, notes))
    yield Heading("Runners")
    yield Grid(("Runner", "Side", *headings, "Sheet"), rows)
    yield from _horrors(list(written.values()))
    yield from loads(scenario)
    if powers := [
        (
            label_of(runner),
            power.name,
            " · ".join(plan_words.power_facts(power, metres)),
            power.text,
        )
        for runner in written.values()
        for power in runner.powers
    ]:
        columns = 4 if any(aloud for *_, aloud in powers) else 3
        titles = "Runner", "Power", "What it does", "Read aloud"
        yield Heading("Powers")
        yield Grid(titles[:columns], [row[:columns] for row in powers])


def _is_needed(heading: str, track: Track) -> bool:
    """False for a climb or a swim on a track that has nowhere to do it."""
    if heading == "Swim":
        return any(node.kind is Kind.WATER or node.flooded for node in track.nodes)
    return heading != "Climb" or any(node.kind in OBSTACLES for node in track.nodes)


def _pace(course: Course, metres: bool) -> Figures:
    """A runner's pace and, if it has wind, its sprint and a box to tick for each point."""
    if not course.most_wind:
        return pace_of(course, metres)
    sprint = length(int(course.stride * wind.SPRINT), metres)
    boxes = f"{course.most_wind} {'☐' * course.most_wind}"
    return {**pace_of(course, metres), "Sprint": sprint, "Wind": boxes}


def _horrors(runners: list[Runner]) -> Iterator[Block]:
    """What each foe of a horror has to roll."""
    said: dict[tuple[int, str], list[str]] = {}
    for horror in runners:
        if not horror.horror_factor:
            continue
        foes = [foe for foe in runners if foe.side is not horror.side]
        checks = (saving_throw(foe, horror.horror_factor, "", foe.horror_save) for foe in foes)
        saves = (
            f"{label_of(foe)} {horror.horror_factor - check.dice.plus}"
            for foe, check in zip(foes, checks, strict=True)
        )
        said.setdefault((horror.horror_factor, ", ".join(saves)), []).append(label_of(horror))
    for (factor, least), names in said.items():
        words = f"{sentence(listed(list(map(inside, names))))}. The least d20 that saves: {least}."
        yield Paragraph(words, f"Horror Factor {factor}")


def _order(referee: Referee) -> Iterator[Block]:
    adnd = referee.scenario.pace is Pace.ADND
    span, unit = (SEGMENT, "segment") if adnd else (MELEE, "melee")
    turns = sorted(
        referee.turn_of(runner, taken)
        for runner in distinct_runners(referee.scenario)
        for taken in range(span * SECOND // referee.courses[runner].action_time)
    )
    moments = [
        (
            f"{float(round(time / SECOND, 2)):g} s",
            ", ".join(inside(plan_words.name_in_file(referee.runners[t.runner])) for t in at),
        )
        for time, at in groupby(turns, lambda turn: turn.time)
    ]
    yield Heading(f"Order of actions in a {unit}")
    if len(turns) == len(distinct_runners(referee.scenario)):
        yield Paragraph(f"Each acts once: {', then '.join(names for _, names in moments)}.")
        return
    for first in range(0, len(moments), _PER_ROW):
        times, names = zip(*moments[first : first + _PER_ROW], strict=True)
        yield Grid(("At", *times), [("In turn", *names)])


def _odds(referee: Referee, forecast: Forecast) -> Iterator[Block]:
    escape = forecast.escape
    yield Heading("The odds")
    if len(escape.fates) > 1:
        side = referee.scenario.players
        outright = plan_words.chance_words(escape, escape.outright(side))
        yield Paragraph(outright, OUTRIGHT[side].capitalize())
    for quarry, fate in fates_as_written(escape, referee.scenario).items():
        chances = zip(("escapes", "caught", "out of the chase"), fate, strict=True)
        said = (f"{what} {plan_words.chance_words(escape, p)}" for what, p in chances if p)
        yield Paragraph(", ".join(said), plan_words.name_in_file(referee.runners[quarry]))
    # A catch at a trick counts as one at the piece that the trick is on.
    shares: dict[tuple[int, str], float] = defaultdict(float)
    for index, caught in forecast.catches.items():
        node = referee.track[index]
        shares[index + (node.kind is Kind.TRICK), place_name(node)] += caught / len(escape.fates)
    spots = sorted(shares, key=lambda spot: -shares[spot])[:3]
    where = listed([f"{the(name)} ({percent(shares[index, name])})" for index, name in spots])
    how = "exact" if escape.method is Method.EXACT else f"good to ±{escape.margin:.1%}"
    lasts = f"The chase lasts about {figure(round(forecast.mean_seconds))} seconds."
    yield Paragraph(
        f"These odds are {how}, if everyone just runs in their usual way. {lasts}"
        + (f" Most catches come at {where}." if where else "")
    )


def _cards(
    referee: Referee, node: Node, numbers: Mapping[int, int], metres: bool
) -> Iterator[Card]:
    track = referee.track
    depth = _depth(track, node)
    if route := node.route:
        facts = " · ".join(plan_words.route_facts(route))
        yield Card(f"Route: {route.name}", sentence(facts), list(_words(route)), depth)
    if node.kind is Kind.DEAD_END or (node.index and not node.before):
        return
    label = f"{numbers[node.index]}." if node.index in numbers else f"{sentence(node.kind)}:"
    blocks = [] if node.kind in (Kind.TRICK, Kind.HIDE) else list(_words(node.piece))
    if figures := list(figures_at(referee, node, metres)):
        blocks.append(_figures(figures, node))
    facts = " · ".join((*plan_words.node_facts(node, metres), *_onward(track, node, numbers)))
    yield Card(f"{label} {node.name}", sentence(facts), blocks, depth)


def _depth(track: Track, node: Node) -> int:
    return 1 + _depth(track, track[track[node.lane].before[0]]) if node.lane else 0


def _onward(track: Track, node: Node, numbers: Mapping[int, int]) -> Iterator[str]:
    """The number of the next piece, where that is not the next card."""
    if len(node.next) == 1 and (onward := node.next[0]) != node.index + 1:
        onward += track[onward].kind is Kind.TRICK
        place = f"piece {numbers[onward]}" if onward in numbers else the(track[onward].name)
        yield f"leads to {place}"


def _figures(figures: list[RunnerFigures], node: Node) -> Block:
    """A table in which runners with the same figures share a row, or a sentence if that will do."""
    if node.kind is Kind.GROUND and all(_runs_freely(own) for _, _, own in figures):
        return Paragraph("Everyone runs a full stride, with no roll.")
    headings = headings_of(row.figures for row in figures)
    rows: dict[tuple[str, ...], list[str]] = {}
    for runner, lit, own in figures:
        cells = tuple(own.get(heading, "–") for heading in headings)
        rows.setdefault(cells, []).append(label_of(runner) + " (lit)" * lit)
    if len(rows) == len(headings) == 1:
        [[cell]] = rows
        return Paragraph(f"{cell}.", headings[0])
    return Grid(
        ("Runner", *headings), [(", ".join(names), *cells) for cells, names in rows.items()]
    )


def _runs_freely(own: Figures) -> bool:
    return own.keys() == {"Careful", "Flat out"}

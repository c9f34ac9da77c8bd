"""The planner's list rows, odds line and details panel, for one version of a chase."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from attrs import define, field
from rich.table import Table
from rich.text import Text

from chase.engine.node import Kind, Node
from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.engine.units import SECOND
from chase.odds.arrival import Arrivals, at_finish
from chase.odds.results import Forecast
from chase.planning.parts import Address, Part, parts, title_of
from chase.planning.warnings import (
    CertainOutcome,
    Concern,
    Detours,
    Impassable,
    UselessRoute,
    distinct_runners,
    fates_as_written,
    starting_course,
)
from chase.play.record import Event
from chase.play.redaction import track_view
from chase.play.track_view import TrackView
from chase.play.visibility import gm_sight
from chase.report.formatting import percent, sentence, stopwatch
from chase.report.odds_display import OUTRIGHT
from chase.report.planning import words as plan_words
from chase.report.planning.figures import Figures, RunnerFigures, figures_at, headings_of, pace_of
from chase.report.text_styles import TextStyles
from chase.report.track_map import glyph
from chase.scenario.model import Fork, Power, Route, Runner, Scenario, Side, copies, label_of
from chase.scenario.reading_notes import runner_remarks

_COLUMN = 18
_LIKELY_ENOUGH = 0.05
"""A runner that comes to a piece more rarely than this has no time shown there."""


@define(slots=False, eq=False)
class Plan:
    """A scenario with what is derived from it. The odds and warnings are filled in later."""

    scenario: Scenario
    forecast: Forecast | None = None
    concerns: list[Concern] = field(factory=list)
    detours: dict[int, Detours] = field(factory=dict)
    arrivals: dict[int, Arrivals] = field(factory=dict)

    @cached_property
    def referee(self) -> Referee:
        return Referee(Track(self.scenario))

    @cached_property
    def parts(self) -> dict[Address, Part]:
        return parts(self.scenario)

    @cached_property
    def view(self) -> TrackView:
        return track_view(
            gm_sight(Event(track=self.referee.track, chase=self.referee.start().chase))
        )

    @cached_property
    def _nodes(self) -> dict[int, list[Node]]:
        found: dict[int, list[Node]] = {}
        for node in self.referee.track.nodes:
            found.setdefault(id(node.piece), []).append(node)
            if route := node.route:
                end = self.referee.track.lane_end(node.index)
                found[id(route)] = self.referee.track.nodes[node.index : end + 1]
        return found

    def nodes_of(self, address: Address) -> list[Node]:
        return self._nodes.get(id(self.parts[address]), [])

    def runner_at(self, address: Address) -> int | None:
        """The runner that a part is or belongs to; for one with a `count`, the first of them."""
        part = self.parts.get(address[:2])
        return self.scenario.named(copies(part)[0].name) if isinstance(part, Runner) else None

    def name(self, runner: Runner, ink: TextStyles, *, short: bool = False) -> Text:
        """A runner as the file gives it, by name and in its own colour."""
        badge = self.view.runners[self.scenario.named(copies(runner)[0].name) or 0].badge
        brief = short and len(copies(runner)) == 1 and len(self.view.runners) > 2
        name = sentence(badge.short_name) if brief else label_of(runner)
        return Text(name, ink.name(badge, runner.side))

    def address_of(self, node: int) -> Address:
        piece = self.referee.track[node].piece
        return next(address for address, part in self.parts.items() if part is piece)

    def warnings(self) -> list[tuple[str, Address]]:
        """Each warning's text, with the address of the part that it is about."""
        return [(plan_words.warning(self.referee, c), self._about(c)) for c in self.concerns]

    def notes(self) -> list[tuple[str, Address]]:
        """How each runner's sheet was read, and what in it is unused, with the runner's address."""
        return [
            (f"{part.name}: {words}", address)
            for address, part in self.parts.items()
            if isinstance(part, Runner)
            for words in runner_remarks(part, self.scenario)
        ]

    def chances(self) -> dict[str, float]:
        """Each quarry's chance of escape, by name. A party's chance to win outright is first."""
        if not self.forecast:
            return {}
        escape, runners, side = self.forecast.escape, self.scenario.runners, self.scenario.players
        fates = fates_as_written(escape, self.scenario)
        each = {plan_words.name_in_file(runners[n]): fate.escaped for n, fate in fates.items()}
        return {OUTRIGHT[side]: escape.outright(side)} | each if len(escape.fates) > 1 else each

    def catches(self, address: Address) -> float:
        """The share of the quarry that is expected to be caught at this part."""
        caught = self.forecast.catches if self.forecast else {}
        return sum(caught.get(n.index, 0) for n in self.nodes_of(address)) / len(
            self.referee.quarry
        )

    def _about(self, concern: Concern) -> Address:
        if isinstance(concern, Impassable):
            return self.address_of(concern.node)
        if isinstance(concern, CertainOutcome) and self.referee.quarry[1:]:
            return next(at for at in self.parts if self.runner_at(at) == concern.quarry)
        route = (
            self.referee.track[concern.entry].route if isinstance(concern, UselessRoute) else None
        )
        return next((address for address, part in self.parts.items() if part is route), ())


def odds_line(plan: Plan, before: Mapping[str, float], ink: TextStyles) -> Text:
    """Each quarry's chance, and how the last edit moved it."""
    assert plan.forecast
    chances, said = plan.chances(), list[Text]()
    own = {runner.name: runner.badge for runner in plan.view.runners.values()}
    for name, chance in chances.items():
        change = round(chance, 2) - round(before.get(name, chance), 2)
        lead = len(chances) > 1 and not said
        badge = own.get(name)
        short = badge.short_name if badge and len(chances) > 2 else name
        brief = Text(short, ink.name(badge, Side.QUARRY))
        brief = Text(sentence(name), "bold") if lead else brief
        brief.truncate(24, overflow="ellipsis")
        said.append(
            Text.assemble(
                brief,
                " escapes " if len(chances) == 1 else " ",
                (plan_words.chance_words(plan.forecast.escape, chance), "bold"),
                (f" {plan_words.points(change)}".rstrip(), ink.good if change > 0 else ink.bad),
            )
        )
    between = " · " if plan.scenario.players is Side.QUARRY else " · escape: "
    return Text(between).join(filter(None, (said[0], Text("  ").join(said[1:]))))


def outline_row(plan: Plan, address: Address, ink: TextStyles, metres: bool) -> tuple[Text, Text]:
    """A part's row in the list: its name on the left, and its size on the right."""
    part, indent = plan.parts[address], " " * max(0, len(address) // 2 - 1)
    size = Text(plan_words.size_of(part, metres), ink.faint)
    if isinstance(part, Scenario):
        return Text(part.title, "bold"), Text(part.light.words, ink.faint)
    if isinstance(part, Runner):
        sign = "▸ " if address[0] == "quarry" else "◂ "
        return Text.assemble((sign, ink.of(part.side)), plan.name(part, ink)), size
    if isinstance(part, Power):
        return Text.assemble(("  * ", ink.accent), part.name), size
    if isinstance(part, Route):
        return Text.assemble((f"{indent}┗ ", ink.faint), (part.name, "italic")), size
    own = next(n for n in plan.nodes_of(address) if n.kind not in (Kind.TRICK, Kind.HIDE))
    indent = " " * (len(address) // 2) if address[-1] == "finish" else indent
    return Text.assemble(indent, (f"{glyph(own)} ", ink.accent), title_of(part)), size


def details(
    plan: Plan, address: Address, ink: TextStyles, width: int, metres: bool
) -> Iterator[Text | Table]:
    """The details panel for a part. `width` is the panel's, in cells."""
    part = plan.parts[address]
    if isinstance(part, Scenario):
        yield _facts(plan_words.scenario_facts(part, metres), ink)
    elif isinstance(part, Route):
        yield _facts(plan_words.route_facts(part), ink)
    elif isinstance(part, Power):
        yield Text(sentence(" · ".join(plan_words.power_facts(part, metres))))
        if not part.auto:
            yield Text(plan_words.WHO_USES, ink.accent)
    elif (runner := plan.runner_at(address)) is not None and isinstance(part, Runner):
        yield _facts(iter((part.side, *plan_words.runner_facts(part, metres))), ink)
        yield _figures(pace_of(starting_course(plan.referee, runner), metres), ink)
    for node in (
        [] if isinstance(part, Route) else sorted(plan.nodes_of(address), key=_is_trick_or_hide)
    ):
        yield from _node(plan, node, ink, width, metres)
    if isinstance(part, Fork | Route):
        yield from _routes(
            plan, plan.nodes_of(address if isinstance(part, Fork) else address[:-2]), ink
        )
    yield from _arrivals(plan, address, ink)
    if (caught := plan.catches(address)) >= 0.005 and not isinstance(part, Fork):
        yield Text(f"Chance of being caught here: {percent(caught)}", ink.bad)
    yield from (Text(f"! {words}", ink.accent) for words, at in plan.warnings() if at == address)
    yield from (Text(words, ink.accent) for words, at in plan.notes() if at == address)
    if aloud := getattr(part, "text", ""):
        yield Text(aloud, "italic")
    if notes := getattr(part, "notes", ""):
        yield Text(notes, ink.faint)


def _arrivals(plan: Plan, address: Address, ink: TextStyles) -> Iterator[Text]:
    """Who comes to a piece when, the earliest first; for the whole chase, to the finish."""
    nodes, times = plan.nodes_of(address), []
    whole = isinstance(plan.parts[address], Scenario)
    for runner in distinct_runners(plan.scenario) if plan.arrivals else ():
        own = plan.arrivals[runner]
        here = next((own[n.index] for n in nodes if n.index in own), None)
        if whole and (seconds := at_finish(plan.referee.track, own)) is not None:
            times.append((seconds, runner))
        elif here and here.chance >= _LIKELY_ENOUGH:
            times.append((here.seconds, runner))
    if times:
        said = (
            Text.assemble(
                plan.name(sheet.written_as or sheet, ink),
                f" {stopwatch(round(seconds) * SECOND)}",
            )
            for seconds, runner in sorted(times)
            for sheet in [plan.scenario.runners[runner]]
        )
        heading = f"If nobody stops them, they {'finish' if whole else 'get here'} at: "
        yield Text.assemble((heading, ink.faint), Text(", ").join(said))


def _is_trick_or_hide(node: Node) -> bool:
    return node.kind in (Kind.TRICK, Kind.HIDE)


def _node(
    plan: Plan, node: Node, ink: TextStyles, width: int, metres: bool
) -> Iterator[Text | Table]:
    facts = _facts(plan_words.node_facts(node, metres), ink)
    yield Text.assemble(f"{glyph(node)} {node.name}. ", facts) if _is_trick_or_hide(node) else facts
    if node.kind is Kind.HIDE:
        yield Text(plan_words.who_hides(node), ink.accent)
    elif node.kind is Kind.TRICK:
        yield Text(plan_words.WHO_TRICKS, ink.accent)
    everyone = list(figures_at(plan.referee, node, metres))
    yield from _tables(plan, everyone, ink, width)
    if any(each.lit for each in everyone):
        yield Text("“Lit” is within a stride of a friend’s flashlight.", ink.faint)


def _routes(plan: Plan, fork: list[Node], ink: TextStyles) -> Iterator[Text | Table]:
    """What each way from a fork costs each runner who can come to it."""
    track, node = plan.referee.track, next(n for n in fork if n.kind is Kind.FORK)
    detours = {runner: own for runner, own in plan.detours.get(node.index, {}).items() if own}
    routes = {entry: route for entry in node.next if (route := track[entry].route)}
    table = Table(box=None, padding=(0, 1), pad_edge=False, header_style="")
    table.add_column(no_wrap=True, max_width=16)
    for route in routes.values():
        table.add_column(Text(route.name, "italic", no_wrap=True, overflow="ellipsis"))
    for number, own in detours.items():
        runner = plan.scenario.runners[number]
        costs = (plan_words.detour(own.get(entry)) for entry in routes)
        table.add_row(plan.name(runner.written_as or runner, ink, short=True), *costs)
    if detours:
        yield from (Text("How many more actions each way takes than the best:", ink.faint), table)


def _tables(
    plan: Plan, everyone: list[RunnerFigures], ink: TextStyles, width: int
) -> Iterator[Table]:
    """A row for each runner if those fit, and otherwise a column each, a few side by side."""
    names = [plan.name(it.runner, ink, short=True) + ", lit" * it.lit for it in everyone]
    headings = headings_of(it.figures for it in everyone)
    cells = [[Text(it.figures.get(heading, "–")) for heading in headings] for it in everyone]
    widest = (
        max((it.cell_len for it in each), default=0) for each in (names, *zip(*cells, strict=True))
    )
    needs = list(zip(("", *headings), widest, strict=True))
    roomy = [max(need, len(heading)) for heading, need in needs]
    least = [max((need, *map(len, heading.split()))) for heading, need in needs]
    fitting = (it for it in (roomy, least) if sum(it) + 2 * len(headings) <= width)
    if everyone and (widths := next(fitting, None)):
        table = Table(box=None, padding=(0, 1), pad_edge=False, header_style=ink.faint)
        for heading, cells_wide in zip(("", *headings), widths, strict=True):
            table.add_column(heading, width=cells_wide)
        for name, row in zip(names, cells, strict=True):
            table.add_row(name, *row)
        yield table
        return
    per_table = max(2, width // _COLUMN - 1)
    for first in range(0, len(everyone), per_table):
        some = slice(first, first + per_table)
        table = Table(box=None, padding=(0, 1), pad_edge=False, header_style="")
        table.add_column(style=ink.faint, no_wrap=True)
        for name in names[some]:
            table.add_column(name)
        for heading, *row in zip(headings, *cells[some], strict=True):
            if any(heading in it.figures for it in everyone[some]):
                table.add_row(heading, *row)
        yield table


def _facts(facts: Iterator[str], ink: TextStyles) -> Text:
    return Text(sentence(" · ".join(facts)), ink.faint)


def _figures(figures: Figures, ink: TextStyles) -> Text:
    return Text(" · ").join(
        Text.assemble((f"{h} ", ink.faint), cell) for h, cell in figures.items()
    )

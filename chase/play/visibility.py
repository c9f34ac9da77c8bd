"""Which runners and which parts of the track each viewer may see at a moment of a chase."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from weakref import WeakKeyDictionary

from attrs import evolve, frozen

from chase.engine.contact import beside
from chase.engine.loads import changed
from chase.engine.node import Kind, Node
from chase.engine.state import ChaseState, Ongoing, RunnerState, Status
from chase.engine.track import Track
from chase.engine.units import units
from chase.play.record import Event, RollRecord
from chase.play.track_view import place_name
from chase.scenario.model import Piece, Side
from rules.bts.light import as_seen
from rules.conditions import Light, Terrain
from rules.pace import stride, with_speed
from rules.sheet import Vision
from rules.wind import SPRINT

# Feet that can be made out unaided, and with a flashlight.
RANGES = {
    Light.DAY: (300, 300),
    Light.DUSK: (150, 180),
    Light.DAWN: (150, 180),
    Light.FOG: (60, 75),
    Light.NIGHT: (60, 90),
    Light.BLACK: (10, 60),
}
FEET_A_PERCEPTION_POINT = 5
_SEEN: dict[Side, WeakKeyDictionary[Event, frozenset[str]]] = {s: WeakKeyDictionary() for s in Side}
"""The names of the runners that each side has seen, up to and including an event."""
_SHOWN: WeakKeyDictionary[Event, frozenset[str]] = WeakKeyDictionary()
"""The same for those that have moved or made a grab."""


@frozen
class Sight:
    """The whole of a moment, and which parts of it one viewer may see. It still holds secrets."""

    track: Track
    chase: ChaseState
    runners: tuple[int, ...]
    """The runners that may be shown."""
    nodes: frozenset[int]
    """The parts of the track that may be shown."""
    gm: bool = True
    """Whether notes and odds may be shown."""
    heard: tuple[int, ...] = ()
    """Foes that are out of sight, but can be heard. They may not be named or counted."""
    side: Side | None = None
    """Whose view it is, if not the GM's."""
    remembered: tuple[int, ...] = ()
    """Foes that are out of sight, but were seen earlier or are the quarry being hunted."""

    @property
    def known(self) -> tuple[int, ...]:
        """The runners that may be named: those in sight, and those remembered."""
        return self.runners + self.remembered

    def name_of(self, runner: int) -> str:
        return self.track.scenario.runners[runner].name if runner in self.known else "Something"

    def place_name(self, index: int) -> str:
        """A node's name, or that of the piece that it is on if the viewer does not know of it."""
        node = self.track[index]
        return (
            node.piece.title
            if isinstance(node.piece, Piece) and self.conceals(node)
            else place_name(node)
        )

    def shows_sheet(self, runner: int) -> bool:
        """Whether the viewer may see a runner's figures, sums and choices."""
        return self.gm or self.track.scenario.runners[runner].side is self.side

    def shows_roll(self, roll: RollRecord) -> bool:
        """Whether the viewer sees a roll. A failed search is secret: it would betray a hider."""
        missed = roll.is_search and not roll.passed and self.side is Side.PURSUER
        return roll.runner in self.runners and not missed

    def conceals(self, node: Node) -> bool:
        """Whether a node is a hiding place or an unsprung trick, which pursuers cannot see."""
        unsprung = node.kind is Kind.TRICK and node.index not in self.chase.marks
        return self.side is Side.PURSUER and (unsprung or node.kind is Kind.HIDE)


def gm_sight(event: Event) -> Sight:
    """The GM's sight of the moment after an event, in which nothing is hidden."""
    everyone = tuple(range(len(event.chase.states)))
    return Sight(event.track, event.chase, everyone, _every(len(event.track.nodes)))


@lru_cache(maxsize=8)
def _every(count: int) -> frozenset[int]:
    return frozenset(range(count))


def sight_of(events: Sequence[Event], number: int, side: Side | None) -> Sight:
    """The moment after event `number`, for the GM or for the players of one side."""
    if side is None:
        return gm_sight(events[number])
    sight, seen = _present_sight(events, number, side), _seen_so_far(events, number, side)
    sheets = sight.track.scenario.runners
    remembered = [foe for foe in sight.heard if side is Side.PURSUER or sheets[foe].name in seen]
    return evolve(sight, remembered=tuple(remembered))


def _seen_so_far(events: Sequence[Event], number: int, side: Side) -> frozenset[str]:
    def seen(n: int, names: frozenset[str]) -> Iterable[int]:
        near = _near_strangers(events[n], side, names)
        return _present_sight(events, n, side).runners if near else ()

    return _gathered(events, number, _SEEN[side], seen)


def _gathered(
    events: Sequence[Event],
    number: int,
    cache: WeakKeyDictionary[Event, frozenset[str]],
    found: Callable[[int, frozenset[str]], Iterable[int]],
) -> frozenset[str]:
    """The names of the runners that are `found` in any event up to this one."""
    start = next((n for n in range(number, -1, -1) if events[n] in cache), -1)
    names = cache[events[start]] if start >= 0 else frozenset()
    for n in range(start + 1, number + 1):
        sheets = events[n].scenario.runners
        if len(names) < len(sheets):
            names |= {sheets[runner].name for runner in found(n, names)}
        cache[events[n]] = names
    return names


def _near_strangers(event: Event, side: Side, seen: frozenset[str]) -> bool:
    """Whether anyone not yet seen might be in sight. It is a quick test, to spare the full one."""
    track, ours, strangers = event.track, [], []
    for runner, state in enumerate(event.chase.states):
        sheet = track.scenario.runners[runner]
        if sheet.side is side:
            ours.append((track.left(state), seeing(track, runner, state)))
        if sheet.name not in seen and (sheet.side is side or state.status is not Status.OFFSTAGE):
            strangers.append(track.left(state))
    if event.verdicts or not strangers:
        return bool(event.verdicts)
    least, most = min(strangers), max(strangers)
    return any(least - far <= left <= most + far for left, far in ours)


def _present_sight(events: Sequence[Event], number: int, side: Side) -> Sight:
    event = events[number]
    track, states, sheets = event.track, event.chase.states, event.scenario.runners
    ours = event.scenario.on(side)
    ranges = {runner: seeing(track, runner, states[runner]) for runner in ours}
    nodes = frozenset().union(*(_known(event, runner, far) for runner, far in ranges.items()))
    foes = [
        foe
        for foe, sheet in enumerate(sheets)
        if foe not in ranges and not (sheet.hidden and not _has_shown(events, number, sheet.name))
    ]
    met = {who for verdict in event.verdicts for who in (verdict.runner, verdict.by)}
    seen = [foe for foe in foes if _in_view(event, foe, ranges, nodes, foe in met)]
    heard = tuple(foe for foe in foes if foe not in seen)
    return Sight(track, event.chase, tuple(sorted(ours + seen)), nodes, False, heard, side)


def seeing(track: Track, runner: int, state: RunnerState) -> int:
    """How far a runner can see: at least a stride or a sprint, so every choice is in sight."""
    has = state.resources
    return _range(track, runner, state.node, has.ongoing, has.carrying)


@lru_cache(maxsize=1024)
def _range(
    track: Track, runner: int, node: int, ongoing: tuple[Ongoing, ...], carrying: str
) -> int:
    sheets = track.scenario.runners
    sheet = changed(sheets[runner], ongoing, sheets[track.numbers[carrying]] if carrying else None)
    here = track[node].conditions
    light = as_seen(here.light, sheet.vision)
    feet = RANGES[light][sheet.vision is Vision.FLASHLIGHT]
    feet = feet // (2 if here.terrain is Terrain.DENSE else 1)
    feet += FEET_A_PERCEPTION_POINT * sheet.perception
    paces = (sheet, with_speed(sheet, str(sheet.fly))) if sheet.fly else (sheet,)
    strides = SPRINT if track.scenario.has_wind(sheet) else 1
    return max(units(feet), *(units(stride(each, track.scenario.pace) * strides) for each in paces))


def _known(event: Event, runner: int, distance: int) -> set[int]:
    """The way that a runner has come, and what it can see ahead, up to any shut door."""
    track, state = event.track, event.chase.states[runner]
    lanes = event.chase.trails[runner] | {0}
    known = {node.index for node in track.nodes[: state.node] if node.lane in lanes}
    trodden = frozenset().union(*event.chase.trails)

    def open_to_view(index: int) -> bool:
        """A route that is only for others is a secret until one of them takes it."""
        route = track[index].route
        return not route or route.admits(event.scenario.runners[runner]) or index in trodden

    nearest = {state.node: -state.offset}
    for node in track.nodes[state.node :]:
        if (at := nearest.pop(node.index, None)) is None:
            continue
        known.add(node.index)
        shut = node.kind is Kind.DOOR and node.index not in event.chase.marks
        for index in () if shut or at + node.length > distance else filter(open_to_view, node.next):
            nearest[index] = min(at + node.length, nearest.get(index, distance))
        if not nearest:
            break
    return known


def _in_view(
    event: Event, foe: int, ranges: dict[int, int], nodes: frozenset[int], met: bool
) -> bool:
    states, spot = event.chase.states, event.track.spot
    if states[foe].status in (Status.OFFSTAGE, Status.HIDING) or states[foe].node not in nodes:
        return False
    return met or any(beside(spot(states[n]), spot(states[foe]), far) for n, far in ranges.items())


def _has_shown(events: Sequence[Event], number: int, name: str) -> bool:
    """Whether a `hidden` runner has given itself away yet, by moving or by making a grab."""

    def shown(n: int, _: frozenset[str]) -> Iterable[int]:
        event = events[n]
        yield from (verdict.by for verdict in event.verdicts if verdict.by is not None)
        if event.runner is not None and event.action and event.action.kind.moves:
            yield event.runner

    return name in _gathered(events, number, _SHOWN, shown)

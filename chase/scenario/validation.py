"""Checks that involve several keys, made once each value has been read on its own."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property

from attrs import frozen

from chase.scenario import limits
from chase.scenario.faults import Fault
from chase.scenario.keys import ONLY_FOR
from chase.scenario.model import (
    Act,
    Door,
    Fork,
    Gap,
    Ground,
    Obstacle,
    Piece,
    Route,
    Runner,
    Scenario,
    ScriptedAction,
    Side,
    Water,
    all_pieces,
    extent,
    fold,
    leads_on,
)
from chase.scenario.party_validation import carrying_errors, group_errors, power_errors
from chase.scenario.skills import SHORT_NAMES, SKILLS
from chase.scenario.values import bare, suggest
from rules.figures import figure
from rules.sheet import Sheet

CHECKS = ("perception", "running", "leap", "jump", "damage", "dodge", "chance", *SKILLS)


def cross_key_faults(
    scenario: Scenario, places: Mapping[int, str], doubtful: set[int]
) -> list[Fault]:
    """Every such fault in a scenario. `places` and `doubtful` come from the Reader.

    Tables in `doubtful` hold placeholders, so checks that depend on their values are skipped.
    """
    validator = _Validator(scenario, list(all_pieces(scenario.track)), places, doubtful)
    # The copies that a `count` makes share their faults.
    faults: dict[Fault, None] = {}
    for fault in validator.faults():
        faults[fault] = None
        if len(faults) > limits.FAULTS:
            break
    return list(faults)


def runner_errors(scenario: Scenario, runner: Runner) -> list[str]:
    """The errors in one of a scenario's runners, ignoring where the others start."""
    return list(_Validator(scenario, list(all_pieces(scenario.track)), {}, set()).runner(runner))


def orders_for(piece: Piece) -> list[str]:
    """What a runner can be ordered to do at a piece."""
    if isinstance(piece, Fork):
        return [route.name for route in piece.routes]
    orders = [Act.DROP_HELD, Act.DROP_LOAD, *([Act.TRICK] if piece.trick else [])]
    if isinstance(piece, Ground | Water):
        orders = [Act.CAREFUL, Act.FLAT_OUT, *orders]
    if isinstance(piece, Obstacle):
        orders = [Act.JUMP, Act.CLIMB, *orders]
    return [*orders, *([Act.HIDE] if isinstance(piece, Ground) and piece.hide else [])]


def strength_errors(sheet: Sheet) -> Iterator[str]:
    if not (sheet.ps or sheet.strength):
        yield "it has no strength: add ps, or str for an AD&D sheet"


def sheet_errors(sheet: Sheet) -> Iterator[str]:
    if sheet.held > (sheet.load or 0):
        yield "held is more than load: the load includes what is in hand, so raise it"
    if sheet.hands + sheet.missing_hands > 2:
        yield "hands and missing_hands come to more than two: hands counts only full hands"
    for name in ("climb", "swim", "leap", "leap_across"):
        if 0 < (getattr(sheet, name) or 0) < Fraction(1, 2):
            yield f"{name} is under half a foot: write 0 for a runner that cannot"


def skills_asked_for(track: tuple[Piece, ...]) -> list[str]:
    """The skills that the doors and tricks on this track name."""
    pieces = list(all_pieces(track))
    hindrances = [*(p for p in pieces if isinstance(p, Door)), *(p.trick for p in pieces)]
    return [skill for hindrance in hindrances if hindrance for skill in hindrance.skills]


def skill_errors(sheet: Sheet, asked_for: list[str]) -> Iterator[str]:
    """Report skills that look like misspellings of one that the rules or a door use."""
    lacking = {name: name for name in asked_for if name not in sheet.skills}
    for name in (name for name in sheet.skills if name not in (*SKILLS, *asked_for)):
        close = get_close_matches(bare(name), SHORT_NAMES, 1, 0.8)
        if close := close or get_close_matches(name, lacking, 1, 0.85):
            yield f'skill "{name}": did you mean "{(lacking | SHORT_NAMES)[close[0]]}"?'


def piece_errors(piece: Piece) -> Iterator[str]:
    if isinstance(piece, Gap) and piece.rise and piece.drop:
        yield "the far side cannot have both a rise and a drop: keep one"
    if isinstance(piece, Gap) and piece.fall is not None and piece.fall < piece.drop:
        yield f"fall is less than drop: the bottom is at least {figure(piece.drop)} ft down"
    if isinstance(piece, Fork) and len(piece.routes) < 2:
        yield "a fork needs two routes or more: add a route"
    for hindrance in (piece, piece.trick):
        if getattr(hindrance, "actions", None) and getattr(hindrance, "chance", None):
            yield "it has both actions and a chance: keep one"


def start_of(track: tuple[Piece, ...], feet: Fraction) -> tuple[int, Fraction] | str:
    """The piece and the feet into it where `start` falls, or the mend if nobody can start there.

    A fork counts as its shortest route that rejoins.
    """
    passed = Fraction(0)
    for number, piece in enumerate(track):
        length = _shortest(piece)
        if feet == passed or (feet < passed + length and isinstance(piece, Ground | Water)):
            return number, feet - passed
        if feet < passed + length:
            edges = f"{figure(passed)} or {figure(passed + length)} ft"
            return f'that is inside the {piece.kind} "{piece.title}": start at {edges}'
        passed += length
    return f"that is not on the track: start under {figure(passed)} ft"


def _shortest(piece: Piece) -> Fraction:
    if not isinstance(piece, Fork):
        return extent(piece)
    lengths = [sum(map(_shortest, r.track), Fraction(0)) for r in piece.routes if r.rejoins]
    return min(lengths, default=Fraction(0))


@frozen
class _Validator:
    """Runs the checks on one scenario."""

    scenario: Scenario
    pieces: list[Piece]
    places: Mapping[int, str]
    doubtful: set[int]

    def faults(self) -> Iterator[Fault]:
        scenario = self.scenario
        yield from (Fault("", mend) for mend in self._overall())
        for runner in scenario.runners:
            yield from self._at(runner, self.runner(runner))
            yield from self._at(runner, self._lead(runner))
        yield from self._track(scenario.track)
        for action in scenario.replay:
            yield from self._at(action, self._scripted_action(action))

    def _at(self, table: object, mends: Iterator[str]) -> Iterator[Fault]:
        return (Fault(self.places[id(table)], mend) for mend in mends)

    def _trusted(self, *tables: object) -> bool:
        """Whether these tables were read without faults, so that their values can be trusted."""
        return not self.doubtful.intersection(map(id, tables))

    def _overall(self) -> Iterator[str]:
        for side in Side:
            if not self.scenario.on(side):
                yield f"there is no {side}: add a [[{side}]] table with a name, ps and spd"
        if not self.scenario.track:
            yield "there is no track: add a [[track]] table with a length"
        if sum(map(extent, self.pieces)) > limits.TRACK_FEET:
            yield f"keep the track to {limits.TRACK_FEET:,} ft in all"

    def runner(self, runner: Runner) -> Iterator[str]:
        yield from self._name(runner)
        yield from group_errors(self.scenario, runner)
        yield from skill_errors(runner, self._door_skills)
        yield from self._orders(runner)
        yield from self._side_keys(runner)
        if self._trusted(runner):
            yield from sheet_errors(runner)
            yield from strength_errors(runner)
            yield from power_errors(runner)
            yield from self._start(runner)
        if runner.carried_by and self._trusted(*self.scenario.runners):
            yield from carrying_errors(self.scenario, runner)

    def _name(self, runner: Runner) -> Iterator[str]:
        first = self.scenario.runners[self.scenario.named(runner.name) or 0]
        if not runner.name or first is runner:
            return
        if counted := runner.written_as or first.written_as:
            yield (
                f'two runners are called "{runner.name}", since the count of "{counted.name}"'
                " numbers its names: rename one"
            )
        else:
            yield f'another runner has this name: tell them apart, as in "{runner.name} 2"'

    def _start(self, runner: Runner) -> Iterator[str]:
        track = self.scenario.track
        if (
            track
            and self._trusted(*track)
            and isinstance(mend := start_of(track, runner.start), str)
        ):
            yield f"start {figure(runner.start)}: {mend}"

    def _lead(self, runner: Runner) -> Iterator[str]:
        pursuers = [self.scenario.runners[number] for number in self.scenario.on(Side.PURSUER)]
        level = [
            p for p in pursuers if p.start == runner.start and not p.delay and self._trusted(p)
        ]
        if runner.side is Side.QUARRY and level and self._trusted(runner):
            yield (
                f'it starts level with "{level[0].name}":'
                " give it a lead with start, or give the pursuer a delay"
            )

    def _side_keys(self, runner: Runner) -> Iterator[str]:
        for key in ONLY_FOR[runner.side.other]:
            if getattr(runner, key):
                yield f"{key.removesuffix('_bonus')} is for a {runner.side.other}: remove it"
        if runner.target and runner.side is Side.PURSUER:
            yield from self._unknown_runner("target", runner.target, self._names_on(Side.QUARRY))

    def _unknown_runner(self, key: str, name: str, known: list[str]) -> Iterator[str]:
        """A runner with a fault may have a bad count, so its numbered names are let pass."""
        number = self.scenario.named(name.rstrip("0123456789").rstrip())
        if number is None or self._trusted(self.scenario.runners[number]):
            yield from _unknown(key, name, known)

    def _names_on(self, *sides: Side) -> list[str]:
        """The names of the runners on these sides, and of their groups."""
        runners = (runner for runner in self.scenario.runners if runner.side in sides)
        return [name for runner in runners for name in (runner.group, runner.name) if name]

    @cached_property
    def _by_name(self) -> dict[str, list[Piece]]:
        named: dict[str, list[Piece]] = {}
        for piece in self.pieces:
            named.setdefault(fold(piece.name), []).append(piece)
        return named

    @cached_property
    def _route_names(self) -> list[str]:
        forks = (piece for piece in self.pieces if isinstance(piece, Fork))
        return [route.name for fork in forks for route in fork.routes]

    @cached_property
    def _door_skills(self) -> list[str]:
        return skills_asked_for(self.scenario.track)

    def _orders(self, runner: Runner) -> Iterator[str]:
        for name, order in runner.orders.items():
            if not (pieces := self._by_name.get(fold(name), [])):
                yield from _unknown("orders: piece", name, [p.name for p in self.pieces if p.name])
            known = [word for piece in pieces for word in orders_for(piece)]
            if pieces and self._trusted(*pieces) and bare(order) not in map(bare, known):
                yield f'orders: "{order}" at "{name}": {suggest(order, known)}'

    def _track(self, track: tuple[Piece, ...]) -> Iterator[Fault]:
        for number, piece in enumerate(track, 1):
            if self._trusted(piece):
                yield from self._at(piece, piece_errors(piece))
            if not isinstance(piece, Fork):
                continue
            if number < len(track) and piece.routes and not leads_on((piece,)):
                mend = "no route rejoins, so nothing after it is reached: let one rejoin"
                yield Fault(self.places[id(piece)], mend)
            for route in piece.routes:
                yield from self._at(route, self._route(route, piece))
                yield from self._track(route.track)

    def _route(self, route: Route, fork: Fork) -> Iterator[str]:
        namesakes = [other for other in fork.routes if bare(other.name) == bare(route.name)]
        if route.name and namesakes[0] is not route:
            yield "another route here has this name: tell them apart"
        if route.finish and route.dead_end:
            yield "it has both a finish and dead_end: keep one"
        if self._trusted(route) and not (route.track or route.finish or route.dead_end):
            yield "it has no pieces: add a track of its own"
        for name in route.only:
            yield from self._unknown_runner(
                "only", name, [*Side, "pursuers", *self._names_on(*Side)]
            )

    def _scripted_action(self, action: ScriptedAction) -> Iterator[str]:
        if action.runner:
            yield from self._unknown_runner(
                "runner", action.runner, [r.name for r in self.scenario.runners]
            )
        for name in action.route:
            yield from _unknown("route", name, self._route_names)
        for name, faces in action.rolls.items():
            yield from _unknown("rolls: check", name, [*CHECKS, *self._door_skills])
            most = {"perception": 20, "damage": max(faces, default=0)}.get(name, 100)
            if max(faces, default=0) > most:
                yield f"rolls: {name} {max(faces)}: a d{most} shows 1 to {most}"


def _unknown(key: str, name: str, known: list[str]) -> Iterator[str]:
    if fold(name) not in map(fold, known):
        mend = suggest(name, known) if known else "there is none in this chase: remove it"
        yield f'{key} "{name}": {mend}'

"""The classes that a scenario file is read into. Lengths are in feet."""

from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from fractions import Fraction
from typing import ClassVar
from unicodedata import normalize

from attrs import evolve, field, frozen

from chase.scenario.looks import Build, Figure, Goal, Look
from rules.check import Dice
from rules.conditions import Light, Terrain, Weather
from rules.jump import Surface, WallAt
from rules.pace import Pace
from rules.sheet import Race, Sheet, Vision

NONE = Fraction(0)


class Side(StrEnum):
    QUARRY = "quarry"
    PURSUER = "pursuer"

    @property
    def other(self) -> "Side":
        return Side.PURSUER if self is Side.QUARRY else Side.QUARRY


class Style(StrEnum):
    """How a runner chooses its actions when no person is playing it."""

    CAREFUL = "careful"
    RECKLESS = "reckless"
    SENSIBLE = "sensible"
    BEST = "best"


class Act(StrEnum):
    """The words for actions that `orders` and a `replay` may use."""

    RUN = "run"
    CAREFUL = "careful"
    FLAT_OUT = "flat-out"
    TO_THE_EDGE = "to-the-edge"
    JUMP = "jump"
    CLIMB = "climb"
    CROSS = "cross"
    OPEN = "open"
    TRICK = "trick"
    HIDE = "hide"
    FINISH = "finish"
    GET_UP = "get-up"
    SHED = "shed"
    SPRINT = "sprint"
    FLY = "fly"
    FORCE = "force"
    RECOVER = "recover"
    DELAY = "delay"
    WAIT = "wait"
    AMBUSH = "ambush"
    DROP_HELD = "drop-held"
    DROP_LOAD = "drop-load"


class Outcome(StrEnum):
    """What came of an action."""

    DONE = "done"
    STEADIED = "steadied"
    FELL = "fell"
    BALKED = "balked"
    FELL_SHORT = "fell-short"
    LANDED_HARD = "landed-hard"
    FAILED = "failed"
    """An attack, a power, a contest or a saving throw that came to nothing."""
    BAITED = "baited"


class Bottom(StrEnum):
    GROUND = "ground"
    WATER = "water"


class Aim(StrEnum):
    """Whom a power is used on."""

    SELF = "self"
    FRIEND = "friend"
    FOE = "foe"
    FOES = "foes"


@frozen(kw_only=True)
class Power:
    """A spell, a psionic power, a weapon or a monster's trick."""

    name: str
    text: str = ""
    on: Aim = Aim.SELF
    range: Fraction | None = None
    actions: int = 1
    uses: int | None = None
    strike: int | None = None
    chance: int | None = None
    save: int | None = None
    damage: Dice | None = None
    heal: Dice | None = None
    lose: int = 0
    spd: str = ""
    """A new Spd such as "44", or a change such as "+10", "-5" or "x2"."""
    fly: int | None = None
    bonus: int = 0
    vision: Vision | None = None
    lasts: int | None = None
    auto: bool = False
    near: Fraction | None = None
    """A style keeps a power on itself until a foe is within so many feet."""

    @property
    def reach(self) -> Fraction:
        """The power's range in feet: as given, or else the usual one for its kind of target."""
        usual = Fraction(10 if self.on is Aim.FRIEND else 60)
        return usual if self.range is None else self.range

    @property
    def lasting(self) -> bool:
        """Whether it has an effect that goes on for a while."""
        return bool(self.spd or self.fly or self.bonus or self.vision)


@frozen(kw_only=True)
class Runner(Sheet):
    """A character sheet, with its side and its place in one chase."""

    name: str
    side: Side = Side.QUARRY
    notes: str = ""
    look: Figure | None = None
    style: Style = Style.SENSIBLE
    jumps: str | None = None
    start: Fraction = NONE
    delay: int = 0
    orders: Mapping[str, str] = field(factory=dict, hash=False)
    target: str | None = None
    relentless: bool = False
    hidden: bool = False
    powers: tuple[Power, ...] = ()
    carried_by: str | None = None
    count: int = 1
    """As read from a file. In a scenario, each copy is a runner of its own."""
    group: str = ""
    """The name that such copies share."""
    written_as: "Runner | None" = field(default=None, eq=False, repr=False)
    """For such a copy, the runner with the `count`."""

    @property
    def figure(self) -> Figure:
        """Its `look`. Without one, a pursuer is a creature unless its sheet is a person's."""
        marks = self.classes, self.race is not Race.HUMAN, self.vision is Vision.FLASHLIGHT
        person = self.side is Side.QUARRY or any(marks)
        return self.look or (Figure.PERSON if person else Figure.CREATURE)


@frozen(kw_only=True)
class Hindrance:
    """What a door or a trick costs: a number of actions, or a roll each action until passed."""

    actions: int | None = None
    skills: tuple[str, ...] = ()
    chance: int | None = None


@frozen(kw_only=True)
class Trick(Hindrance):
    """Something that a quarry can do in passing to hold up those behind."""

    name: str
    bait: int | None = None

    @property
    def holds_up(self) -> bool:
        """Whether it stands in the way once sprung. Mere bait does not."""
        return bool(self.actions or self.skills or self.chance or not self.bait)


@frozen(kw_only=True)
class HidingPlace:
    name: str
    cover: int = 0


@frozen(kw_only=True, slots=False)
class Piece:
    """One section of the track. Each kind of section is a subclass."""

    kind: ClassVar[str]
    name: str = ""
    text: str = ""
    notes: str = ""
    light: Light | None = None
    weather: Weather | None = None
    indoors: bool = False
    modifier: int = 0
    hazard: Dice | None = None
    trick: Trick | None = None

    @property
    def title(self) -> str:
        return self.name or self.kind.capitalize()


@frozen(kw_only=True)
class Ground(Piece):
    kind = "ground"
    length: Fraction
    terrain: Terrain | None = None
    look: Look | None = None
    hide: HidingPlace | None = None


@frozen(kw_only=True)
class Water(Piece):
    kind = "water"
    length: Fraction


@frozen(kw_only=True)
class Obstacle(Piece):
    """Something to jump or climb."""

    climbable: bool = True
    runup: Fraction | None = None
    takeoff: tuple[Surface, ...] | None = None
    landing: tuple[Surface, ...] | None = None
    backward: bool = False
    competition: bool = False


@frozen(kw_only=True)
class Barrier(Obstacle):
    kind = "barrier"
    height: Fraction
    look: Build | None = None


@frozen(kw_only=True)
class Ledge(Barrier):
    """A barrier whose top is the level of the ground after it."""

    kind = "ledge"


@frozen(kw_only=True)
class Gap(Obstacle):
    kind = "gap"
    width: Fraction
    rise: Fraction = NONE
    drop: Fraction = NONE
    fall: Fraction | None = None
    bottom: Bottom = Bottom.GROUND
    wall: Fraction = NONE
    wall_at: WallAt = WallAt.MIDDLE


@frozen(kw_only=True)
class Drop(Obstacle):
    kind = "drop"
    height: Fraction
    width: Fraction = NONE


@frozen(kw_only=True)
class Door(Piece, Hindrance):
    kind = "door"
    stays_open: bool = False
    strength: int | None = None


@frozen(kw_only=True)
class Finish:
    name: str = "Safety"
    text: str = ""
    notes: str = ""
    actions: int = 0
    shared: bool = False
    look: Goal = Goal.FLAG


@frozen(kw_only=True)
class Route:
    """One of the ways on from a fork."""

    name: str
    text: str = ""
    notes: str = ""
    track: tuple[Piece, ...] = ()
    only: tuple[str, ...] = ()
    finish: Finish | None = None
    dead_end: bool = False

    @property
    def rejoins(self) -> bool:
        """Whether the route leads back to the track after its fork."""
        return not (self.finish or self.dead_end) and leads_on(self.track)

    def admits(self, runner: Runner) -> bool:
        """Whether `only` lets this runner take the route."""
        names = {fold(name) for name in self.only}
        return not names or bool(
            names & {fold(runner.name), fold(runner.group), runner.side, f"{runner.side}s"}
        )


@frozen(kw_only=True)
class Fork(Piece):
    """A place where the track splits into routes."""

    kind = "fork"
    routes: tuple[Route, ...]


@frozen(kw_only=True)
class ScriptedAction:
    """One action of a recorded chase: its choice, its dice and its narration."""

    runner: str
    do: Act | None = None
    route: tuple[str, ...] = ()
    rolls: Mapping[str, tuple[int, ...]] = field(factory=dict, hash=False)
    outcome: Outcome = Outcome.DONE
    at: str | None = None
    text: str = ""
    note: str = ""


@frozen(kw_only=True)
class Scenario:
    """A whole chase: the runners, the track, the finish and the rule options."""

    title: str = "A chase"
    text: str = ""
    notes: str = ""
    players: Side = Side.QUARRY
    jumps: str = "bts"
    pace: Pace = Pace.BTS
    light: Light = Light.DAY
    weather: Weather = Weather.DRY
    escape_gap: Fraction | None = None
    perception_waives_roll: bool = True
    double_on_clear: bool = True
    wind: bool = False
    runners: tuple[Runner, ...]
    track: tuple[Piece, ...]
    finish: Finish = Finish()
    replay: tuple[ScriptedAction, ...] = ()

    def on(self, side: Side) -> list[int]:
        """The indexes in `runners` of those on one side."""
        return [number for number, runner in enumerate(self.runners) if runner.side is side]

    def has_wind(self, runner: Runner) -> bool:
        """Whether the optional rule of wind applies to a runner. It is for the players' side."""
        return self.wind and runner.side is self.players

    def named(self, name: str) -> int | None:
        """The index of the runner with this name, in any case, or None."""
        wanted = fold(name)
        return next((n for n, who in enumerate(self.runners) if fold(who.name) == wanted), None)

    def called(self, name: str) -> list[int]:
        """The indexes of the runner with this name, and of everyone in a group with this name."""
        wanted = fold(name)
        return [n for n, it in enumerate(self.runners) if wanted in (fold(it.name), fold(it.group))]

    def as_written(self, side: Side | None = None) -> list[Runner]:
        """The runners as a file gives them: copies that are still alike are one, with a `count`."""
        written, number = [], 0
        while number < len(self.runners):
            one = self.runners[number].written_as or self.runners[number]
            if copies(one) != list(self.runners[number : number + one.count]):
                one = self.runners[number]
            written.append(one)
            number += 1 if one is self.runners[number] else one.count
        return [runner for runner in written if side in (None, runner.side)]


PIECES: dict[str, type[Piece]] = {
    piece.kind: piece for piece in (Ground, Barrier, Ledge, Gap, Drop, Water, Door, Fork)
}


def copies(runner: Runner) -> list[Runner]:
    """The runners that one with a `count` stands for: Cultist 1, Cultist 2 and so on."""
    if runner.count == 1:
        return [runner]
    one = evolve(runner, count=1, group=runner.group or runner.name, written_as=runner)
    return [evolve(one, name=f"{runner.name} {n + 1}") for n in range(runner.count)]


def label_of(runner: Runner) -> str:
    """A runner's name, with its `count` if it stands for several: Cultist ×3."""
    return f"{runner.name} ×{runner.count}" if runner.count > 1 else runner.name


def leads_on(track: tuple[Piece, ...]) -> bool:
    """Whether a runner can reach the end of these pieces: every fork has a rejoining route."""
    return all(any(r.rejoins for r in p.routes) for p in track if isinstance(p, Fork))


def all_pieces(track: tuple[Piece, ...]) -> Iterator[Piece]:
    """Every piece of a track, including those inside its forks."""
    for piece in track:
        yield piece
        if isinstance(piece, Fork):
            for route in piece.routes:
                yield from all_pieces(route.track)


def rebuilt(
    pieces: tuple[Piece, ...], change: Callable[[Piece], tuple[Piece, ...]]
) -> tuple[Piece, ...]:
    """The track with each piece that is not a fork replaced by what `change` makes of it."""

    def again(piece: Piece) -> tuple[Piece, ...]:
        if not isinstance(piece, Fork):
            return change(piece)
        routes = tuple(evolve(r, track=rebuilt(r.track, change)) for r in piece.routes)
        return (evolve(piece, routes=routes),)

    return tuple(made for piece in pieces for made in again(piece))


def relit(scenario: Scenario, light: Light) -> Scenario:
    """The scenario in one light everywhere, even on pieces that name their own."""
    track = rebuilt(scenario.track, lambda piece: (evolve(piece, light=None),))
    return evolve(scenario, light=light, track=track)


def extent(piece: Piece) -> Fraction:
    """The feet that a piece adds to the track."""
    if isinstance(piece, Ground | Water):
        return piece.length
    return piece.width if isinstance(piece, Gap | Drop) else NONE


def fold(name: str) -> str:
    """A name normalised for comparing, so that case and spacing do not matter."""
    return " ".join(normalize("NFC", name).casefold().split())

"""The state of each runner, and of the whole chase.

These are tuples because the odds hash them by the hundred thousand.
"""

from enum import IntEnum, IntFlag, StrEnum
from typing import Any, NamedTuple

from rules.sheet import Vision


class Status(StrEnum):
    """Whether a runner is in the chase, and if not, how it left."""

    OFFSTAGE = "offstage"
    RUNNING = "running"
    HIDING = "hiding"
    ESCAPED = "escaped"
    CAUGHT = "caught"
    OUT = "out"
    GONE = "gone"
    """A pursuer that has left with its catch or some bait, or anyone the GM has taken out."""
    CARRIED = "carried"
    """It takes no actions, and shares its carrier's fate."""


IN_PLAY = frozenset({Status.OFFSTAGE, Status.RUNNING, Status.HIDING})


class Stage(IntEnum):
    """How far through a gap a runner is."""

    NONE = 0
    DOWN = 1
    BOTTOM = 2
    UP = 3


class Dropped(IntFlag):
    """The gear that a runner has let go of."""

    NOTHING = 0
    HELD = 1
    EXCESS = 2
    LOAD = 4


class Effort(StrEnum):
    """How a runner uses its wind in one action."""

    SPRINT = "sprint"
    FOCUS = "focus"
    BREATH = "breath"


class Position(NamedTuple):
    """Where a runner is. Distances are in the engine's units."""

    node: int
    offset: int = 0
    stage: Stage = Stage.NONE
    climbed: int = 0
    """How far up a barrier, or down or up the side of a gap."""


class Activity(NamedTuple):
    """What a runner is in the middle of. Moving on ends all of it."""

    seen: bool | None = None
    """The Perception result that stands for this stretch of ground."""
    prone: bool = False
    stall: int = 0
    """Actions still to be lost."""
    worked: int = 0
    """Actions spent so far on a door or at a finish."""
    holder: str = ""
    """The name of a pursuer that has hold of it, until its lost actions are over."""
    until_freed: bool = False
    """It is then caught, and not let go."""
    frozen: bool = False
    """It owes its actions to a Horror Factor."""
    used_power: bool = False
    """It has used an unlimited power since it last moved."""
    turned: bool = False
    """Its last move was back the way it came."""
    worked_back: int = 0
    """Going back: the actions spent on a door, or the height climbed, from the far side."""

    @property
    def held(self) -> bool:
        return bool(self.holder)


class Ongoing(NamedTuple):
    """An effect under way on a runner."""

    name: str
    """What the roster calls it. One with no name is not shown."""
    left: int | None = None
    """The runner's own actions for which it still lasts; None for no limit."""
    spd: str = ""
    fly: int | None = None
    bonus: int = 0
    vision: Vision | None = None
    lent: int = 0
    """A friend's P.S., half of which counts in a contest of strength."""
    boosted_at: int | None = None
    """The node that counts as lower, until the runner has had a try at it."""
    held_door: int | None = None
    """The node that a foe is holding shut, with a P.S. of `holder_might`."""
    holder_might: int = 0
    effort: Effort | None = None
    """Only ever set while the choices of one action are being listed."""


HOLDING_DOOR = "Holding the door"
"""The name of the effect on a runner that is holding one."""


class Pending(NamedTuple):
    """A roll that a runner must face at once: against another's power, or else its horror."""

    source: str
    power: str = ""


class Resources(NamedTuple):
    """What a runner has. It goes wherever the runner goes."""

    hp: int | None = None
    dropped: Dropped = Dropped.NOTHING
    items: tuple[str, ...] = ()
    """The names of the actions that its one-use things allow."""
    ongoing: tuple[Ongoing, ...] = ()
    carrying: str = ""
    """The name of the friend that it carries."""
    stamina: int | None = None
    """How far it can still go before it tires; None if it never does."""
    used: tuple[str, ...] = ()
    """The name of a power with limited uses, once for each use, in alphabetical order."""
    pending: tuple[Pending, ...] = ()
    horrors: tuple[int, ...] = ()
    """The Horror Factors that it has met, and need not save against again."""
    unseen: bool = False
    """It is `hidden` or has a Horror Factor, and has yet to show itself."""
    waits: bool = False
    """It will stay at a finish until the word is given."""
    wind: int | None = None
    """Its points of wind, if the chase uses that rule for its side."""

    @property
    def holds_door(self) -> bool:
        return any(effect.name == HOLDING_DOOR for effect in self.ongoing)


_ON_ITS_FEET = {seen: Activity(seen) for seen in (None, True, False)}


class RunnerState(NamedTuple):
    """All that can change about one runner during a chase."""

    position: Position
    activity: Activity = _ON_ITS_FEET[None]
    resources: Resources = Resources()
    status: Status = Status.RUNNING

    @property
    def node(self) -> int:
        return self.position.node

    @property
    def offset(self) -> int:
        return self.position.offset

    @property
    def ready(self) -> bool:
        """On the track, on its feet and owing no actions."""
        return self.status is Status.RUNNING and not (self.activity.prone or self.activity.stall)

    @property
    def midway(self) -> bool:
        """Part of the way through a climb, a gap or a door."""
        return bool(self.position.stage or self.position.climbed or self.activity.worked)

    @property
    def free(self) -> bool:
        """Ready, and not in the middle of a crossing."""
        return self.ready and not self.midway

    @property
    def owed(self) -> int:
        """The actions that it must lose before it can go on."""
        return self.activity.stall + self.activity.prone

    @property
    def owes_roll(self) -> bool:
        """Whether the runner has a pending roll to make now."""
        return bool(self.resources.pending) and self.status is Status.RUNNING

    def at(self, node: int, offset: int = 0, seen: bool | None = None) -> "RunnerState":
        """A copy of this state, with the runner on its feet at another place."""
        return RunnerState(Position(node, offset), _ON_ITS_FEET[seen], self.resources)

    def recovered(self) -> "RunnerState":
        """On its feet where it is, and owing no actions."""
        position, (seen, _, _, worked, *_), resources, status = self
        activity = Activity(seen, worked=worked) if worked else _ON_ITS_FEET[seen]
        return RunnerState(position, activity, resources, status)

    def placed(self, **changes: Any) -> "RunnerState":
        """A copy of this state, with some fields of its position changed."""
        return RunnerState(self.position._replace(**changes), *self[1:])

    def doing(self, **changes: Any) -> "RunnerState":
        """A copy of this state, with some fields of its activity changed."""
        return RunnerState(self.position, self.activity._replace(**changes), *self[2:])

    def having(self, **changes: Any) -> "RunnerState":
        """A copy of this state, with some of its resources changed."""
        return RunnerState(*self[:2], self.resources._replace(**changes), self.status)

    def without(self, gear: Dropped) -> "RunnerState":
        return self.having(dropped=self.resources.dropped | gear)

    def under(self, effect: Ongoing) -> "RunnerState":
        """A copy of this state with a lasting effect added, in place of any of that name."""
        others = (it for it in self.resources.ongoing if not it.name or it.name != effect.name)
        return self.having(ongoing=(*others, effect))


ChangedPieces = frozenset[int]
"""The nodes that someone has changed: doors opened, tricks sprung, shared finishes made ready."""


class ChaseState(NamedTuple):
    """One moment of a chase. The tuples are in the scenario's order of runners.

    `marks` are the nodes that someone has changed, such as a door left open.
    """

    states: tuple[RunnerState, ...]
    taken: tuple[int, ...]
    """Each runner's actions so far, which is its clock."""
    trails: tuple[frozenset[int], ...]
    """The first node of each route that a runner has taken."""
    marks: ChangedPieces = frozenset()
    lighting: frozenset[tuple[int, bool]] = frozenset()
    """For runners still to act at this moment: whether they had a friend's light as it began."""

    def with_state(self, runner: int, state: RunnerState) -> "ChaseState":
        return self._replace(states=(*self.states[:runner], state, *self.states[runner + 1 :]))

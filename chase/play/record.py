"""The events that make up a chase. Each holds its rolls and the state after it."""

from attrs import frozen

from chase.engine.action import ActionKind, ChoiceKey
from chase.engine.effects import Verdict
from chase.engine.state import IN_PLAY, ChaseState, Dropped
from chase.engine.track import Track
from chase.scenario.model import Outcome, Scenario, Side
from rules.check import Check, Term


@frozen
class RollRecord:
    """One roll that was made: who rolled, against what, and what the dice showed."""

    runner: int
    check: Check
    face: int
    called: bool = False
    """A person said only pass or fail, so `face` is just a number that does that."""
    at_contact: bool = False
    """It came of reaching another runner, as a dodge or a search does, and not of the move."""

    @property
    def total(self) -> int:
        total = self.face + self.check.dice.plus
        return max(0, total) if self.check.name == "damage" else total

    @property
    def passed(self) -> bool:
        return self.check.passes(self.face)

    @property
    def is_search(self) -> bool:
        return self.at_contact and self.check.name == "perception"


@frozen
class Correction:
    """A changed roll. It takes back its action and what followed, to be played again."""

    event: int
    """The id of the action."""
    rolls: tuple[RollRecord, ...] = ()
    """That action's rolls, with the change made."""


@frozen
class ContactRuling:
    """The GM's answer to a catch. It names the runners, since their numbers can change."""

    quarry: str
    pursuer: str
    held: int | None
    """None for caught, 0 for breaks free, the actions for which both are held, or `UNTIL_FREED`."""


@frozen(kw_only=True)
class ActionRecord:
    """A choice, with the figures that the rules gave for it at the time."""

    kind: ActionKind
    node: int
    distance: int = 0
    routes: tuple[int, ...] = ()
    drops: Dropped = Dropped.NOTHING
    target: int | None = None
    detail: str = ""
    safe: int = 0
    limit: str = ""
    """On ground: the safe distance, and what holds it down."""
    manner: str = ""
    summary: str = ""
    terms: tuple[Term, ...] = ()
    """The jump system's account of a jump, or of an obstacle taken in stride."""
    charge: bool = False
    """Landing on a foe would count as a charge."""

    @property
    def key(self) -> ChoiceKey:
        """The key of the choice that it was."""
        return self.kind.word, self.node, self.routes, self.drops, self.target, self.detail


@frozen(kw_only=True, eq=False)
class Event:
    """One action; or, with no `action`, the opening, a ruling or a note."""

    track: Track
    chase: ChaseState
    id: int = 0
    """It stays the same wherever the event moves to. A ruling that is made again keeps its id."""
    time: int = 0
    runner: int | None = None
    action: ActionRecord | None = None
    rolls: tuple[RollRecord, ...] = ()
    outcome: Outcome = Outcome.DONE
    path: tuple[int, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    decided: bool = False
    """A person chose it from several."""
    ruling: str = ""
    """What the GM changed."""
    secret: bool = False
    """The ruling is not for the players."""
    contact: ContactRuling | None = None
    correction: Correction | None = None
    automatic: bool = False
    """It was played again after a correction, and is undone along with the event before it."""
    text: str = ""
    """Narration from a recorded chase, a line that the user wrote, or the GM's reason."""
    note: str = ""

    @property
    def scenario(self) -> Scenario:
        return self.track.scenario

    @property
    def is_note(self) -> bool:
        return bool(self.text) and not (self.action or self.ruling)

    def repeats(self, other: "Event") -> bool:
        """Whether both are the same action with the same dice and the same result."""
        mine, theirs = ((e.track, e.action, e.rolls, e.contact, e.chase) for e in (self, other))
        return self.action is not None and mine == theirs

    @property
    def is_last(self) -> bool:
        """Whether the chase is over: no quarry is left in play."""
        states = self.chase.states
        return not any(states[quarry].status in IN_PLAY for quarry in self.scenario.on(Side.QUARRY))

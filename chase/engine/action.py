"""What an action is: its definition, a choice of it on offer, and how it can end."""

from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, NamedTuple

from attrs import field, frozen

from chase.engine.effects import ChangeTrack, Consequence, Effect
from chase.engine.nearness import within_reach
from chase.engine.roll_tree import Roll, Tree, leaves, mapped
from chase.engine.state import ChaseState, Dropped, RunnerState, Status
from chase.scenario.model import Outcome, Runner
from rules.check import Check

if TYPE_CHECKING:
    from chase.engine.course import Course
    from chase.engine.referee import Referee


class Situation(NamedTuple):
    """All that an action may look at, to say whether a runner can take it."""

    referee: "Referee"
    chase: ChaseState
    runner: int
    in_sight: Collection[int] = ()
    """The runners that its side can see."""
    just_failed: bool = False
    """Whether its last choice went wrong on a roll."""
    detail: str = ""
    """What a person has said about the action, such as the damage of an attack."""

    @property
    def state(self) -> RunnerState:
        return self.chase.states[self.runner]

    @property
    def course(self) -> "Course":
        return self.referee.course(self.chase, self.runner)

    def friends(self) -> dict[int, RunnerState]:
        """The others of its side, by number."""
        side = self.referee.friends_of(self.runner)
        return {friend: self.chase.states[friend] for friend in side}

    def within_reach(self) -> dict[int, RunnerState]:
        """The friends that it could touch, if it is on its feet and not climbing."""
        track, marks = self.referee.track, self.chase.marks
        friends = self.friends() if self.state.ready and not self.state.position.climbed else {}
        return {n: it for n, it in friends.items() if within_reach(track, self.state, it, marks)}


@frozen(kw_only=True, eq=False, repr=False)
class ActionKind:
    """The one definition of something that a runner can do."""

    name: str
    """It names the action in saves, and its lines in `phrases.toml`."""
    label: str
    """Its name on screen. The choice fills `$piece`, `$place`, `$target` and `$detail`."""
    rule: str = ""
    """Its rule, as the log, the why panel and the printed sheet give it."""
    figures: str = ""
    """The rule for one choice: `$distance`, `$safe`, `$limit`, `$place`, `$actions`."""
    key: str = ""
    """Its letter in the menu of other actions."""
    pose: str = "stand"
    """How the runner is drawn doing it: the name of a `Gait` of the scene."""
    word: str = field()
    """What `orders`, a `replay` and JSON call it."""
    offer: Callable[[Situation], Iterable["Choice | str"]] | None = None
    """For an action that the track does not call for: its choices, or why there is none."""
    used_by_style: Callable[[Runner], bool] | None = None
    """Which runners take an offered choice of it without being told to."""
    urgent: bool = False
    """When it is on offer, a person has a real decision to make."""
    item: str = ""
    """The one-use thing that it spends, as in `A flare`."""
    gear: bool = True
    """Whether that thing goes when the load is dropped."""
    free: bool = False
    """It takes no time."""
    takes_back: bool = False
    """It turns the roll that the runner has just failed into a pass."""
    travels: bool = False
    """It covers ground or water, and can be stopped part of the way."""
    flies: bool = False
    """A pursuer that takes it can reach any height."""
    backward: bool = False
    """It goes back the way the runner came."""
    crosses: bool = False
    """It gets past an obstacle, so what counts is its actions and not its distance."""
    catches: bool = True
    """A pursuer that takes it catches a quarry within reach."""
    reaches_back: bool = False
    """A pursuer that takes it reaches a stride behind it, and searches nowhere."""
    moves: bool = True
    """It gives a `hidden` runner away."""
    noisy: bool = True
    """A foe who cannot see it hears it."""

    @word.default
    def _its_name(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return self.name


class Result(NamedTuple):
    """How an action ends: the runner's own state, and its effects on anyone."""

    state: RunnerState
    path: tuple[int, ...]
    """Every node from where it began."""
    outcome: Outcome = Outcome.DONE
    mark: int | None = None
    """The node that it changes for everyone, such as a door that stays open."""
    effects: tuple[Effect | ChangeTrack, ...] = ()


ChoiceKey = tuple[str, int, tuple[int, ...], Dropped, int | None, str]


class Choice(NamedTuple):
    """An action on offer, with the rolls that decide how it ends."""

    kind: ActionKind
    tree: Tree[Result]
    path: tuple[int, ...]
    """The nodes passed if all goes well."""
    node: int
    """The piece that the action is about."""
    distance: int = 0
    routes: tuple[int, ...] = ()
    drops: Dropped = Dropped.NOTHING
    """Gear let go of first, at no cost."""
    target: int | None = None
    """The runner that it is done to."""
    detail: str = ""
    """Whatever else sets it apart, such as the name of a power."""

    @property
    def key(self) -> ChoiceKey:
        """What tells this choice from the others on offer."""
        return self.kind.word, self.node, self.routes, self.drops, self.target, self.detail

    @property
    def entered(self) -> tuple[int, ...]:
        """The nodes of the path that it covers any length of."""
        ends = (leaf.state for _, leaf in leaves(self.tree) if leaf.path == self.path)
        return self.path if any(state.offset for state in ends) else self.path[:-1]


def staying(
    kind: ActionKind, state: RunnerState, *effects: Effect | ChangeTrack, target: int | None = None
) -> Choice:
    """A choice that needs no roll and goes nowhere, and leaves the runner as `state`."""
    path = (state.node,)
    return Choice(kind, Result(state, path, effects=effects), path, state.node, target=target)


def trying(
    kind: ActionKind,
    state: RunnerState,
    rolls: Tree[Consequence],
    target: int | None = None,
    detail: str = "",
) -> Choice:
    """A choice that goes nowhere, and whose effects depend on rolls."""
    path = (state.node,)
    tree = mapped(rolls, lambda it: Result(state, path, it.outcome, effects=it.effects))
    return Choice(kind, tree, path, state.node, target=target, detail=detail)


def hurt(result: Result, *damage: Check) -> Tree[Result]:
    """The result after each roll of damage. It is rolled even for a runner with no hit points."""
    if not damage or (state := result.state).status is Status.OUT:
        return result
    check, *more = damage
    if (hp := state.resources.hp) is None:
        return Roll(check, (), (hurt(result, *more),))
    faces = check.dice.faces
    survived = tuple(face for face in faces if face + check.dice.plus < hp)
    left = [state.having(hp=hp - max(0, face + check.dice.plus)) for face in survived]
    if len(survived) < len(faces):
        left.append(state.having(hp=0)._replace(status=Status.OUT))
    arms = tuple(hurt(result._replace(state=after), *more) for after in left)
    return Roll(check, survived[: len(arms) - 1], arms)

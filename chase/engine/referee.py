"""The referee: offers the acting runner its choices, and says what follows for everyone."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chase.engine import choices
from chase.engine.action import ActionKind, Choice, Result, Situation, staying
from chase.engine.actions import action_kinds
from chase.engine.actions.waiting import AMBUSH, FINISH, WAIT
from chase.engine.contact import halted, lies_in_wait, makes_contact, meets, presence, sweep
from chase.engine.effects import Cause, Step, Verdict
from chase.engine.encounters import Aftermath, Encounter, Foe, resolve
from chase.engine.ending import settle
from chase.engine.lineup import Lineup
from chase.engine.roll_tree import Tree, leaves, mapped
from chase.engine.state import ChaseState, Dropped, RunnerState, Status
from rules.sheet import Vision


class Action(NamedTuple):
    """An action that has been rolled, before the referee has seen it."""

    chase: ChaseState
    runner: int
    choice: Choice
    result: Result
    held: int | None = None
    """The GM's word on a catch: both are held for so many actions instead, or 0 to break free."""


class Referee(Lineup):
    def start(self) -> Step:
        everyone = range(len(self.runners))
        states = tuple(map(self.entering, everyone))
        return settle(
            self, Step(ChaseState(states, (0,) * len(states), (frozenset(),) * len(states)))
        )

    def acting(self, chase: ChaseState) -> int | None:
        """Whose action it is, or None when the chase is over."""
        turns = self.turns(chase)
        return turns[0].runner if turns else None

    def choices(self, chase: ChaseState, runner: int) -> tuple[Choice, ...]:
        """What a style can choose from."""
        if held := self.holding(chase, runner):
            return (staying(held, chase.states[runner]),)
        return choices.choices(self.course(chase, runner), chase.states[runner], chase.marks)

    def all_choices(self, chase: ChaseState, runner: int) -> tuple[Choice, ...]:
        """What a person can choose from, without spending anything."""
        found = self.choices(chase, runner)
        if found[-1].kind in (WAIT, AMBUSH, FINISH):
            return found
        kinds = (kind for kind in action_kinds().values() if not kind.item)
        offered = (c for kind in kinds for c in self.offers(kind, Situation(self, chase, runner)))
        return (*found, *(choice for choice in offered if isinstance(choice, Choice)))

    def offers(self, kind: ActionKind, situation: Situation) -> Iterable[Choice | str]:
        """The choices of one kind that the track does not call for, or why there is none."""
        if kind.offer is None or (kind.item and kind not in items_of(situation.state)):
            return ()
        return kind.offer(situation)

    def automatic(self, runner: int) -> list[ActionKind]:
        """The kinds of action that a runner's style takes whenever they are on offer."""
        sheet, kinds = self.runners[runner], action_kinds().values()
        return [kind for kind in kinds if kind.used_by_style and kind.used_by_style(sheet)]

    def holding(self, chase: ChaseState, runner: int) -> ActionKind | None:
        """A pursuer stays put when it is ahead of its quarry, or has none."""
        if self.courses[runner].flees or not chase.states[runner].free:
            return None
        if (quarry := self.quarry_of(chase, runner)) is None:
            return WAIT
        here, there = (self.track.spot(chase.states[who]) for who in (runner, quarry))
        return AMBUSH if lies_in_wait(here.line, here.lane_from, there.line) else None

    def follow(self, action: Action) -> Tree[Step]:
        """What comes of an action, through any dodge or search."""
        lit = self.lit(action.chase, action.runner)
        encounter = Encounter(action.runner, self._foes_met(action), lit, action.held)
        return mapped(resolve(self, encounter), lambda aftermath: self._step(action, aftermath))

    def outcomes(
        self, chase: ChaseState, runner: int, choice: Choice
    ) -> Iterator[tuple[float, Step]]:
        """Every way that a choice can end for everyone, with its chance."""
        for chance, result in leaves(choice.tree):
            yield from leaves(self.follow(Action(chase, runner, choice, result)), chance)

    def _foes_met(self, action: Action) -> tuple[Foe, ...]:
        """The foes that the action reached, nearest first."""
        chase, runner, choice, result, _ = action
        if not makes_contact(choice.kind, result):
            return ()
        states, course = chase.states, self.courses[runner]
        swept = sweep(course, states[runner], choice.kind, result)
        foes = {
            foe: presence(self.track, states[foe], self.track.spot(states[foe]))
            for foe in self.foes_of(runner)
        }
        met = [(at.line, foe) for foe, at in foes.items() if meets(swept, at, flees=course.flees)]
        return tuple(Foe.of(foe, states[foe]) for _, foe in sorted(met))

    def _step(self, action: Action, aftermath: Aftermath) -> Step:
        """The chase once the action is taken, and all that follows from it."""
        chase, runner, choice, result, _ = action
        if aftermath.stopped_by is not None:
            result = halted(choice.kind, result, chase.states[aftermath.stopped_by])
        state = spending(choice.kind, result.state)
        after = chase.with_state(runner, state)
        if routes := self.track.routes_in(result.path):
            trails = list(chase.trails)
            trails[runner] = trails[runner].union(routes)
            after = after._replace(trails=tuple(trails))
        if result.mark is not None:
            after = after._replace(marks=chase.marks | {result.mark})
        if not choice.kind.free:
            taken = tuple(count + (n == runner) for n, count in enumerate(chase.taken))
            after = after._replace(taken=taken, lighting=self._lighting(chase, runner))
        step = Step(after, result.path)
        if state.status is Status.OUT:
            cause = Cause.HURT if state.resources.hp == 0 else Cause.TRAPPED
            step = step.with_effects(Verdict(runner, Status.OUT, cause))
        step = step.with_effects(*result.effects, *aftermath.effects)
        return settle(
            self, step, pursuer_acted=not (self.courses[runner].flees or choice.kind.free)
        )

    def _lighting(self, chase: ChaseState, runner: int) -> frozenset[tuple[int, bool]]:
        """Who has a friend's light at this moment is fixed before the flashlight moves on."""
        fixed = {each for each in chase.lighting if each[0] != runner}
        if self.runners[runner].vision is Vision.FLASHLIGHT and (turns := self.turns(chase)):
            fixed |= {(other, self.lit(chase, other)) for other in self.lit_at_once(turns)}
        return frozenset(fixed)


def items_of(state: RunnerState) -> list[ActionKind]:
    """The one-use things that a runner still has."""
    kinds = (action_kinds()[name] for name in state.resources.items)
    return [kind for kind in kinds if not (kind.gear and state.resources.dropped & Dropped.LOAD)]


def spending(kind: ActionKind, state: RunnerState) -> RunnerState:
    """The state without the one-use thing, if any, that an action takes."""
    if not kind.item:
        return state
    items = list(state.resources.items)
    items.remove(kind.name)
    return state.having(items=tuple(items))

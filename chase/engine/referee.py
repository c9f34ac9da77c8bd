"""The referee: offers the acting runner its choices, and says what follows for everyone."""

from collections.abc import Iterator
from typing import NamedTuple

from chase.engine import actions
from chase.engine.contact import halted, lies_in_wait, makes_contact, meets, presence, sweep
from chase.engine.encounters import Aftermath, Encounter, Foe, resolve
from chase.engine.ending import settle
from chase.engine.lineup import Lineup
from chase.engine.roll_tree import Choice, Result, Tree, leaves, mapped, staying
from chase.engine.state import ChaseState, Status
from chase.engine.verdict import Cause, Step, Verdict
from chase.scenario.model import Act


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
        return actions.choices(self.course(chase, runner), chase.states[runner], chase.marks)

    def all_choices(self, chase: ChaseState, runner: int) -> tuple[Choice, ...]:
        """What a person can choose from."""
        found = self.choices(chase, runner)
        if found[-1].act in (Act.WAIT, Act.AMBUSH, Act.FINISH):
            return found
        return (*found, *actions.manual_choices(self.courses[runner], chase.states[runner]))

    def holding(self, chase: ChaseState, runner: int) -> Act | None:
        """A pursuer stays put when it is ahead of its quarry, or has none."""
        if self.courses[runner].flees or not chase.states[runner].free:
            return None
        if (quarry := self.quarry_of(chase, runner)) is None:
            return Act.WAIT
        here, there = (self.track.spot(chase.states[who]) for who in (runner, quarry))
        return Act.AMBUSH if lies_in_wait(here.line, here.lane_from, there.line) else None

    def follow(self, action: Action) -> Tree[Step]:
        """What comes of an action, through any dodge or search."""
        if action.choice.is_free:
            chase = action.chase.with_state(action.runner, action.result.state)
            return Step(chase, action.result.path)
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
        if not makes_contact(result):
            return ()
        states, course = chase.states, self.courses[runner]
        swept = sweep(course, states[runner], choice.act, result)
        foes = {
            foe: presence(self.track, states[foe], self.track.spot(states[foe]))
            for foe in (self.pursuers if course.flees else self.quarry)
        }
        met = [(at.line, foe) for foe, at in foes.items() if meets(swept, at, flees=course.flees)]
        return tuple(Foe.of(foe, states[foe]) for _, foe in sorted(met))

    def _step(self, action: Action, aftermath: Aftermath) -> Step:
        """The chase once the action is taken, and all that follows from it."""
        chase, runner, choice, result, _ = action
        if aftermath.stopped_by is not None:
            result = halted(choice.act, result, chase.states[aftermath.stopped_by])
        taken, trails, state = list(chase.taken), list(chase.trails), result.state
        taken[runner] += 1
        trails[runner] = trails[runner].union(self.track.routes_in(result.path))
        marks = chase.marks if result.mark is None else chase.marks | {result.mark}
        chase = ChaseState(chase.states, tuple(taken), tuple(trails), marks)
        step = Step(chase.with_state(runner, state), result.path)
        if state.status is Status.OUT:
            cause = Cause.HURT if state.hp == 0 else Cause.TRAPPED
            step = step.with_effects(Verdict(runner, Status.OUT, cause))
        step = step.with_effects(*aftermath.effects)
        return settle(self, step, pursuer_acted=not self.courses[runner].flees)

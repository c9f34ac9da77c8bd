"""The referee: offers the acting runner its choices, and says what follows for everyone."""

from collections.abc import Iterator
from typing import NamedTuple

from chase.engine import actions
from chase.engine.contact import (
    can_catch,
    can_find,
    halted,
    lies_in_wait,
    makes_contact,
    runs_into,
    sweep,
    touches,
)
from chase.engine.ending import caught, settle
from chase.engine.lineup import Lineup
from chase.engine.roll_tree import Choice, Result, Tree, branch, leaves, staying
from chase.engine.state import ChaseState, RunnerState, Status
from chase.engine.verdict import Cause, Step, Verdict
from chase.scenario.model import Act, Ground
from rules.bts.light import perception
from rules.bts.rolls import flat_chance
from rules.check import Check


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
        return Act.AMBUSH if lies_in_wait(here, there) else None

    def follow(self, action: Action) -> Tree[Step]:
        """What comes of an action, through any dodge or search."""
        if action.choice.is_free:
            chase = action.chase.with_state(action.runner, action.result.state)
            return Step(chase, action.result.path)
        return self._meet(action, self._met(action), ())

    def outcomes(
        self, chase: ChaseState, runner: int, choice: Choice
    ) -> Iterator[tuple[float, Step]]:
        """Every way that a choice can end for everyone, with its chance."""
        for chance, result in leaves(choice.tree):
            yield from leaves(self.follow(Action(chase, runner, choice, result)), chance)

    def dodge(self, quarry: int) -> Check | None:
        sheet = self.runners[quarry]
        return flat_chance(sheet, "dodge", sheet.dodge) if sheet.dodge else None

    def search(self, pursuer: int, lit: bool, hider: RunnerState) -> Check | None:
        """The roll to find a hidden quarry, or None where it is too dark."""
        place = self.track[hider.node]
        assert isinstance(place.piece, Ground) and place.piece.hide
        sheet = (self.lit_course(pursuer) if lit else self.courses[pursuer]).runner
        return perception(sheet, place.conditions.light, place.piece.hide.cover)

    def _met(self, action: Action) -> list[int]:
        """The foes that the action reached, nearest first."""
        chase, runner, choice, result, _ = action
        states, course, spot = chase.states, self.courses[runner], self.track.spot
        if not makes_contact(result):
            return []
        swept = sweep(course, states[runner], choice.act, result)
        if course.flees:
            start = spot(states[runner])
            met = [
                p
                for p in self.pursuers
                if states[p].ready and runs_into(swept, start, spot(states[p]))
            ]
        else:
            open_to = {Status.RUNNING} if can_catch(choice.act, result) else set()
            open_to |= {Status.HIDING} if can_find(choice.act) else set()
            met = [
                q
                for q in self.quarry
                if states[q].status in open_to and touches(swept, spot(states[q]))
            ]
        return sorted(met, key=lambda foe: spot(states[foe]).line)

    def _meet(self, action: Action, foes: list[int], dodged: tuple[int, ...]) -> Tree[Step]:
        """`dodged` are the ambushers that a quarry has already slipped past."""
        if not foes:
            return self._settled(action, self._made(action, action.result, dodged))
        foe, *others = foes
        there = action.chase.states[foe]
        stopped = self._made(action, halted(action.choice.act, action.result, there), dodged)
        if self.courses[action.runner].flees:
            grab = self._grab(action, stopped, action.runner, foe, Cause.AMBUSHED)
            dodge = self.dodge(action.runner)
            return (
                branch(dodge, self._meet(action, others, (*dodged, foe)), grab) if dodge else grab
            )
        if there.status is Status.HIDING:
            missed = self._meet(action, others, dodged)
            search = self.search(action.runner, self.lit(action.chase, action.runner), there)
            found = self._grab(action, stopped, foe, action.runner, Cause.FOUND)
            return branch(search, found, missed) if search else missed
        grab = self._grab(action, stopped, foe, action.runner, Cause.GRABBED)
        if dodge := self.dodge(foe):
            slipped = self._settled(action, _slipped(stopped, foe, action.runner))
            return branch(dodge, slipped, grab, roller=foe)
        return grab

    def _grab(self, action: Action, step: Step, quarry: int, pursuer: int, cause: Cause) -> Step:
        if action.held is None:
            step = caught(self, step, Verdict(quarry, Status.CAUGHT, cause, pursuer))
        elif action.held:
            step = step.ruled(Verdict(quarry, Status.RUNNING, Cause.HELD, pursuer))
            step = step.stalled(quarry, action.held).stalled(pursuer, action.held)
        else:
            step = _slipped(step, quarry, pursuer)
        return self._settled(action, step)

    def _made(self, action: Action, result: Result, dodged: tuple[int, ...]) -> Step:
        """The chase with this action taken, and nothing yet decided between runners."""
        chase, runner, state = action.chase, action.runner, result.state
        taken, trails = list(chase.taken), list(chase.trails)
        taken[runner] += 1
        trails[runner] = trails[runner].union(self.track.routes_in(result.path))
        marks = chase.marks if result.mark is None else chase.marks | {result.mark}
        chase = ChaseState(chase.states, tuple(taken), tuple(trails), marks).with_state(
            runner, state
        )
        step = Step(chase, result.path)
        if state.status is Status.OUT:
            cause = Cause.HURT if state.hp == 0 else Cause.TRAPPED
            step = step.ruled(Verdict(runner, Status.OUT, cause))
        for pursuer in dodged:
            step = _slipped(step, runner, pursuer, state.status)
        return step

    def _settled(self, action: Action, step: Step) -> Step:
        return settle(self, step, pursuer_acted=not self.courses[action.runner].flees)


def _slipped(step: Step, quarry: int, pursuer: int, status: Status = Status.RUNNING) -> Step:
    return step.ruled(Verdict(quarry, status, Cause.DODGED, pursuer)).stalled(pursuer, 1)

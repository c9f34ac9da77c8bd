"""The referee: offers the acting runner its choices, and says what follows for everyone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from chase.engine import choices
from chase.engine.action import ActionKind, Choice, Result, Situation, staying
from chase.engine.actions import action_kinds
from chase.engine.actions.horror_factor import showing_itself
from chase.engine.actions.waiting import AMBUSH, WAIT
from chase.engine.contact import halted, lies_in_wait, makes_contact, meets, presence, sweep
from chase.engine.effects import Cause, Step, Verdict
from chase.engine.encounters import Aftermath, Encounter, Foe, resolve
from chase.engine.ending import settle
from chase.engine.lineup import ACTING, Lineup
from chase.engine.pending_rolls import facing
from chase.engine.roll_tree import Tree, leaves, mapped
from chase.engine.state import ChaseState, Dropped, RunnerState, Status
from chase.engine.upkeep import after_upkeep
from chase.scenario.model import Runner
from rules.sheet import Vision


class Action(NamedTuple):
    """An action that has been rolled, before the referee has seen it."""

    chase: ChaseState
    runner: int
    choice: Choice
    result: Result
    held: int | None = None
    """The GM's word on a catch: both are held for so many actions, 0, or `UNTIL_FREED`."""


class Referee(Lineup):
    """Runs one scenario. It holds no state of its own, and never chooses for anyone."""

    def start(self, placed: Sequence[Runner] = ()) -> Step:
        """The first moment. `placed` are the same runners with other starts and delays."""
        everyone = range(len(self.runners))
        states = tuple(map(self.entering, everyone, placed or self.runners))
        step = Step(ChaseState(states, (0,) * len(states), (frozenset(),) * len(states)))
        for runner in everyone:
            step = self.arrival(step, runner)
        return settle(self, step)

    def arrival(self, step: Step, runner: int) -> Step:
        """The step once a runner that has just been put on the track is seen, if it is."""
        state = step.chase.states[runner]
        if state.resources.unseen and state.ready and not self.runners[runner].hidden:
            return step.with_effects(*showing_itself(self.scenario, runner))
        return step

    def acting(self, chase: ChaseState) -> int | None:
        """Whose action it is, or None when the chase is over. Pending rolls come first."""
        if not (turns := self.turns(chase)):
            return None
        owing = (runner for runner, state in enumerate(chase.states) if state.owes_roll)
        return next(owing, turns[0].runner)

    def choices(self, chase: ChaseState, runner: int) -> tuple[Choice, ...]:
        """What a style can choose from."""
        state = chase.states[runner]
        if state.owes_roll:
            return (facing(self.track, runner, state),)
        if held := self.holding(chase, runner):
            return (staying(held, state),)
        return choices.choices(self.course(chase, runner), state, chase.marks)

    def offers(self, kind: ActionKind, situation: Situation) -> Iterable[Choice | str]:
        """The choices of one kind that the track does not call for, or why there is none."""
        has_it = not kind.item or kind in items_of(situation.state)
        if kind.offer is None or not has_it or situation.state.owes_roll:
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
        course = self.course(action.chase, action.runner)
        encounter = Encounter(action.runner, self._foes_met(action), course, action.held)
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
        states, course = chase.states, self.courses[runner].now(chase.states[runner])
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
        result = after_upkeep(self.courses[runner], choice.kind, chase.states[runner], result)
        after, trails = chase.with_state(runner, state := result.state), list(chase.trails)
        if choice.kind.backward:
            trails[runner] = frozenset(entry for entry in trails[runner] if entry <= state.node)
        else:
            trails[runner] = trails[runner].union(self.track.routes_in(result.path))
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
        for other, (was, now) in enumerate(zip(chase.states, step.chase.states, strict=True)):
            if now.status in ACTING and was.status not in ACTING:
                step = step._replace(chase=self.rejoined(step.chase, other, runner))
        own, turns = self.turn_of(runner, chase.taken[runner]), self.turns(step.chase)
        more_to_come = choice.kind.free or any(turn[:2] == own[:2] for turn in turns)
        return settle(self, step, pursuers_acted=not (self.courses[runner].flees or more_to_come))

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

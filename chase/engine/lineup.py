"""The runners on their track: whose turn it is, and who is after whom."""

from functools import cache
from typing import NamedTuple

from attrs import evolve

from chase.engine.actions import leaving
from chase.engine.contact import beside
from chase.engine.course import Course
from chase.engine.reachability import Reachability
from chase.engine.state import IN_PLAY, ChangedPieces, ChaseState, RunnerState, Status
from chase.engine.track import Track
from chase.scenario.model import Side
from rules.sheet import Vision


class Turn(NamedTuple):
    """Turns sort in the order of play. `time` is in the units of `SECOND`."""

    time: int
    rank: int
    """At one moment a quarry gets away (0), then pursuers act (1), then quarry (2)."""
    runner: int


class Lineup:
    def __init__(self, track: Track) -> None:
        self.track, self.scenario = track, (scenario := track.scenario)
        self.runners = scenario.runners
        self.courses = [Course(self.track, runner) for runner in scenario.runners]
        self.access = [Reachability(course) for course in self.courses]
        self.quarry, self.pursuers = scenario.on(Side.QUARRY), scenario.on(Side.PURSUER)
        self.targets = [scenario.named(r.target) if r.target else None for r in self.runners]
        self.lit_course = cache(self._lit_course)

    def entering(self, runner: int) -> RunnerState:
        """A runner's state before its first action."""
        sheet = self.runners[runner]
        status = Status.OFFSTAGE if sheet.delay else Status.RUNNING
        return RunnerState(
            *self.track.start(sheet.start), stall=sheet.delay, hp=sheet.hp, status=status
        )

    def turn_of(self, runner: int, taken: int) -> Turn:
        """A quarry's action happens as it starts, a pursuer's as it ends."""
        course = self.courses[runner]
        if course.flees:
            return Turn(taken * course.action_time, 2, runner)
        return Turn((taken + 1) * course.action_time, 1, runner)

    def turns(self, chase: ChaseState) -> list[Turn]:
        """Everyone's next turn, in order; none once no quarry is in play."""
        if not self.in_play(chase, self.quarry):
            return []
        turns = []
        for runner, state in enumerate(chase.states):
            if state.status in (Status.RUNNING, Status.OFFSTAGE):
                turn = self.turn_of(runner, chase.taken[runner])
                away = leaving(self.courses[runner], state, chase.marks)
                turns.append(turn._replace(rank=0) if away else turn)
        return sorted(turns)

    def in_play(self, chase: ChaseState, runners: list[int]) -> list[int]:
        return [runner for runner in runners if chase.states[runner].status in IN_PLAY]

    def threatens(
        self, pursuer: int, at: RunnerState, quarry: int, prey: RunnerState, marks: ChangedPieces
    ) -> bool:
        """Whether the track lets this pursuer reach anywhere that this quarry is or may go."""
        return bool(self.goes(pursuer, at, marks) & self.goes(quarry, prey, marks))

    def goes(self, runner: int, state: RunnerState, marks: ChangedPieces) -> int:
        """The nodes where a runner is or may yet go, as a bit mask."""
        if state.status is Status.HIDING:
            return 1 << state.node
        return self.access[runner].onward(state.node, marks)

    def apart(self, chase: ChaseState, one: int, other: int) -> int:
        return abs(self.lead(chase, one, other))

    def lead(self, chase: ChaseState, runner: int, over: int) -> int:
        return self.track.left(chase.states[over]) - self.track.left(chase.states[runner])

    def quarry_of(self, chase: ChaseState, pursuer: int) -> int | None:
        """Its target, or else the nearest, among those that it can still reach."""
        states = chase.states
        within_reach = [
            quarry
            for quarry in self.in_play(chase, self.quarry)
            if self.threatens(pursuer, states[pursuer], quarry, states[quarry], chase.marks)
        ]
        if self.targets[pursuer] in within_reach:
            return self.targets[pursuer]
        return min(within_reach, key=lambda q: self.apart(chase, pursuer, q), default=None)

    def torchbearers(self, runner: int) -> list[int]:
        """Those of its side whose flashlight this runner could use."""
        sheet = self.runners[runner]
        friends = self.scenario.on(sheet.side) if sheet.vision is Vision.NORMAL else []
        return [other for other in friends if self.runners[other].vision is Vision.FLASHLIGHT]

    def lit(self, chase: ChaseState, runner: int) -> bool:
        """Whether a friend's flashlight is within this runner's stride."""
        spot, states = self.track.spot, chase.states
        return any(
            states[other].status is Status.RUNNING
            and beside(spot(states[runner]), spot(states[other]), self.courses[runner].stride)
            for other in self.torchbearers(runner)
        )

    def course(self, chase: ChaseState, runner: int) -> Course:
        """The runner's course in the light that it has just now."""
        return self.lit_course(runner) if self.lit(chase, runner) else self.courses[runner]

    def _lit_course(self, runner: int) -> Course:
        return Course(self.track, evolve(self.runners[runner], vision=Vision.FLASHLIGHT))

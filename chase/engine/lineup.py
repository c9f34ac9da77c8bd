"""Facts about the runners together: turn order, who chases whom, and who shares a flashlight."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from attrs import evolve

from chase.engine import gaps
from chase.engine.actions.powers import ongoing, uses_left
from chase.engine.contact import beside
from chase.engine.course import Course
from chase.engine.passage import barred
from chase.engine.reachability import Reachability
from chase.engine.state import (
    IN_PLAY,
    Activity,
    ChangedPieces,
    ChaseState,
    Dropped,
    Position,
    Resources,
    RunnerState,
    Status,
)
from chase.engine.track import Track
from chase.engine.units import units
from chase.scenario.model import NONE, Aim, Ground, Runner, Side
from rules.bts.light import perception
from rules.bts.strength import FEET_A_POINT_OF_PE
from rules.check import Check
from rules.sheet import Vision

ACTING = (Status.RUNNING, Status.OFFSTAGE)
"""The statuses of runners that take turns."""


class Turn(NamedTuple):
    """One runner's next turn. Turns sort in the order of play; `time` is in units of `SECOND`."""

    time: int
    rank: int
    """At one moment, pursuers (1) act before quarry (2)."""
    runner: int


class Whereabouts(NamedTuple):
    """The node that a runner is on, and whatever else decides where it can go from there."""

    runner: int
    node: int
    status: Status
    opened: ChangedPieces
    """The doors that it could not pass if others had not opened them."""
    access: Reachability


class Prospects(NamedTuple):
    """Where a runner could still go. The masks have a bit for each node."""

    ahead: int
    anywhere: int
    """For a pursuer, counting the ways that begin by going back."""
    hiding: bool
    has_refuge: bool
    """Whether a quarry can still reach a finish or a hiding place."""


class Lineup:
    """The runners of one scenario, and the questions about them that need no dice."""

    def __init__(self, track: Track) -> None:
        self.track, self.scenario = track, (scenario := track.scenario)
        self.runners = scenario.runners
        self.courses = [Course(self.track, runner) for runner in scenario.runners]
        self._reachability = cache(lambda n, barred: Reachability(self.courses[n], barred))
        self._access_on = cache(self._course_access)
        self.access = [self._access_on(course) for course in self.courses]
        """Where each runner can get to by its sheet alone."""
        self._will_fly = [
            [power for power in runner.powers if power.auto and power.fly and power.on is Aim.SELF]
            for runner in self.runners
        ]
        self.quarry, self.pursuers = scenario.on(Side.QUARRY), scenario.on(Side.PURSUER)
        self.targets = [scenario.called(r.target) if r.target else [] for r in self.runners]
        self.far = track.nodes[-1].line + 1
        """More than any distance on the track. A file's limits keep ten times this in 64 bits."""
        self.lit_course = cache(self._lit_course)
        self.torchbearers = cache(self._torchbearers)
        self.prospects = lru_cache(1 << 14)(self._prospects)
        self.link = lru_cache(1 << 14)(self._link)

    def entering(self, runner: int, placed: Runner | None = None) -> RunnerState:
        """A runner's state before its first action. `placed` gives it another start and delay."""
        sheet = placed or self.runners[runner]
        status = Status.OFFSTAGE if sheet.delay else Status.RUNNING
        position = Position(*self.track.start(sheet.start))
        carried = (it.name for it in self.runners if self._carrier(it) == runner)
        resources = Resources(
            sheet.hp,
            carrying=next(carried, ""),
            stamina=sheet.pe and units(sheet.pe * FEET_A_POINT_OF_PE),
            wind=self.courses[runner].most_wind or None,
            unseen=sheet.hidden or bool(sheet.horror_factor),
        )
        if sheet.carried_by:
            return RunnerState(position, resources=resources, status=Status.CARRIED)
        return RunnerState(position, Activity(stall=sheet.delay), resources, status)

    def _carrier(self, sheet: Runner) -> int | None:
        return self.scenario.named(sheet.carried_by) if sheet.carried_by else None

    def rejoined(self, chase: ChaseState, runner: int, beside: int) -> ChaseState:
        """The chase with a runner's clock moved on to another's, once it takes turns again."""
        now, taken = chase.taken[beside] * self.courses[beside].action_time, list(chase.taken)
        taken[runner] = max(taken[runner], -(-now // self.courses[runner].action_time))
        return chase._replace(taken=tuple(taken))

    def first_alike(self, runner: int) -> int:
        """The first runner that has the same choices as this one in any state, as a mob does."""

        def key(course: Course) -> tuple[Runner, list[bool]]:
            sheet = evolve(course.runner, name="", start=NONE, delay=0, target=None)
            return sheet, [course.admits(node.index) for node in course.nodes if node.route]

        own = key(self.courses[runner])
        return next(n for n, course in enumerate(self.courses) if key(course) == own)

    def turn_of(self, runner: int, taken: int) -> Turn:
        """A runner's turn after so many actions: as a quarry's starts, or as a pursuer's ends."""
        course = self.courses[runner]
        if course.flees:
            return Turn(taken * course.action_time, 2, runner)
        return Turn((taken + 1) * course.action_time, 1, runner)

    def turns(self, chase: ChaseState) -> list[Turn]:
        """Everyone's next turn, in order; none once no quarry is in play."""
        if not self.in_play(chase, self.quarry):
            return []
        acting = (n for n, state in enumerate(chase.states) if state.status in ACTING)
        return sorted(self.turn_of(runner, chase.taken[runner]) for runner in acting)

    def in_play(self, chase: ChaseState, runners: list[int]) -> list[int]:
        return [runner for runner in runners if chase.states[runner].status in IN_PLAY]

    def foes_of(self, runner: int) -> list[int]:
        return self.pursuers if self.courses[runner].flees else self.quarry

    def friends_of(self, runner: int) -> list[int]:
        side = self.quarry if self.courses[runner].flees else self.pursuers
        return [friend for friend in side if friend != runner]

    def access_now(self, runner: int, state: RunnerState) -> Reachability:
        """Where a runner can get to as it now is, or will be once it has taken to the air."""
        for power in self._will_fly[runner]:
            state = state.under(ongoing(power)) if uses_left(power, state) != 0 else state
        return self._access_on(self.courses[runner].now(state))

    def _course_access(self, course: Course) -> Reachability:
        found: Reachability = self._reachability(course.number, barred(course))
        return found

    def whereabouts(self, runner: int, state: RunnerState, marks: ChangedPieces) -> Whereabouts:
        access = self.access_now(runner, state)
        return Whereabouts(runner, state.node, state.status, marks & access.barred, access)

    def between(self, chase: ChaseState, pursuer: int, quarry: int) -> tuple[gaps.Link, int, int]:
        """The arguments for the functions of `gaps`."""
        both = (self.whereabouts(n, chase.states[n], chase.marks) for n in (pursuer, quarry))
        link = self.link(*both)
        return link, chase.states[pursuer].offset, chase.states[quarry].offset

    def gap(self, chase: ChaseState, pursuer: int, quarry: int) -> int:
        """The quarry's lead, which is below 0 if the pursuer is ahead."""
        return gaps.gap(*self.between(chase, pursuer, quarry))

    def outrun(self, chase: ChaseState) -> set[tuple[int, int]]:
        """Each (pursuer, quarry) with a gap between them that is enough to end the chase."""
        pursuers = () if self.scenario.escape_gap is None else self.pursuers
        pairs = ((pursuer, quarry) for pursuer in pursuers for quarry in self.quarry)
        return {pair for pair in pairs if gaps.has_outrun(*self.between(chase, *pair))}

    def quarry_of(self, chase: ChaseState, pursuer: int) -> int | None:
        """The quarry that a pursuer goes for, if it can still reach any."""
        priority, quarry = min(
            (gaps.priority(*self.between(chase, pursuer, quarry)), quarry) for quarry in self.quarry
        )
        return quarry if priority < gaps.UNREACHABLE * self.far else None

    def lit(self, chase: ChaseState, runner: int) -> bool:
        """Whether a friend's flashlight is within this runner's stride, as this moment began."""
        if (fixed := dict(chase.lighting).get(runner)) is not None:
            return fixed
        spot, states = self.track.spot, chase.states
        return any(
            states[other].status is Status.RUNNING
            and beside(spot(states[runner]), spot(states[other]), self.courses[runner].stride)
            for other in self.torchbearers(runner)
        )

    def lit_at_once(self, turns: Sequence[Turn]) -> list[int]:
        """Who could use the flashlight of the first to act, and acts at the same moment."""
        first, *later = turns
        at_once = (turn.runner for turn in later if turn[:2] == first[:2])
        return [runner for runner in at_once if first.runner in self.torchbearers(runner)]

    def course(self, chase: ChaseState, runner: int) -> Course:
        """The runner's course as it is just now, with any friend's light."""
        course = self.lit_course(runner) if self.lit(chase, runner) else self.courses[runner]
        return course.now(chase.states[runner])

    def search(self, course: Course, hiding_place: int) -> Check | None:
        """The roll to find a hidden quarry, or None where it is too dark."""
        place = self.track[hiding_place]
        assert isinstance(place.piece, Ground) and place.piece.hide
        return perception(course.runner, place.conditions.light, place.piece.hide.cover)

    def _torchbearers(self, runner: int) -> list[int]:
        """Those of its side whose flashlight this runner could use."""
        sheet = self.runners[runner]
        friends = self.scenario.on(sheet.side) if sheet.vision is Vision.NORMAL else []
        return [other for other in friends if self.runners[other].vision is Vision.FLASHLIGHT]

    def _lit_course(self, runner: int) -> Course:
        return Course(self.track, evolve(self.runners[runner], vision=Vision.FLASHLIGHT))

    def onward(self, runner: Whereabouts) -> int:
        """The nodes where a runner is or may yet go, as a bit mask."""
        if runner.status is Status.HIDING:
            return 1 << runner.node
        return runner.access.onward(runner.node, runner.opened)

    def _prospects(self, at: Whereabouts) -> Prospects:
        access, flees = at.access, self.courses[at.runner].flees
        return Prospects(
            self.onward(at),
            0 if flees else access.anywhere(at.node, at.opened),
            at.status is Status.HIDING,
            flees and access.has_refuge(at.node, at.opened),
        )

    def _link(self, pursuer: Whereabouts, quarry: Whereabouts) -> gaps.Link:
        """The gap is how much further the pursuer has to the first place where both can be."""
        never, shared = 2 * self.far, self.onward(pursuer) & self.onward(quarry)
        in_play = pursuer.status in IN_PLAY and quarry.status in IN_PLAY
        if not shared:
            gap = self.track[pursuer.node].left - self.track[quarry.node].left
            return gaps.Link(gap, gaps.UNREACHABLE * self.far, -never if in_play else never, True)
        meeting = (shared & -shared).bit_length() - 1
        theirs, ours = (it.access.distance(it.node, meeting, it.opened) for it in (pursuer, quarry))
        tier = 2 * (quarry.status is Status.OFFSTAGE) + (
            quarry.runner not in self.targets[pursuer.runner]
        )
        enough = self.scenario.escape_gap
        counts = enough is not None and in_play and not self._held_up(quarry, meeting)
        return gaps.Link(
            theirs - ours,
            (tier if in_play else gaps.UNREACHABLE) * self.far,
            units(enough or 0) if counts else never,
            meeting not in (pursuer.node, quarry.node),
        )

    def _held_up(self, quarry: Whereabouts, meeting: int) -> bool:
        """Whether something may stop the quarry short of a place, so that its lead is not safe."""
        course, onward = self.courses[quarry.runner], self.onward(quarry)
        return any(
            onward >> node.index & 1 and course.stops_at(node, Dropped.NOTHING, quarry.opened)
            for node in course.nodes[quarry.node : meeting]
        )

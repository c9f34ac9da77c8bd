"""Measuring a few pieces for the two runners, by laying them out as a track of their own."""

from fractions import Fraction
from functools import cache

from attrs import evolve

from chase.engine.course import Course
from chase.engine.lineup import Lineup
from chase.engine.passage import barred
from chase.engine.state import Dropped
from chase.engine.track import Track
from chase.planning.generating.trial_run import TrialRun, TrialRunner
from chase.scenario.model import Ground, Piece, Scenario, Water
from rules.pace import stride

QUARRY, PURSUER = 0, 1
Pieces = tuple[Piece, ...]

_SAMPLE_STRIDES = 2


class RouteTimer:
    """Answers who can pass some pieces, and how long they take. Results are cached."""

    def __init__(
        self, setting: Scenario, everyone: Scenario | None = None, sized_for: int = QUARRY
    ) -> None:
        """`setting` has the two runners, the light and the weather, and no track yet.

        `everyone` is the setting of a larger chase, in which those two stand for their sides.
        Pieces are scaled to the stride of runner `sized_for`.
        """
        self.setting, self.everyone = setting, everyone or setting
        self.stride = stride(setting.runners[sized_for], setting.pace)
        self.lineup = cache(self._lineup)
        self.trial_run = cache(self._trial_run)

    def passes(self, runner: int, pieces: Pieces) -> bool:
        """Whether this runner can pass them, and so can all others of its side."""
        lineup = self.lineup(pieces)
        side = self.everyone.as_written(self.setting.runners[runner].side)
        others = (
            Course(lineup.track, sheet) for sheet in side if sheet is not lineup.runners[runner]
        )
        return not (lineup.access[runner].barred or any(map(barred, others)))

    def actions(self, pieces: Pieces) -> Fraction:
        """How long the quarry takes over them, on average."""
        return self.trial_run(pieces, QUARRY).actions

    def pace(self, piece: Ground | Water) -> Fraction:
        """The feet of such a piece that the quarry covers in an average action."""
        length = self.stride * _SAMPLE_STRIDES
        sample = evolve(piece, name="", text="", notes="", trick=None, length=length)
        if isinstance(sample, Ground):
            sample = evolve(sample, look=None, hide=None)
        return length / self.actions((sample,))

    def leap_chance(self, pieces: Pieces) -> Fraction:
        """The quarry's chance at the last of these pieces, which is an obstacle."""
        course = self.lineup(pieces).courses[QUARRY]
        attempt = course.leap(len(course.nodes) - 2, Dropped.NOTHING).attempt
        return Fraction(attempt.chance)

    def _lineup(self, pieces: Pieces) -> Lineup:
        return Lineup(Track(evolve(self.setting, track=pieces)))

    def _trial_run(self, pieces: Pieces, runner: int) -> TrialRun:
        return TrialRunner(self.lineup(pieces), runner).run(0)

"""The generator's main loop: draw candidate chases and tune them until one passes every check."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from attrs import evolve

from chase.engine.lineup import Lineup
from chase.engine.track import Track
from chase.odds.results import Progress
from chase.planning.generating.arrival_timing import PursuerEntry, finishing_in, time_entry
from chase.planning.generating.head_start import HeadStartSearch
from chase.planning.generating.pick_routes import RoutePicker
from chase.planning.generating.pick_runners import setting
from chase.planning.generating.quality_checks import TOLERANCE, Generated, has_enough_choices, noted
from chase.planning.generating.route_timing import PURSUER, QUARRY, RouteTimer
from chase.planning.generating.seeded_random import SeededRandom, round_stably
from chase.planning.generating.themes import Theme, theme_for
from chase.planning.generating.trial_run import TrialRun, TrialRunner
from chase.planning.generating.tricks_and_hiding import TricksAndHiding
from chase.planning.scenario_odds import share
from chase.scenario.model import Runner, Scenario, Style

# Effort is counted in drafts, never in seconds, so that a slow machine makes the same chase.
_DRAFTS = 16
_TRIAL_RUNS = 5
_ACTIONS = Fraction(16)
_DECISIONS = 12
_LATEST = Fraction(2, 5)
"""The largest share of the chase that may pass before the pursuer enters."""
_HEAD_START = 2
"""The fewest actions of delay to allow for."""


def build(
    theme: Theme | str | None,
    seed: int,
    escape: float = 0.6,
    *,
    quarry: Runner | None = None,
    pursuer: Runner | None = None,
    progress: Progress | None = None,
) -> Generated:
    """Generate a chase that the quarry escapes with chance `escape` when both play `sensible`.

    The quarry's choices are made to matter. If no draft passes every check,
    the nearest is returned, and its notes say so. `progress` is called often, and may raise to
    stop the search.
    """
    if not 0 <= escape <= 1:
        raise ValueError(f"escape is a chance from 0 to 1, not {escape}")
    theme = theme_for(theme or None, seed)
    tried = []
    search = _Search(theme, seed, round_stably(escape), (quarry, pursuer))
    for made in search.candidates(progress):
        if not any(made.flaws):
            return made
        tried.append(made)
    nearest = min(tried, key=lambda made: made.flaws)
    return evolve(nearest, scenario=noted(nearest.scenario, *nearest.shortfalls()))


class _Draft(NamedTuple):
    """A track with its runners, before the head start is tuned."""

    lineup: Lineup
    trial_run: TrialRun
    arrival: PursuerEntry

    @property
    def flaws(self) -> tuple[bool, Fraction]:
        too_late = max(Fraction(0), self.arrival.lateness - _LATEST)
        return not has_enough_choices(self.trial_run), too_late


class _Tuned(NamedTuple):
    """A draft with its head start set. `off` is how far its odds are from those asked for."""

    scenario: Scenario
    search: HeadStartSearch
    decisions: Fraction
    off: Fraction


class _Search:
    """Draws drafts from one theme with one seed, and tunes each."""

    def __init__(
        self,
        theme: Theme,
        seed: int,
        escape: Fraction,
        given: tuple[Runner | None, Runner | None],
    ) -> None:
        self._theme, self._escape, self._given = theme, escape, given
        self._random = SeededRandom(seed, theme.title)
        self._head_start = _HEAD_START

    def candidates(self, progress: Progress | None) -> Iterator[Generated]:
        """Yield tuned chases. Best play is slow to solve, so those that miss the odds come last."""
        missed = []
        for number in range(_DRAFTS):
            step = share(progress, number, _DRAFTS)
            tuned = self._tuned(self._best_draft(step), step)
            if tuned.off < TOLERANCE:
                yield self._measured(tuned)
                continue
            missed.append(tuned)
            if tuned.scenario.runners[PURSUER].delay == 1:
                self._head_start += _HEAD_START
        if missed:
            yield self._measured(min(missed, key=lambda tuned: tuned.off))

    def _best_draft(self, progress: Progress | None) -> _Draft:
        """The first draft with enough choices and a prompt pursuer, or else the nearest.

        A late pursuer is accepted for randomly drawn runners, who are often too unequal to avoid
        it.
        """
        drafts = []
        for draft in islice(self._drafts(), _TRIAL_RUNS):
            if progress:
                progress(0)
            dull, late = draft.flaws
            if not dull and not (late and all(self._given)):
                return draft
            drafts.append(draft)
        return min(drafts, key=lambda draft: draft.flaws)

    def _drafts(self) -> Iterator[_Draft]:
        """Yield drafts without end, adjusting the length when one has too few or many choices."""
        cast = setting(self._theme, self._random, *self._given)
        picker = RoutePicker(self._theme, RouteTimer(cast), self._random, QUARRY)
        actions = _ACTIONS
        while True:
            lineup = Lineup(Track(finishing_in(picker.draft(actions), 0)))
            quarry = TrialRunner(lineup, QUARRY)
            trial_run = quarry.run(0)
            arrival = time_entry(lineup, quarry, self._escape, self._head_start)
            yield _Draft(lineup, trial_run, arrival)
            change = 0 if has_enough_choices(trial_run) else round(_DECISIONS - trial_run.decisions)
            actions = min(max(actions + change, _ACTIONS * 3 / 4), _ACTIONS * 3 / 2)

    def _tuned(self, draft: _Draft, progress: Progress | None) -> _Tuned:
        (lineup, trial_run, arrival), escape = draft, self._escape
        hides = self._theme.hides
        scenario = TricksAndHiding(lineup, escape, hides, self._random).placed(arrival.entry)
        search = HeadStartSearch(finishing_in(scenario, arrival.finish_actions), arrival, progress)
        scenario = _with_shortcut_note(search.tuned(escape), arrival)
        off = abs(search.odds(scenario, Style.SENSIBLE) - escape)
        return _Tuned(scenario, search, trial_run.decisions, off)

    def _measured(self, tuned: _Tuned) -> Generated:
        scenario, search, decisions, _ = tuned
        odds = {str(style): search.odds(scenario, style) for style in Style}
        return Generated(scenario=scenario, decisions=decisions, asked=self._escape, **odds)


def _with_shortcut_note(scenario: Scenario, arrival: PursuerEntry) -> Scenario:
    if not arrival.start:
        return scenario
    name, place = scenario.runners[PURSUER].name, arrival.entry.name
    return noted(scenario, f'{name} knows a shorter way, and joins the chase at "{place}".')

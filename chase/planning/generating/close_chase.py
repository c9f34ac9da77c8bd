"""Generating a short duel for solo play, in which the foe stays close from start to finish.

A close foe is what makes a choice depend on more than the ground. So the foe's Spd is set for each
track, where the usual generator gives a faster one a later start.
"""

import gc
from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from math import ceil
from typing import NamedTuple

from attrs import evolve, frozen

from chase.engine.lineup import Lineup
from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.odds.forecast import Forecaster
from chase.odds.results import Progress
from chase.planning.generating.arrival_timing import PursuerEntry, finishing_in
from chase.planning.generating.decisions import count_decisions
from chase.planning.generating.head_start import HeadStartSearch
from chase.planning.generating.pick_routes import RoutePicker
from chase.planning.generating.pick_runners import setting
from chase.planning.generating.quality_checks import TOLERANCE
from chase.planning.generating.route_timing import PURSUER, QUARRY, RouteTimer
from chase.planning.generating.seeded_random import SeededRandom
from chase.planning.generating.themes import Theme
from chase.planning.generating.trial_run import TrialRunner
from chase.planning.generating.tricks_and_hiding import TricksAndHiding
from chase.scenario.model import Runner, Scenario, Side, Style
from rules.pace import Pace, stride

_ACTIONS = {Side.QUARRY: Fraction(12), Side.PURSUER: Fraction(15)}
"""The quarry's actions to aim for, by the player's side. A hunter misses the first few."""
_FINISH_ACTIONS = 1
_HEAD_STARTS = {Side.QUARRY: Fraction(5, 2), Side.PURSUER: Fraction(4)}
"""The pursuer's delay to aim for, by the player's side. A hunt needs room to close in."""
_LEAST_DELAY = 2
"""With less, the first roll of a chase could decide it."""
_SPREAD = 3
"""Roughly the actions of head start that turn no chance into a sure one."""
_LOST_AT = 6
"""A lead of so many of the player's strides ends the chase."""
_LEAST_RANGE = Fraction(4, 3)
"""Of a pursuer's power, in its own strides."""
_SPEEDS = range(4, 81)
# Effort is counted as the solver's work, not in seconds, so a slow machine makes the same chase.
_QUICK_WORK, _ALL_WORK = 0.8, 2.5
_MOST_WORK = 0.6
"""A draft whose `sensible` odds cost more than this would keep best play waiting."""
_MOST_DRAFTS = 12
_ENOUGH_DECISIONS, _GOOD_ENOUGH = 6, Fraction(11, 20)


@frozen
class Duel:
    """What is asked for."""

    theme: Theme
    seed: int
    player: Runner
    foe: Runner
    chance: Fraction
    """The player's chance of winning, when both play `sensible`."""


class _Draft(NamedTuple):
    scenario: Scenario
    odds: Forecaster
    off: Fraction
    """How far its odds are from those asked for."""

    @property
    def is_fair(self) -> bool:
        return self.off <= TOLERANCE and self.scenario.runners[PURSUER].delay >= _LEAST_DELAY


def close_chases(
    duel: Duel, progress: Progress | None = None, *, quick: bool = False
) -> Iterator[Scenario]:
    """Yield drafts with the right odds, each with more dilemmas and fewer ties than the last.

    The first comes in about a tenth of the time, and with `quick` it is the only one. If no draft
    has the right odds, the nearest is yielded.
    """
    hp = {sheet.side: sheet.hp for sheet in (duel.player, duel.foe)}

    def whole(draft: _Draft) -> Scenario:
        runners = (evolve(it, hp=hp[it.side]) for it in draft.scenario.runners)
        return evolve(draft.scenario, runners=tuple(runners))

    best: Fraction | None = None
    unfair, work_left = [], _QUICK_WORK if quick else _ALL_WORK
    for draft in islice(_drafts(duel, progress), _MOST_DRAFTS):
        gc.collect()  # The last draft's tables are in cycles, and would pile up by the 100 MB.
        work_left -= draft.odds.work
        if draft.is_fair:
            if best is None:
                yield whole(draft)
            if quick:
                return
            interest = _interest(draft, duel.seed, progress)
            if best is not None and interest > best:
                yield whole(draft)
            best = interest if best is None else max(best, interest)
        else:
            unfair.append((draft.off, whole(draft)))
        if work_left <= 0 or (best is not None and best >= _GOOD_ENOUGH):
            break
    if best is None:
        yield min(unfair, key=lambda pair: pair[0])[1]


def _interest(draft: _Draft, seed: int, progress: Progress | None) -> Fraction:
    """A score that rises with dilemmas and gambles, and falls with ties or too few choices."""
    start, dice = Referee(Track(draft.scenario)).start().chase, SeededRandom(seed, "dice")
    counted = draft.odds.work <= _MOST_WORK and count_decisions(draft.odds, start, dice, progress)
    if not counted:
        return Fraction(-1)
    missing = max(Fraction(0), _ENOUGH_DECISIONS - counted.asked)
    gambles = min(counted.gambles, counted.dilemmas / 3)
    return (counted.dilemmas * 3 / 2 + gambles - counted.idle) / (counted.asked or 1) - missing / 15


def _drafts(duel: Duel, progress: Progress | None) -> Iterator[_Draft]:
    """Tuned drafts without end. They leave out hit points, which would multiply the states."""
    theme, side, random = duel.theme, duel.player.side, SeededRandom(duel.seed, duel.theme.title)
    player = QUARRY if side is Side.QUARRY else PURSUER
    escape, delay = duel.chance if player == QUARRY else 1 - duel.chance, _HEAD_STARTS[side]
    sheets = {sheet.side: evolve(sheet, hp=None) for sheet in (duel.player, duel.foe)}
    cast = setting(theme, random, sheets[Side.QUARRY], sheets[Side.PURSUER])
    lost_at = _LOST_AT * stride(duel.player, cast.pace)
    cast = evolve(cast, players=side, wind=True, escape_gap=Fraction(10 * round(lost_at / 10) or 1))
    picker = RoutePicker(theme, RouteTimer(cast, sized_for=player), random, player)
    hides = tuple(theme.seen.least(theme.hides))
    lag = _FINISH_ACTIONS - delay + (escape - Fraction(1, 2)) * _SPREAD
    while True:
        lineup = _kept_level(finishing_in(picker.draft(_ACTIONS[side]), 0), player, lag)
        entry = PursuerEntry(
            lineup.track[0], Fraction(0), ceil(delay), _FINISH_ACTIONS, Fraction(0)
        )
        scenario = TricksAndHiding(lineup, escape, hides, random).placed(entry.entry)
        search = HeadStartSearch(finishing_in(scenario, _FINISH_ACTIONS), entry, progress)
        scenario = search.tuned(escape)
        off = abs(search.odds(scenario, Style.SENSIBLE) - escape)
        yield _Draft(scenario, search.forecaster(Style.SENSIBLE), off)


def _kept_level(scenario: Scenario, player: int, lag: Fraction) -> Lineup:
    """With the foe's Spd set so that the pursuer takes `lag` actions longer than the quarry."""
    foe = PURSUER if player == QUARRY else QUARRY

    def at(spd: int) -> Lineup:
        sheets = list(scenario.runners)
        fly, usual = sheets[foe].fly, sheets[foe].speed
        sheets[foe] = evolve(sheets[foe], spd=spd, fly=fly and ceil(fly * spd / usual))
        if foe == PURSUER:
            sheets[foe] = _outreaching(sheets[foe], scenario.pace)
        return Lineup(Track(evolve(scenario, runners=tuple(sheets))))

    def time(lineup: Lineup, runner: int) -> Fraction:
        return TrialRunner(lineup, runner).run(0).actions * lineup.courses[runner].action_time

    given = Lineup(Track(scenario))
    more = lag * given.courses[player].action_time
    wanted = time(given, player) + (more if player == QUARRY else -more)
    found = bisect_left(_SPEEDS, True, key=lambda spd: time(at(spd), foe) <= wanted)
    return at(_SPEEDS[min(found, len(_SPEEDS) - 1)])


def _outreaching(pursuer: Runner, pace: Pace) -> Runner:
    """With powers that reach past its own move, or it would catch its quarry before using one."""
    least = Fraction(5 * ceil(stride(pursuer, pace) * _LEAST_RANGE / 5))
    powers = (
        evolve(it, range=it.range and max(it.range, least), near=it.near and max(it.near, least))
        for it in pursuer.powers
    )
    return evolve(pursuer, powers=tuple(powers))

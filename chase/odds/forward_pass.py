"""Exact odds by carrying the chance of each state forward, one action at a time.

It never looks at a state that is too unlikely to count, so it is quick for a chase that nearly
always ends early. For any other it is slower than the solver, and soon gives up.
"""

import numpy as np

from chase.odds.arrays import Array, fingerprints
from chase.odds.batch_state import TurnOrder
from chase.odds.moves import AllMoves
from chase.odds.optimal_policy import OptimalPolicy
from chase.odds.statistics import Statistics

_NEGLIGIBLE, _UNFINISHED = 1e-16, 1e-12
_MOST_STATES = 500_000
"""In all the actions together. Those that are dropped then come to well under 1e-9."""


def forward_pass(
    policy: OptimalPolicy, rows: Array, chances: Array, order: TurnOrder, stats: Statistics | None
) -> Array | None:
    """One row, the mean of `Batch.fates`. If it gives up it clears `stats`, and gives None."""
    batch, values = policy.batch, np.zeros((1, policy.batch.outcomes))
    states = elapsed = 0
    while states < _MOST_STATES:
        batch.tables.meter.tick()
        going = batch.going(rows)
        values += chances[~going] @ batch.fates(rows[:, ~going])
        if stats:
            stats.ended(float(chances[~going].sum()))
        rows, chances = _merged(rows[:, going], chances[going])
        if (left := float(chances.sum())) < _UNFINISHED:
            return values
        if stats:
            stats.time += elapsed
            if stats.wants_gaps(left):
                stats.record_gaps(rows, left, chances)
        step, moves = batch.step(order), AllMoves(batch.tables, rows, policy.menus(rows, order))
        policy.solver.referee.follow(moves, step)
        if stats:
            for catching, nodes, shares in moves.catches:
                stats.caught(nodes, chances[moves.sources[catching]] * shares)
        states, elapsed, order = states + len(chances), step.elapsed, step.then
        rows, chances = moves.rows, chances[moves.sources] * moves.chances
    if stats:
        stats.clear()
    return None


def _merged(rows: Array, chances: Array) -> tuple[Array, Array]:
    """Each distinct state once, without those that are too unlikely to count."""
    _, firsts, which = np.unique(fingerprints(rows), return_index=True, return_inverse=True)
    sums = np.bincount(which, chances)
    return rows.take(firsts[sums > _NEGLIGIBLE], axis=1), sums[sums > _NEGLIGIBLE]

"""Cutting a theme's routes to the measure of the quarry who is to run them."""

from fractions import Fraction

from attrs import evolve

from chase.planning.generating.gauge import Gauge, Pieces
from chase.scenario import limits
from chase.scenario.model import Gap, Ground, Piece, Water

SHORTEST = 10
"""Feet, which is still enough for a run-up."""
_WRITTEN_FOR = 70
"""The stride that a theme's lengths suit as they stand."""
_SWIM = 2
_WIDTHS = range(4, 21)
_WORTH_TRYING = Fraction(2, 5)


def tailored(gauge: Gauge, pieces: Pieces) -> Pieces:
    """Ground in proportion to the stride, water to the stroke, and gaps that are a gamble."""
    made: Pieces = ()
    for piece in pieces:
        made += (_tailored(gauge, made, piece),)
    return made


def lasting(gauge: Gauge, pieces: Pieces, actions: Fraction) -> Pieces:
    """The same pieces, with the ground stretched or shrunk to take about so many actions."""
    running = sum(p.length / gauge.pace(p) for p in pieces if isinstance(p, Ground))
    scale = 1 + (actions - gauge.actions(pieces)) / running

    def stretched(ground: Ground) -> Ground:
        return evolve(ground, length=round_feet(max(ground.length * scale, gauge.stride / 3)))

    return tuple(stretched(p) if isinstance(p, Ground) else p for p in pieces)


def round_feet(feet: Fraction) -> Fraction:
    return Fraction(min(max(SHORTEST, 5 * round(feet / 5)), limits.PIECE_FEET))


def _tailored(gauge: Gauge, before: Pieces, piece: Piece) -> Piece:
    if isinstance(piece, Ground):
        return evolve(piece, length=round_feet(piece.length * gauge.stride / _WRITTEN_FOR))
    if isinstance(piece, Water) and gauge.passes(0, (piece,)):
        return evolve(piece, length=round_feet(min(piece.length, _SWIM * gauge.pace(piece) - 3)))
    return _gamble(gauge, before[-1:], piece) if isinstance(piece, Gap) else piece


def _gamble(gauge: Gauge, runup: Pieces, gap: Gap) -> Gap:
    """The nearest width that is neither sure nor hopeless, if there is one."""
    width, step = gap.width, 0
    while width in _WIDTHS:
        chance = gauge.leap_chance((*runup, tried := evolve(gap, width=width)))
        if _WORTH_TRYING <= chance < 1:
            return tried
        if step == -(step := 1 if chance == 1 else -1):
            return tried
        width += step
    return gap

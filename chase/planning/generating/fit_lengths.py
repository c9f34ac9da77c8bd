"""Cutting a theme's routes to the measure of the quarry who is to run them."""

from fractions import Fraction

from attrs import evolve

from chase.planning.generating.route_timing import QUARRY, Pieces, RouteTimer
from chase.scenario import limits
from chase.scenario.model import Gap, Ground, Piece, Water, fold

_SHORTEST = Fraction(10)
"""Feet, which is still enough for a run-up."""
_WRITTEN_FOR = 70
"""The stride that a theme's lengths suit as they stand."""
_ROUND = Fraction(5)
_SWIM = 2
_WIDTHS = range(4, 31)
_WORTH_TRYING = Fraction(2, 5)


def tailored(gauge: RouteTimer, pieces: Pieces) -> Pieces:
    """Ground in proportion to the stride, water to the stroke, and gaps that are a gamble."""
    made: Pieces = ()
    for piece in pieces:
        made += (_announced(_tailored(gauge, made, piece)),)
    return made


def lasting(gauge: RouteTimer, pieces: Pieces, actions: Fraction) -> Pieces:
    """The same pieces, with the ground stretched or shrunk to take about so many actions."""
    running = sum(p.length / gauge.pace(p) for p in pieces if isinstance(p, Ground))
    scale = 1 + (actions - gauge.actions(pieces)) / running

    def stretched(ground: Ground) -> Ground:
        return evolve(ground, length=_in_steps(gauge, max(ground.length * scale, gauge.stride / 3)))

    return tuple(stretched(p) if isinstance(p, Ground) else p for p in pieces)


def step_of(stride: Fraction) -> Fraction:
    """What lengths are multiples of.

    Quarter strides keep the quarry to few places, and so the odds quick, where they read well.
    """
    quarter = stride / 4
    return quarter if quarter.denominator <= 2 or quarter < _ROUND else _ROUND


def _in_steps(gauge: RouteTimer, feet: Fraction) -> Fraction:
    return _rounded(gauge, feet, step_of(gauge.stride))


def _rounded(gauge: RouteTimer, feet: Fraction, step: Fraction) -> Fraction:
    shortest = min(_SHORTEST, gauge.stride)
    return min(max(shortest, step * round(feet / step)), Fraction(limits.PIECE_FEET))


def _tailored(gauge: RouteTimer, before: Pieces, piece: Piece) -> Piece:
    if isinstance(piece, Ground):
        return evolve(piece, length=_in_steps(gauge, piece.length * gauge.stride / _WRITTEN_FOR))
    if isinstance(piece, Water) and gauge.passes(QUARRY, (piece,)):
        swum = min(piece.length, _SWIM * gauge.pace(piece)) // _ROUND * _ROUND
        return evolve(piece, length=_rounded(gauge, swum, _ROUND))
    return _gamble(gauge, before[-1:], piece) if isinstance(piece, Gap) else piece


def _announced(piece: Piece) -> Piece:
    """Read aloud, "It is knee-deep" needs to be told what is."""
    if not (piece.name and piece.text) or fold(piece.name) in fold(piece.text):
        return piece
    return evolve(piece, text=f"{piece.name}. {piece.text}")


def _gamble(gauge: RouteTimer, runup: Pieces, gap: Gap) -> Gap:
    """The nearest width that is neither sure nor hopeless, if there is one."""
    width, step = gap.width, 0
    while width in _WIDTHS:
        chance = gauge.leap_chance((*runup, tried := evolve(gap, width=width)))
        if _WORTH_TRYING <= chance < 1:
            return tried
        last, step = step, 1 if chance == 1 else -1
        if step == -last:
            return tried
        width += step
    return gap

"""Scaling a theme's pieces to suit the quarry's stride, swimming and jumping."""

from fractions import Fraction

from attrs import evolve

from chase.planning.generating.route_timing import QUARRY, Pieces, RouteTimer
from chase.scenario import limits
from chase.scenario.model import Gap, Ground, Piece, Water, fold

_SHORTEST = Fraction(10)
"""The shortest generated piece in feet, which is still enough for a run-up."""
_THEME_STRIDE = 70
"""The stride that a theme's lengths suit as they stand."""
_ROUND = Fraction(5)
_SWIM = 2
_WIDTHS = range(4, 31)
_WORTH_TRYING = Fraction(2, 5)


def scaled(timer: RouteTimer, pieces: Pieces) -> Pieces:
    """Scale ground to the stride and water to the stroke, and make each gap a risky jump."""
    made: Pieces = ()
    for piece in pieces:
        made += (_named_in_text(_scaled(timer, made, piece)),)
    return made


def stretched_to(timer: RouteTimer, pieces: Pieces, actions: Fraction) -> Pieces:
    """The same pieces, with the ground stretched or shrunk to take about so many actions."""
    running = sum(p.length / timer.pace(p) for p in pieces if isinstance(p, Ground))
    scale = 1 + (actions - timer.actions(pieces)) / running

    def stretched(ground: Ground) -> Ground:
        return evolve(ground, length=_in_steps(timer, max(ground.length * scale, timer.stride / 3)))

    return tuple(stretched(p) if isinstance(p, Ground) else p for p in pieces)


def step_of(stride: Fraction, wind: bool) -> Fraction:
    """The length that generated lengths are multiples of.

    A quarter stride leaves few positions to solve, so it is used wherever it is a tidy number.
    Wind multiplies the states, so with wind it is always used.
    """
    quarter = stride / 4
    return quarter if wind or quarter.denominator <= 2 or quarter < _ROUND else _ROUND


def _in_steps(timer: RouteTimer, feet: Fraction) -> Fraction:
    return _rounded(timer, feet, step_of(timer.stride, timer.setting.wind))


def _rounded(timer: RouteTimer, feet: Fraction, step: Fraction) -> Fraction:
    shortest = min(_SHORTEST, timer.stride)
    return min(max(shortest, step * round(feet / step)), Fraction(limits.PIECE_FEET))


def _scaled(timer: RouteTimer, before: Pieces, piece: Piece) -> Piece:
    if isinstance(piece, Ground):
        return evolve(piece, length=_in_steps(timer, piece.length * timer.stride / _THEME_STRIDE))
    if isinstance(piece, Water) and timer.passes(QUARRY, (piece,)):
        swum = min(piece.length, _SWIM * timer.pace(piece)) // _ROUND * _ROUND
        return evolve(piece, length=_rounded(timer, swum, _ROUND))
    return _risky_gap(timer, before[-1:], piece) if isinstance(piece, Gap) else piece


def _named_in_text(piece: Piece) -> Piece:
    """Start the read-aloud text with the piece's name, unless it has the name already."""
    if not (piece.name and piece.text) or fold(piece.name) in fold(piece.text):
        return piece
    return evolve(piece, text=f"{piece.name}. {piece.text}")


def _risky_gap(timer: RouteTimer, runup: Pieces, gap: Gap) -> Gap:
    """The gap at the nearest width where the jump is neither sure nor hopeless, if any."""
    width, step = gap.width, 0
    while width in _WIDTHS:
        chance = timer.leap_chance((*runup, tried := evolve(gap, width=width)))
        if _WORTH_TRYING <= chance < 1:
            return tried
        last, step = step, 1 if chance == 1 else -1
        if step == -last:
            return tried
        width += step
    return gap

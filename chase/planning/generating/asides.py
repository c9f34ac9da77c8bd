"""Tricks and hiding places: a few of those that the theme offers, each worth thinking about."""

from collections.abc import Mapping
from fractions import Fraction

from attrs import evolve

from chase.engine.field import Field
from chase.engine.node import Kind, Node
from chase.planning.generating.gauge import PURSUER, Pieces
from chase.planning.generating.lots import Lots
from chase.scenario.model import Fork, Ground, Piece, Scenario
from rules.bts.light import perception

TRICKS, HIDING_PLACES = 2, 1
_COVERS = range(-20, 21)
_HIDING = Fraction(1, 2)
"""Hiding works this share as often as running does, so it is for when things have gone wrong."""


def with_asides(field: Field, entry: Node, escape: Fraction, lots: Lots) -> Scenario:
    """Only where the pursuer will pass: anywhere else, to hide would be to win for nothing."""
    access = field.access[PURSUER]
    passed = [
        node
        for node in lots.shuffled(field.track.nodes[entry.index + 1 :])
        if not node.lane or access.gets_through(node.lane, frozenset())
    ]
    tricks = [id(node.piece) for node in passed if node.kind is Kind.TRICK][:TRICKS]
    places = [(id(n.piece), _cover(field, n, escape)) for n in passed if n.kind is Kind.HIDE]
    covers = [(piece, cover) for piece, cover in places if cover is not None][:HIDING_PLACES]
    return evolve(field.scenario, track=_keeping(field.scenario.track, tricks, dict(covers)))


def _cover(field: Field, place: Node, escape: Fraction) -> int | None:
    """None where the pursuer could never find anyone."""
    hunter, light = field.runners[PURSUER], place.conditions.light
    searches = {cover: perception(hunter, light, cover) for cover in _COVERS}
    errors = {
        cover: abs(1 - search.chance - escape * _HIDING)
        for cover, search in searches.items()
        if search and 0 < search.chance < 1
    }
    return min(errors, key=errors.__getitem__, default=None)


def _keeping(track: Pieces, tricks: list[int], covers: Mapping[int, int]) -> Pieces:
    def kept(piece: Piece) -> Piece:
        if isinstance(piece, Fork):
            routes = (evolve(r, track=_keeping(r.track, tricks, covers)) for r in piece.routes)
            return evolve(piece, routes=tuple(routes))
        made = piece if id(piece) in tricks else evolve(piece, trick=None)
        if isinstance(made, Ground) and made.hide:
            cover = covers.get(id(piece))
            return evolve(made, hide=None if cover is None else evolve(made.hide, cover=cover))
        return made

    return tuple(map(kept, track))

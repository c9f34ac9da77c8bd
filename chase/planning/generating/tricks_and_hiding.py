"""Choosing which of a theme's tricks and hiding places a generated chase keeps."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from attrs import evolve

from chase.engine.lineup import Lineup
from chase.engine.node import Kind, Node
from chase.planning.generating.route_timing import PURSUER, Pieces
from chase.planning.generating.seeded_random import SeededRandom
from chase.scenario.model import Fork, Ground, HidingPlace, Piece, Scenario
from rules.bts.light import perception
from rules.conditions import Light

_COVERS = range(-20, 21)
_HIDING = Fraction(3, 4)
"""The chance that hiding works, as a multiple of the chance of escape by running."""


class TricksAndHiding:
    """Removes most of the tricks and hiding places from a draft, and sets the cover of the rest."""

    def __init__(
        self, lineup: Lineup, escape: Fraction, spares: tuple[str, ...], random: SeededRandom
    ) -> None:
        """`spares` are hiding places that could be anywhere in the theme."""
        self._lineup, self._escape, self._spares, self._random = lineup, escape, spares, random
        self._cover_in = cache(self._fair_cover)

    def placed(self, entry: Node) -> Scenario:
        """Keep a few, only where the pursuer will pass: hiding anywhere else would always win."""
        access, scenario = self._lineup.access[PURSUER], self._lineup.scenario
        passed = [
            node
            for node in self._random.shuffled(self._lineup.track.nodes[entry.index :])
            if not node.lane or access.gets_through(node.lane, frozenset())
        ]
        track = _keeping(scenario.track, self._tricks(passed), self._hiding_places(passed))
        return evolve(scenario, track=track)

    def _tricks(self, passed: list[Node]) -> list[int]:
        """The ids of the pieces that keep a trick: two, or one with a slow pursuer or a dodge."""
        quarry, pursuer = self._lineup.courses
        dodges = quarry.runner.dodge or quarry.runner.dodge_bonus is not None
        count = 1 if pursuer.action_time > quarry.action_time or dodges else 2
        main_way_first = sorted(passed, key=lambda node: bool(node.lane))
        return [id(node.piece) for node in main_way_first if node.kind is Kind.TRICK][:count]

    def _hiding_places(self, passed: list[Node]) -> dict[int, HidingPlace]:
        """One on the last ground that all must cross, and one more that the theme has placed."""
        ground = [n for n in passed if n.kind is Kind.GROUND and self._cover(n) is not None]
        last = sorted(ground, key=lambda node: (not node.lane, node.index))[-1:]
        others = [node for node in ground if _hiding_name(node) and node not in last][:1]
        spare = self._random.pick(self._spares or ("",))
        named = ((node, _hiding_name(node) or spare) for node in (*last, *others))
        return {
            id(node.piece): HidingPlace(name=name, cover=self._cover(node) or 0)
            for node, name in named
            if name
        }

    def _cover(self, ground: Node) -> int | None:
        return self._cover_in(ground.conditions.light)

    def _fair_cover(self, light: Light) -> int | None:
        """The cover that gives hiding its intended chance, or None if it is too dark to search."""
        hunter = self._lineup.runners[PURSUER]
        searches = ((cover, perception(hunter, light, cover)) for cover in _COVERS)
        errors = {
            cover: abs(1 - search.chance - self._escape * _HIDING)
            for cover, search in searches
            if search and 0 < search.chance < 1
        }
        return min(errors, key=errors.__getitem__, default=None)


def _hiding_name(node: Node) -> str:
    return node.piece.hide.name if isinstance(node.piece, Ground) and node.piece.hide else ""


def _keeping(track: Pieces, tricks: list[int], hides: Mapping[int, HidingPlace]) -> Pieces:
    def kept(piece: Piece) -> Piece:
        if isinstance(piece, Fork):
            routes = (evolve(r, track=_keeping(r.track, tricks, hides)) for r in piece.routes)
            return evolve(piece, routes=tuple(routes))
        made = piece if id(piece) in tricks else evolve(piece, trick=None)
        return evolve(made, hide=hides.get(id(piece))) if isinstance(made, Ground) else made

    return tuple(map(kept, track))

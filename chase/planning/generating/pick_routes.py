"""One way through a theme: an opening, a route from each stage, and two at the forks."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from fractions import Fraction
from itertools import cycle, islice
from string import Template

from attrs import evolve

from chase.planning.generating.fit_lengths import lasting, tailored
from chase.planning.generating.route_timing import PURSUER, QUARRY, Pieces, RouteTimer
from chase.planning.generating.seeded_random import SeededRandom
from chase.planning.generating.themes import Theme
from chase.scenario.faults import BadFileError, Fault, place_of
from chase.scenario.model import Drop, Finish, Fork, Ground, Route, Scenario

FORKS = 2
_OPENING = Fraction(3, 4)
"""An opening's length, in stages."""
_CAREFUL_MOVES = Fraction(1, 2)
_TOLL = 1
"""The extra actions that a route takes if the pursuer cannot follow."""


class Beat(Enum):
    """What a stage is there for."""

    OPENING = auto()
    FORK = auto()
    OBSTACLE = auto()
    BAD_FOOTING = auto()


class RoutePicker:
    def __init__(self, theme: Theme, gauge: RouteTimer, lots: SeededRandom, player: int) -> None:
        self._theme, self._gauge, self._lots, self._player = theme, gauge, lots, player

    def draft(self, actions: Fraction) -> Scenario:
        """A chase that takes the quarry about so many actions. No one has a head start yet."""
        theme = self._theme
        each = actions / (len(theme.stages) + _OPENING)
        opening = self._chosen(theme.openings, "opening", Beat.OPENING, each * _OPENING)[0]
        track, finish = opening.track, Finish()
        for number, (stage, beat) in enumerate(zip(theme.stages, self._beats(), strict=True), 1):
            place = place_of("", "stage", number, stage.name)
            routes = self._chosen(stage.routes, place, beat, each)
            finish = routes[-1].finish or finish
            track += _laid(stage, routes)
        title = self._lots.pick((opening.name, self._lots.pick(theme.titles or (opening.name,))))
        told = evolve(self._gauge.setting, text=self._told(opening.text), notes=opening.notes)
        return evolve(told, title=title, track=track, finish=finish)

    def _beats(self) -> list[Beat]:
        stages, lots = self._theme.stages, self._lots
        forks = lots.shuffled(n for n, stage in enumerate(stages) if len(stage.routes) > 1)[:FORKS]
        others = cycle(lots.shuffled((Beat.OBSTACLE, Beat.BAD_FOOTING)))
        return [Beat.FORK if n in forks else next(others) for n in range(len(stages))]

    def _chosen(
        self, routes: tuple[Route, ...], place: str, beat: Beat, actions: Fraction
    ) -> list[Route]:
        """A route that both can take. A second may shut the pursuer out, unless for good."""
        shuffled = self._lots.shuffled(routes)
        first = self._likeliest(self._fitted(shuffled, actions, both=True), beat)
        if first is None:
            names = " and ".join(runner.name for runner in self._gauge.setting.runners)
            mend = f"no route here lets both {names} through: add one that is all ground"
            raise BadFileError(self._theme.source, [Fault(place, mend)])
        if beat is not Beat.FORK:
            return [first]
        others = sorted(
            (route for route in shuffled if route.name != first.name),
            key=lambda route: _nature(route) == _nature(first),
        )
        second = islice(self._fitted(others, actions, both=bool(first.finish)), 1)
        return self._evened(self._lots.shuffled((first, *second)))

    def _fitted(self, routes: Iterable[Route], actions: Fraction, both: bool) -> Iterator[Route]:
        gauge = self._gauge
        for route in routes:
            track = tailored(gauge, route.track)
            if gauge.passes(QUARRY, track) and (not both or gauge.passes(PURSUER, track)):
                yield evolve(route, track=lasting(gauge, track, actions))

    def _likeliest(self, routes: Iterator[Route], beat: Beat) -> Route | None:
        """The first that suits. A player too sure-footed to slow down gets other choices."""
        unsuited = []
        for route in routes:
            if self._suits(route, beat):
                return route
            unsuited.append(route)
        return max(unsuited, key=lambda r: _has_trick(r) * 2 + _has_obstacle(r), default=None)

    def _suits(self, route: Route, beat: Beat) -> bool:
        if beat is Beat.BAD_FOOTING:
            return self._gauge.rehearsal(route.track, self._player).careful >= _CAREFUL_MOVES
        return beat is not Beat.OBSTACLE or _has_obstacle(route)

    def _evened(self, routes: list[Route]) -> list[Route]:
        """A fork's routes take equally long on average, so what is chosen is the kind of risk."""
        gauge = self._gauge
        tolled = [(route, 0 if gauge.passes(PURSUER, route.track) else _TOLL) for route in routes]
        even = max(gauge.actions(route.track) - toll for route, toll in tolled)
        return [evolve(r, track=lasting(gauge, r.track, even + toll)) for r, toll in tolled]

    def _told(self, text: str) -> str:
        names = {str(runner.side): runner.name for runner in self._gauge.setting.runners}
        return Template(text).safe_substitute(names)


def _has_obstacle(route: Route) -> bool:
    return not all(isinstance(piece, Ground | Drop) for piece in route.track)


def _has_trick(route: Route) -> bool:
    return any(piece.trick for piece in route.track)


def _nature(route: Route) -> list[object]:
    """Two routes that are alike in this would differ only in name."""
    return [
        (p.terrain, p.weather, p.light) if isinstance(p, Ground) else p.kind for p in route.track
    ]


def _laid(stage: Fork, routes: list[Route]) -> Pieces:
    """The last route's finish becomes the chase's own."""
    if len(routes) == 1:
        return routes[0].track
    return (evolve(stage, routes=(*routes[:-1], evolve(routes[-1], finish=None))),)

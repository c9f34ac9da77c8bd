"""One way through a theme: an opening, a route from each stage, and two at the forks."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from string import Template

from attrs import evolve

from chase.planning.generating.fitting import lasting, tailored
from chase.planning.generating.gauge import PURSUER, QUARRY, Gauge, Pieces
from chase.planning.generating.lots import Lots
from chase.planning.generating.themes import Theme
from chase.scenario.faults import BadFileError, Fault, place_of
from chase.scenario.model import Finish, Fork, Route, Scenario

FORKS = 2
_OPENING = Fraction(3, 4)
"""An opening's length, in stages."""
_TOLL = 1
"""The extra actions that a route takes if the pursuer cannot follow."""


class Drafter:
    def __init__(self, theme: Theme, gauge: Gauge, lots: Lots) -> None:
        self._theme, self._gauge, self._lots = theme, gauge, lots

    def draft(self, actions: Fraction) -> Scenario:
        """A chase that takes the quarry about so many actions. No one has a head start yet."""
        theme = self._theme
        each = actions / (len(theme.stages) + _OPENING)
        opening = self._chosen(theme.openings, "opening", forked=False)[0]
        track, finish = lasting(self._gauge, opening.track, each * _OPENING), Finish()
        forks = self._forks()
        for number, stage in enumerate(theme.stages, 1):
            place = place_of("", "stage", number, stage.name)
            routes = self._evened(self._chosen(stage.routes, place, number in forks), each)
            finish = routes[-1].finish or finish
            track += _laid(stage, routes)
        title = self._lots.pick((opening.name, self._lots.pick(theme.titles or (opening.name,))))
        words = {"title": title, "text": self._told(opening.text), "notes": opening.notes}
        return evolve(self._gauge.setting, track=track, finish=finish, **words)

    def _forks(self) -> list[int]:
        stages = enumerate(self._theme.stages, 1)
        return self._lots.shuffled(n for n, stage in stages if len(stage.routes) > 1)[:FORKS]

    def _chosen(self, routes: tuple[Route, ...], place: str, forked: bool) -> list[Route]:
        """A route that both can take. A second may shut the pursuer out, unless for good."""
        shuffled = self._lots.shuffled(routes)
        chosen = list(islice(self._open(shuffled, both=True), 1))
        if not chosen:
            names = " and ".join(runner.name for runner in self._gauge.setting.runners)
            mend = f"no route here lets both {names} through: add one that is all ground"
            raise BadFileError(self._theme.source, [Fault(place, mend)])
        others = [route for route in shuffled if route.name != chosen[0].name]
        chosen += islice(self._open(others, both=bool(chosen[0].finish)), int(forked))
        return self._lots.shuffled(chosen)

    def _open(self, routes: list[Route], both: bool) -> Iterator[Route]:
        gauge = self._gauge
        for route in routes:
            track = tailored(gauge, route.track)
            if gauge.passes(QUARRY, track) and (not both or gauge.passes(PURSUER, track)):
                yield evolve(route, track=track)

    def _evened(self, routes: list[Route], actions: Fraction) -> list[Route]:
        """A fork's routes take equally long on average, so what is chosen is the kind of risk."""
        gauge = self._gauge
        tracks = [lasting(gauge, route.track, actions) for route in routes]
        if len(routes) > 1:
            tolls = [0 if gauge.passes(PURSUER, route.track) else _TOLL for route in routes]
            even = max(gauge.actions(t) - toll for t, toll in zip(tracks, tolls, strict=True))
            tracks = [lasting(gauge, t, even + toll) for t, toll in zip(tracks, tolls, strict=True)]
        return [evolve(route, track=track) for route, track in zip(routes, tracks, strict=True)]

    def _told(self, text: str) -> str:
        names = {str(runner.side): runner.name for runner in self._gauge.setting.runners}
        return Template(text).safe_substitute(names)


def _laid(stage: Fork, routes: list[Route]) -> Pieces:
    """The last route's finish becomes the chase's own."""
    if len(routes) == 1:
        return routes[0].track
    return (evolve(stage, routes=(*routes[:-1], evolve(routes[-1], finish=None))),)

"""Building a track from a theme: an opening, then one route from each stage, or two at a fork."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from fractions import Fraction
from itertools import cycle, islice
from string import Template

from attrs import evolve

from chase.planning.generating.fit_lengths import scaled, stretched_to
from chase.planning.generating.route_timing import PURSUER, QUARRY, Pieces, RouteTimer
from chase.planning.generating.seeded_random import SeededRandom
from chase.planning.generating.themes import Theme
from chase.scenario.faults import BadFileError, Fault, place_of
from chase.scenario.model import Drop, Finish, Fork, Ground, Route, Scenario, Side

FORKS = 2
_OPENING = Fraction(3, 4)
"""An opening's length, in stages."""
_CAREFUL_MOVES = Fraction(1, 2)
_EXTRA_IF_UNFOLLOWED = 1
"""The extra actions that a route takes if the pursuer cannot follow."""
_NEEDS_HANDS = "[hands] "
"""It starts the text of an opening that would be absurd with a pursuer on four legs."""


class StageRole(Enum):
    """The role that a stage plays in the chase."""

    OPENING = auto()
    FORK = auto()
    OBSTACLE = auto()
    BAD_FOOTING = auto()


class RoutePicker:
    """Draws routes from a theme at random, and sizes them for the runners."""

    def __init__(
        self,
        theme: Theme,
        timer: RouteTimer,
        random: SeededRandom,
        player: int,
        forked: Fraction | None = None,
    ) -> None:
        """With `forked`, forks come only in that last share of the track, or in its last stage."""
        self._forked = forked
        self._theme, self._timer, self._random, self._player = theme, timer, random, player

    def draft(self, actions: Fraction) -> Scenario:
        """A chase that takes the quarry about so many actions. No one has a head start yet."""
        theme = self._theme
        each = actions / (len(theme.stages) + _OPENING)
        opening = self._chosen(self._openings(), "opening", StageRole.OPENING, each * _OPENING)[0]
        track, finish = opening.track, Finish()
        for number, (stage, role) in enumerate(zip(theme.stages, self._roles(), strict=True), 1):
            place = place_of("", "stage", number, stage.name)
            routes = self._chosen(stage.routes, place, role, each)
            finish = routes[-1].finish or finish
            track += _stage_pieces(stage, routes)
        titles = theme.seen.least(theme.titles or (opening.name,))
        title = self._random.pick(theme.seen.least((opening.name, self._random.pick(titles))))
        text, quarry = opening.text, self._timer.everyone.as_written(Side.QUARRY)[0]
        if theme.creature_openings and not quarry.figure.human:
            title, text = self._random.pick(titles), self._random.pick(theme.creature_openings)
        told = evolve(self._timer.setting, text=self._with_names(text), notes=opening.notes)
        return evolve(told, title=title, track=track, finish=finish)

    def _openings(self) -> tuple[Route, ...]:
        """The openings whose words fit the pursuer, or all of them if none does."""
        openings, first = self._theme.openings, self._timer.everyone.as_written(Side.PURSUER)[0]
        if not first.figure.on_all_fours:
            return openings
        return tuple(it for it in openings if not it.text.startswith(_NEEDS_HANDS)) or openings

    def _roles(self) -> list[StageRole]:
        stages, random = self._theme.stages, self._random
        forkable = [n for n, stage in enumerate(stages) if len(stage.routes) > 1]
        if self._forked is not None:
            last = max(1, int(self._forked * (len(stages) + _OPENING) - _OPENING))
            forkable = [n for n in forkable if n >= len(stages) - last]
        times = self._theme.seen.times
        forks = sorted(random.shuffled(forkable), key=lambda n: times(stages[n].name))[:FORKS]
        others = cycle(random.shuffled((StageRole.OBSTACLE, StageRole.BAD_FOOTING)))
        return [StageRole.FORK if n in forks else next(others) for n in range(len(stages))]

    def _chosen(
        self, routes: tuple[Route, ...], place: str, role: StageRole, actions: Fraction
    ) -> list[Route]:
        """A route that both runners can take and, at a fork, a second that may bar the pursuer."""
        shuffled = sorted(self._random.shuffled(routes), key=self._times_seen)
        first = self._most_suitable(self._fitted(shuffled, actions, both=True), role)
        if first is None:
            names = [runner.name for runner in self._timer.everyone.as_written()]
            who = "everyone" if names[2:] else f"both {' and '.join(names)}"
            mend = f"no route here lets {who} through: add one that is all ground"
            raise BadFileError(self._theme.source, [Fault(place, mend)])
        if role is not StageRole.FORK:
            return [first]
        others = sorted(
            (route for route in shuffled if route.name != first.name),
            key=lambda route: (self._times_seen(route), _summary(route) == _summary(first)),
        )
        second = islice(self._fitted(others, actions, both=bool(first.finish)), 1)
        return self._evened(self._random.shuffled((first, *second)))

    def _times_seen(self, route: Route) -> int:
        return self._theme.seen.times(route.track[0].name)

    def _fitted(self, routes: Iterable[Route], actions: Fraction, both: bool) -> Iterator[Route]:
        timer = self._timer
        for route in routes:
            track = scaled(timer, route.track)
            if timer.passes(QUARRY, track) and (not both or timer.passes(PURSUER, track)):
                yield evolve(route, track=stretched_to(timer, track, actions))

    def _most_suitable(self, routes: Iterator[Route], role: StageRole) -> Route | None:
        """The first route that suits the role, or else the one that offers the most choices."""
        unsuited = []
        for route in routes:
            if self._suits(route, role):
                return route
            unsuited.append(route)
        return max(unsuited, key=lambda r: _has_trick(r) * 2 + _has_obstacle(r), default=None)

    def _suits(self, route: Route, role: StageRole) -> bool:
        if role is StageRole.BAD_FOOTING:
            return self._timer.trial_run(route.track, self._player).careful >= _CAREFUL_MOVES
        return role is not StageRole.OBSTACLE or _has_obstacle(route)

    def _evened(self, routes: list[Route]) -> list[Route]:
        """Resize a fork's routes to take equally long on average, so only their risks differ."""
        timer = self._timer
        tolled = [
            (route, 0 if timer.passes(PURSUER, route.track) else _EXTRA_IF_UNFOLLOWED)
            for route in routes
        ]
        even = max(timer.actions(route.track) - toll for route, toll in tolled)
        return [evolve(r, track=stretched_to(timer, r.track, even + toll)) for r, toll in tolled]

    def _with_names(self, text: str) -> str:
        """A theme's text speaks of one runner on each side, so the first stands for the rest."""
        written = reversed(self._timer.everyone.as_written())
        names = {str(it.side): it.name for it in written}
        return Template(text.removeprefix(_NEEDS_HANDS)).safe_substitute(names)


def _has_obstacle(route: Route) -> bool:
    return not all(isinstance(piece, Ground | Drop) for piece in route.track)


def _has_trick(route: Route) -> bool:
    return any(piece.trick for piece in route.track)


def _summary(route: Route) -> list[object]:
    """A summary of a route's pieces, for telling whether two routes differ in more than name."""
    return [
        (p.terrain, p.weather, p.light) if isinstance(p, Ground) else p.kind for p in route.track
    ]


def _stage_pieces(stage: Fork, routes: list[Route]) -> Pieces:
    """Build the pieces of one section of a generated track: a single route, or a fork."""
    if len(routes) == 1:
        return routes[0].track
    return (evolve(stage, routes=(*routes[:-1], evolve(routes[-1], finish=None))),)

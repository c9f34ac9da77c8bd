"""Reading theme files. A theme lists the openings and stages that chases are generated from."""

from collections.abc import Iterator
from functools import cache
from os.path import isfile
from pathlib import Path

from attrs import evolve, frozen

from chase.planning.generating.seeded_random import SeededRandom
from chase.planning.generating.seen import NOTHING_SEEN, Seen
from chase.scenario import keys
from chase.scenario.faults import BadFileError, Fault, shown
from chase.scenario.files import BUNDLED
from chase.scenario.key import Key, Nested
from chase.scenario.model import Door, Fork, Ground, Route
from chase.scenario.reading import Reader, Table
from chase.scenario.sheet_lookup import cast_paths
from chase.scenario.toml_text import parse_toml, read_text
from chase.scenario.validation import piece_errors
from chase.scenario.values import NAME, TEXT, bare, several, suggest, word
from rules.conditions import Light, Weather

STAGES = range(2, 7)


@frozen(kw_only=True)
class Theme:
    title: str = "A place"
    text: str = ""
    """One line that sells the place."""
    titles: tuple[str, ...] = ()
    creature_openings: tuple[str, ...] = ()
    """Texts to use in place of an opening's own, for a quarry that is not human."""
    hides: tuple[str, ...] = ()
    jumps: str = "bts"
    light: tuple[Light, ...] = (Light.DAY,)
    weather: tuple[Weather, ...] = (Weather.DRY,)
    quarry: tuple[str, ...] = ()
    pursuers: tuple[str, ...] = ()
    """The cast members who may appear here. Empty means any."""
    openings: tuple[Route, ...] = ()
    stages: tuple[Fork, ...] = ()
    """Each route of the last one has a finish."""
    source: str = ""
    seen: Seen = NOTHING_SEEN
    """In solo play, what the player has met before. The rest is drawn first."""

    def lit_by(self, lights: tuple[Light, ...]) -> "Theme":
        """The theme with only such of its lights as are among these, or else with the first."""
        return evolve(self, light=tuple(it for it in self.light if it in lights) or lights[:1])


def themes(folder: Path | None = None) -> dict[str, Theme]:
    """The bundled themes and those in `folder`, which win where they share a name."""
    return {name: load_theme(path) for name, path in theme_paths(folder).items()}


def theme_paths(folder: Path | None = None) -> dict[str, Path]:
    own = sorted(folder.glob("*.toml")) if folder else []
    paths = [*sorted((BUNDLED / "themes").glob("*.toml")), *own]
    return {path.stem: path for path in paths if path.is_file()}


def find_theme(name: str, folder: Path | None = None) -> Theme:
    """By its name, or else by its path. Names come first: a `woods.toml` nearby may be a chase."""
    known = theme_paths(folder)
    named = [path for stem, path in known.items() if bare(stem) == bare(name)]
    for path in (*reversed(named), Path(name), Path(f"{name}.toml")):
        if isfile(path):  # noqa: PTH113 - Path.is_file raises on an overlong name
            return load_theme(path)
    mend = suggest(name, known, f"give a file's path, or one of: {', '.join(known)}")
    raise BadFileError(name, [Fault("", f"no such theme: {mend}")])


def theme_for(theme: Theme | str | None, seed: int, folder: Path | None = None) -> Theme:
    """The theme that is given or named, or else one that the seed picks."""
    if isinstance(theme, Theme):
        return theme
    if theme is None:
        theme = SeededRandom(seed, "theme").pick(sorted(theme_paths(folder)))
    return find_theme(theme, folder)


def load_theme(path: Path) -> Theme:
    return _parsed(read_text(path), str(path))


@cache
def _parsed(text: str, source: str) -> Theme:
    reader = _ThemeReader()
    theme = reader.theme(parse_toml(text, source), source)
    if faults := reader.faults or list(reader.cross_key_faults(theme)):
        raise BadFileError(source, faults)
    return theme


def _keys() -> dict[str, Key]:
    cast = several(word(cast_paths()))
    known = (
        Key("title", NAME, "The place's name"),
        Key("text", TEXT, "One line that sells it"),
        Key("titles", several(NAME), "More names for its chases"),
        Key("creature_openings", several(TEXT), "Opening lines for a quarry that is not human"),
        Key("hides", several(NAME), "Hiding places that could be anywhere in it"),
        Key("jumps", keys.JUMPS, "The jump system"),
        Key("light", several(keys.LIGHT), "One is drawn for each chase"),
        Key("weather", several(keys.WEATHER), "One is drawn for each chase"),
        Key("quarry", cast, "Who may flee here"),
        Key("pursuers", cast, "Who may hunt here", also=("pursuer",)),
        Key("opening", Nested(Route, many=True), "How a chase may begin", "openings"),
        Key("stage", Nested(Fork, many=True), "The parts of the place, in order", "stages"),
    )
    return {bare(name): key for key in known for name in (key.name, *key.also)}


class _ThemeReader(Reader):
    """An opening has the keys of a route, and a stage those of a fork."""

    def theme(self, table: Table, source: str) -> Theme:
        known, values = _keys(), {}
        for name, value in table.items():
            if key := known.get(bare(name)):
                values[key.attribute] = self._read(key, value, "")
            else:
                mend = suggest(name, (key.name for key in known.values()))
                self.faults.append(Fault("", f"a theme has no key{shown(name)}: {mend}"))
        return Theme(source=source, **{name: value for name, value in values.items() if value})

    def cross_key_faults(self, theme: Theme) -> Iterator[Fault]:
        if not theme.openings:
            yield Fault("", "there is no opening: add an [[opening]] with a name and a track")
        if len(theme.stages) not in STAGES:
            yield Fault("", f"give from {STAGES[0]} to {STAGES[-1]} [[stage]] tables")
        for opening in theme.openings:
            yield from self._route(opening, last=False)
        for stage in theme.stages:
            if len({bare(route.name) for route in stage.routes}) < max(1, len(stage.routes)):
                yield Fault(self.places[id(stage)], "give it routes, each with its own name")
            for route in stage.routes:
                yield from self._route(route, last=stage is theme.stages[-1])

    def _route(self, route: Route, last: bool) -> Iterator[Fault]:
        yield from (Fault(self.places[id(route)], mend) for mend in _route_errors(route, last))
        for piece in route.track:
            mends = ["forks are made from the stage's routes: move its routes there"]
            mends = mends if isinstance(piece, Fork) else list(piece_errors(piece))
            if isinstance(piece, Door) and piece.skills and not (piece.chance or piece.actions):
                mends.append("not everyone has that skill: add a chance for those without it")
            yield from (Fault(self.places[id(piece)], mend) for mend in mends)


def _route_errors(route: Route, last: bool) -> Iterator[str]:
    if not (route.track and isinstance(route.track[0], Ground)):
        yield "its track must begin with ground: add a piece with a length"
    if route.only or route.dead_end:
        yield "a theme's routes are open to all and lead on: remove only and dead_end"
    if last and not route.finish:
        yield "each route of the last stage ends the chase: add a finish"
    if route.finish and not last:
        yield "only the last stage's routes have a finish: remove it"

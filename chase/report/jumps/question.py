"""“Can I make that?”: one jumper and one obstacle, from the file's keys typed as text."""

from collections.abc import Mapping
from difflib import get_close_matches
from fractions import Fraction

from attrs import evolve, frozen

from chase.engine.obstacles import shaped
from chase.scenario.form_text import Mends, read_typed
from chase.scenario.keys import KEYS, SHEET, SKILLS, Key
from chase.scenario.model import Barrier, Drop, Gap, Ground, Ledge, Obstacle
from chase.scenario.validation import piece_errors, sheet_errors
from chase.scenario.values import suggest, word
from rules.conditions import Conditions, Terrain, Weather
from rules.jump import Jump, surface_of
from rules.sheet import Sheet

SHAPES: dict[str, type[Obstacle]] = {shape.kind: shape for shape in (Gap, Barrier, Ledge, Drop)}

# Other names for a height, each of which says what kind of obstacle is meant.
_HEIGHTS = {"height": "barrier", "wall": "barrier", "rise": "ledge", "drop": "drop"}
_SIZES = {"width", "fall", *_HEIGHTS}
_KNOWN = {key.name: key for shape in (Ground, Drop, Barrier, Gap) for key in KEYS[shape]}
_KNOWN |= {key.name: key for key in SHEET}
# With no track, these have other defaults than in a file.
_KNOWN |= {
    name: evolve(_KNOWN[name], help=text)
    for name, text in {
        "terrain": "The ground at both ends; any but clear is uneven",
        "weather": "Any but dry makes both ends slippery",
        "runup": "Room for a running start; ample if not given",
        "takeoff": "The surface jumped from, in place of terrain and weather",
        "landing": "The surface jumped to, in place of terrain and weather",
    }.items()
}


def _keys(names: str) -> tuple[Key, ...]:
    return tuple(_KNOWN[name] for name in names.split())


KIND = Key("kind", word(SHAPES), "What is to be jumped; otherwise told from its measures")
(TERRAIN,) = _keys("terrain")
MEASURES = _keys("width height rise drop fall bottom wall wall_at")
APPROACH = _keys("runup weather takeoff landing modifier hazard backward competition")
OBSTACLE = (KIND, *MEASURES, TERRAIN, *APPROACH)
JUMPER = _keys(
    "str dex move race class load hands ps pp spd level skills pressure supernatural"
    " leap leap_across jump_number adjust45 adjust93"
)
SWIMMER = _keys("swim weight tow")


@frozen
class Question:
    """With no obstacle, `piece` is a gap of no width that holds only the approach."""

    sheet: Sheet
    piece: Obstacle
    terrain: Terrain = Terrain.CLEAR

    @property
    def jump(self) -> Jump:
        ground = Conditions(self.terrain, self.piece.weather or Weather.DRY)
        return shaped(self.piece, None, ground, surface_of(ground))

    @property
    def has_obstacle(self) -> bool:
        return not isinstance(self.piece, Gap) or bool(self.piece.width)


def measures_of(kind: str) -> list[str]:
    return [key.name for key in KEYS[SHAPES[kind]] if key.name in {m.name for m in MEASURES}]


def read_question(typed: Mapping[str, str]) -> Question | Mends:
    """The question, or every mend that it needs."""
    sheet_values, mends = read_typed(SHEET, typed)
    sheet = Sheet(**sheet_values)
    if not mends:
        mends = {mend.split()[0]: mend for mend in sheet_errors(sheet)}
    mends |= _misspelt_skills(sheet)
    values, unread = read_typed(OBSTACLE, typed)
    terrain = values.pop("terrain", Terrain.CLEAR)
    piece = _piece(values, set(typed), unread)
    if not isinstance(piece, Obstacle):
        return piece | unread | mends
    return mends or Question(sheet, piece, terrain)


def _misspelt_skills(sheet: Sheet) -> Mends:
    """A skill that is like none of the rules' own may be one that a door in its chase names."""
    for name in sheet.skills:
        if name not in SKILLS and (close := get_close_matches(name, SKILLS, n=1, cutoff=0.75)):
            return {"skills": f'"{name}": {suggest(name, close)}'}
    return {}


def _piece(values: dict[str, object], given: set[str], unread: Mends) -> Obstacle | Mends:
    kind = values.pop("kind", None)
    if "kind" in unread:
        return unread
    if not given & _SIZES:
        return unread or Gap(width=Fraction(0), **values)  # type: ignore[arg-type]
    if not kind and len(sizes := given & _SIZES) == 1 and (size := sizes.pop()) in _HEIGHTS:
        values["height"] = values.pop(size, None)
        kind, given = _HEIGHTS[size], given - {size} | {"height"}
    kind = str(kind or ("barrier" if "height" in given and "width" not in given else "gap"))
    if mends := _misfits(kind, given) | unread:
        return mends
    piece = SHAPES[kind](**values)  # type: ignore[arg-type]
    return {"fall" if m.startswith("fall") else "rise": m for m in piece_errors(piece)} or piece


def _misfits(kind: str, given: set[str]) -> Mends:
    needed, *_ = own = measures_of(kind)
    mends = {
        key.name: f"a {kind} has none: it takes {', '.join(own)}"
        for key in MEASURES
        if key.name in given and key.name not in own
    }
    return mends if needed in given else mends | {needed: f"a {kind} needs one: add it"}

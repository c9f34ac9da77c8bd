"""Reading a jumper and an obstacle from the text of flags or form fields."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from attrs import evolve, frozen

from chase.engine.obstacles import shaped
from chase.scenario.form_text import Mends, read_typed
from chase.scenario.key import Key
from chase.scenario.keys import JUMPS, KEYS, OTHER_KINDS
from chase.scenario.model import Barrier, Bottom, Drop, Gap, Ground, Ledge, Obstacle
from chase.scenario.quantities import ValidationError
from chase.scenario.sheet_keys import SHEET
from chase.scenario.validation import piece_errors, sheet_errors, skill_errors
from chase.scenario.values import word
from rules.conditions import Conditions, Terrain, Weather
from rules.jump import Jump, surface_of
from rules.sheet import Sheet
from rules.systems import SYSTEMS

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
        "terrain": "The ground at both ends. Anything but clear counts as uneven",
        "weather": "Any wet weather makes both ends slippery",
        "runup": "The room for a running start. Leave it out if there is plenty",
        "takeoff": "The surface jumped from, in place of terrain and weather",
        "landing": "The surface jumped to, in place of terrain and weather",
    }.items()
}


def _keys(names: str) -> tuple[Key, ...]:
    return tuple(_KNOWN[name] for name in names.split())


_ALIASES = {name: kind for name, kind in OTHER_KINDS.items() if kind in SHAPES}
KIND = Key(
    "kind", word(SHAPES, _ALIASES), "What is to be jumped. Leave it out to go by its measurements"
)
(TERRAIN,) = _keys("terrain")
MEASURES = _keys("width height rise drop fall bottom wall wall_at")
APPROACH = _keys("runup weather takeoff landing modifier hazard backward competition")
OBSTACLE = (KIND, *MEASURES, TERRAIN, *APPROACH)
SYSTEM = Key(
    "jumps", JUMPS, "The jump rules to lead with, if not the sheet's own", title="Jump rules"
)
JUMPER = _keys(
    "str dex move race class load hands missing_hands ps pp spd level skills pressure supernatural"
    " leap leap_across jump_number adjust45 adjust93"
)
SWIMMER = _keys("swim weight tow")


@frozen
class Question:
    """One jumper and one obstacle. With no obstacle, `piece` is a gap of width 0."""

    sheet: Sheet
    piece: Obstacle
    terrain: Terrain = Terrain.CLEAR
    jumps: str | None = None
    """The jump system that the character is known to use."""

    @property
    def systems(self) -> list[str]:
        """The names of the jump systems, with the character's own first."""
        return list(dict.fromkeys((self._own_system(), *SYSTEMS)))

    def _own_system(self) -> str:
        sheet = self.sheet
        if self.jumps:
            return self.jumps
        if sheet.adjust45 and not sheet.adjust93:
            return "dragon45"
        return "dragon93" if sheet.is_adnd or sheet.jump_number or sheet.adjust93 else "bts"

    @property
    def is_over_water(self) -> bool:
        return isinstance(self.piece, Gap) and self.piece.bottom is Bottom.WATER

    @property
    def jump(self) -> Jump:
        ground = Conditions(self.terrain, self.piece.weather or Weather.DRY)
        return shaped(self.piece, None, ground, surface_of(ground))

    @property
    def has_obstacle(self) -> bool:
        return not isinstance(self.piece, Gap) or bool(self.piece.width)


def measures_of(kind: str) -> list[str]:
    """The names of the size keys that this kind of obstacle takes, the required one first."""
    return [key.name for key in KEYS[SHAPES[kind]] if key.name in {m.name for m in MEASURES}]


def read_question(typed: Mapping[str, str]) -> Question | Mends:
    """Parse text given by key name. Returns the question, or else the errors by key name."""
    sheet, mends = _sheet(typed)
    values, errors = read_typed((*OBSTACLE, SYSTEM), typed)
    terrain, jumps = values.pop("terrain", Terrain.CLEAR), values.pop("jumps", None)
    piece = _piece(values, set(typed), errors)
    if not isinstance(piece, Obstacle):
        return piece | errors | mends
    return mends or Question(sheet, piece, terrain, jumps)


def _sheet(typed: Mapping[str, str]) -> tuple[Sheet, Mends]:
    read, mends = read_typed(SHEET, typed)
    values: dict[str, Any] = {}
    for key in (key for key in SHEET if key.attribute in read):
        try:
            key.put(read[key.attribute], values)
        except ValidationError as mend:
            mends[key.name] = str(mend)
    sheet = Sheet(**values)
    mends = mends or {mend.split()[0]: mend for mend in sheet_errors(sheet)}
    if slips := "; ".join(skill_errors(sheet, [])):
        mends["skills"] = slips
    return sheet, mends


def _piece(values: dict[str, object], given: set[str], errors: Mends) -> Obstacle | Mends:
    kind = values.pop("kind", None)
    if "kind" in errors:
        return errors
    if not given & _SIZES:
        return errors or Gap(width=Fraction(0), **values)  # type: ignore[arg-type]
    if not kind and len(sizes := given & _SIZES) == 1 and (size := sizes.pop()) in _HEIGHTS:
        values["height"] = values.pop(size, None)
        kind, given = _HEIGHTS[size], given - {size} | {"height"}
    kind = str(kind or ("barrier" if "height" in given and "width" not in given else "gap"))
    if mends := _measure_errors(kind, given) | errors:
        return mends
    piece = SHAPES[kind](**values)  # type: ignore[arg-type]
    return {"fall" if m.startswith("fall") else "rise": m for m in piece_errors(piece)} or piece


def _measure_errors(kind: str, given: set[str]) -> Mends:
    needed, *_ = own = measures_of(kind)
    mends = {
        key.name: f"a {kind} has none: it takes {', '.join(own)}"
        for key in MEASURES
        if key.name in given and key.name not in own
    }
    return mends if needed in given else mends | {needed: f"a {kind} needs one: add it"}

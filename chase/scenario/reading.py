"""Reading TOML into a scenario, collecting every fault instead of stopping at the first."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from attrs import NOTHING, evolve, fields

from chase.scenario import limits
from chase.scenario.faults import BadFileError, Fault, Fix, place_of, shown
from chase.scenario.file_kinds import FileKind, file_kind
from chase.scenario.form_text import kind_of
from chase.scenario.key import Key, Nested
from chase.scenario.keys import FROM_SHEET, KEYS, KIND, ONLY_FOR, USUAL_SIDE
from chase.scenario.looks import Build
from chase.scenario.model import (
    PIECES,
    Barrier,
    Fork,
    Ground,
    Piece,
    Power,
    Route,
    Runner,
    Scenario,
    Side,
    copies,
    fold,
)
from chase.scenario.quantities import AmbiguousError, ValidationError
from chase.scenario.sheet_keys import SHEET_EXTRAS
from chase.scenario.sheet_lookup import cast_paths, name_of, overridden, sheet_path
from chase.scenario.skills import skill_name
from chase.scenario.toml_text import DOTTED_KEY, parse_toml, read_text
from chase.scenario.validation import cross_key_faults
from chase.scenario.values import Interpreted, bare, mistyped
from chase.scenario.writing import UNITS_NOTE
from rules.figures import figure

T = TypeVar("T")
Table = Mapping[str, Any]

# Version 0.1's generator began with this comment, and wrote climb, swim and move with no unit.
_GENERATED = re.compile(r"^# .*, seed -?\d+, built for .* to escape\.", re.MULTILINE)


def load(path: Path) -> Scenario:
    """Read and validate the scenario in a file. Raises BadFileError."""
    return parse(read_text(path), str(path), path.parent)


def parse(text: str, source: str, folder: Path | None = None) -> Scenario:
    """Read and validate a scenario's text. `source` names it in error messages."""
    unitless = UNITS_NOTE not in text and bool(_GENERATED.search(text))
    return from_table(parse_toml(text, source), source, folder, unitless=unitless)


def from_table(
    table: Table, source: str, folder: Path | None = None, *, unitless: bool = False
) -> Scenario:
    """Read and validate a scenario. Raises BadFileError with every fault found.

    Character files are looked for from `folder`; with none, only the cast can be named.
    With `unitless`, a bare `climb` or `swim` is feet and a bare `move` is inches, however large.
    """
    if (kind := file_kind(table)) is not FileKind.CHASE:
        raise BadFileError(source, [kind.in_place_of(FileKind.CHASE)])
    reader = Reader(folder, unitless=unitless)
    scenario = reader.scenario(table, stored=False)
    faults = reader.faults
    if not reader.cut_short:
        faults += cross_key_faults(scenario, reader.places, reader.doubtful)
    if faults:
        raise BadFileError(source, faults)
    return scenario


def structure(shape: type[T], table: Table, source: str) -> T:
    """Read one table that this program wrote, such as a runner or a piece."""
    reader = Reader()
    reader.stored = True
    made: T = reader.table(shape, table, "")
    if reader.faults:
        raise BadFileError(source, reader.faults)
    return made


@cache
def keys_of(shape: type) -> dict[str, Key]:
    """The keys of one of the model's classes, by each of their names as `bare` normalises it."""
    first = (KIND,) if issubclass(shape, Piece) else (FROM_SHEET,) if shape is Runner else ()
    keys = (*first, *KEYS[shape], *(SHEET_EXTRAS if shape is Runner else ()))
    return {bare(name): key for key in keys for name in (key.name, *key.also)}


def _key_named(shape: type, name: str) -> Key | None:
    """A runner's key may also be a skill under its book name, such as "Climb Walls"."""
    keys = keys_of(shape)
    if shape is Runner and bare(name) not in keys:
        with suppress(ValidationError):
            name = skill_name(name)
    return keys.get(bare(name))


def entry(table: Table, name: str) -> Any:
    """The value of a key in a raw table, however the file spells its name, or None."""
    return next((value for key, value in table.items() if bare(key) == name), None)


class Reader:
    """Builds model objects from raw tables, and collects the faults in `faults`.

    A table with faults is still built, with placeholders, so that validation can check the rest.
    `places` gives each built object's place in the file by its id, and `doubtful` holds the ids of
    those that had faults.
    """

    def __init__(
        self, folder: Path | None = None, within: tuple[Path, ...] = (), *, unitless: bool = False
    ) -> None:
        """`within` are the character files that led here. For `unitless`, see `from_table`."""
        self._folder, self._within, self._unitless = folder, within, unitless
        self.stored = False
        """The table comes from a save, so each key is read by its `stored` kind if it has one."""
        self._address: list[str | int] = []
        self._sheets: dict[Path, tuple[dict[str, Any], list[Fault]]] = {}
        self.faults: list[Fault] = []
        self.places: dict[int, str] = {}
        self.doubtful: set[int] = set()
        self.cut_short = False
        """A limit was reached and part of the file is unread, so it cannot be validated."""
        self._built: list[object] = []
        self._depth = 0
        self._counts: Counter[type] = Counter()

    def scenario(self, table: Table, *, stored: bool = True) -> Scenario:
        """Read a scenario from a save or, with `stored` false, from a file that a person wrote."""
        self.stored = stored
        values = self._values(Scenario, table, "")
        written = [runner for side in Side for runner in values.pop(side, ())]
        if (total := sum(runner.count for runner in written)) > limits.RUNNERS:
            most = max(written, key=lambda runner: runner.count)
            mend = f"count {most.count}: that makes {total} runners: keep to {limits.RUNNERS}"
            self.faults.append(Fault(self.places[id(most)], mend))
            self.cut_short, written = True, []
        starts = {fold(copy.name): one.start for one in written for copy in copies(one)}
        runners = []
        for one in written:
            # Someone who is carried starts where the carrier does.
            start = starts.get(fold(one.carried_by), one.start) if one.carried_by else one.start
            for runner in copies(evolve(one, start=start)):
                self._remember(runner, self.places[id(one)], id(one) in self.doubtful)
                runners.append(runner)
        return Scenario(runners=tuple(runners), **{"track": (), **values})

    def sheet(self, path: Path, text: str | None = None) -> dict[str, Any]:
        """The values of a character file, with those of any that it names."""
        try:
            table = parse_toml(read_text(path) if text is None else text, str(path))
        except BadFileError as error:
            self.faults += error.faults
            return {}
        if (kind := file_kind(table, FileKind.SHEET)) is not FileKind.SHEET:
            self.faults.append(kind.in_place_of(FileKind.SHEET))
            return {}
        side = entry(table, "side")
        own = {key: value for key, value in table.items() if bare(key) != "side"}
        values = self._runner(own, "", None)
        for key in (key for key in ("count", "carried_by") if key in values):
            mend = f"{key} belongs to one chase: move it to the runner that names this sheet"
            self.faults.append(Fault("", mend))
        if side is not None:
            values["side"] = self._read(USUAL_SIDE, side, "")
        return values if len(self._within) > 1 else {"name": name_of(path)} | values

    def table(self, shape: type, table: Table, place: str, side: Side | None = None) -> Any:
        """Build one object of class `shape` from a raw table."""
        before = len(self.faults)
        if shape is Piece and (shape := self._kind(table, place)) is Piece:
            made: object = Ground(length=1, name=str(entry(table, "name") or ""))  # type: ignore[arg-type]
        elif shape is Runner:
            named = entry(table, "sheet") is not None
            values = self._runner(table, place, side)
            made = Runner(
                **({"name": ""} if named else self._required(shape, table, place)) | values
            )
        else:
            values = self._values(shape, table, place)
            if shape is Barrier:
                looks = {bare(look): look for look in Build}
                values.setdefault("look", looks.get(bare(entry(table, "kind"))))
            made = shape(**self._required(shape, table, place) | values)
        self._remember(made, place, len(self.faults) > before)
        return made

    def _runner(self, table: Table, place: str, side: Side | None) -> dict[str, Any]:
        own = self._values(Runner, table, place)
        sheet = self._named_sheet(own.pop("sheet"), place) if "sheet" in own else {}
        if side is None:
            return overridden(sheet, own)
        fitting = {key: value for key, value in sheet.items() if key not in ONLY_FOR[side.other]}
        return overridden(fitting, own) | {"side": side}

    def _named_sheet(self, name: str, place: str) -> dict[str, Any]:
        place = place_of(place, "sheet", name=name)
        try:
            path = sheet_path(name, self._folder, self._within)
        except ValidationError as mend:
            self.faults.append(Fault(place, str(mend)))
            return {}
        if path not in self._sheets:
            reader = Reader(path.parent, (*self._within, path))
            self._sheets[path] = reader.sheet(path), reader.faults
            self.faults += [fault.within(place) for fault in reader.faults]
        values, faults = self._sheets[path]
        # A faulty sheet gives placeholder values, so that it causes no further faults.
        return {"ps": 1} if faults else values

    def _remember(self, made: object, place: str, doubtful: bool) -> None:
        # Holding it keeps its id from passing to another object.
        self._built.append(made)
        self.places[id(made)] = place
        if doubtful:
            self.doubtful.add(id(made))

    def _kind(self, table: Table, place: str) -> type[Piece]:
        given = entry(table, "kind")
        kind = self._read(KIND, "ground" if given is None else given, place)
        return PIECES.get(kind, Piece)

    def _values(self, shape: type, table: Table, place: str) -> dict[str, Any]:
        values: dict[str, Any] = {}
        seen = set()
        for name, value in table.items():
            if len(self.faults) > limits.FAULTS:
                self.cut_short = True
            elif (key := _key_named(shape, name)) is None:
                self.faults.append(
                    Fault(
                        place, f"unknown key{shown(name)}: {_unknown_key_mend(shape, name, value)}"
                    )
                )
            elif key.name in seen:
                self.faults.append(Fault(place, f"{key.name} is given twice: keep one"))
            elif key is not KIND:
                seen.add(key.name)
                self._address.append(name)
                try:
                    key.put(self._read(key, value, place, table), values)
                except ValidationError as mend:
                    self.faults.append(Fault(place, str(mend)))
                self._address.pop()
        return values

    def _required(self, shape: type, table: Table, place: str) -> dict[str, Any]:
        """Placeholders for the keys that have no default. A missing one is noted as a fault."""
        needed = {field.name for field in fields(shape) if field.default is NOTHING}
        given = {keys_of(shape).get(bare(name)) for name in table}
        placeholders: dict[str, Any] = {}
        for key in (key for key in KEYS[shape] if key.attribute in needed):
            if key not in given:
                example = "[[…route]] tables" if isinstance(key.kind, Nested) else key.kind.hint
                self.faults.append(Fault(place, f"{key.name} is missing: add it ({example})"))
            placeholders[key.attribute] = {"name": "", "runner": "", "route": ()}.get(key.name, 1)
        return placeholders

    def _read(self, key: Key, value: object, place: str, table: Table | None = None) -> Any:
        """The key's value, or None after noting a fault. `table` is the one that holds it."""
        try:
            if isinstance(key.kind, Nested):
                return self._nested(key.name, key.kind, value, place)
            if key.stored and (self.stored or self._generated(key, value)):
                read = key.stored.read(value)
                return read if self.stored else _explained(key, value, read)
            try:
                return key.kind.read(value)
            except AmbiguousError:
                if key.stored and _is_settled(key, value, table or {}):
                    return key.stored.read(value)
                raise
        except ValidationError as mend:
            fixes = self._fixes(mend, value) if isinstance(mend, AmbiguousError) else ()
            self.faults.append(Fault(place, f"{key.name}{shown(value)}: {mend}", fixes))
            return None

    def _generated(self, key: Key, value: object) -> bool:
        """Whether this is a number as version 0.1's generator wrote it."""
        return self._unitless and key.name in _UNITS and bool(re.fullmatch(r"[\d./]+", str(value)))

    def _fixes(self, error: AmbiguousError, value: object) -> tuple[Fix, ...]:
        address, file = tuple(self._address), self._within[-1] if self._within else None
        question = f"{address[-1]} ={shown(value)}: {error.question}"
        return tuple(
            Fix(question, meaning, address, value, new, file)
            for new, meaning in error.choices.items()
        )

    def _nested(self, name: str, nested: Nested, value: object, place: str) -> Any:
        tables: list[Any] = value if isinstance(value, list) else [value]
        if not all(isinstance(table, dict) for table in tables):
            heading = f"[[{name}]]" if nested.many else f"[{name}]"
            raise ValidationError(f"write it as a {heading} table, with keys of its own")
        if not nested.many:
            if len(tables) != 1:
                raise ValidationError(f"give just one [{name}]")
            return self.table(nested.shape, tables[0], place_of(place, name))
        if self.cut_short:
            return None
        if mend := self._over_limit(nested.shape, len(tables)):
            self.cut_short = True
            raise ValidationError(mend)
        self._depth += nested.shape is Route
        side = Side(name) if nested.shape is Runner else None
        made = []
        for number, table in enumerate(tables):
            index = [number] if isinstance(value, list) else []
            self._address += index
            within = place_of(place, name, number + 1, entry(table, "name"))
            made.append(self.table(nested.shape, table, within, side))
            del self._address[len(self._address) - len(index) :]
        self._depth -= nested.shape is Route
        return tuple(made)

    def _over_limit(self, shape: type, count: int) -> str | None:
        self._counts[shape] += count
        if shape is Piece and self._counts[shape] > limits.PIECES:
            return f"keep to {limits.PIECES:,} pieces in all"
        if shape is Runner and self._counts[shape] > limits.RUNNERS:
            return f"keep to {limits.RUNNERS} runners in all"
        if shape is Power and count > limits.POWERS:
            return f"keep to {limits.POWERS} powers for one runner"
        if shape is Route and count > limits.ROUTES:
            return f"keep to {limits.ROUTES} routes at one fork"
        if shape is Route and self._depth >= limits.FORK_DEPTH:
            return f"nest forks no more than {limits.FORK_DEPTH} deep"
        return None


_UNITS = {"climb": " ft", "swim": " ft", "move": "″"}


def _explained(key: Key, value: object, read: Any) -> Any:
    """`read`, with a remark if the same number would be questioned in any other file."""
    try:
        kind_of(key).read(value)
    except AmbiguousError:
        return Interpreted(value, read, read_as=f"{figure(read)}{_UNITS[key.name]}, as generated")
    except ValidationError:
        pass
    return read


def _is_settled(key: Key, value: object, runner: Table) -> bool:
    """Whether the runner's other keys show that a bare `climb` or `swim` is not the skill.

    They do if they give the skill a different number, or if the runner is a copy of one of the
    cast with the same feet, as version 0.1's planner wrote them.
    """
    read: dict[str, Any] = {}
    for name in ("skills", skill_name(key.name)):
        if (given := entry(runner, name)) is not None:
            with suppress(ValidationError):
                keys_of(Runner)[name].put(kind_of(keys_of(Runner)[name]).read(given), read)
    if (skill := read.get("skills", {}).get(skill_name(key.name))) is not None:
        return str(skill) != str(value)
    return any(
        sheet.get(key.attribute) == value
        and (sheet["name"] == entry(runner, "name") or sheet["notes"] == entry(runner, "notes"))
        for sheet in _cast_values()
    )


@cache
def _cast_values() -> list[dict[str, Any]]:
    return [Reader().sheet(path) for path in cast_paths().values()]


def _unknown_key_mend(shape: type, name: str, value: object) -> str:
    """What to tell the user about an unknown key."""
    if len(name) == 1 and isinstance(value, dict):
        return DOTTED_KEY
    if issubclass(shape, Piece):
        shapes: Mapping[str, type] = PIECES
        kinds = [kind for kind, piece in shapes.items() if bare(name) in keys_of(piece)]
        if kinds and shape is not Fork:
            return f"a {shape.kind} piece has none: remove it, or set kind to {' or '.join(kinds)}"
    if shape is Scenario and bare(name) in ("power", "powers"):
        return "a power belongs to a runner: write [[quarry.power]] or [[pursuer.power]] below it"
    if shape is Power and bare(name) in keys_of(Runner):
        return "a power has none: if it is the runner's, move it above the runner's first power"
    if shape is not Scenario and bare(name) in keys_of(Scenario):
        return "if it is for the whole chase, move it above the first [table]"
    keys = keys_of(shape)
    # Short names are abbreviations, and one that is a letter away means something else.
    if len(bare(name)) > 3 and (meant := mistyped(name, keys)):
        return f'did you mean "{keys[meant].name}"?'
    listed = ", ".join(dict.fromkeys(key.name for key in keys.values() if key not in SHEET_EXTRAS))
    if shape is Runner:
        return f"move it into skills or other, or use one of: {listed}"
    return f"use one of: {listed}"

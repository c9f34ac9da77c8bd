"""From TOML to a scenario, gathering every fault on the way."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from attrs import NOTHING, evolve, fields

from chase.scenario import limits
from chase.scenario.faults import BadFileError, Fault, place_of, shown
from chase.scenario.keys import KEYS, KIND, Key, Nested
from chase.scenario.model import PIECES, Fork, Ground, Piece, Route, Scenario, Side
from chase.scenario.quantities import MendError
from chase.scenario.sense import faults_of_sense
from chase.scenario.values import bare, suggest

T = TypeVar("T")
Table = Mapping[str, Any]


def load(path: Path) -> Scenario:
    return parse(read_text(path), str(path))


def parse(text: str, source: str) -> Scenario:
    return from_table(parse_toml(text, source), source)


def from_table(table: Table, source: str) -> Scenario:
    reader = Reader()
    scenario = reader.scenario(table)
    faults = reader.faults + faults_of_sense(scenario, reader.places, reader.doubtful)
    if faults:
        raise BadFileError(source, faults)
    return scenario


def structure(shape: type[T], table: Table, source: str) -> T:
    """One table on its own: a sheet, a runner, a piece."""
    reader = Reader()
    made: T = reader.table(shape, table, "")
    if reader.faults:
        raise BadFileError(source, reader.faults)
    return made


def read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(limits.FILE_BYTES + 1)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        mend = "this is not UTF-8 text (UTF-16 or ANSI, perhaps): save it again as UTF-8"
        raise BadFileError(str(path), [Fault(f"line {line}", mend)]) from None
    except OSError as error:
        raise BadFileError(str(path), [Fault("", f"cannot be read: {error.strerror}")]) from None
    if len(text) > limits.FILE_BYTES:
        mend = f"it is over {limits.FILE_BYTES:,} characters: split the chase into several files"
        raise BadFileError(str(path), [Fault("", mend)])
    return text


_SLIPS = {
    r"\x00": "this is not UTF-8 text (UTF-16, perhaps): save it again as UTF-8",
    r"=\s*[\[{]?\s*[“”‘’„]|=\s*\"[^\"]*[“”]\s*$": 'it has curly quotes: use straight ones (")',
    r"[\xa0\u3000]": "it has a non-breaking space: type an ordinary one",
    r"=\s*[-+]?\d+,\d": "a number has a comma: write 1.5 or 1500",
    r"=\s*(True|False|TRUE|FALSE)\b": "write true or false in lower case",
    r"^\s*[^=\"']*\.\s*=": 'a key has dots in it: write ps, or "P.S." in quotes',
    r"^\s*\w+ +\w[\w ]*=": "a key has a space in it: join its words with _",
    r"=\s*(?!true\b|false\b)([^\W\d]|[-+]?\d[\d.]*\s*[^\s\d.#,}\]])": "put the value in quotes",
    r"^\s*\w+\s*:": "write key = value, with an equals sign",
}


def parse_toml(text: str, source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        fault = _toml_fault(text, str(error))
    except (RecursionError, ValueError):
        fault = Fault("", "it nests too deeply or has an endless number: simplify it")
    raise BadFileError(source, [fault])


def _toml_fault(text: str, message: str) -> Fault:
    lines = text.split("\n")
    found = re.search(r" \(at (?:line (\d+).*|end of document)\)", message)
    number = int(found[1]) if found and found[1] else len(lines)
    cause = message[: found.start()] if found else message
    line = lines[number - 1][:200]
    if re.match(r"Cannot (overwrite|declare)", cause):
        mend = "this is given twice: keep one, or use [[double brackets]] for each of a list"
    else:
        slips = (mend for slip, mend in _SLIPS.items() if re.search(slip, line))
        mend = next(slips, f"{cause}: check its quotes and brackets")
    return Fault(f"line {number}", f"not valid TOML at{shown(line)}: {mend}")


@cache
def keys_of(shape: type) -> dict[str, Key]:
    """A table's keys under every spelling, as `bare` leaves it."""
    keys = (KIND, *KEYS[shape]) if issubclass(shape, Piece) else KEYS[shape]
    return {bare(name): key for key in keys for name in (key.name, *key.also)}


def entry(table: Table, name: str) -> Any:
    return next((value for key, value in table.items() if bare(key) == name), None)


class Reader:
    """Builds each table whatever its faults, so that the checks of sense can run as well."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.places: dict[int, str] = {}
        self.doubtful: set[int] = set()
        self._pieces = self._depth = 0

    def scenario(self, table: Table) -> Scenario:
        values = self._values(Scenario, table, "")
        runners = []
        for side in Side:
            for runner in values.pop(side, ()):
                runners.append(placed := evolve(runner, side=side))
                self._remember(placed, self.places.pop(id(runner)), id(runner) in self.doubtful)
                self.doubtful.discard(id(runner))
        return Scenario(runners=tuple(runners), **{"track": (), **values})

    def table(self, shape: type, table: Table, place: str) -> Any:
        before = len(self.faults)
        if shape is Piece and (shape := self._kind(table, place)) is Piece:
            made: object = Ground(length=1, name=str(entry(table, "name") or ""))  # type: ignore[arg-type]
        else:
            values = self._values(shape, table, place)
            made = shape(**self._required(shape, table, place) | values)
        self._remember(made, place, len(self.faults) > before)
        return made

    def _remember(self, made: object, place: str, doubtful: bool) -> None:
        self.places[id(made)] = place
        if doubtful:
            self.doubtful.add(id(made))

    def _kind(self, table: Table, place: str) -> type[Piece]:
        given = entry(table, "kind")
        kind = self._read(KIND, "ground" if given is None else given, place)
        return PIECES.get(kind, Piece)

    def _values(self, shape: type, table: Table, place: str) -> dict[str, Any]:
        keys, values, seen = keys_of(shape), {}, set()
        for name, value in table.items():
            if (key := keys.get(bare(name))) is None:
                self.faults.append(Fault(place, f"unknown key{shown(name)}: {_mend(shape, name)}"))
            elif key.name in seen:
                self.faults.append(Fault(place, f"{key.name} is given twice: keep one"))
            elif key is not KIND:
                seen.add(key.name)
                if (read := self._read(key, value, place)) is not None:
                    values[key.attribute] = read
        return values

    def _required(self, shape: type, table: Table, place: str) -> dict[str, Any]:
        """Stand-ins for the keys that have no default."""
        needed = {field.name for field in fields(shape) if field.default is NOTHING}
        given = {keys_of(shape).get(bare(name)) for name in table}
        stand_ins: dict[str, Any] = {}
        for key in (key for key in KEYS[shape] if key.attribute in needed):
            if key not in given:
                example = "[[…route]] tables" if isinstance(key.kind, Nested) else key.kind.hint
                self.faults.append(Fault(place, f"{key.name} is missing: add it ({example})"))
            stand_ins[key.attribute] = {"name": "", "runner": "", "route": ()}.get(key.name, 1)
        return stand_ins

    def _read(self, key: Key, value: object, place: str) -> Any:
        try:
            if isinstance(key.kind, Nested):
                return self._nested(key.name, key.kind, value, place)
            return key.kind.read(value)
        except MendError as mend:
            self.faults.append(Fault(place, f"{key.name}{shown(value)}: {mend}"))
            return None

    def _nested(self, name: str, nested: Nested, value: object, place: str) -> Any:
        tables: list[Any] = value if isinstance(value, list) else [value]
        if not all(isinstance(table, dict) for table in tables):
            heading = f"[[{name}]]" if nested.many else f"[{name}]"
            raise MendError(f"write it as a {heading} table, with keys of its own")
        if not nested.many:
            if len(tables) != 1:
                raise MendError(f"give just one [{name}]")
            return self.table(nested.shape, tables[0], place_of(place, name))
        self._count(nested.shape, len(tables))
        self._depth += nested.shape is Route
        made = tuple(
            self.table(nested.shape, table, place_of(place, name, number, entry(table, "name")))
            for number, table in enumerate(tables, 1)
        )
        self._depth -= nested.shape is Route
        return made

    def _count(self, shape: type, count: int) -> None:
        if shape is Piece:
            self._pieces += count
            if self._pieces > limits.PIECES:
                raise MendError(f"keep to {limits.PIECES:,} pieces in all")
        if shape is Route and count > limits.ROUTES:
            raise MendError(f"keep to {limits.ROUTES} routes at one fork")
        if shape is Route and self._depth >= limits.FORK_DEPTH:
            raise MendError(f"nest forks no more than {limits.FORK_DEPTH} deep")


def _mend(shape: type, name: str) -> str:
    """The mend for a key that this table does not have."""
    if issubclass(shape, Piece):
        shapes: Mapping[str, type] = PIECES
        kinds = [kind for kind, piece in shapes.items() if bare(name) in keys_of(piece)]
        if kinds and shape is not Fork:
            return f"a {shape.kind} piece has none: remove it, or set kind to {' or '.join(kinds)}"
    if shape is not Scenario and bare(name) in keys_of(Scenario):
        return "if it is for the whole chase, move it above the first [table]"
    return suggest(name, dict.fromkeys(key.name for key in keys_of(shape).values()))

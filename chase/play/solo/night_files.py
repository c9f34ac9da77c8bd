"""Saving, loading and locking solo nights, which are one JSON file each."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from secrets import token_hex
from typing import Any

from attrs import evolve, frozen
from cattrs import Converter

from chase.planning.generating.seen import NOTHING_SEEN
from chase.play import save_index
from chase.play.data_folder import home
from chase.play.save_format import stored_scenario
from chase.play.solo.gains import equipped
from chase.play.solo.night import Night
from chase.scenario.faults import BadFileError, Fault
from chase.scenario.files import write_atomically
from chase.scenario.model import Runner, Scenario, Side
from chase.scenario.reading import structure
from chase.scenario.toml_text import read_text
from chase.scenario.writing import to_table

VERSION = 2
"""Version 1 is read as it stands: it only lacks the chases drawn ahead, and the newer gains."""


@frozen
class Shelf:
    """Every stored night, and an error message for each file that cannot be read."""

    nights: tuple[Night, ...]
    """The latest first."""
    faults: tuple[str, ...]

    @property
    def unfinished(self) -> list[Night]:
        return [night for night in self.nights if not night.over]


class NightInUseError(Exception):
    """Another window is playing the night."""


@contextmanager
def opened(night: Night) -> Iterator[Night]:
    """Lock a night against other windows, and give it as it now stands on disk."""
    with ExitStack() as held:
        # SQLite's is the standard library's one file lock that works on every system, and it ends
        # with its process. Where no file can be made, no night can be overwritten either.
        with suppress(OSError):
            (folder := home() / "locks").mkdir(parents=True, exist_ok=True)
            try:
                lock = held.enter_context(closing(sqlite3.connect(folder / night.name, timeout=0)))
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    message = "This night is open in another window. Leave it there first."
                    raise NightInUseError(message) from None
        yield _load(path) if (path := _path(night)).exists() else night


def new_name() -> str:
    return f"{datetime.now():%Y%m%d-%H%M%S}-{token_hex(2)}"


def keep(night: Night) -> None:
    """Save the night. Raises OSError."""
    night = evolve(night, seen=NOTHING_SEEN, drawn={}) if night.over else night
    stored = {"version": VERSION, **_converter().unstructure(night)}
    write_atomically(_path(night), json.dumps(stored, indent=1))


def shelf() -> Shelf:
    """Read every stored night."""
    nights, faults = [], []
    for path in sorted((home() / "nights").glob("*.json"), reverse=True):
        try:
            nights.append(_load(path))
        except BadFileError as error:
            faults.append(str(error))
    return Shelf(tuple(nights), tuple(faults))


def save_of(night: Night) -> Path | None:
    """The save of the chase under way, once it has one."""
    return next((save.path for save in save_index.listed() if save.night == night.label), None)


def _path(night: Night) -> Path:
    return home() / "nights" / f"{night.name}.json"


def _load(path: Path) -> Night:
    text = read_text(path)
    try:
        stored = json.loads(text)
        if stored["version"] <= VERSION:
            night = evolve(_converter().structure(stored, Night), name=path.stem)
            equipped(night.hero, night.kit)  # An unknown gain is damage too.
            return night
        problem = "a newer Chase Scene saved this night: upgrade to open it"
    except Exception:  # Damage can take any shape, and every shape gets the same answer.
        problem = "this night is damaged, and has been left as it is: restore a copy, or delete it"
    raise BadFileError(str(path), [Fault("", problem)])


@cache
def _converter() -> Converter:
    def runner(stored: dict[str, Any], _: object) -> Runner:
        return evolve(structure(Runner, stored["sheet"], "night"), side=Side(stored["side"]))

    converter = Converter()
    converter.register_unstructure_hook(Scenario, to_table)
    converter.register_structure_hook(Scenario, lambda table, _: stored_scenario(table))
    converter.register_unstructure_hook(Runner, lambda r: {"side": r.side, "sheet": to_table(r)})
    converter.register_structure_hook(Runner, runner)
    return converter

"""The nights on disk, one file each. Together they are the player's record."""

import json
from datetime import datetime
from functools import cache
from pathlib import Path
from secrets import token_hex
from typing import Any

from attrs import evolve, frozen
from cattrs import Converter

from chase.play import save_index
from chase.play.data_folder import home
from chase.play.solo.night import Night
from chase.scenario.faults import BadFileError, Fault
from chase.scenario.files import write_atomically
from chase.scenario.model import Runner, Side
from chase.scenario.reading import read_text, structure
from chase.scenario.writing import to_table

VERSION = 1


@frozen
class Shelf:
    nights: tuple[Night, ...]
    """The latest first."""
    faults: tuple[str, ...]

    @property
    def unfinished(self) -> Night | None:
        return next((night for night in self.nights if not night.over), None)


def new_name() -> str:
    return f"{datetime.now():%Y%m%d-%H%M%S}-{token_hex(2)}"


def keep(night: Night) -> None:
    stored = {"version": VERSION, **_converter().unstructure(night)}
    write_atomically(home() / "nights" / f"{night.name}.json", json.dumps(stored, indent=1))


def shelf() -> Shelf:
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


def _load(path: Path) -> Night:
    text = read_text(path)
    try:
        stored = json.loads(text)
        if stored["version"] <= VERSION:
            return evolve(_converter().structure(stored, Night), name=path.stem)
        mend = "a newer Chase Scene saved this night: upgrade to open it"
    except Exception:  # Damage can take any shape, and every shape gets the same answer.
        mend = "this night is damaged, and has been left as it is: restore a copy, or delete it"
    raise BadFileError(str(path), [Fault("", mend)])


@cache
def _converter() -> Converter:
    def runner(stored: dict[str, Any], _: object) -> Runner:
        return evolve(structure(Runner, stored["sheet"], "night"), side=Side(stored["side"]))

    made = Converter()
    made.register_unstructure_hook(Runner, lambda r: {"side": r.side, "sheet": to_table(r)})
    made.register_structure_hook(Runner, runner)
    return made

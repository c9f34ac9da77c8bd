"""What the planner can add to a chase: ready-made pieces and powers, and character files."""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from chase.scenario.characters import load_sheet
from chase.scenario.faults import BadFileError
from chase.scenario.files import unused, write_atomically
from chase.scenario.keys import OF_ONE_CHASE
from chase.scenario.model import Runner, Side
from chase.scenario.writing import laid_out, to_table

_MOST_FILES = 200


@cache
def ready_made(key: str = "track") -> list[dict[str, Any]]:
    """The tables of the ready-made pieces or, for the key `power`, of the powers."""
    text = Path(__file__).with_name("pieces.toml").read_text(encoding="utf-8")
    tables: list[dict[str, Any]] = tomllib.loads(text)[key]
    return tables


def own_sheets(folder: Path) -> Iterator[tuple[str, Runner]]:
    """The character files in a folder or one below it, each by its path from there."""
    paths = sorted(folder.glob("*.toml")) + sorted(folder.glob("[!.]*/*.toml"))
    for path in paths[:_MOST_FILES]:
        with suppress(BadFileError):
            yield path.relative_to(folder).as_posix(), load_sheet(path)


def keep_sheet(runner: Runner, folder: Path) -> Path:
    """Write a runner as a new character file, without what belongs to this chase alone."""
    table = {key: value for key, value in to_table(runner).items() if key not in OF_ONE_CHASE}
    side = {"side": str(runner.side)} if runner.side is Side.PURSUER else {}
    write_atomically(path := unused(folder, runner.name, ".toml"), laid_out(table | side))
    return path

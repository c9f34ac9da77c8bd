"""What the planner can add to a chase: ready-made pieces and the user's character files."""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from attrs import evolve

from chase.scenario.characters import load_sheet
from chase.scenario.faults import BadFileError
from chase.scenario.files import unused, write_atomically
from chase.scenario.model import NONE, Runner, Side
from chase.scenario.writing import laid_out, to_table

_MOST_FILES = 200


@cache
def ready_made() -> list[dict[str, Any]]:
    text = Path(__file__).with_name("pieces.toml").read_text(encoding="utf-8")
    pieces: list[dict[str, Any]] = tomllib.loads(text)["track"]
    return pieces


def own_sheets(folder: Path) -> Iterator[tuple[str, Runner]]:
    """The character files in a folder or one below it, each by its path from there."""
    paths = sorted(folder.glob("*.toml")) + sorted(folder.glob("[!.]*/*.toml"))
    for path in paths[:_MOST_FILES]:
        with suppress(BadFileError):
            yield path.relative_to(folder).as_posix(), load_sheet(path)


def keep_sheet(runner: Runner, folder: Path) -> Path:
    """Write a runner as a new character file, without what belongs to this chase alone."""
    table = to_table(evolve(runner, start=NONE, delay=0, orders={}, target=None, hidden=False))
    side = {"side": str(runner.side)} if runner.side is Side.PURSUER else {}
    write_atomically(path := unused(folder, runner.name, ".toml"), laid_out(table | side))
    return path

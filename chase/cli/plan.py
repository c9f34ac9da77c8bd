"""`chase plan`: open the planner."""

from os.path import lexists
from pathlib import Path

import click

from chase.cli.terminal import open_app
from chase.scenario.faults import BadFileError
from chase.scenario.library import locate


@click.command()
@click.argument("scenario", required=False)
def plan(scenario: str | None) -> None:
    """Build a chase, with its odds shown as you edit.

    To start a new file, give a new name that ends in .toml. If you edit the file in another
    program, the planner shows each change when you save it. A bundled chase is never changed: you
    save your version under another name.

    \b
    Examples:
      chase plan
      chase plan friday.toml
      chase plan joe
    """
    path = _path(scenario) if scenario else None
    from chase.tui.planner.screen import PlannerScreen

    open_app(lambda: PlannerScreen(path))


def _path(name: str) -> Path:
    try:
        return locate(name)
    except BadFileError:
        if name.lower().endswith(".toml") and not lexists(name):
            return Path(name)
        raise

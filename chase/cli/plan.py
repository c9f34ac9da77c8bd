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

    A name that ends in .toml and is not there yet starts a new file. The planner follows
    every save from your own editor. A bundled chase is saved under another name.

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

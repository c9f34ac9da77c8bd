"""The `--output` and `--force` flags, and the rule that no file is replaced without asking."""

from collections.abc import Callable
from os.path import lexists
from pathlib import Path
from typing import Any

import click

from chase.cli.terminal import interactive
from chase.scenario.files import is_bundled, refusal, write_or_refuse
from chase.scenario.values import printable


def output_flags(
    about: str, *, dir_okay: bool = False
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """A decorator that gives a command the `output` and `force` parameters."""
    path = click.Path(dir_okay=dir_okay, path_type=Path)
    output = click.option("-o", "--output", type=path, help=about)
    force = click.option(
        "--force", is_flag=True, help="Replace the file if it exists, without asking."
    )
    return lambda command: output(force(command))


def confirm_replacing(path: Path, force: bool) -> None:
    """Raise unless the file is new, or the user agrees to replace it."""
    if is_bundled(path):
        raise refusal(path, "bundled files are never changed: choose another name")
    if force or not lexists(path):
        return
    question = printable(f"{path} is there already. Replace it?")
    if not (interactive() and click.confirm(question, err=True)):
        raise refusal(path, "it is there already: choose another name, or add --force")


def write_output(text: str, path: Path | None, force: bool) -> None:
    """Write to the file, or to standard output if there is none."""
    if path is None:
        click.echo(text, nl=False)
        return
    confirm_replacing(path, force)
    write_or_refuse(path, text)

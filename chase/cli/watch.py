"""`chase watch`: the players' own screen, in a terminal or in their browsers."""

from pathlib import Path

import click

from chase.cli import terminal
from chase.play import save_index


@click.command()
@click.argument("save", required=False)
def watch(save: str | None) -> None:
    """Show the players the chase that the GM is running, as it happens.

    It follows the newest chase and moves on to each new one, or else stays with SAVE. It shows
    only what the players' runners can see, and nothing can be changed from it.

    \b
    Examples:
      chase watch                in this terminal, for a TV or a shared window
    """
    path = None if save is None else _checked(save)
    if not terminal.interactive():
        raise click.UsageError("This needs a terminal. For a browser, try: chase watch --web")
    from chase.tui.watch.app import WatchApp

    terminal.run_app(lambda: WatchApp(path))


def _checked(save: str) -> Path:
    """The path of a save that can be read."""
    from chase.play.save_file import load

    if not save_index.is_save(path := save_index.locate(save)):
        raise click.UsageError(
            f'"{save}" is not a save. Leave it out to follow the chase that the GM opens, '
            "or list the saves with: chase resume --list"
        )
    load(path)
    return path

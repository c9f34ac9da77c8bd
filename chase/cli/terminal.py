"""Options and output helpers that several commands share, and starting the app."""

import gc
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rich.console import RenderableType
    from textual.app import App
    from textual.screen import Screen

    from chase.odds.results import Progress

_BAR_DELAY = 1.0


def _seed(typed: str) -> int:
    """A plain `IntRange` would put its nineteen digits into every command's help."""
    return int(click.IntRange(0, 10**18)(typed))


json_flag = click.option(
    "--json", "as_json", is_flag=True, help="Print the result as JSON, for other programs."
)
seed_option = click.option(
    "--seed",
    type=_seed,
    metavar="N",
    help="Any whole number. The same seed gives the same dice again.",
)
metres_flag = click.option("--metres", "--meters", is_flag=True, help="Print distances in metres.")


def json_text(answer: object) -> str:
    return json.dumps(answer, indent=2, ensure_ascii=False) + "\n"


def print_json(answer: object) -> None:
    click.echo(json_text(answer), nl=False)


def show(*parts: "RenderableType") -> None:
    """Print to standard output. Strings are never read as markup."""
    from rich.console import Console
    from rich.text import Text

    plain = {"color_system": None} if Console().no_color else {}
    console = Console(markup=False, highlight=False, emoji=False, **plain)  # type: ignore[arg-type]
    for part in parts:
        console.print(part, soft_wrap=not console.is_terminal and isinstance(part, str | Text))


@contextmanager
def progress_bar(doing: str) -> Iterator["Progress | None"]:
    """Yield a progress callback that draws a bar on standard error after the first second.

    It is None if standard error is not a terminal.
    """
    from rich import console, progress

    screen, began = console.Console(stderr=True), monotonic()
    bar = progress.Progress(console=screen, transient=True)
    task = bar.add_task(doing, total=1)

    def advance(share: float) -> None:
        if monotonic() - began > _BAR_DELAY:
            bar.update(task, completed=share)
            bar.start()

    try:
        yield advance if screen.is_terminal else None
    finally:
        if bar.live.is_started:
            bar.stop()


def interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def open_app(screen: "Callable[[], Screen[Any]] | None" = None) -> None:
    """Run the app, at `screen` or else the home screen, and exit with its status."""
    if not interactive():
        raise click.UsageError("This needs a terminal. For plain text, try: chase run joe")
    from chase.tui.app import ChaseApp

    run_app(lambda: ChaseApp(screen))


def run_app(make: "Callable[[], App[None]]") -> None:
    """Make a Textual app, run it, and exit with its status."""
    # Textual draws on the original standard error, which `chase 2>log` sends to a file.
    sys.__stderr__ = sys.__stdout__  # type: ignore[misc]
    app = make()
    # A garbage collection that went through every loaded module would delay a key.
    gc.freeze()
    # Smaller collections, so that none is long enough to show in an animation.
    gc.set_threshold(20_000)
    app.run()
    sys.exit(app.return_code)

"""What the commands share: their common flags, and their ways of answering."""

import gc
import json
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rich.console import RenderableType
    from textual.screen import Screen

json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
seed_option = click.option(
    "--seed",
    type=click.IntRange(0, 10**18),
    metavar="N",
    help="The same seed gives the same result.",
)


def print_json(answer: object) -> None:
    click.echo(json.dumps(answer, indent=2, ensure_ascii=False))


def show(*parts: "RenderableType") -> None:
    """Strings are printed as they are, never as markup."""
    from rich.console import Console
    from rich.text import Text

    plain = {"color_system": None} if Console().no_color else {}
    console = Console(markup=False, highlight=False, emoji=False, **plain)  # type: ignore[arg-type]
    for part in parts:
        console.print(part, soft_wrap=not console.is_terminal and isinstance(part, str | Text))


def interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def open_app(screen: "Callable[[], Screen[Any]] | None" = None) -> None:
    """Open the app at the home screen, or with `screen` on top of it."""
    if not interactive():
        raise click.UsageError("This needs a terminal. For plain text, try: chase run joe")
    from chase.tui.app import ChaseApp

    app = ChaseApp(screen)
    # The odds share the interpreter with the screen, and long collections would stall a key.
    sys.setswitchinterval(0.001)
    gc.freeze()
    app.run()

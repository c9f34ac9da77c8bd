"""`chase watch`: the players' own screen, in a terminal or in their browsers."""

from contextlib import suppress
from pathlib import Path

import click

from chase.cli import terminal
from chase.play import save_index


@click.command()
@click.argument("save", required=False)
@click.option("--web", is_flag=True, help="Show it in a browser on this computer.")
@click.option("--lan", is_flag=True, help="Show it on phones and TVs on your network too.")
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    metavar="N",
    help="The port to use, if not any free one.",
)
def watch(save: str | None, web: bool, lan: bool, port: int | None) -> None:
    """Show the players the chase that the GM is running, as it happens.

    It follows whichever chase you are running. Give SAVE to stay with one chase. It shows
    only what the players' runners can see, and nothing can be changed from it.

    \b
    Examples:
      chase watch                in this terminal, for a TV or a shared window
      chase watch --web          in a browser on this machine
      chase watch --web --lan    on the players' phones, from a QR code
    """
    path = None if save is None else _checked(save)
    if web or lan or port:
        _serve(path, lan, port or 0)
        return
    if not terminal.interactive():
        raise click.UsageError("This needs a terminal. For a browser, try: chase watch --web")
    from chase.tui.watch.app import WatchApp

    terminal.run_app(lambda: WatchApp(path))


def _serve(save: Path | None, lan: bool, port: int) -> None:
    import asyncio

    from chase.watch.qr_code import qr_code
    from chase.web.addresses import CannotServeError
    from chase.web.server import serve

    def ready(addresses: list[str]) -> None:
        terminal.show(qr_code(addresses[0]))
        click.echo(f"The players’ page is at {addresses[0]}")
        for other in addresses[1:]:
            click.echo(f"On another of this machine’s networks: {other}")
        reach = "Anyone on this network who has the address can watch."
        click.echo(reach if lan else "Only this machine can open it. For phones, add --lan.")
        click.echo("Ctrl+C stops it.")

    def tell(trouble: str) -> None:
        click.echo(trouble, err=True)

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve(save, lan=lan, port=port, ready=ready, tell=tell))
    except CannotServeError as error:
        raise click.ClickException(str(error)) from None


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

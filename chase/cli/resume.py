"""`chase resume`: go on with a saved chase, or list the saves."""

import click

from chase.cli.terminal import open_app, show
from chase.play import save_index
from chase.scenario.values import printable


@click.command()
@click.argument("save", required=False)
@click.option("--list", "as_list", is_flag=True, help="List the saved chases instead.")
def resume(save: str | None, as_list: bool) -> None:
    """Go on with the last unfinished chase, or with a saved one.

    \b
    Examples:
      chase resume
      chase resume --list
    """
    if as_list:
        for each in save_index.listed():
            show(f"{each.when:%Y-%m-%d %H:%M}  {each.title}: {each.summary}")
            click.echo(printable(f"  {each.path}"))
        return
    latest = save_index.unfinished() if save is None else None
    if not (path := save_index.locate(save) if save else latest and latest.path):
        raise click.UsageError("There is no chase to go on with. Start one: chase play joe")
    from chase.play.save_file import load
    from chase.tui.open_chase import resumed

    saver = load(path)
    open_app(lambda: resumed(saver))

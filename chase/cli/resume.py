import click

from chase.cli.terminal import open_app, show
from chase.play import saves
from chase.scenario.values import printable


@click.command()
@click.argument("save", required=False)
@click.option("--list", "as_list", is_flag=True, help="List the saved chases instead.")
def resume(save: str | None, as_list: bool) -> None:
    """Go on with the last unfinished chase, or with SAVE.

    \b
    Examples:
      chase resume
      chase resume --list
    """
    if as_list:
        for each in saves.listed():
            show(f"{each.when:%Y-%m-%d %H:%M}  {each.title}: {each.summary}")
            click.echo(printable(f"  {each.path}"))
        return
    latest = saves.unfinished() if save is None else None
    if not (path := saves.locate(save) if save else latest and latest.path):
        raise click.UsageError("There is no chase to go on with. Start one: chase play joe")
    from chase.play.saving import load
    from chase.tui.opening import resumed

    saver = load(path)
    open_app(lambda: resumed(saver))

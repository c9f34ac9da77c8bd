import click

from chase.cli.terminal import open_app, show
from chase.play import saves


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
            click.echo(f"  {each.path}")
        return
    if save is None and (latest := saves.unfinished()) is None:
        raise click.UsageError("There is no chase to go on with. Start one: chase play joe")
    from chase.play.saving import load

    saver = load(saves.locate(save) if save is not None else latest.path)  # type: ignore[union-attr]
    from chase.tui.screens.chase import ChaseScreen

    open_app(lambda: ChaseScreen(saver.game, saver))

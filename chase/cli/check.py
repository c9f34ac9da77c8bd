import click

from chase.report.measures import counted
from chase.scenario.faults import BadFileError
from chase.scenario.library import find
from chase.scenario.model import all_pieces
from chase.scenario.values import printable


@click.command()
@click.argument("scenarios", nargs=-1, required=True, metavar="SCENARIO...")
@click.pass_context
def check(ctx: click.Context, scenarios: tuple[str, ...]) -> None:
    """Find every fault in scenario files.

    \b
    Examples:
      chase check my-chase.toml
      chase check joe jan
    """
    faulty = False
    for name in scenarios:
        try:
            scenario = find(name)
        except BadFileError as error:
            click.echo(str(error), err=True)
            faulty = True
            continue
        pieces = counted(len(list(all_pieces(scenario.track))), "piece")
        runners = counted(len(scenario.runners), "runner")
        click.echo(printable(f'{name}: no faults in "{scenario.title}" ({runners}, {pieces})'))
    ctx.exit(2 if faulty else 0)

"""`chase play`: play a chase in the app."""

import click
from attrs import evolve

from chase.cli.terminal import open_app, seed_option
from chase.play.dice import fresh_seed
from chase.play.game import Game
from chase.play.seating import seated
from chase.scenario.library import find
from chase.scenario.values import suggest


@click.command()
@click.argument("scenario")
@click.option(
    "--as",
    "names",
    multiple=True,
    metavar="NAME",
    help="A runner that you play. Repeat it for more.",
)
@click.option(
    "--dice",
    type=click.Choice(["app", "manual"], case_sensitive=False),
    default="app",
    help="Choose manual to roll real dice for your runners.",
)
@click.option("--players", is_flag=True, help="Start in the players' view, for a shared screen.")
@seed_option
def play(scenario: str, names: tuple[str, ...], dice: str, players: bool, seed: int | None) -> None:
    """Play a chase, or run it as GM.

    You choose for everyone on the players' side, unless you name runners with --as.

    \b
    Examples:
      chase play joe
      chase play joe --as "The creature"
      chase play hospital --dice manual
    """
    found = find(scenario)
    for name in names:
        if not found.called(name):
            mend = suggest(name, [runner.name for runner in found.runners])
            raise click.BadParameter(f'no runner "{name}": {mend}', param_hint="--as")
    game = Game.begin(found, fresh_seed() if seed is None else seed)
    game.seating = evolve(seated(found, names, real_dice=dice == "manual"), players_view=players)
    from chase.tui.screens.chase import ChaseScreen

    open_app(lambda: ChaseScreen(game))

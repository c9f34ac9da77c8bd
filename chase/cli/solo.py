"""`chase solo`: open the setup screen for a night of solo play."""

import click

from chase.cli.terminal import open_app, seed_option
from chase.play.solo.night import Difficulty
from chase.scenario.characters import find_sheet
from chase.scenario.model import Side


@click.command()
@click.option(
    "--as", "sheet", metavar="WHO", help="A ready-made character, or your own character file."
)
@click.option("--hunt/--flee", default=None, help="Whether you chase or are chased.")
@click.option(
    "--difficulty",
    type=click.Choice(list(map(str, Difficulty)), case_sensitive=False),
    help="How hard the night is.",
)
@click.option("--undo/--no-undo", default=None, help="Whether actions can be taken back.")
@click.option(
    "--dice",
    type=click.Choice(["app", "manual"], case_sensitive=False),
    help="Choose manual to roll real dice.",
)
@seed_option
def solo(
    sheet: str | None,
    hunt: bool | None,
    difficulty: str | None,
    undo: bool | None,
    dice: str | None,
    seed: int | None,
) -> None:
    """Play a night of generated chases.

    Anything that you leave out stays as you had it last time.

    \b
    Examples:
      chase solo
      chase solo --hunt --difficulty hard --no-undo
    """
    hero = find_sheet(sheet) if sheet else None
    from chase.tui.solo.setup import SoloOptions, SoloScreen

    options = SoloOptions(
        hero=hero,
        side=None if hunt is None else Side.PURSUER if hunt else Side.QUARRY,
        difficulty=Difficulty(difficulty) if difficulty else None,
        undo=undo,
        real_dice=None if dice is None else dice == "manual",
        seed=seed,
    )
    open_app(lambda: SoloScreen(options))

"""`chase run`: run a chase once with no one choosing, and print what happened."""

import click

from chase.cli.terminal import json_flag, metres_flag, print_json, seed_option, show
from chase.play.dice import fresh_seed
from chase.play.game import Game
from chase.report import transcript
from chase.report.log_entries import ChaseLog
from chase.scenario.library import find


@click.command()
@click.argument("scenario")
@seed_option
@metres_flag
@json_flag
def run(scenario: str, seed: int | None, metres: bool, as_json: bool) -> None:
    """Let the app play a chase once, and print what happened.

    \b
    Examples:
      chase run joe
      chase run my-chase.toml --seed 7 --json
    """
    game = Game.begin(find(scenario), fresh_seed() if seed is None else seed)
    game.run_to_end()
    if as_json:
        print_json(transcript.as_json(ChaseLog(game, metres=metres)))
    else:
        show(*transcript.as_text(ChaseLog(game, metres=metres)))

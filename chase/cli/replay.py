"""`chase replay`: show a recorded chase, in the app or as text."""

from pathlib import Path

import click

from chase.cli.output_file import output_flags, write_output
from chase.cli.terminal import (
    interactive,
    json_flag,
    json_text,
    metres_flag,
    open_app,
    seed_option,
    show,
)
from chase.play import save_index
from chase.play.game import Game
from chase.play.scripted_replay import replayed
from chase.report import transcript
from chase.report.journal import journal
from chase.report.log_entries import ChaseLog
from chase.report.recap import recap
from chase.scenario.library import find


@click.command()
@click.argument("source", metavar="SCENARIO|SAVE")
@click.option("--text", "as_text", is_flag=True, help="Print it as plain text.")
@click.option("--journal", "as_journal", is_flag=True, help="Print it as a Markdown journal.")
@click.option("--recap", "as_recap", is_flag=True, help="Print only the turning points.")
@click.option("--players", is_flag=True, help="Show only what the players could see.")
@output_flags("Write to this file, in place of printing.")
@metres_flag
@json_flag
@seed_option
def replay(
    source: str,
    as_text: bool,
    as_journal: bool,
    as_recap: bool,
    players: bool,
    output: Path | None,
    force: bool,
    metres: bool,
    as_json: bool,
    seed: int | None,
) -> None:
    """Step through a recorded chase, and take over at any moment.

    The app rolls any dice that were not recorded. A solo chase has no GM, so it is always
    shown in the players' view.

    \b
    Examples:
      chase replay joe
      chase replay joe --text
      chase replay friday.chase --journal --players -o friday.md
    """
    if as_text + as_journal + as_recap + as_json > 1:
        raise click.UsageError("Give one of --text, --journal, --recap and --json.")
    game = _recorded(source, seed or 0)
    log = ChaseLog(game, game.seating.side if players or game.seating.solo else None, metres=metres)
    if as_json:
        write_output(json_text(transcript.as_json(log)), output, force)
    elif as_journal:
        write_output(journal(log), output, force)
    elif as_recap:
        write_output(recap(log), output, force)
    elif output:
        write_output("".join(f"{line}\n" for line in transcript.as_text(log)), output, force)
    elif as_text or not interactive():
        show(*transcript.as_text(log))
    else:
        from chase.tui.screens.chase import ChaseScreen

        open_app(lambda: ChaseScreen.replaying(game, players=players))


def _recorded(source: str, seed: int) -> Game:
    if not save_index.is_save(Path(source)):
        return replayed(find(source), seed)
    from chase.play.save_file import load

    return load(save_index.locate(source)).game

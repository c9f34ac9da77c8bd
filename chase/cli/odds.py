"""`chase odds`: print a scenario's chances of escape, as text or JSON."""

from shutil import get_terminal_size

import click

from chase.cli.terminal import json_flag, metres_flag, print_json, progress_bar, show
from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.scenario.library import find
from chase.scenario.model import Side, Style
from chase.scenario.overrides import overridden
from rules.systems import SYSTEMS

_STYLES = click.Choice([style.value for style in Style], case_sensitive=False)


@click.command()
@click.argument("scenario")
@click.option("--style", type=_STYLES, help="How every quarry chooses its moves.")
@click.option("--pursuer-style", type=_STYLES, help="How every pursuer chooses its moves.")
@click.option(
    "--jumps",
    type=click.Choice(list(SYSTEMS), case_sensitive=False),
    help="The jump rules for everyone.",
)
@click.option(
    "--set",
    "changes",
    multiple=True,
    metavar="[NAME.]KEY=VALUE",
    help="Try a different value without changing the file. Repeat it for more.",
)
@click.option(
    "--capture/--escape",
    default=None,
    help="Give the chance of capture, or of escape. The default is what the players want.",
)
@click.option("--no-styles", is_flag=True, help="Save time by not comparing the styles.")
@click.option(
    "--best",
    is_flag=True,
    help="Compare the best style for a party too. It is slow, and heeds only the nearest foe.",
)
@metres_flag
@json_flag
def odds(
    scenario: str,
    style: str | None,
    pursuer_style: str | None,
    jumps: str | None,
    changes: tuple[str, ...],
    capture: bool | None,
    no_styles: bool,
    best: bool,
    metres: bool,
    as_json: bool,
) -> None:
    """Work out the chance of escape.

    With one runner on each side, the odds are exact. With more, the chase may be run thousands of
    times to estimate them, and you are told the margin of error.

    \b
    Examples:
      chase odds joe
      chase odds joe --style reckless --jumps dragon93
      chase odds joe --set Joe.spd=22 --set light=day
      chase odds joe --set "Chain-link fence.height=8" --json
      chase odds joe --capture --pursuer-style best
    """
    from chase.odds.arrival import arrivals
    from chase.odds.results import is_crowd
    from chase.odds.style_comparison import survey
    from chase.report.forecast import page as report
    from chase.report.text_styles import TextStyles

    flags = {"quarry.style": style, "pursuer.style": pursuer_style}
    flags |= dict.fromkeys(("jumps", "quarry.jumps", "pursuer.jumps"), jumps)
    changes = (*(f"{key}={value}" for key, value in flags.items() if value), *changes)
    track = Track(overridden(find(scenario), changes) if changes else find(scenario))
    side = {None: track.scenario.players, True: Side.PURSUER, False: Side.QUARRY}[capture]
    referee, best = Referee(track), best or not is_crowd(track.scenario)
    styles = [it for it in Style if not no_styles and (best or it is not Style.BEST)]
    with progress_bar("Working out the odds") as progress:
        answer = report.Odds(track, *survey(referee, side, styles, progress), side)
    if as_json:
        print_json(report.as_json(answer, arrivals(referee)))
    else:
        show(*report.as_text(answer, get_terminal_size().columns, TextStyles(), metres))

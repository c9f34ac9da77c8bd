"""`chase check`: list the faults, notes and warnings for files."""

from collections.abc import Iterable, Iterator
from time import monotonic

import click

from chase.report.formatting import counted
from chase.scenario.characters import load_sheet
from chase.scenario.faults import BadFileError
from chase.scenario.file_kinds import FileKind, file_kind
from chase.scenario.library import locate
from chase.scenario.model import Scenario, all_pieces
from chase.scenario.reading import load
from chase.scenario.reading_notes import remarks, runner_remarks
from chase.scenario.toml_text import parse_toml, read_text
from chase.scenario.values import printable

_SECONDS = 2
"""How long the odds may take before `check` goes on without them."""


@click.command()
@click.argument("scenarios", nargs=-1, required=True, metavar="SCENARIO...")
@click.pass_context
def check(ctx: click.Context, scenarios: tuple[str, ...]) -> None:
    """Find every fault in scenarios, character files and themes.

    It also warns you if the outcome is all but certain, if nobody would take a route, or if a
    runner cannot pass somewhere. It notes loads that slow a runner, and skills that nothing uses.
    For a party it gives rough odds. Only a fault makes the command fail.

    \b
    Examples:
      chase check my-chase.toml
      chase check joe jan
    """
    faulty = False
    for name in scenarios:
        try:
            for line in _lines(name):
                click.echo(printable(f"{name}: {line}"))
        except BadFileError as error:
            click.echo(str(error), err=True)
            faulty = True
    ctx.exit(2 if faulty else 0)


def _lines(name: str) -> Iterator[str]:
    path = locate(name)
    table = parse_toml(read_text(path), str(path))
    match file_kind(table):
        case FileKind.SHEET:
            runner = load_sheet(path)
            yield f'no faults in the sheet of "{runner.name}"'
            yield from (f"note: {sentence}" for sentence in runner_remarks(runner))
        case FileKind.THEME:
            from chase.planning.generating.themes import load_theme

            yield f'no faults in the theme "{load_theme(path).title}"'
        case FileKind.CHASE:
            yield from _chase_lines(load(path))


def _chase_lines(scenario: Scenario) -> Iterator[str]:
    runners = counted(len(scenario.runners), "runner")
    pieces = counted(len(list(all_pieces(scenario.track))), "piece")
    yield f'no faults in "{scenario.title}" ({runners}, {pieces})'
    yield from (f"note: {sentence}" for sentence in remarks(scenario))
    try:
        yield from _odds_and_warnings(scenario)
    except TimeoutError:
        yield "too large to solve quickly, so some warnings may be missing: try chase plan"


def _odds_and_warnings(scenario: Scenario) -> Iterator[str]:
    from chase.engine.referee import Referee
    from chase.engine.track import Track
    from chase.planning.scenario_odds import forecasts_of
    from chase.planning.warnings import (
        Concern,
        certain_outcomes,
        detours_of,
        impassable_pieces,
        useless_routes,
    )
    from chase.report.planning.words import party_odds, warning

    referee, deadline = Referee(Track(scenario)), monotonic() + _SECONDS

    def in_time(_: float) -> None:
        if monotonic() > deadline:
            raise TimeoutError

    def warned(concerns: Iterable[Concern]) -> Iterator[str]:
        return (f"warning: {warning(referee, concern)}" for concern in concerns)

    yield from warned(impassable_pieces(referee))
    escape = next(forecasts_of(referee, in_time)).escape
    if len(escape.fates) > 1:
        margin = f", give or take {escape.margin * 100:.0f} points" if escape.margin else ""
        yield party_odds(escape, scenario, scenario.players) + margin
    yield from warned(certain_outcomes(escape, scenario))
    yield from warned(useless_routes(referee, detours_of(referee, in_time)))

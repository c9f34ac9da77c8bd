"""`chase tune`: list the small changes that give a chance of escape, and write one."""

from pathlib import Path

import click

from chase.cli.output_file import confirm_replacing, output_flags
from chase.cli.terminal import json_flag, metres_flag, print_json, progress_bar, show
from chase.planning import tuning
from chase.planning.document import edited
from chase.planning.draft import Draft, NotSavedError
from chase.planning.goal import Goal
from chase.report.formatting import counted
from chase.report.planning import tuning as words
from chase.report.text_styles import TextStyles
from chase.scenario.faults import BadFileError, Fault
from chase.scenario.library import locate
from chase.scenario.model import Scenario, Side
from chase.scenario.quantities import ValidationError
from chase.scenario.values import printable, suggest


@click.command()
@click.argument("scenario")
@click.option(
    "--escape",
    "typed",
    required=True,
    metavar="PERCENT",
    help="The chance of escape that you want.",
)
@click.option("--for", "name", metavar="NAME", help="Aim for this one quarry's chance.")
@click.option("--everyone", is_flag=True, help="Aim for the chance that the whole party gets away.")
@click.option(
    "--apply",
    "pick",
    type=click.IntRange(1),
    metavar="N",
    help="Make the change numbered N in the list.",
)
@output_flags("With --apply, save to this file and leave the original as it is.")
@metres_flag
@json_flag
def tune(
    scenario: str,
    typed: str,
    name: str | None,
    everyone: bool,
    pick: int | None,
    output: Path | None,
    force: bool,
    metres: bool,
    as_json: bool,
) -> None:
    """Find small changes that give the odds you ask for.

    It only lists them, unless you add --apply. Comments in the file are kept.

    \b
    Examples:
      chase tune joe --escape 70
      chase tune joe --escape 70 --apply 1 -o kinder.toml
      chase tune hospital --escape 50 --everyone
    """
    wanted, draft = _wanted(typed), Draft(path := locate(scenario))
    if draft.scenario is None:
        raise BadFileError(str(path), draft.faults)
    if output and not pick:
        raise click.UsageError("--output needs --apply, to say which change to write.")
    if pick and not (output or draft.path):
        raise click.UsageError("A bundled chase is never changed: add --output FILE.toml.")
    if everyone and name is not None:
        raise click.UsageError("--for aims at one quarry and --everyone at all: give only one.")
    goal = Goal(wanted, _quarry(draft.scenario, name), everyone)
    with progress_bar("Trying changes") as progress:
        found = tuning.tune(draft.scenario, goal, progress)
    written = _apply(draft, found, pick, output, force) if pick else ""
    if as_json:
        print_json(words.as_json(found, metres) | {"written": written or None})
        return
    show(words.verdict(found), *words.suggestion_rows(found, TextStyles(), metres))
    if found.suggestions:
        show(
            f"Wrote change {pick} to {written}."
            if pick
            else "To make one of these changes, add --apply and its number."
        )


def _wanted(typed: str) -> float:
    try:
        return int(tuning.WANTED.read(typed)) / 100
    except ValidationError as error:
        raise click.BadParameter(str(error), param_hint="--escape") from None


def _quarry(scenario: Scenario, name: str | None) -> int | None:
    fleeing = scenario.on(Side.QUARRY)
    if name is None:
        return None
    if not (named := [number for number in scenario.called(name) if number in fleeing]):
        mend = suggest(name, [scenario.runners[number].name for number in fleeing])
        raise click.BadParameter(f'no quarry "{name}": {mend}', param_hint="--for")
    return named[0]


def _apply(draft: Draft, found: tuning.Tuning, pick: int, output: Path | None, force: bool) -> str:
    if pick > len(found.suggestions):
        count = counted(len(found.suggestions), "change")
        raise click.BadParameter(f"it found {count}: run it without --apply", param_hint="--apply")
    if output:
        confirm_replacing(output, force)
    try:
        draft.change(edited(draft.text, found.suggestions[pick - 1].edits))
        draft.save(output, replace=bool(output))
    except (NotSavedError, ValidationError) as error:
        raise BadFileError(str(output or draft.path), [Fault("", str(error))]) from None
    return printable(str(output or draft.path))

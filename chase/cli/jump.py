"""`chase jump`: one jump in every system, with no scenario."""

from os import environ
from os.path import isfile
from pathlib import PureWindowsPath
from shutil import get_terminal_size

import click
from attrs import evolve

from chase.cli.terminal import json_flag, print_json
from chase.report.jumps.answers import answers, figures
from chase.report.jumps.page import heading, side_by_side, workings
from chase.report.jumps.question import JUMPER, OBSTACLE, SWIMMER, Question, read_question
from chase.scenario.faults import BadFileError, Fault, shown
from chase.scenario.form_text import kind_of, typed_from
from chase.scenario.key import Key
from chase.scenario.model import Runner, fold
from chase.scenario.sheet_keys import SHEET
from chase.scenario.values import FLAG, suggest

_WIDEST = 100
_LISTED = (*OBSTACLE, *JUMPER, *SWIMMER)


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _option(key: Key) -> click.Option:
    """The flag for one key. Sheet keys that affect no jump are accepted, but not listed."""
    kind, hidden = kind_of(key), key not in _LISTED
    names = [*dict.fromkeys([*map(_flag, (key.name, *key.also[:1])), f"--{key.name}"]), key.name]
    text = key.help.replace("`", "")
    if kind is FLAG:
        return click.Option(names, is_flag=False, flag_value="true", help=text, metavar="")
    text = f"{text} ({kind.hint})"
    return click.Option(names, metavar="X", help=text, hidden=hidden)


@click.command(params=[_option(key) for key in dict.fromkeys((*_LISTED, *SHEET))])
@click.option(
    "--from",
    "source",
    metavar="SHEET|SCENARIO[:NAME]",
    help="Start from a character file, one of the cast, or a runner: the first quarry if no NAME.",
)
@json_flag
def jump(source: str | None, as_json: bool, **flags: str | None) -> None:
    """Can I make that? One jump in every system.

    The flags are the scenario file's keys. A width is a gap, and a height alone is a barrier.
    The run-up is ample unless given. With no obstacle, it tells how far and high the character is
    sure to go.

    \b
    Examples:
      chase jump --str 15 --dex 8 --load "325 gp" --hands 1 --width 11
      chase jump --ps 20 --spd 20 --height 10 --skills climbing=60
      chase jump --from joe:Joe --kind ledge --height "2 m" --weather slick
      chase jump --str 18/00 --dex 16 --weight 200 --tow 800
    """
    runner = _runner(source) if source is not None else None
    typed = typed_from(SHEET, runner) if runner else {}
    given = {name: text for name, text in flags.items() if text is not None}
    question = _read(typed | given)
    if runner:
        overridden = {key.attribute for key in SHEET if key.name in given}
        # The runner's values were retyped as plain numbers, which lost the notes on them.
        notes = {
            name: text for name, text in runner.interpretations.items() if name not in overridden
        }
        sheet = evolve(question.sheet, interpretations={**notes, **question.sheet.interpretations})
        question = evolve(question, sheet=sheet)
    if as_json:
        print_json(figures(question))
        for sentence in question.sheet.interpretations.values():
            click.echo(sentence, err=True)
    else:
        _print(question, runner.name if runner else "")


def _runner(source: str) -> Runner:
    from chase.scenario.library import runners_in

    path, name = _split(source)
    runners = runners_in(path)
    named = [runner for runner in runners if not name or fold(runner.name) == fold(name)]
    if not named:
        mend = suggest(name, (runner.name for runner in runners))
        raise BadFileError(path, [Fault("--from", f"no runner{shown(name)}: {mend}")])
    return named[0]


def _split(source: str) -> tuple[str, str]:
    """Split `FILE:NAME`, unless the colon belongs to a drive letter or to a file's name."""
    path, _, name = source.rpartition(":")
    drive = len(path) == 1 and PureWindowsPath(source).is_absolute()
    whole = not path or drive or isfile(source)  # noqa: PTH113 - Path.is_file raises on a long name
    return (source, "") if whole else (path, name)


def _read(typed: dict[str, str]) -> Question:
    if isinstance(read := read_question(typed), Question):
        return read
    places = {name: _flag(name) + (shown(typed[name]) if name in typed else "") for name in read}
    raise BadFileError("chase jump", [Fault(places[name], mend) for name, mend in read.items()])


def _print(question: Question, name: str) -> None:
    found, width = answers(question), min(_WIDEST, get_terminal_size().columns)
    for row in (
        *heading(question, width, name),
        [],
        *side_by_side(question, found, width),
        [],
        *workings(question, found, width),
    ):
        runs = (click.style(text, bold=style == "bold", dim=style == "dim") for text, style in row)
        click.echo("".join(runs), color=False if environ.get("NO_COLOR") else None)

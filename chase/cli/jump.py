"""`chase jump`: one jump in every system, with no scenario."""

from os import environ
from os.path import isfile
from pathlib import PureWindowsPath
from shutil import get_terminal_size

import click
from attrs import evolve

from chase.cli.terminal import json_flag, print_json
from chase.report.jumps import page
from chase.report.jumps.answers import answers, figures
from chase.report.jumps.question import JUMPER, OBSTACLE, SWIMMER, SYSTEM, Question, read_question
from chase.scenario.faults import BadFileError, Fault, shown
from chase.scenario.form_text import kind_of, typed_from
from chase.scenario.key import Key
from chase.scenario.model import Runner, fold
from chase.scenario.sheet_keys import SHEET
from chase.scenario.values import FLAG, suggest

_WIDEST = 100
_LISTED = (*OBSTACLE, SYSTEM, *JUMPER, *SWIMMER)


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _option(key: Key) -> click.Option:
    """The flag for one key. Sheet keys that affect no jump are accepted, but not listed."""
    kind, hidden = kind_of(key), key not in _LISTED
    names = [*dict.fromkeys([*map(_flag, (key.name, *key.also[:1])), f"--{key.name}"]), key.name]
    text = key.help.replace("`", "").removesuffix(".") + "."
    if kind is FLAG:
        return click.Option(
            names, is_flag=False, flag_value="true", help=text, metavar="", hidden=hidden
        )
    return click.Option(names, metavar="X", help=f"{text}  [{kind.hint}]", hidden=hidden)


@click.command(params=[_option(key) for key in dict.fromkeys((*_LISTED, *SHEET))])
@click.option(
    "--from",
    "source",
    metavar="SHEET|SCENARIO[:NAME]",
    help="Take the character from a sheet, from the bundled cast, or from a chase. With no NAME,"
    " that is the chase's first quarry.",
)
@click.option("--all", "in_full", is_flag=True, help="Show the sums for every jump system.")
@click.option("--swimming", is_flag=True, help="Also show how the character swims.")
@json_flag
def jump(
    source: str | None, in_full: bool, swimming: bool, as_json: bool, **flags: str | None
) -> None:
    """Work out whether a character can make a jump.

    Give a width for a gap, or a height for a wall. With neither, you are told how far and how high
    the character is sure to jump. The answer by the sheet's own rules comes first, and then the
    other jump systems for comparison.

    \b
    Examples:
      chase jump --str 15 --dex 8 --load "325 gp" --hands 1 --width 11
      chase jump --ps 20 --spd 20 --height 10 --skills climbing=60
      chase jump --from joe:Joe --kind ledge --height "2 m" --weather slick
      chase jump --str 18/00 --dex 16 --weight 200 --tow 800
    """
    runner = _runner(source) if source is not None else None
    typed = typed_from((*SHEET, SYSTEM), runner) if runner else {}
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
        swims = swimming or question.is_over_water or any(key.name in given for key in SWIMMER)
        _print(question, runner.name if runner else "", in_full=in_full, swims=swims)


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


def _print(question: Question, name: str, *, in_full: bool, swims: bool) -> None:
    found, width = answers(question), min(_WIDEST, get_terminal_size().columns)
    own, *others = (page.working(question, answer, width) for answer in found)
    for row in page.spaced(
        page.heading(question, width, name),
        own,
        page.side_by_side(question, found, width),
        *(others if in_full else ()),
        page.swimming(question, width) if swims else (),
        page.footnotes(found, width),
    ):
        runs = (click.style(text, bold=style == "bold", dim=style == "dim") for text, style in row)
        click.echo("".join(runs), color=False if environ.get("NO_COLOR") else None)

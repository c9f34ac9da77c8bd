"""`chase import`: make character files from stat blocks."""

import sys
from pathlib import Path

import click
from rich.console import Console

from chase.cli.output_file import confirm_replacing, output_flags, write_output
from chase.cli.terminal import interactive
from chase.play import parties
from chase.report.formatting import listed
from chase.report.import_text import account
from chase.report.text_styles import TextStyles
from chase.scenario.characters import load_sheet
from chase.scenario.faults import BadFileError, Fault
from chase.scenario.files import file_stem
from chase.scenario.quantities import ValidationError
from chase.scenario.stat_blocks.importing import PASTE_LETTERS, Character, read_paste
from chase.scenario.toml_text import read_text
from chase.scenario.values import printable

_STDIN = "standard input"


@click.command("import")
@click.argument("file", default="-", type=click.Path(allow_dash=True))
@output_flags(
    "Write to this .toml file. Give a folder to get a file for each character.", dir_okay=True
)
@click.option(
    "--party", metavar="NAME", help="Add them to this party. A new name starts a new party."
)
def import_(file: str, output: Path | None, force: bool, party: str | None) -> None:
    """Make character files from Palladium or AD&D stat blocks.

    FILE holds one stat block or several, as text. If you leave it out, you can paste them in.

    \b
    Examples:
      chase import dana.txt -o dana.toml
      chase import everyone.txt -o sheets
      chase import --party "Friday crew"
    """
    try:
        joining = None if party is None else parties.named(party)
        if joining and file.lower().endswith(".toml"):
            _confirm_namesakes(joining, [load_sheet(Path(file)).name], force)
            parties.add_file(joining.name, Path(file), replace=True)
        else:
            _import(file, output, force, joining)
    except ValidationError as mend:
        raise click.BadParameter(str(mend), param_hint="--party") from None
    if joining:
        names = [member.name for member in parties.named(joining.name).members()]
        _say(f"{joining.name} is now {listed(names)}.")


def _import(file: str, output: Path | None, force: bool, party: parties.Party | None) -> None:
    text = _pasted() if file == "-" else read_text(Path(file))
    characters = list(map(_asked, read_paste(text, _STDIN if file == "-" else file)))
    for character in characters:
        Console(stderr=True).print(account(character, TextStyles()), "")
    if party:
        _confirm_namesakes(party, [each.runner.name for each in characters], force)
    if output or not party:
        _write(characters, output, force, party)
        return
    for character in characters:
        _say(f"Wrote {parties.add_pasted(party.name, character.runner.name, character.toml)}")


def _say(words: str) -> None:
    click.echo(printable(words), err=True)


def _pasted() -> str:
    if sys.stdin.isatty():
        end = "Ctrl+Z and Enter" if sys.platform == "win32" else "Ctrl+D"
        _say(f"Paste the stat blocks, then press {end} on a line of its own.")
    try:
        # A character takes at most four bytes, so more than this is over the limit in any case.
        data = sys.stdin.buffer.read(4 * PASTE_LETTERS + 4)
        return data.decode("utf-8-sig", "strict" if len(data) <= 4 * PASTE_LETTERS else "replace")
    except UnicodeDecodeError:
        mend = "this is not UTF-8 text: save it as UTF-8, or paste it in the app"
        raise BadFileError(_STDIN, [Fault("", mend)]) from None


def _asked(character: Character) -> Character:
    """The character once its doubts are settled, if there is someone at the terminal to ask."""
    while interactive() and character.questions:
        question = character.questions[0]
        _say(f"{character.runner.name}, {question.text}")
        for number, (spelling, meaning) in enumerate(question.choices.items(), 1):
            _say(f"  {number}  {spelling}  {meaning}")
        _say("  0  Leave it out")
        picked = click.prompt("Which", type=click.IntRange(0, len(question.choices)), err=True)
        character = character.answered(question, [None, *question.choices][picked])
    return character


def _confirm_namesakes(party: parties.Party, names: list[str], force: bool) -> None:
    for member in () if force else filter(None, map(party.namesake, names)):
        has = printable(f"{party.name} has {member.name} already")
        if not (interactive() and click.confirm(f"{has}. Replace that sheet?", err=True)):
            raise ValidationError(f"{has}: change the name, or add --force to replace that sheet")


def _write(
    characters: list[Character], output: Path | None, force: bool, party: parties.Party | None
) -> None:
    """Write to the file or the folder, or print. Nothing is written until every file is allowed."""
    if output and (output.is_dir() or not output.suffix):
        paths = [output / f"{file_stem(each.runner.name)}.toml" for each in characters]
        paths = [
            p.with_stem(f"{p.stem}-{n + 1}") if p in paths[:n] else p for n, p in enumerate(paths)
        ]
    elif len(characters) > 1:
        raise click.UsageError(
            f"There are {len(characters)} characters, and each needs a file of its own:"
            " give -o with a folder, or --party with a name."
        )
    elif output:
        paths = [output]
    else:
        write_output(characters[0].toml, None, force)
        return
    for path in paths:
        confirm_replacing(path, force)
    for character, path in zip(characters, paths, strict=True):
        write_output(character.toml, path, force=True)
        _say(f"Wrote {path}")
        if party:
            parties.add_file(party.name, path, replace=True)

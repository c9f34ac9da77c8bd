"""`chase generate`: a new chase, as an ordinary scenario file."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from chase.cli.output_file import output_flags, write_output
from chase.cli.terminal import seed_option
from chase.planning.generating.themes import theme_for, themes
from chase.play import parties
from chase.play.data_folder import home
from chase.play.dice import fresh_seed
from chase.scenario.characters import find_sheet
from chase.scenario.model import Runner
from chase.scenario.quantities import ValidationError
from chase.scenario.values import percent as whole_percent
from chase.scenario.values import printable, suggest
from chase.scenario.writing import to_toml

if TYPE_CHECKING:
    from chase.planning.generating.party import PartyChase
    from chase.planning.generating.quality_checks import Generated


def _chance(typed: str) -> int:
    try:
        return int(whole_percent(1, 99).read(typed))
    except ValidationError:
        raise click.BadParameter("write a whole number from 1 to 99, such as 60 for 60%") from None


@click.command()
@click.option(
    "--theme", metavar="THEME", help="Where it is set: a name from --list, or your own theme file."
)
@seed_option
@click.option(
    "--escape",
    type=_chance,
    default="60",
    metavar="PERCENT",
    help="Each quarry's chance of escape if everyone plays sensibly. The default is 60.",
)
@click.option(
    "--quarry",
    metavar="WHO",
    multiple=True,
    help="Who flees: a ready-made one such as nurse, or a character file. Repeat it for more.",
)
@click.option("--party", metavar="NAME", help="A saved party that flees, along with any --quarry.")
@click.option(
    "--pursuer",
    metavar="WHO",
    multiple=True,
    help="Who chases: a ready-made one such as hound, or a character file. Repeat it for more.",
)
@output_flags("Write to this file.")
@click.option("--list", "listing", is_flag=True, help="List the themes.")
def generate(
    theme: str | None,
    seed: int | None,
    escape: int,
    quarry: tuple[str, ...],
    party: str | None,
    pursuer: tuple[str, ...],
    output: Path | None,
    force: bool,
    listing: bool,
) -> None:
    """Make up a chase, and write it out as a scenario file.

    The same flags and seed give the same chase.

    \b
    Examples:
      chase generate -o tonight.toml
      chase generate --theme sewers --escape 40 --seed 7
      chase generate --quarry my-sheet.toml --pursuer hound
      chase generate --quarry nurse --quarry ranger --pursuer ghoul --pursuer ghoul
      chase generate --list
    """
    folder = home() / "themes"
    if listing:
        return _list(folder)
    fleeing = [*_party(party), *map(find_sheet, quarry)]
    hunting = list(map(find_sheet, pursuer))
    from chase.planning.generating.generate import build
    from chase.planning.generating.party import build_for_party

    seed = fresh_seed() if seed is None else seed
    place = theme_for(theme, seed, folder)
    made: Generated | PartyChase
    if fleeing[1:] or hunting[1:]:
        try:
            made = build_for_party(place, seed, escape / 100, fleeing, hunting)
        except ValidationError as error:
            raise click.UsageError(str(error)) from None
    else:
        one, other = next(iter(fleeing), None), next(iter(hunting), None)
        made = build(place, seed, escape / 100, quarry=one, pursuer=other)
    heading = f"# {place.title}, seed {seed}, built for {escape}% to escape.\n# {made.summary()}"
    write_output(f"{heading}\n\n{to_toml(made.scenario)}", output, force)
    for shortfall in made.shortfalls():
        click.echo(shortfall, err=True)
    return None


def _list(folder: Path) -> None:
    known = themes(folder)
    width = max(map(len, known))
    for name, theme in known.items():
        click.echo(printable(f"{name:<{width}}  {theme.title}. {theme.text}"))
    click.echo(printable(f"\nThemes of your own go in {folder}"))


def _party(name: str | None) -> list[Runner]:
    if name is None:
        return []
    try:
        party = parties.named(name)
    except ValidationError as error:
        raise click.BadParameter(str(error), param_hint="--party") from None
    if not party.sheets:
        known = [each.name for each in parties.saved() if each.sheets]
        mend = suggest(name, known) if known else "make one with chase import"
        raise click.BadParameter(
            printable(f'no party "{name}" with members: {mend}'), param_hint="--party"
        )
    return list(party.runners().values())

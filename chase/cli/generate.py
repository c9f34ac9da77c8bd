"""`chase generate`: a new chase, as an ordinary scenario file."""

from os.path import lexists
from pathlib import Path
from typing import TYPE_CHECKING

import click

from chase.cli.terminal import seed_option, write_out
from chase.planning.generating.themes import find_theme, theme_paths, themes
from chase.play.data_folder import home
from chase.play.dice import fresh_seed
from chase.scenario.characters import find_sheet
from chase.scenario.faults import BadFileError, Fault
from chase.scenario.model import Runner
from chase.scenario.quantities import ValidationError
from chase.scenario.values import percent as whole_percent
from chase.scenario.values import printable
from chase.scenario.writing import to_toml

if TYPE_CHECKING:
    from chase.planning.generating.quality_checks import Generated


def _chance(typed: str) -> int:
    try:
        return int(whole_percent(1, 99).read(typed))
    except ValidationError:
        raise click.BadParameter("write a whole number from 1 to 99, such as 60 for 60%") from None


@click.command()
@click.option("--theme", metavar="T", help="A theme's name or path; otherwise any.")
@seed_option
@click.option(
    "--escape",
    type=_chance,
    default="60",
    metavar="PERCENT",
    help="The quarry's chance when both play sensibly; 60 if not given.",
)
@click.option("--quarry", metavar="WHO", help="Who flees: one of the cast, or a sheet's path.")
@click.option("--pursuer", metavar="WHO", help="Who hunts, likewise.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this new file.",
)
@click.option("--list", "listing", is_flag=True, help="List the themes.")
def generate(
    theme: str | None,
    seed: int | None,
    escape: int,
    quarry: str | None,
    pursuer: str | None,
    output: Path | None,
    listing: bool,
) -> None:
    """Make up a chase, and print it as a scenario file.

    The same flags and seed give the same chase.

    \b
    Examples:
      chase generate -o tonight.toml
      chase generate --theme sewers --escape 40 --seed 7
      chase generate --quarry my-sheet.toml --pursuer hound
      chase generate --list
    """
    folder = home() / "themes"
    if listing:
        return _list(folder)
    if output and lexists(output):
        raise BadFileError(str(output), [Fault("", "it is there already: choose another name")])
    from chase.planning.generating.generate import any_theme, build

    seed = fresh_seed() if seed is None else seed
    place = find_theme(
        any_theme(list(theme_paths(folder)), seed) if theme is None else theme, folder
    )
    made = build(place, seed, escape / 100, quarry=_runner(quarry), pursuer=_runner(pursuer))
    write_out(f"{_heading(made, place.title, seed)}\n\n{to_toml(made.scenario)}", output)
    for shortfall in made.shortfalls():
        click.echo(shortfall, err=True)
    return None


def _list(folder: Path) -> None:
    known = themes(folder)
    width = max(map(len, known))
    for name, theme in known.items():
        click.echo(printable(f"{name:<{width}}  {theme.title}. {theme.text}"))
    click.echo(printable(f"\nThemes of your own go in {folder}"))


def _runner(name: str | None) -> Runner | None:
    return None if name is None else find_sheet(name)


def _heading(made: "Generated", place: str, seed: int) -> str:
    from chase.planning.generating.quality_checks import percent

    return (
        f"# {place}, seed {seed}, built for {percent(made.asked)} to escape.\n"
        f"# From a sensible pursuer: sensible play escapes {percent(made.sensible)},"
        f" careful {percent(made.careful)}, reckless {percent(made.reckless)},"
        f" best {percent(made.best)}."
    )

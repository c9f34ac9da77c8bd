"""`chase generate`: a new chase, as an ordinary scenario file."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from chase.cli.output_file import output_flags, write_output
from chase.cli.terminal import seed_option
from chase.planning.generating.themes import find_theme, theme_paths, themes
from chase.play.data_folder import home
from chase.play.dice import fresh_seed
from chase.scenario.characters import find_sheet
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
@click.option(
    "--quarry", metavar="WHO", multiple=True, help="Who flees: one of the cast, or a sheet's path."
)
@click.option("--pursuer", metavar="WHO", multiple=True, help="Who hunts, likewise.")
@output_flags("Write to this file.")
@click.option("--list", "listing", is_flag=True, help="List the themes.")
def generate(
    theme: str | None,
    seed: int | None,
    escape: int,
    quarry: tuple[str, ...],
    pursuer: tuple[str, ...],
    output: Path | None,
    force: bool,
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
    fleeing, hunting = _runner("quarry", quarry), _runner("pursuer", pursuer)
    from chase.planning.generating.generate import any_theme, build

    seed = fresh_seed() if seed is None else seed
    place = find_theme(
        any_theme(list(theme_paths(folder)), seed) if theme is None else theme, folder
    )
    made = build(place, seed, escape / 100, quarry=fleeing, pursuer=hunting)
    write_output(f"{_heading(made, place.title, seed)}\n\n{to_toml(made.scenario)}", output, force)
    for shortfall in made.shortfalls():
        click.echo(shortfall, err=True)
    return None


def _list(folder: Path) -> None:
    known = themes(folder)
    width = max(map(len, known))
    for name, theme in known.items():
        click.echo(printable(f"{name:<{width}}  {theme.title}. {theme.text}"))
    click.echo(printable(f"\nThemes of your own go in {folder}"))


def _runner(side: str, names: tuple[str, ...]) -> Runner | None:
    if len(names) > 1:
        raise click.UsageError(
            f"--{side} was given {len(names)} times, but a chase is generated for one {side}."
            " Give one and add -o FILE.toml. Then run chase plan FILE.toml, and press a to add"
            " each of the others and t to tune the odds."
        )
    return find_sheet(names[0]) if names else None


def _heading(made: "Generated", place: str, seed: int) -> str:
    from chase.planning.generating.quality_checks import percent

    return (
        f"# {place}, seed {seed}, built for {percent(made.asked)} to escape.\n"
        f"# From a sensible pursuer: sensible play escapes {percent(made.sensible)},"
        f" careful {percent(made.careful)}, reckless {percent(made.reckless)},"
        f" best {percent(made.best)}."
    )

"""`chase sheet`: a page to print, for running a chase without a computer."""

from pathlib import Path

import click

from chase.cli.output_file import output_flags, write_output
from chase.cli.terminal import metres_flag, progress_bar
from chase.report.handout.as_html import html
from chase.report.handout.as_markdown import markdown
from chase.report.handout.page import page
from chase.scenario.library import find

_FORMATS = {".html": "html", ".htm": "html", ".md": "markdown", ".txt": "markdown"}


@click.command()
@click.argument("scenario")
@click.option("--html", "as_html", is_flag=True, help="Make an HTML page in place of Markdown.")
@output_flags("Write to this .html or .md file.")
@metres_flag
def sheet(scenario: str, as_html: bool, output: Path | None, force: bool, metres: bool) -> None:
    """Make a sheet to print, for running a chase on paper.

    \b
    Examples:
      chase sheet joe
      chase sheet joe -o joe.html
    """
    if output and output.suffix.lower() not in _FORMATS:
        raise click.BadParameter("end its name with .html or .md", param_hint="--output")
    found = find(scenario)
    with progress_bar("Working out the odds") as progress:
        blocks = page(found, metres, progress)
    as_html |= bool(output and _FORMATS[output.suffix.lower()] == "html")
    text = html(found.title, blocks) if as_html else markdown(blocks)
    write_output(text, output, force)

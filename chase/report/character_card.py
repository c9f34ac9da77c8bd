"""A character's sheet as a table, in the words of its own game."""

from rich.table import Table
from rich.text import Text

from chase.report.formatting import listed, sentence
from chase.report.planning.words import feet, load_words
from chase.report.text_styles import TextStyles
from chase.scenario.form_text import typed_from
from chase.scenario.model import Runner
from chase.scenario.sheet_keys import SHEET
from rules.pace import Pace, stride


def sheet_table(runner: Runner, ink: TextStyles, metres: bool) -> Table:
    """Everything that the sheet gives and a rule uses, and the stride that comes of it."""
    pace, each = (Pace.ADND, "a segment") if runner.is_adnd else (Pace.BTS, "an action")
    skills = [f"{sentence(name)} {rating}%" for name, rating in runner.skills.items()]
    given = typed_from(SHEET, runner) | {
        "skills": ", ".join(skills),
        "load": load_words(runner),
        **dict.fromkeys(("other", "hands"), ""),
    }
    rows = {key.label: given.get(key.name) for key in SHEET} | {
        "Powers": listed([power.name for power in runner.powers]),
        "Stride": f"{feet(stride(runner, pace), metres)} {each}",
    }
    table = Table.grid(padding=(0, 2))
    table.add_column(style=ink.faint, no_wrap=True)
    for label, value in rows.items():
        if value:
            table.add_row(label, Text(value))
    return table

"""The answers to a jump, laid out for the terminal or the calculator."""

from collections.abc import Iterable, Iterator, Mapping

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from chase.report import jump_words as words
from chase.report.jump import Answer
from chase.report.jump_question import Question


def heading(question: Question, name: str = "") -> Iterator[Text]:
    yield Text(f"{name}: " * bool(name) + words.obstacle_words(question), "bold")
    if assumed := words.assumed(question.sheet):
        yield Text(assumed, "dim")


def side_by_side(
    question: Question,
    found: list[Answer],
    marks: Mapping[str, Text] | None = None,
    *,
    narrow: bool = False,
) -> Table:
    """One row a system. `marks` are a chart's signs, set before the systems' names."""
    rows = [_cells(question, answer, narrow) for answer in found]
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column(no_wrap=True)
    for title in rows[0]:
        style = "bold" if title in ("Chance", "Landing") else ""
        table.add_column(title, justify="right", no_wrap=True, style=style)
    for answer, cells in zip(found, rows, strict=True):
        title = answer.system.title.replace(", toned down", " toned")
        mark = (marks[answer.name], " ") if marks else ()
        table.add_row(Text.assemble(*mark, title), *map(Text, cells.values()))
    return table


def _cells(question: Question, answer: Answer, narrow: bool) -> dict[str, str]:
    attempt, cells = answer.attempt, {}
    about = "~" * attempt.estimated
    if question.has_obstacle:
        chance = words.chance_words(attempt.chance)
        cells["Chance"] = about + ("impossible" if attempt.impossible else chance)
    if question.jump.drop:
        cells["Landing"] = "" if attempt.impossible else words.landing_words(answer.landing)
    reach = answer.reach
    sure = {"Sure across": reach.across, "Sure up": reach.up, "No run-up": answer.standing}
    if narrow:
        sure = {} if question.jump.drop else {"Sure far": reach.across, "Sure up": reach.up}
    return cells | {title: about + words.feet(far) for title, far in sure.items()}


def workings(question: Question, found: list[Answer]) -> Iterator[RenderableType]:
    for answer in found:
        if lines := list(words.account(question, answer)):
            yield from _section(answer.system.title, lines)
    yield from _section("Swimming", words.swimming(question.sheet))
    yield from (Text(note, "dim") for note in words.footnotes(question, found))


def _section(title: str, lines: Iterable[words.Line]) -> Iterator[RenderableType]:
    grid = Table.grid()
    grid.add_column(style="dim", width=10, no_wrap=True)
    grid.add_column(overflow="fold")
    for label, text in lines:
        grid.add_row(Text(f" {label}"), Text(text))
    yield from (Text(title, "bold"), grid, Text())

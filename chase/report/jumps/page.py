"""Laying out the answers to a jump as rows of styled text.

It avoids Rich, which is slow to import, so that `chase jump` starts quickly.
"""

from collections.abc import Iterable, Iterator
from textwrap import wrap

from chase.report.jumps import words
from chase.report.jumps.answers import Answer
from chase.report.jumps.question import Question

Row = list[tuple[str, str]]
"""Runs of text, each with its style: bold, dim or none."""

_LABEL = 12
_STRESSED = ("Chance", "Landing")


def heading(question: Question, width: int, name: str = "") -> Iterator[Row]:
    """The obstacle in words, then any values that were assumed or interpreted."""
    yield from _paragraph(
        (f"{name}: " if name else "") + words.obstacle_words(question), "bold", width
    )
    yield from _paragraph(words.assumed(question.sheet), "dim", width)
    yield from _paragraph(" ".join(question.sheet.interpretations.values()), "dim", width)


def side_by_side(question: Question, found: list[Answer], width: int) -> list[Row]:
    """The table of results: titles, then a row a system, with fewer columns if narrow."""
    rows = _table([_cells(question, answer, narrow=False) for answer in found])
    if sum(len(text) for text, _ in rows[0]) <= width:
        return rows
    return _table([_cells(question, answer, narrow=True) for answer in found])


def _table(cells: list[dict[str, str]]) -> list[Row]:
    widths = {title: max(len(title), *(len(row[title]) for row in cells)) for title in cells[0]}

    def padded(title: str, text: str) -> str:
        return text.rjust(widths[title] + 2) if title else text.ljust(widths[title])

    return [
        [(padded(title, title), "dim") for title in widths],
        *([(padded(t, row[t]), "bold" if t in _STRESSED else "") for t in widths] for row in cells),
    ]


def _cells(question: Question, answer: Answer, *, narrow: bool) -> dict[str, str]:
    attempt, reach = answer.attempt, answer.reach
    cells = {"": answer.system.title.replace(", toned down", " toned")}
    about = "~" if attempt.estimated else ""
    if question.has_obstacle:
        chance = words.chance_words(attempt.chance)
        cells["Chance"] = about + ("impossible" if attempt.impossible else chance)
    if question.jump.drop:
        cells["Landing"] = "" if attempt.impossible else words.landing_words(answer.landing)
    sure = {"Sure across": reach.across, "Standing": answer.standing, "Sure up": reach.up}
    if question.jump.drop or question.jump.rise:
        sure = {"Sure if level": reach.across, "Sure up": reach.up}
    if narrow:
        upward = question.jump.wall or question.jump.rise
        sure = {"Sure up": reach.up} if upward else {"Sure across": reach.across}
        sure = {} if question.jump.drop else sure
    return cells | {title: about + words.feet(far) for title, far in sure.items()}


def working(question: Question, answer: Answer, width: int) -> Iterator[Row]:
    """One system's answer, and the sums behind it."""
    title = f"{answer.system.title}: {words.verdict(question, answer)}"
    return _section(title, words.account(question, answer), width)


def swimming(question: Question, width: int) -> Iterator[Row]:
    return _section("Swimming", words.swimming(question.sheet), width)


def footnotes(found: list[Answer], width: int) -> list[Row]:
    notes = words.footnotes(found)
    return [row for note in notes for row in _paragraph(note, "dim", width)]


def spaced(*sections: Iterable[Row]) -> list[Row]:
    """The sections that have anything in them, with an empty row between each two."""
    filled = [rows for section in sections if (rows := list(section))]
    return [row for rows in filled for row in ([], *rows)][1:]


def _section(title: str, lines: Iterable[words.Line], width: int) -> Iterator[Row]:
    yield from _paragraph(title, "bold", width)
    for label, text in lines:
        for number, part in enumerate(wrap(text, max(width - _LABEL, _LABEL))):
            yield [(f" {'' if number else label}".ljust(_LABEL), "dim"), (part, "")]


def _paragraph(text: str, style: str, width: int) -> list[Row]:
    return [[(part, style)] for part in wrap(text, max(width, _LABEL))]

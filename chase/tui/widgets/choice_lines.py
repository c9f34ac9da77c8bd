"""The lines of the choice list, laid out in columns to fit a width."""

from collections.abc import Sequence

from attrs import frozen
from rich.text import Text

from chase.report.formatting import counted
from chase.report.text_styles import TextStyles
from chase.report.view import FOCUS_KEY, POINT_OF_WIND, ChoiceRow

_CRAMPED, _ROOMY = 38, 58
_LEAST_NAME = 8


@frozen
class Line:
    """A choice as it is to be shown."""

    row: ChoiceRow
    key: str
    starred: bool
    odds: str
    """The columns of odds that end the line."""


def choice_lines(lines: Sequence[Line], width: int, ink: TextStyles) -> list[Text]:
    """Each choice on one line. Where the names need the room, a risk is cut at its comma."""
    rows = [line.row for line in lines]
    pad = 2 if width >= _ROOMY else 1
    names = [_name(line, ink, brief=width < _ROOMY) for line in lines]
    odds = max((len(line.odds) for line in lines), default=0) if width >= _CRAMPED else 0
    risks = [(row.risk or row.gain) if width >= _CRAMPED else "" for row in rows]
    chance_room = 1 + max([4, *(len(row.chance) for row in rows)])

    def overflows(name: Text, row: ChoiceRow, risk: str) -> bool:
        after = pad + len(risk) if risk else 0
        return name.cell_len + 1 + len(row.amount) + chance_room + after + odds > width

    longest = max(risks, key=len, default="")
    risky = ((name, row) for name, row in zip(names, rows, strict=True) if row.risk or row.gain)
    if any(overflows(name, row, longest) for name, row in risky):
        risks = [risk.partition(",")[0] for risk in risks]
    risk_room = max((pad + len(risk) for risk in risks if risk), default=0)

    def laid_out(line: Line, name: Text, risk: str) -> Text:
        row, room = line.row, width - odds
        figures = Text()
        if row.has_figures:
            # One action is the usual cost, so it gives way to a long name.
            usual = row.amount == counted(1) and overflows(name, row, max(risks, key=len))
            figures.append("" if usual else row.amount)
            chance = ink.good if "sure" in row.chance else ink.accent
            figures.append(
                f"{row.chance:>{chance_room}}", f"bold {ink.bad}" if row.peril else chance
            )
            figures.append(
                f"{' ' * pad + risk:<{risk_room}}" if risk_room else "",
                ink.bad if row.risk else ink.good,
            )
        # A long name takes whatever room the columns are not using.
        figures = figures[len(figures) - len(figures.plain.lstrip()) :]
        column = room - figures.cell_len
        figures.rstrip()
        name.truncate(max(_LEAST_NAME, room - figures.cell_len - 1), overflow="ellipsis")
        text = name + " " * max(1, column - name.cell_len) + figures
        text.truncate(room, pad=True)
        return text.append(f"{line.odds:>{odds}}" if odds else "", "bold")

    return list(map(laid_out, lines, names, risks))


def route_line(row: ChoiceRow, width: int, ink: TextStyles) -> Text:
    """A route's name and its facts. A long name is cut first, at its colon if it has one."""
    name, facts = row.route, row.route_facts
    if len(name) + len(facts) + 2 > width:
        name = name.partition(":")[0]
    line = Text(name)
    line.truncate(max(_LEAST_NAME + 4, width - len(facts) - 2), overflow="ellipsis")
    line.append(f": {facts}", ink.faint)
    line.truncate(width, overflow="ellipsis")
    return line


def wind_cost(row: ChoiceRow) -> str:
    return f" {'+' if row.wind > 0 else '−'}{POINT_OF_WIND}" if row.wind else ""


def paragraph(rows: Sequence[ChoiceRow], width: int, ink: TextStyles) -> Text:
    """Keys and names only, in lines that break between one action and the next."""
    lines = [Text()]
    for row in sorted(rows, key=lambda row: len(row.key)):
        words = Text.assemble((row.key, ink.accent), " ", row.name, wind_cost(row), "  ")
        if lines[-1] and lines[-1].cell_len + words.cell_len > width + 2:
            lines[-1].rstrip()
            lines.append(Text())
        lines[-1] += words
    lines[-1].rstrip()
    return Text("\n").join(lines)


def _name(line: Line, ink: TextStyles, *, brief: bool) -> Text:
    """The key, the name and the cost in wind. A brief name is only `Focus`, where that is clear."""
    row = line.row
    name = row.name
    if brief and row.wind_key == FOCUS_KEY:
        name = "Focus" if line.key == FOCUS_KEY else name.removesuffix(" with Focus")
    return Text.assemble(
        " " if row.route else "",
        (line.key or " ", ink.accent),
        "★" if line.starred else " ",
        name,
        (wind_cost(row), ink.accent),
    )

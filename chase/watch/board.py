"""The words on the players' screen, the same in a terminal and in a browser."""

from collections.abc import Iterator
from itertools import groupby

from attrs import frozen
from rich.text import Text

from chase.report.log_text import passage
from chase.report.prompt_text import THE_END
from chase.report.text_styles import TextStyles
from chase.report.turn_line import turn_line
from chase.report.view import ChoiceList, ChoiceRow, Notice, RollRequest, View
from rules.figures import signed

WAITING = "Waiting for the GM to start a chase."

Move = tuple[Text, Text, Text, Text]
"""A move's name, how far it goes, its chance, and what failing costs."""


@frozen(kw_only=True)
class Board:
    """Everything but the scene. It names no key, since watchers have none to press."""

    title: Text
    clock: Text
    turns: Text
    gap: Text
    runners: tuple[Text, ...]
    """Those of whom there is something to say, such as `Ann down`."""
    heading: Text
    choices: tuple[tuple[Text, tuple[Move, ...]], ...]
    """Each route's name, if there is a fork, with its moves."""
    words: tuple[Text, ...]
    """The lesser actions; or in place of choices, the roll that is needed or the ending."""
    story: tuple[tuple[Text, ...], ...]
    """The paragraphs of the latest entries, oldest first."""

    @property
    def forked(self) -> bool:
        return any(route for route, _ in self.choices)


def board(view: View, ink: TextStyles) -> Board:
    prompt = view.prompt
    return Board(
        title=Text(view.title),
        clock=Text(f"{view.clock} · {view.conditions}"),
        turns=turn_line(view, ink),
        gap=Text(view.gap),
        runners=tuple(_runners(view, ink)),
        heading=Text("Roll" if isinstance(prompt, RollRequest) else prompt.title),
        choices=tuple(_choices(prompt, ink)) if isinstance(prompt, ChoiceList) else (),
        words=tuple(filter(None, _words(view, ink))),
        story=tuple(
            tuple(text for _, text in passage(entry, ink, rules=False)) for entry in view.log
        ),
    )


def _runners(view: View, ink: TextStyles) -> Iterator[Text]:
    for row in view.roster:
        name = f"{row.name} ×{len(row.runners)}" if row.runners[1:] else row.name
        if facts := ", ".join(filter(None, (row.status, *row.effects))):
            yield Text.assemble(ink.named(name, row.badge, row.side), " ", (facts, ink.accent))


def _choices(choices: ChoiceList, ink: TextStyles) -> Iterator[tuple[Text, tuple[Move, ...]]]:
    def move(row: ChoiceRow) -> Move:
        chance = Text(row.chance, ink.good if row.chance.endswith("sure") else ink.accent)
        return (
            Text(_name(row)),
            Text(row.amount),
            chance,
            Text(row.risk or row.gain, ink.bad if row.risk else ink.good),
        )

    prominent = (row for row in choices.rows if row.prominent or row.wind_key)
    for route, rows in groupby(prominent, _route):
        yield Text(route, ink.faint), tuple(map(move, rows))


def _words(view: View, ink: TextStyles) -> Iterator[Text]:
    match view.prompt:
        case ChoiceList(rows=rows):
            if others := [
                _briefly(row, ink) for row in rows if not (row.prominent or row.wind_key)
            ]:
                yield Text.assemble(("Or: ", ink.faint), Text(" · ").join(others))
        case RollRequest() as roll:
            yield Text.assemble((f"{roll.heading}: ", "bold"), (roll.needs, f"bold {ink.accent}"))
            yield from (Text(roll.sum, ink.faint), Text(roll.stakes))
            yield Text(roll.last_roll and f"So far: {roll.last_roll}", ink.faint)
        case Notice(title=title, words=words, answers=answers):
            first, *rest = words.replace(" (v).", ".").splitlines()
            yield Text(first, f"bold {ink.accent}" if title == THE_END else "")
            yield from map(Text, rest)
            yield Text("The GM decides what comes of it." if answers else "", ink.faint)


def _briefly(row: ChoiceRow, ink: TextStyles) -> Text:
    """A lesser action's name, with its chance if it can fail."""
    chance = "" if row.chance in ("", "sure") else f" {row.chance}"
    return Text.assemble(_name(row), (chance, ink.accent))


def _name(row: ChoiceRow) -> str:
    return f"{row.name} ({signed(row.wind)} wind)" if row.wind else row.name


def _route(row: ChoiceRow) -> str:
    return f"{row.route} ({row.route_facts})" if row.route else ""

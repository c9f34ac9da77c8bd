"""The acting runner's choices, or the GM's at a contact."""

from collections.abc import Sequence
from typing import ClassVar, cast

from rich.text import Text
from textual.binding import BindingType
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from chase.report.odds_display import OddsDisplay
from chase.report.view import ChoiceList, ChoiceRow
from chase.tui.themes import inks

_CRAMPED, _ROOMY = 38, 58


class Choices(OptionList):
    """The list of choices. Each has its number from 0 as its id; other lines have none."""

    BINDINGS: ClassVar[list[BindingType]] = []
    DEFAULT_CSS = "Choices { height: 1fr; max-height: 100%; }"

    rows: Sequence[ChoiceRow] = ()
    _refusals: Sequence[str] = ()
    _odds = OddsDisplay()
    _starred: int | None = None

    @property
    def picked(self) -> int | None:
        option = self.highlighted_option
        return int(option.id) if option and option.id else None

    @property
    def _room(self) -> Size:
        """Its size. While a roll is asked for it has none, and will get its parent's."""
        return self.size or cast(Widget, self.parent).size

    def offer(self, choices: ChoiceList) -> None:
        self.rows, self._refusals = choices.rows, choices.refusals
        self._odds, self._starred = OddsDisplay(), None
        self._list(choices.highlighted)

    @property
    def shows_outright(self) -> bool:
        """Whether there is room for a party's chance of winning outright as well."""
        return bool(self._odds.outright) and self._room.width > _ROOMY + 5

    def annotate(self, odds: OddsDisplay) -> None:
        """Add the odds after each choice."""
        self._odds = odds
        self._list(self.picked)

    def star(self, row: int | str) -> None:
        """Put a star on the best choice, which is given by its number or its keys."""
        self._starred = next((n for n, it in enumerate(self.rows) if row in (n, it.key)), None)
        self._list(self.picked if self._starred is None else self._starred)

    def ask(self, words: str, answers: Sequence[tuple[str, str]] = ()) -> None:
        self.rows = ()
        numbered = [Option(Text(" ".join(answer)), str(n)) for n, answer in enumerate(answers)]
        self.set_options([Option(Text(words), disabled=True), *numbered])
        self.highlighted = 1 if answers else None

    def on_resize(self) -> None:
        if self.rows:
            self._list(self.picked)

    def _list(self, picked: int | None) -> None:
        """Where there is no room for a line each, the lesser actions share a paragraph."""
        options, route, lesser = [], "", []
        notes = [f"✗ {reason}" for reason in self._refusals]
        notes += [offer.sum for offer in self.rows if offer.sum]
        lines = len(self.rows) + len({offer.route for offer in self.rows} - {""})
        lines += sum(1 + len(note) // max(1, self._room.width) for note in notes)
        for number, offer in enumerate(self.rows):
            if lines > self._room.height and not (
                offer.prominent or number in (picked, self._starred)
            ):
                lesser.append(offer)
                continue
            if offer.route and offer.route != route:
                options.append(Option(Text(f"{offer.route}:"), disabled=True))
            route = offer.route
            options.append(Option(self._row(number, offer), str(number)))
        options += [Option(self._paragraph(lesser), disabled=True)] if lesser else []
        options += [Option(Text(note), disabled=True) for note in notes]
        self.set_options(options)
        self.highlighted = None if picked is None else self.get_option_index(str(picked))

    def _paragraph(self, offers: Sequence[ChoiceRow]) -> Text:
        """Keys and names only, in lines that break between one action and the next."""
        accent, lines = inks(self.app).accent, [Text()]
        for offer in sorted(offers, key=lambda offer: len(offer.key)):
            words = Text.assemble((offer.key, accent), " ", offer.name, "  ")
            if lines[-1] and lines[-1].cell_len + words.cell_len > self._room.width + 1:
                lines[-1].rstrip()
                lines.append(Text())
            lines[-1] += words
        lines[-1].rstrip()
        return Text("\n").join(lines)

    def _row(self, number: int, offer: ChoiceRow) -> Text:
        ink, width = inks(self.app), self._room.width - 1
        listed = number < len(self._odds.by_choice)
        odds = self._odds.by_choice[number] if listed else self._odds.by_letter.get(offer.key, "")
        roomy, sure = width >= _ROOMY, offer.chance.endswith("sure")
        cells = []
        if offer.has_figures:
            cells.append((f"{offer.amount:>{9 if roomy else 7}}", ""))
            cells.append((f"{offer.chance:>5}", ink.good if sure else ink.accent))
            if width >= _CRAMPED:
                cells.append((f"  {offer.risk:<14}" if roomy else f" {offer.risk:<10.10}", ink.bad))
        last = Text(f"{odds:>5}" if width >= _CRAMPED else "", "bold")
        if self.shows_outright:
            last = Text(f"{self._odds.outright[number] if listed else '':>5}") + last
        figures, room = Text.assemble(*cells), width - last.cell_len
        # A long name takes whatever room the columns are not using.
        figures = figures[len(figures) - len(figures.plain.lstrip()) :]
        column = room - figures.cell_len
        figures.rstrip()
        name = Text.assemble(
            " " if offer.route else "",
            (offer.key or " ", ink.accent),
            "★" if number == self._starred else " ",
            offer.name,
        )
        name.truncate(max(8, room - figures.cell_len - 1), overflow="ellipsis")
        row = name + " " * max(1, column - name.cell_len) + figures
        row.truncate(room, pad=True)
        row += last
        if roomy and offer.warning and len(self.rows) * 2 + 3 <= self._room.height:
            row.append(f"\n  {offer.warning}", ink.faint)
        return row

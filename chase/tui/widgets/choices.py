"""The acting runner's choices, or the GM's at a contact."""

from collections.abc import Sequence
from textwrap import wrap
from typing import ClassVar, cast

from rich.text import Text
from textual.binding import BindingType
from textual.geometry import Size
from textual.message import Message
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from chase.report.odds_display import OddsDisplay
from chase.report.view import WIND_KEYS, ChoiceList, ChoiceRow
from chase.tui.themes import inks
from chase.tui.widgets.choice_lines import Line, choice_lines, paragraph, route_line, wind_cost

_ROOMY = 58
_WARNING = "warning"


class Choices(OptionList):
    """The list of choices. Each has its number from 0 as its id; other lines have none."""

    BINDINGS: ClassVar[list[BindingType]] = []
    DEFAULT_CSS = "Choices { height: 1fr; max-height: 100%; }"

    # Its own size does not depend on its lines, so a change in them needs no new layout.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    class Listed(Message):
        """The list has been laid out again, so its `legend` may have changed."""

    rows: Sequence[ChoiceRow] = ()
    narrowed = ""
    """The wind key that was pressed, while only its moves are listed."""
    _folded: Sequence[ChoiceRow] = ()
    _refusals: Sequence[str] = ()
    _odds = OddsDisplay()
    _spare = 0
    """The lines that are left for a warning."""
    _starred: int | None = None
    _suggested: int | None = None
    _listed: object = None
    """What the options were made from. They are made again only when that changes."""

    @property
    def picked(self) -> int | None:
        option = self.highlighted_option
        return int(option.id) if option and option.id else None

    @property
    def _room(self) -> Size:
        """Its size. While a roll is asked for it has none, and will get its parent's."""
        return self.size or cast(Widget, self.parent).size

    @property
    def keys(self) -> list[str]:
        """What takes each row just now."""
        if not self.narrowed:
            return [row.key for row in self.rows]
        return [row.key[-1] if row.wind_key == self.narrowed else "" for row in self.rows]

    @property
    def legend(self) -> str:
        """The wind keys whose moves have no room for a line each, or the one just pressed."""
        if not self.rows:
            return ""
        if self.narrowed:
            return f"{WIND_KEYS[self.narrowed]}: which way? · Esc goes back"
        costs = {row.wind_key: wind_cost(row) for row in self._folded}
        return "  ".join(
            f"{key} {name}{costs[key]}" for key, name in WIND_KEYS.items() if key in costs
        )

    def narrow(self, wind_key: str) -> None:
        """List only the moves that have this wind key, or with none all of the choices again."""
        self.narrowed = wind_key
        first = (n for n, row in enumerate(self.rows) if row.wind_key == wind_key)
        self._list(next(first) if wind_key else self._suggested)

    def offer(self, choices: ChoiceList, odds: OddsDisplay) -> None:
        self.rows, self._refusals = choices.rows, choices.refusals
        self._odds, self._starred = odds, None
        self._suggested = choices.highlighted
        self.narrow("")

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
        self.narrowed = ""
        self._list(self.picked if self._starred is None else self._starred)

    def ask(self, words: str, answers: Sequence[tuple[str, str]] = ()) -> None:
        self.rows, self.narrowed, self._listed = (), "", None
        numbered = [Option(Text(" ".join(answer)), str(n)) for n, answer in enumerate(answers)]
        self.set_options([Option(Text(words), disabled=True), *numbered])
        self.highlighted = 1 if answers else None

    def on_resize(self) -> None:
        if self.rows:
            self._list(self.picked)

    def _list(self, picked: int | None) -> None:
        """Where there is no room for a line each, the lesser actions share a paragraph."""
        ink, (width, height) = inks(self.app), self._room
        listed = (
            self.rows,
            self._refusals,
            self._odds,
            self.narrowed,
            self._starred,
            ink,
            self._room,
        )
        if (listed, picked) == (self._listed, self.picked):
            return
        self._listed = listed
        rows = {n: row for n, row in enumerate(self.rows) if self.narrowed in ("", row.wind_key)}
        notes = [] if self.narrowed else [f"✗ {reason}" for reason in self._refusals]
        notes += [row.sum for row in rows.values() if row.sum and row.wind_key == self.narrowed]
        room = height - sum(1 + len(note) // max(1, width) for note in notes)
        shown = self._with_a_line(rows, room, picked)
        lesser = [row for n, row in rows.items() if n not in shown and not row.wind_key]
        self._folded = [row for n, row in rows.items() if n not in shown and row.wind_key]
        keys = self.keys
        lines = [Line(rows[n], keys[n], n == self._starred, self._odds_after(n)) for n in shown]
        warned = (1 + len(row.warning) // max(1, width - 3) for row in rows.values() if row.warning)
        spacious = width > _ROOMY and self._height(rows, list(rows)) + sum(warned) <= room
        options, route = [], ""
        for number, text in zip(shown, choice_lines(lines, width - 1, ink), strict=True):
            row = rows[number]
            if row.route and row.route != route:
                options.append(Option(route_line(row, width - 1, ink), disabled=True))
            route = row.route
            if spacious and row.warning:
                text.append("".join(f"\n  {it}" for it in wrap(row.warning, width - 3)), ink.faint)
            options.append(Option(text, str(number)))
        rest = [paragraph(lesser, width - 1, ink)] if lesser else []
        options += [Option(text, disabled=True) for text in rest]
        used = self._height(rows, shown) + sum(len(text.split()) for text in rest)
        self._spare = 0 if spacious else room - used
        if self._spare > 0:
            options.append(Option(self._warning(picked), _WARNING, disabled=True))
        options += [Option(Text(note), disabled=True) for note in notes]
        self.set_options(options)
        self.highlighted = None if picked is None else self.get_option_index(str(picked))
        self.post_message(self.Listed())

    def on_option_list_option_highlighted(self) -> None:
        if self.rows and self._spare > 0:
            warning = self._warning(self.picked)
            if warning != self.get_option(_WARNING).prompt:
                self.replace_option_prompt(_WARNING, warning)

    def _warning(self, number: int | None) -> Text:
        """Spare lines say what hangs on the highlighted choice, unless another one is a trap."""
        picked = [] if number is None else [self.rows[number]]
        rows = [*(row for row in (*picked, *self.rows) if row.peril), *picked]
        words = rows[0].warning if rows else ""
        words = words if rows[:1] == picked else f"✗ {rows[0].key}: {words}"
        lines = wrap(words, max(8, self._room.width - 1), max_lines=self._spare, placeholder="…")
        return Text("\n".join(lines), inks(self.app).faint)

    @staticmethod
    def _height(rows: dict[int, ChoiceRow], numbers: list[int]) -> int:
        return len(numbers) + len({rows[n].route for n in numbers} - {""})

    def _with_a_line(self, rows: dict[int, ChoiceRow], room: int, picked: int | None) -> list[int]:
        """The rows that get a line each: as many as fit, with the uses of wind the first to go."""
        if self.narrowed or self._height(rows, list(rows)) <= room:
            return list(rows)
        kept = [n for n, row in rows.items() if row.prominent or n in (picked, self._starred)]
        moves = [n for n, row in rows.items() if n in kept or row.wind_key]
        alone = [n for n in moves if n in kept or rows[n].key in WIND_KEYS]
        return next((it for it in (moves, alone) if self._height(rows, it) < room), kept)

    def _odds_after(self, number: int) -> str:
        odds = self._odds
        listed = number < len(odds.by_choice)
        figures = [
            odds.by_choice[number] if listed else odds.by_letter.get(self.rows[number].key, "")
        ]
        if self.shows_outright:
            figures.insert(0, odds.outright[number] if listed else "")
        # The column is kept from the start, so that nothing moves when the figures come.
        return "".join(f"{figure:>5}" for figure in figures) if odds.word else ""

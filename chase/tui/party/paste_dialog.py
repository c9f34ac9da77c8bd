"""The dialog that takes pasted stat blocks, and shows how they are read as the text changes."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical, VerticalScroll
from textual.timer import Timer
from textual.widgets import Static, TextArea

from chase.report.formatting import sentence
from chase.report.import_text import account
from chase.scenario.faults import BadFileError
from chase.scenario.stat_blocks.importing import Character, read_paste
from chase.tui.screens.dialogs import Dialog, Item, Menu, numbered
from chase.tui.themes import inks
from chase.tui.widgets.buttons import ButtonRow, KeyButton, close_button

Confirm = Callable[[list[Character], Callable[[], object]], object]
_PAUSE = 0.15
"""Seconds without a key before the text is read again, so that typing never waits for it."""
_EXAMPLE = """Paste a stat block here, or type one like this:

Dana Reyes
P.S. 12, P.P. 15, Spd 18. Attacks per melee: 5
Skills: Climb 60%/50%, Swim 70%"""
_HINT = (
    "Palladium and AD&D stat blocks are read as they are written, one or several at a time."
    " What was read will show here, and you can change the text until it is right."
)


class PasteDialog(Dialog[list[Character]]):
    """Returns the characters, after asking about each value that is in doubt."""

    # Unlike DEFAULT_CSS, this can override the size that the app gives every dialog.
    CSS = """
    PasteDialog > .dialog { width: 150; height: 100%; max-height: 36; }
    PasteDialog #halves { height: 1fr; }
    PasteDialog .panel { background: $surface; }
    PasteDialog TextArea { height: 2fr; padding: 0; }
    PasteDialog VerticalScroll { height: 3fr; }
    PasteDialog.-medium #halves, PasteDialog.-wide #halves { layout: horizontal; }
    PasteDialog.-medium .panel, PasteDialog.-wide .panel { width: 1fr; height: 100%; }
    """
    AUTO_FOCUS = "TextArea"
    HORIZONTAL_BREAKPOINTS = None  # those of the app
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "accept", "Use it")]

    def __init__(self, accept: str, confirm: Confirm = lambda _, go_on: go_on()) -> None:
        """`accept` labels the button. `confirm` may ask a last question before it goes on."""
        super().__init__()
        self._confirm = confirm
        self._text = TextArea(placeholder=_EXAMPLE, classes="panel", highlight_cursor_line=False)
        self._account = Static(_HINT, markup=False)
        self._accept = KeyButton("Ctrl+S", accept, "accept")
        self._timer: Timer | None = None

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = "Paste a sheet"
            with Container(id="halves"):
                yield self._text
                with VerticalScroll(self._account, id="reading", classes="panel") as reading:
                    reading.border_title = "How it is read"
            yield ButtonRow(self._accept, close_button())

    def on_text_area_changed(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(_PAUSE, self._read)

    def action_accept(self) -> None:
        if self.is_active and (characters := self._read()):
            self._ask(characters)

    def _read(self) -> list[Character]:
        characters, ink = [], inks(self.app)
        shown: RenderableType = _HINT
        if self._text.text.strip():
            try:
                characters = read_paste(self._text.text, "")
                shown = Group(*(Group(account(character, ink), "") for character in characters))
            except BadFileError as error:
                shown = Text(sentence(str(error.faults[0])), ink.bad)
        self._account.update(shown)
        names = f"{len(characters)} characters" if characters[1:] else ""
        self.query_one("#reading").border_subtitle = names
        return characters

    def _ask(self, characters: list[Character]) -> None:
        """Put the next question. Escape goes back to the text."""
        if not (doubtful := next((each for each in characters if each.questions), None)):
            self._confirm(characters, partial(self._finish, characters))
            return
        question = doubtful.questions[0]

        def answered(spelling: str | None) -> None:
            if spelling is not None:
                settled = doubtful.answered(question, spelling or None)
                self._ask([settled if each is doubtful else each for each in characters])

        rows = [
            (Text.assemble((spelling, "bold"), f"  {meaning}"), spelling)
            for spelling, meaning in question.choices.items()
        ]
        items = [*numbered(rows), Item("0", "Leave it out", "")]
        about = f"{doubtful.runner.name}, {question.text}\n"
        self.app.push_screen(Menu("Which is meant?", items, about, leave="Back"), answered)

    def _finish(self, characters: list[Character]) -> None:
        # The menu that asked the last question has to close first.
        self.app.call_later(self.dismiss, characters)

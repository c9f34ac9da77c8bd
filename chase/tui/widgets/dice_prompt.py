"""Asks for a roll of real dice: who rolls what against what, and why."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Input, Static

from chase.report.view import RollRequest
from chase.tui.themes import inks


class DieInput(Input):
    """The field for a roll. While it is empty, keys such as `w` and `?` go to the screen."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return super().check_consume_key(key, character) and not self._passes_on(character)

    def on_key(self, event: events.Key) -> None:
        if self._passes_on(event.character):
            event.prevent_default()

    def _passes_on(self, character: str | None) -> bool:
        return not self.value and character in tuple("vwlngdouq?")


class DicePrompt(Vertical):
    DEFAULT_CSS = """
    DicePrompt #asked { height: 1fr; }
    DicePrompt #error { height: 1; color: $error; }
    """

    class Answered(Message):
        """What was typed. If it is empty, the app is to roll this one."""

        def __init__(self, typed: str) -> None:
            super().__init__()
            self.typed = typed

    _request: RollRequest | None = None

    def compose(self) -> ComposeResult:
        yield Static(id="asked")
        yield DieInput(max_length=12, compact=True)
        yield Static(id="error", markup=False)

    def ask(self, request: RollRequest) -> None:
        ink = inks(self.app)
        words = Text.assemble(
            (f"{request.heading}: ", "bold"),
            (request.needs, f"bold {ink.accent}"),
            ". Type it without the bonus.\n" if request.has_bonus else ".\n",
            f"{request.stakes}\n" if request.stakes else "",
            (f"{request.sum}\n" if request.sum else "", ink.faint),
            (f"So far: {request.last_roll}" if request.last_roll else "", ink.faint),
        )
        self.query_one("#asked", Static).update(words, layout=False)
        if request != self._request:
            self._request = request
            self.show_error("")
            self.query_one(Input).value = ""
        field, calls = self.query_one(Input), ", pass, fail" if request.can_fail else ""
        field.placeholder, field.cursor_blink = f"number{calls}; Enter rolls it", False

    def accept(self) -> None:
        """The answer was taken. No other is posted until the next `ask`."""
        self._request = None
        self.show_error("")

    def show_error(self, words: str) -> None:
        """Say what is wrong with the answer, and select it to be typed over."""
        error = self.query_one("#error", Static)
        error.update(words)
        error.display = bool(words)
        self.query_one(Input).select_all()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if self._request:
            self.post_message(self.Answered(event.value.strip()))

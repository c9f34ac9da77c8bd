"""Asks for a roll of real dice: who rolls what against what, and why."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Input, Static

from chase.play.manual_rolls import called_face
from chase.play.prompts import Rolling
from chase.report.rule_text import brief, check_name, needs, roll_line, the_sum
from chase.scenario.quantities import ValidationError
from chase.tui.themes import inks


class DieInput(Input):
    """While it is empty, the keys that only show something are the screen's."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return super().check_consume_key(key, character) and not self._passes_on(character)

    def on_key(self, event: events.Key) -> None:
        if self._passes_on(event.character):
            event.prevent_default()

    def _passes_on(self, character: str | None) -> bool:
        return not self.value and character in tuple("vwlngdo?")


class DicePrompt(Vertical):
    DEFAULT_CSS = """
    DicePrompt #asked { height: 1fr; }
    DicePrompt #slip { height: 1; color: $error; }
    """

    class Rolled(Message):
        """With no face, the app is to roll this one."""

        def __init__(self, face: int | None, called: bool = False) -> None:
            super().__init__()
            self.face, self.called = face, called

    _prompt: Rolling | None = None

    def compose(self) -> ComposeResult:
        yield Static(id="asked")
        yield DieInput(
            placeholder="number, pass, fail; Enter rolls it", max_length=12, compact=True
        )
        yield Static(id="slip", markup=False)

    def ask(self, prompt: Rolling, roller: str, reason: str, *, sums: bool) -> None:
        ink, check = inks(self.app), prompt.check
        bonus = " Type the die alone." if check.dice.plus else ""
        words = Text.assemble(
            (f"{roller} rolls {check_name(check)}: ", "bold"),
            (needs(check), f"bold {ink.accent}"),
            f".{bonus}\n",
            (f"{brief(the_sum(check))}\n" if sums and check.terms else "", ink.faint),
            f"{reason}\n" * bool(reason),
            *((f"So far: {roll_line(rolled)}", ink.faint) for rolled in prompt.earlier[-1:]),
        )
        self.query_one("#asked", Static).update(words, layout=False)
        if prompt != self._prompt:
            self._prompt = prompt
            self._slip("")
            self.query_one(Input).value = ""
        self.query_one(Input).cursor_blink = False

    def _slip(self, words: str) -> None:
        slip = self.query_one("#slip", Static)
        slip.update(words)
        slip.display = bool(words)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if self._prompt is None:
            return
        try:
            typed = event.value.strip()
            answer = called_face(self._prompt.check, typed) if typed else (None, False)
        except ValidationError as mend:
            self._slip(str(mend))
            event.input.select_all()
        else:
            self._prompt = None
            self.post_message(self.Rolled(*answer))

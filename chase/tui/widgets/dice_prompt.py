"""Asks for a roll of real dice: who rolls what against what, and why."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Input, Static

from chase.play.calling import called_face
from chase.play.prompts import Rolling
from chase.report.explaining import check_name, needs, roll_line, the_sum
from chase.scenario.quantities import MendError
from chase.tui.themes import inks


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
        yield Input(placeholder="number, pass, fail; Enter rolls it", max_length=12, compact=True)
        yield Static(id="slip", markup=False)

    def ask(self, prompt: Rolling, roller: str, reason: str, *, sums: bool) -> None:
        ink, check = inks(self.app), prompt.check
        bonus = " Type the die alone." if check.dice.plus else ""
        words = Text.assemble(
            (f"{roller} rolls {check_name(check)}: ", "bold"),
            (needs(check), f"bold {ink.accent}"),
            f".{bonus}\n",
            *((f"{roll_line(rolled)}\n", ink.faint) for rolled in prompt.earlier[-1:]),
            (f"{the_sum(check)}\n" if sums and check.terms else "", ink.faint),
            reason if sums else "",
        )
        self.query_one("#asked", Static).update(words, layout=False)
        if prompt != self._prompt:
            self._prompt = prompt
            self.query_one("#slip", Static).update("", layout=False)
            self.query_one(Input).value = ""
        self.query_one(Input).cursor_blink = False

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if self._prompt is None:
            return
        try:
            typed = event.value.strip()
            answer = called_face(self._prompt.check, typed) if typed else (None, False)
        except MendError as mend:
            self.query_one("#slip", Static).update(str(mend), layout=False)
            event.input.select_all()
        else:
            self._prompt = None
            self.post_message(self.Rolled(*answer))

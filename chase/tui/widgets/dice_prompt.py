"""Asks for a roll of real dice: who rolls what against what, and why."""

from attrs import evolve
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Input, Static

from chase.play.manual_rolls import called_face
from chase.play.prompts import Rolling
from chase.play.visibility import Sight
from chase.report.rule_text import brief, check_name, needs, roll_as_seen, the_sum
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

    def ask(self, prompt: Rolling, sight: Sight, reason: str) -> None:
        """Players get no figures for the other side's roll, nor a hiding place's cover."""
        ink, check = inks(self.app), prompt.check
        search = prompt.at_contact and check.name == "perception"
        figures = sight.gm or (sight.shows_sheet(prompt.runner) and not search)
        bonus = " Type the die alone." if check.dice.plus and figures else ""
        earlier = [roll for roll in prompt.earlier if sight.shows_roll(roll)][-1:]
        words = Text.assemble(
            (f"{sight.name_of(prompt.runner)} rolls {check_name(check)}: ", "bold"),
            (needs(check) if figures else str(evolve(check.dice, plus=0)), f"bold {ink.accent}"),
            f".{bonus}\n",
            (f"{brief(the_sum(check))}\n" if figures and check.terms else "", ink.faint),
            f"{reason}\n" if reason else "",
            *((f"So far: {roll_as_seen(r, sight, prompt.runner)}", ink.faint) for r in earlier),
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

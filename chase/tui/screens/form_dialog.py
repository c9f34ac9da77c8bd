"""A dialog with a form, which stays open until its values are valid."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from chase.scenario.form_text import read_typed
from chase.scenario.key import Key
from chase.scenario.quantities import ValidationError
from chase.scenario.values import printable
from chase.tui.screens.dialogs import Dialog
from chase.tui.widgets.buttons import ButtonRow, KeyButton, close_button
from chase.tui.widgets.form import Form


class FormDialog(Dialog[bool]):
    """Asks for `keys` and passes the values, by attribute name, to `apply`.

    `apply` may refuse them with a `ValidationError`. `needed` names the required fields, and
    `accept` labels the button.
    """

    DEFAULT_CSS = """
    FormDialog VerticalScroll { height: auto; max-height: 70vh; }
    FormDialog Field Label { width: 18; }
    FormDialog #help { margin-top: 1; height: 2; color: $text-muted; }
    FormDialog #help.-wrong { color: $text-error; }
    """
    AUTO_FOCUS = "Field Input, Field Select"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "apply", "Apply")]

    def __init__(
        self,
        title: str,
        keys: Sequence[Key],
        apply: Callable[[dict[str, Any]], object],
        typed: Mapping[str, str] | None = None,
        needed: Sequence[str] = (),
        folded: Collection[str] = (),
        accept: str = "OK",
    ) -> None:
        super().__init__()
        self._title, self._keys, self._apply, self._needed = title, keys, apply, needed
        self._accept = accept
        self._form = Form(keys, typed or {}, folded=folded)
        self._help = Static(id="help", markup=False)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = Content(self._title)
            yield VerticalScroll(self._form, can_focus=False)
            yield self._help
            yield ButtonRow(KeyButton("Enter", self._accept, "apply"), close_button())

    def on_form_entered(self, event: Form.Entered) -> None:
        self._show_help(event.key.help.replace("`", ""), wrong=False)

    def on_input_submitted(self) -> None:
        self.action_apply()

    def action_apply(self) -> None:
        if not self.is_active:
            return
        typed = self._form.typed
        values, errors = read_typed(self._keys, typed)
        errors |= {name: "fill this in" for name in self._needed if name not in typed}
        self._form.show_errors(errors)
        if errors:
            self._form.fields[next(iter(errors))].control.focus()
            return
        try:
            self._apply(values)
        except ValidationError as error:
            self._show_help(printable(f"✗ {error}"), wrong=True)
        else:
            self.dismiss(True)

    def _show_help(self, words: str, *, wrong: bool) -> None:
        self._help.update(words)
        self._help.set_class(wrong, "-wrong")

"""A form with one labelled field for each key of the scenario file that it is given."""

from collections.abc import Collection, Iterable, Mapping
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.events import DescendantFocus
from textual.message import Message
from textual.widgets import Input, Label, OptionList, Select, Static

from chase.scenario.form_text import kind_of
from chase.scenario.keys import Key


class Dropdown(Select[str], inherit_bindings=False):
    """A Select that leaves the up and down keys for moving between fields."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "show_overlay", "Choose")]


class Field(VerticalGroup):
    """A label, a text box or a drop-down list, and a line for an error message."""

    DEFAULT_CSS = """
    Field Label { width: 13; color: $text-muted; }
    Field:focus-within Label { color: $text-accent; text-style: bold; }
    Field Input, Field Dropdown { width: 1fr; }
    Field > .error { display: none; color: $text-error; padding-left: 1; }
    Field.-wrong > .error { display: block; }
    """

    def __init__(self, key: Key, text: str, blank: str) -> None:
        super().__init__(name=key.name)
        self.key, self.text = key, text
        self._error = Static(classes="error")
        self.control: Input | Dropdown
        if options := kind_of(key).options:
            self.control = Dropdown(
                [(option, option) for option in options],
                prompt=blank,
                value=text if text in options else Select.NULL,
                compact=True,
            )
        else:
            self.control = Input(text, placeholder=blank, compact=True)

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(Label(self.key.name.replace("_", " ")), self.control)
        yield self._error

    def show_error(self, error: str) -> None:
        if error:
            self._error.update(Content(f"✗ {error}"))
        self.set_class(bool(error), "-wrong")

    @on(Input.Changed)
    @on(Select.Changed)
    def _changed(self, event: Input.Changed | Select.Changed) -> None:
        event.stop()
        text = event.value.strip() if isinstance(event.value, str) else ""
        if text != self.text:
            self.text = text
            self.post_message(Form.Changed(self.key))

    def on_descendant_focus(self, _: DescendantFocus) -> None:
        self.post_message(Form.Entered(self.key))


class Form(VerticalGroup):
    """Fields that hold only text: `typed_from` makes it from a model, and `read_typed` parses it.

    `blanks` are the placeholders, which say what leaving a field empty means.
    """

    # With priority the focus moves at once, so that fast typing lands in the next field.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", "Previous field", show=False, priority=True),
        Binding("down", "move(1)", "Field", key_display="↑↓", priority=True),
    ]

    class KeyMessage(Message):
        def __init__(self, key: Key) -> None:
            super().__init__()
            self.key = key

    class Changed(KeyMessage):
        """The text of a field has changed."""

    class Entered(KeyMessage):
        """The focus has come to a field."""

    def __init__(
        self,
        keys: Iterable[Key],
        typed: Mapping[str, str],
        blanks: Mapping[str, str] | None = None,
        *,
        title: str = "",
    ) -> None:
        self.fields = {
            key.name: Field(key, typed.get(key.name, ""), (blanks or {}).get(key.name, ""))
            for key in keys
        }
        super().__init__(*self.fields.values())
        self.border_title = Content(title)

    @property
    def typed(self) -> dict[str, str]:
        """The text of each field that is shown and filled in."""
        return {name: f.text for name, f in self.fields.items() if f.text and f.display}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """An open menu needs the arrow keys itself."""
        return not isinstance(self.screen.focused, OptionList)

    def action_move(self, step: int) -> None:
        (self.screen.focus_next if step > 0 else self.screen.focus_previous)()

    def hide(self, names: Collection[str]) -> None:
        """Show every field but these. A hidden field keeps its text for when it comes back."""
        for name, field in self.fields.items():
            field.display = name not in names

    def show_errors(self, errors: Mapping[str, str]) -> None:
        for name, field in self.fields.items():
            field.show_error(errors.get(name, ""))

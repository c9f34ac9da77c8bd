"""A form with one labelled field for each key of the scenario file that it is given."""

from collections.abc import Collection, Iterable, Mapping
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.events import DescendantFocus
from textual.message import Message
from textual.widgets import Input, Label, OptionList, Select, Static

from chase.scenario.form_text import kind_of
from chase.scenario.key import Key
from chase.scenario.values import TEXT

_MORE = Key("more", TEXT, "Enter lists the other fields. Type part of a name to find one")


class Dropdown(Select[str], inherit_bindings=False):
    """A Select that leaves the up and down keys for moving between fields."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "show_overlay", "Choose")]


class Field(VerticalGroup):
    """A label, a text box or a drop-down list, and a line for an error message."""

    DEFAULT_CSS = """
    Field Label { width: 15; color: $text-muted; }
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
        yield HorizontalGroup(Label(self.key.label), self.control)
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


class Fold(HorizontalGroup):
    """A form's last line, which counts the fields that are folded away and lists them."""

    DEFAULT_CSS = """
    Fold Dropdown { width: 1fr; }
    Fold:focus-within SelectCurrent #label { color: $text-accent; text-style: bold; }
    Fold Dropdown > SelectOverlay {
        max-height: 9;
        constrain: none inside;
        text-wrap: nowrap;
        text-overflow: ellipsis;
    }
    """

    def __init__(self) -> None:
        self.control = Dropdown([], compact=True)
        super().__init__(self.control)

    def list_fields(self, keys: Collection[Key], values: Mapping[str, str]) -> None:
        """`values` are those that are set by something other than the form."""
        self.display = bool(keys)
        ordered = sorted(keys, key=lambda key: (key.name not in values, key.label.lower()))
        count = sum(key.name in values for key in keys)
        self.control.prompt = f"{len(keys)} more" + (f", {count} of them set" if count else "")
        self.control.set_options(
            (Text(f"{key.label}  {values.get(key.name, '')}".strip()), key.name) for key in ordered
        )

    def on_descendant_focus(self, _: DescendantFocus) -> None:
        self.post_message(Form.Entered(_MORE))


class Form(VerticalGroup):
    """Fields that hold only text: `typed_from` makes it from a model, and `read_typed` parses it.

    `blanks` are the placeholders, which say what leaving a field empty means.
    A field in `folded` that has no text is built only when it is picked from the last line,
    since every field adds to the time that the screen takes to lay out.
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
        folded: Collection[str] = (),
        inherited: Mapping[str, str] | None = None,
    ) -> None:
        """`inherited` are the values that stand behind empty fields, for the fold to count."""
        self._blanks, self._inherited = blanks or {}, inherited or {}
        self._folded = {key.name: key for key in keys}
        self.fields: dict[str, Field] = {}
        for name in [name for name in self._folded if name in typed or name not in folded]:
            self._unfold(name, typed.get(name, ""))
        super().__init__(*self.fields.values(), *([Fold()] if self._folded else []))
        self.border_title = Content(title)

    def on_mount(self) -> None:
        self._list_folded()

    def _unfold(self, name: str, text: str = "") -> Field:
        self.fields[name] = Field(self._folded.pop(name), text, self._blanks.get(name, ""))
        return self.fields[name]

    def _list_folded(self) -> None:
        for fold in self.query_children(Fold):
            fold.list_fields(self._folded.values(), self._inherited)

    @on(Select.Changed)
    async def _picked(self, event: Select.Changed) -> None:
        event.stop()
        if isinstance(event.value, str) and event.value in self._folded:
            await self.mount(field := self._unfold(event.value), before=-1)
            self.screen.set_focus(field.control)
            self.call_after_refresh(field.scroll_visible, animate=False)
            self._list_folded()

    def show_blanks(self, blanks: Mapping[str, str], inherited: Mapping[str, str]) -> None:
        self._blanks = blanks
        for name, field in self.fields.items():
            if isinstance(field.control, Input):
                field.control.placeholder = blanks.get(name, "")
        before, self._inherited = self._inherited, inherited
        if any(before.get(name) != inherited.get(name) for name in self._folded):
            self._list_folded()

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

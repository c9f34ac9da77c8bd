"""The basic dialogs: a page of text to read, and a menu to pick from."""

from collections.abc import Callable, Sequence
from itertools import chain, repeat
from string import ascii_lowercase, digits
from typing import ClassVar, Generic, NamedTuple, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static

from chase.tui.widgets.buttons import ButtonRow, KeyButton, close_button

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """A modal window. Escape, or a click outside it, closes it with the result None."""

    DEFAULT_CSS = "Dialog { align: center middle; background: $background 50%; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "Close")]
    # A dialog looks the same at every size, and each class for a size would restyle it.
    HORIZONTAL_BREAKPOINTS: list[tuple[int, str]] | None = []  # noqa: RUF012
    VERTICAL_BREAKPOINTS: list[tuple[int, str]] | None = []  # noqa: RUF012

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Its widgets were styled as they were mounted, and Textual would do that again."""
        event.refresh_styles = False

    def action_close(self) -> None:
        self.dismiss(None)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()


class Page(Dialog[None]):
    """A dialog of scrolling text."""

    DEFAULT_CSS = "Page VerticalScroll { height: auto; max-height: 100%; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,enter,w,question_mark,f1", "close")]

    def __init__(self, title: str, *parts: RenderableType) -> None:
        super().__init__()
        self._title, self._parts = title, parts

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = Content(self._title)
            yield VerticalScroll(*(Static(part, markup=False) for part in self._parts))
            yield ButtonRow(*self.buttons(), close_button("Close"))

    def buttons(self) -> Sequence[KeyButton]:
        """Any that come before Close."""
        return ()


class Item(NamedTuple, Generic[T]):
    """One line of a `Menu`: its shortcut key, its label and the result if it is picked."""

    key: str
    label: str | Text
    value: T


class Menu(Dialog[T]):
    """A dialog that returns the value of the item picked by its key, by Enter or by a click.

    `notes` has a line or two for each item, shown while it is highlighted. `leave` labels the
    button that closes it, and `caption` goes in its lower border.
    """

    DEFAULT_CSS = """
    Menu #about { height: auto; max-height: 50vh; }
    Menu OptionList { height: auto; max-height: 80vh; }
    Menu #note { height: 4; padding-top: 1; color: $text-muted; }
    Menu.-noted OptionList { max-height: 66vh; }
    """
    AUTO_FOCUS = "OptionList"

    def __init__(
        self,
        title: str,
        items: Sequence[Item[T]],
        about: RenderableType | None = None,
        *,
        start: int = 0,
        leave: str = "Cancel",
        caption: str = "",
        classes: str = "",
        notes: Sequence[str] = (),
    ) -> None:
        super().__init__(classes=classes)
        self._title, self._items, self._about = title, items, about
        self._start, self._leave, self._caption, self._notes = start, leave, caption, notes
        self.set_class(bool(notes), "-noted")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title, box.border_subtitle = Content(self._title), Content(self._caption)
            if self._about is not None:
                with VerticalScroll(id="about"):
                    yield Static(self._about, markup=False)
            keyed = any(item.key for item in self._items)
            rows = [
                Text.assemble((f" {key or ' '}  " if keyed else "", "bold"), label)
                for key, label, _ in self._items
            ]
            yield OptionList(*rows, classes="plain")
            if self._notes:
                yield Static(id="note", markup=False)
            yield ButtonRow(close_button(self._leave))

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if self._notes:
            self.query_one("#note", Static).update(self._notes[event.option_index])

    def on_mount(self) -> None:
        self.query_one(OptionList).highlighted = self._start

    def on_key(self, event: events.Key) -> None:
        for item in self._items:
            if item.key and item.key == event.character and self.is_active:
                event.stop()
                self.dismiss(item.value)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.dismiss(self._items[event.option_index].value)


def numbered(labels: Sequence[tuple[str | Text, T]]) -> list[Item[T]]:
    """Make menu items with the shortcut keys 1-9 and then a-z. Any further items have none."""
    keys = chain(digits[1:], ascii_lowercase, repeat(""))
    return [Item(key, *pair) for pair, key in zip(labels, keys, strict=False)]


def call_picked(action: Callable[[], object] | None) -> None:
    """The callback for a menu whose values are functions."""
    if action:
        action()

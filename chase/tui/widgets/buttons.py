"""Buttons that show the key which does the same."""

from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Button


# Textual's own styles for a button are long, and reading them would delay the first frame.
class KeyButton(Button, inherit_css=False):
    """A button that runs one of its screen's actions. Its `name` is that action."""

    DEFAULT_CSS = """
    KeyButton {
        width: auto;
        height: 1;
        background: $panel;
        text-align: center;
        text-wrap: nowrap;
        pointer: pointer;
        &:hover { background: $primary 20%; }
        &:focus { background: $primary 30%; text-style: bold; }
        &:focus:nocolor { text-style: reverse; }
        &:disabled { text-opacity: 50%; }
    }
    """

    def __init__(self, key: str, words: str, action: str, tooltip: str = "") -> None:
        label = Content.assemble((key, "bold $accent"), " ", words)
        super().__init__(label, name=action, action=f"screen.{action}", tooltip=tooltip or None)


class ButtonRow(HorizontalGroup):
    """The buttons along the foot of a dialog."""

    DEFAULT_CSS = """
    ButtonRow { dock: bottom; height: 2; padding-top: 1; align-horizontal: right; }
    ButtonRow KeyButton { margin-left: 1; }
    """


def close_button(words: str = "Cancel") -> KeyButton:
    """The button that closes a dialog with no result."""
    return KeyButton("Esc", words, "close")


def key_button(binding: Binding) -> KeyButton:
    """The button for a binding whose first key is a letter."""
    return KeyButton(binding.key[0], binding.description, binding.action, binding.tooltip)

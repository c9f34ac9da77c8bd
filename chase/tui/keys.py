"""Helpers for key bindings, from which the footer, help and command palette are all made."""

from collections.abc import Iterator
from typing import Any

from textual.actions import parse
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen


def quiet(
    keys: str, action: str, name: str, tooltip: str = "", shown_as: str | None = None
) -> Binding:
    """A binding that is listed in the help and the command palette, but not in the footer."""
    return Binding(keys, action, name, show=False, key_display=shown_as, tooltip=tooltip)


def commands_of(screen: Screen[Any]) -> Iterator[tuple[DOMNode, Binding]]:
    """The described bindings that apply on a screen now, one for each action."""
    seen = set()
    for node in (screen, screen.app):
        for binding in Binding.make_bindings(type(node).BINDINGS):
            _, name, parameters = parse(binding.action)
            if (
                binding.description
                and binding.action not in seen
                and node.check_action(name, parameters)
            ):
                seen.add(binding.action)
                yield node, binding

"""One binding feeds the footer, the help and the command palette."""

from collections.abc import Iterator
from typing import Any

from textual.actions import parse
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen


def quiet(
    keys: str, action: str, name: str, tooltip: str = "", shown_as: str | None = None
) -> Binding:
    """In the help and the palette, but not the footer."""
    return Binding(keys, action, name, show=False, key_display=shown_as, tooltip=tooltip)


def commands_of(screen: Screen[Any]) -> Iterator[tuple[DOMNode, Binding]]:
    """What can be done on a screen just now, each action once."""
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

"""How a chase ended and what to do next, shown under the scene's last frame."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from chase.controller import Controller, Reason
from chase.engine.action import Choice
from chase.engine.state import Status
from chase.play import other_actions
from chase.report.ending import ending
from chase.scenario.model import Side
from chase.tui.screens.chase_dialogs import Command, player
from chase.tui.screens.dialogs import Dialog, Item
from chase.tui.themes import inks
from chase.tui.widgets.buttons import KeyButton
from chase.tui.widgets.chase_panels import ChasePanels


class EndingDialog(Dialog[Callable[[], object]]):
    """Takes the place of the panels under the scene, and returns the command that is picked."""

    DEFAULT_CSS = """
    EndingDialog { align: center bottom; background: transparent; }
    EndingDialog VerticalScroll { height: auto; max-height: 35vh; margin-bottom: 1; }
    EndingDialog KeyButton { margin-right: 1; }
    EndingDialog #reprieves { margin-bottom: 1; }
    """
    AUTO_FOCUS = "KeyButton"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,down", "app.focus_next"),
        Binding("left,up", "app.focus_previous"),
        Binding("pagedown", "page(1)"),
        Binding("pageup", "page(-1)"),
    ]

    def __init__(
        self,
        controller: Controller,
        commands: Sequence[Command],
        panels: ChasePanels,
        unlisted: Sequence[Command],
    ) -> None:
        """The `unlisted` commands have a key and no button."""
        super().__init__()
        self._controller, self._panels = controller, panels
        self._reprieves, self._commands = list(_reprieves(controller)), commands
        self._items = [*self._reprieves, *commands, *unlisted]

    def compose(self) -> ComposeResult:
        log, ink = self._controller.log, inks(self.app)
        end = ending(log)
        lines = (
            *(Text(line, "italic") for line in log.entry(log.game.cursor).verdicts[-1:]),
            *(Text(fate) for fate in end.fates),
            *(Text(line, ink.faint) for line in (*end.mishaps, end.summary)),
        )
        with _Box(self._panels, classes="dialog") as box:
            box.border_title, box.border_subtitle = Content(end.headline), "Esc shows the log"
            yield VerticalScroll(Static(Text("\n").join(lines)), can_focus=False)
            if self._reprieves:
                yield HorizontalGroup(*map(self._button, self._reprieves), id="reprieves")
            yield HorizontalGroup(*map(self._button, self._commands))

    def on_key(self, event: events.Key) -> None:
        keys = [item.key for item in self._items]
        if event.character in keys:
            event.stop()
            self.action_pick(keys.index(event.character))

    def on_unmount(self) -> None:
        self._panels.make_room(0)

    def action_pick(self, number: int) -> None:
        if self.is_active:
            self.dismiss(self._items[number].value)

    def action_page(self, pages: int) -> None:
        text = self.query_one(VerticalScroll)
        text.scroll_relative(y=pages * text.size.height, animate=False)

    def _button(self, item: Command) -> KeyButton:
        return KeyButton(item.key, str(item.label), f"pick({self._items.index(item)})")


class _Box(Vertical):
    """The dialog's frame, which keeps the scene just above itself."""

    def __init__(self, panels: ChasePanels, classes: str) -> None:
        super().__init__(classes=classes)
        self._panels = panels

    def on_resize(self) -> None:
        self._panels.make_room(self.outer_size.height)


def _reprieves(controller: Controller) -> Iterator[Command]:
    """Ways to take back a defeat. A fall can be the end before there is another choice."""

    def take(choice: Choice) -> None:
        with controller.changing(Reason.RULING):
            other_actions.take(game, hero, choice)

    game = controller.game
    hero, quarry = player(game), game.scenario.on(Side.QUARRY)[0]
    if (game.chase.states[quarry].status is Status.ESCAPED) != (hero == quarry):
        for kind, offer in other_actions.other_actions(game, hero):
            if isinstance(offer, Choice):
                yield Item("i", f"{kind.label}: that never happened", partial(take, offer))

"""The line of keys at the foot of a screen."""

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.style import Style
from textual.widget import Widget


class KeyFooter(Widget):
    """The keys that work just now; a click presses one.

    Textual's own footer has a widget for each key, and so lays out the screen when one changes.
    """

    DEFAULT_CSS = "KeyFooter { dock: bottom; height: 1; background: $panel; text-wrap: nowrap; }"
    ALLOW_SELECT = False

    _shown: tuple[Binding, ...] = ()

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._update)
        self.app.screen_change_signal.subscribe(self, self._update)

    def render(self) -> Content:
        keys = [
            Content.assemble(
                (self.app.get_key_display(binding), "bold $accent"), " ", binding.description
            ).stylize(Style.from_meta({"binding": number}))
            for number, binding in enumerate(self._shown)
        ]
        roomy = sum(key.cell_length + 2 for key in keys) <= self.size.width
        return Content(" ") + Content("  " if roomy else " ").join(keys)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.tooltip = binding.tooltip or None if (binding := self._under(event)) else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if binding := self._under(event):
            self.app.simulate_key(binding.key)

    def _under(self, event: events.MouseEvent) -> Binding | None:
        return dict(enumerate(self._shown)).get(event.style.meta.get("binding", -1))

    def _update(self, _: object) -> None:
        """Show each action's first key. Behind a dialog none of them works, so none is shown."""
        if not self.is_attached:
            return
        first: dict[str, Binding] = {}
        for _, binding, *_ in self.screen.active_bindings.values() if self.screen.is_active else ():
            if binding.show:
                first.setdefault(binding.action, binding)
        if (shown := tuple(first.values())) != self._shown:
            self._shown = shown
            self.refresh()

"""The line of keys at the foot of a screen."""

from textual.widgets import Footer


class KeyFooter(Footer):
    """A footer that is rebuilt only when its keys change, as that lays out the whole screen."""

    def __init__(self, *, compact: bool = True, show_command_palette: bool = False) -> None:
        super().__init__(compact=compact, show_command_palette=show_command_palette)
        self._keys: object = None

    async def recompose(self) -> None:
        if not self.is_attached:
            return
        active = self.screen.active_bindings.values()
        keys = [(key.binding, key.enabled, key.tooltip) for key in active if key.binding.show]
        if keys != self._keys:
            self._keys = keys
            await super().recompose()

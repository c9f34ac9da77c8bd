"""The address of the players' page, with its QR code, and who may reach it."""

from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Static

from chase.tui.base_app import chase_app
from chase.tui.screens.dialogs import Dialog
from chase.tui.themes import inks
from chase.tui.widgets.buttons import ButtonRow, KeyButton, close_button
from chase.watch.qr_code import qr_code


class ShareDialog(Dialog[None]):
    """Opening it serves the page, on this machine only, unless that is being done already."""

    DEFAULT_CSS = """
    ShareDialog Horizontal { height: auto; min-height: 17; margin-top: 1; }
    ShareDialog #code { width: auto; min-width: 33; margin-right: 2; }
    ShareDialog #about { width: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l", "network"),
        Binding("n", "renew"),
        Binding("c", "copy"),
        Binding("s", "stop"),
        Binding("ctrl+o,q,enter", "close"),
    ]

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as box:
            box.border_title = "The players’ page"
            yield Static(id="address")
            yield Horizontal(Static(id="code"), Static(id="about"))
            yield ButtonRow(
                KeyButton("l", "Network", "network"),
                KeyButton("n", "New address", "renew"),
                KeyButton("c", "Copy", "copy"),
                KeyButton("s", "Stop sharing", "stop"),
                close_button("Back"),
            )

    def on_mount(self) -> None:
        app = chase_app(self.app)
        app.page_changed.subscribe(self, lambda _: self._show())
        if not app.page_server.running:
            app.page_server.start(lan=False)
        self._show()

    def action_network(self) -> None:
        server = chase_app(self.app).page_server
        server.start(lan=not server.lan)

    def action_renew(self) -> None:
        server = chase_app(self.app).page_server
        server.start(lan=server.lan)

    def action_copy(self) -> None:
        for address in chase_app(self.app).page_server.addresses[:1]:
            self.app.copy_to_clipboard(address)
            self.notify("The address is copied, if this terminal allows that.")

    def action_stop(self) -> None:
        app = chase_app(self.app)
        app.page_server.stop()
        app.page_changed.publish(None)
        self.dismiss(None)

    def _show(self) -> None:
        server = chase_app(self.app).page_server
        address = next(iter(server.addresses), "")
        heading = address or ("Starting…" if server.running else "It is not being served.")
        self.query_one("#address", Static).update(
            Text("\n".join((heading, *server.addresses[1:3])))
        )
        self.query_one("#code", Static).update(qr_code(address) if address else "")
        self.query_one("#about", Static).update(Text("\n").join(self._about()))

    def _about(self) -> Iterator[Text]:
        server, ink = chase_app(self.app).page_server, inks(self.app)
        if server.trouble:
            yield Text(f"{server.trouble}\n", ink.bad)
        if server.addresses:
            reach = (
                "Anyone on this network who has the address can watch."
                " To keep it to this machine, press l."
                if server.lan
                else "Only this machine can open it. For phones or a TV, press l."
            )
            yield Text(f"{reach}\n", "bold")
            yield Text("The page shows only what the players’ runners can see.\n")
        yield Text("For a second terminal, run:\nchase watch", ink.faint)

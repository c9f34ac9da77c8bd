"""What every screen may use of the app: the user's settings and the worker process."""

import asyncio
from typing import Any, ClassVar

from textual.app import App
from textual.signal import Signal

from chase.play.settings import Settings
from chase.tui.page_server import PageServer
from chase.worker.client import WorkerProcess


class BaseApp(App[None]):
    """The part of `ChaseApp` that knows no screen, so that screens can import it."""

    worker_process: ClassVar = WorkerProcess(
        preload=["chase.odds.forecast", "numpy.random", "chase.report.odds_commentary"]
    )
    """Runs every long job. Screens reach it through a `JobChannel`."""
    background_process: ClassVar = WorkerProcess(preload=["chase.planning.generating.close_chase"])
    """Generates solo play's next chase, which each urgent job in the other would begin again."""

    def __init__(self) -> None:
        super().__init__()
        self.settings = Settings.load()
        self.first_frame = asyncio.Event()
        """Jobs wait for this, so that starting the worker does not delay the first frame."""
        self.page_changed = Signal[None](self, "page-changed")
        self.page_server = PageServer(self._page_changed)

    def on_load(self) -> None:
        # From Python 3.12 Textual starts tasks eagerly, and so builds a new screen before its CSS
        # is read. `FullScreen` styles a screen only once, so it needs the ordinary order.
        asyncio.get_running_loop().set_task_factory(None)

    async def on_unmount(self) -> None:
        await self.page_server.close()

    def _page_changed(self) -> None:
        self.page_changed.publish(None)
        if not self.page_server.running:
            self.notify(self.page_server.trouble, severity="warning", markup=False)

    def keep(self, **changes: object) -> None:
        """Change settings, save them and redraw every screen."""
        for name, value in changes.items():
            setattr(self.settings, name, value)
        try:
            self.settings.save()
        except OSError as error:
            words = f"The setting could not be saved: {error.strerror}"
            self.notify(words, severity="warning", markup=False)
        for screen in self.screen_stack:
            getattr(screen, "redraw", lambda: None)()


def chase_app(app: App[Any]) -> BaseApp:
    """A screen's `app`, typed as the `BaseApp` that it is."""
    assert isinstance(app, BaseApp)
    return app


def in_metres(app: App[Any]) -> bool:
    """Whether the user has chosen metres over feet."""
    return chase_app(app).settings.metres

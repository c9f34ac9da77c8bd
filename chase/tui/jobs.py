"""How a screen or a widget has a long job done in the worker process."""

import asyncio
from collections.abc import Callable
from typing import Any

from textual.widget import Widget

from chase.odds.results import Progress
from chase.tui.base_app import BaseApp, chase_app
from chase.worker.client import WorkerDiedError, WorkerProcess


class JobChannel:
    """One job at a time for a widget. A new job drops the last, as does the widget's removal.

    Callbacks run on the app's event loop, and never for a job that has been dropped.
    """

    def __init__(
        self,
        owner: Widget,
        on_progress: Progress | None = None,
        *,
        urgent: bool = False,
        process: WorkerProcess | None = None,
    ) -> None:
        self._owner, self._on_progress, self._urgent = owner, on_progress, urgent
        self._process = process or BaseApp.worker_process
        self._group = f"jobs-{id(self)}"

    def start(
        self,
        job: Callable[[Progress], Any],
        on_result: Callable[[Any], object],
        *,
        on_partial: Callable[[Any], object] | None = None,
        on_error: Callable[[Exception], object] | None = None,
    ) -> None:
        """Run `job` as `WorkerProcess.run` describes.

        With no `on_error`, the job's exception is the app's, but a dead process is only a toast.
        """

        async def wait() -> None:
            app = chase_app(self._owner.app)
            await app.first_frame.wait()
            if not self._urgent:
                # Packing a job up takes a few milliseconds, so the screen is drawn first.
                app.call_after_refresh((drawn := asyncio.Event()).set)
                await drawn.wait()
            try:
                result = await self._process.run(
                    job, urgent=self._urgent, on_progress=self._on_progress, on_partial=on_partial
                )
            except Exception as error:
                (on_error or self._report)(error)
            else:
                on_result(result)

        self._owner.run_worker(wait, group=self._group, exclusive=True)  # type: ignore[arg-type]

    def cancel(self) -> None:
        self._owner.workers.cancel_group(self._owner, self._group)

    def _report(self, error: Exception) -> None:
        if not isinstance(error, WorkerDiedError):
            raise error
        self._owner.notify(str(error), severity="error", markup=False)

"""The app's side of the worker process: starting it, queueing jobs and passing on replies."""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from threading import Lock, Thread
from typing import IO, TYPE_CHECKING, Any

from attrs import define

from chase.worker.protocol import NO_JOB, Reply

if TYPE_CHECKING:
    from chase.odds.results import Progress

_MOST_CRASHES = 2
Outbox = SimpleQueue[tuple[int, bytes] | None]
"""Requests on their way to the process. None closes the pipe."""


class WorkerDiedError(Exception):
    """The process kept dying while it had this job, so the job was given up."""


@define
class _Job:
    pickled: bytes
    urgent: bool
    deliver: Callable[[tuple[Reply, bytes]], object]
    crashes: int = 0


class WorkerProcess:
    """Runs jobs one at a time in another process: urgent ones first, and otherwise in order.

    The process is a fresh interpreter on every system, and imports `preload` when it starts.
    """

    def __init__(self, preload: Sequence[str] = ()) -> None:
        self._preload = preload
        self._lock = Lock()
        self._ids = count(1)
        self._jobs: dict[int, _Job] = {}
        self._running = 0
        self._outbox: Outbox | None = None

    def start(self) -> None:
        """Start the process ahead of the first job. It returns at once."""
        with self._lock:
            self._connect()

    def stop(self) -> None:
        """End the process. It also ends by itself when this one does."""
        with self._lock:
            if self._outbox:
                self._outbox.put(None)

    async def run(
        self,
        job: "Callable[[Progress], Any]",
        *,
        urgent: bool = False,
        on_progress: "Progress | None" = None,
        on_partial: Callable[[Any], object] | None = None,
    ) -> Any:
        """Return what `job(progress)` returns in the worker process, or raise what it raises.

        `job` is a top-level function, or a `partial` of one with picklable arguments. If it is a
        generator, each value goes to `on_partial` and the last is also the result.

        Cancelling the task stops the job when it next calls `progress` or yields. An urgent job
        stops an ordinary one in the same way, and that one then runs again from its beginning.
        """
        # It loads the engine, which the app's first frame does not need.
        from chase.worker.pickling import dumps

        loop, replies = asyncio.get_running_loop(), asyncio.Queue[tuple[Reply, bytes]]()
        queued = _Job(
            dumps(job), urgent, lambda r: loop.call_soon_threadsafe(replies.put_nowait, r)
        )
        with self._lock:
            self._jobs[job_id := next(self._ids)] = queued
            self._schedule()
        try:
            while True:
                kind, pickled = await replies.get()
                value = pickle.loads(pickled)
                if kind is Reply.RESULT:
                    return value
                if kind is Reply.ERROR:
                    raise value
                if callback := on_progress if kind is Reply.PROGRESS else on_partial:
                    callback(value)
                # `get` does not suspend while replies wait, so it would miss a cancellation.
                await asyncio.sleep(0)
        finally:
            with self._lock:
                self._jobs.pop(job_id, None)
                self._schedule()

    def _schedule(self) -> None:
        """Tell the process which job to run, if that has changed. The caller holds the lock."""
        first = min(self._jobs, key=lambda job_id: not self._jobs[job_id].urgent, default=0)
        if first != self._running:
            self._running = first
            self._connect().put((first, self._jobs[first].pickled) if first else NO_JOB)

    def _deliver(self, job_id: int, kind: Reply, pickled: bytes) -> None:
        """Pass a reply to its job, if that is still wanted. The caller holds the lock."""
        if job := self._jobs.get(job_id):
            job.deliver((kind, pickled))
            if kind in (Reply.RESULT, Reply.ERROR):
                del self._jobs[job_id]
                self._schedule()

    def _connect(self) -> Outbox:
        if self._outbox is None:
            self._outbox = Outbox()
            Thread(target=self._supervise, args=(self._outbox,), daemon=True).start()
        return self._outbox

    def _supervise(self, outbox: Outbox) -> None:
        """Start one process and read its replies until it dies. Waiting jobs then get a new one."""
        # Not `multiprocessing`, which imports the main script again and needs a real `sys.stderr`.
        # With -P, no file in the user's folder can stand in for a module.
        command = [sys.executable, "-P", "-m", "chase.worker", *self._preload]
        env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        with (
            suppress(EOFError, OSError, pickle.UnpicklingError),
            Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=env) as process,
        ):
            assert process.stdout
            Thread(target=_write_requests, args=(outbox, process.stdin), daemon=True).start()
            while True:
                reply = pickle.load(process.stdout)
                with self._lock:
                    self._deliver(*reply)
        with self._lock:
            outbox.put(None)
            job_id, self._running, self._outbox = self._running, 0, None
            if job := self._jobs.get(job_id):
                job.crashes += 1
                if job.crashes == _MOST_CRASHES:
                    error = WorkerDiedError("The calculation crashed twice, and was given up.")
                    self._deliver(job_id, Reply.ERROR, pickle.dumps(error))
            self._schedule()


def _write_requests(outbox: Outbox, sink: IO[bytes]) -> None:
    """On a thread of its own, since a full pipe would block the screen."""
    with suppress(OSError, ValueError), sink:
        for request in iter(outbox.get, None):
            pickle.dump(request, sink)
            sink.flush()

"""The worker process itself. It runs the last job that it was sent, and exits with the app.

Its arguments are modules to import ahead of the first job.
"""

import gc
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Generator
from importlib import import_module
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

from chase.worker.pickling import dumps
from chase.worker.protocol import Reply

_PROGRESS_STEP = 0.04
Requests = SimpleQueue[tuple[int, bytes]]


class _Interrupted(BaseException):
    """A newer request has come. Not an `Exception`, so that no job catches it by accident."""


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The odds make many small tuples, and collecting often takes a quarter of their time.
    gc.set_threshold(20_000, 3, 20)
    # Move the pipes off the standard streams, where a job or a library could disturb them.
    source, sink = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 0)
    os.dup2(2, 1)
    requests = Requests()
    Thread(target=_read_requests, args=(source, requests), daemon=True).start()
    for module in sys.argv[1:]:
        import_module(module)
    while True:
        job_id, job = requests.get()
        if job and requests.empty():
            _run(job_id, job, requests, sink)


def _read_requests(source: BinaryIO, requests: Requests) -> None:
    """The pipe closes however the app ends, even by SIGKILL, and that ends this process."""
    try:
        while True:
            requests.put(pickle.load(source))
    finally:
        os._exit(0)


def _run(job_id: int, job: bytes, requests: Requests, sink: BinaryIO) -> None:
    reported = 0.0

    def reply(kind: Reply, value: object) -> None:
        pickle.dump((job_id, kind, dumps(value)), sink)
        sink.flush()

    def progress(share: float) -> None:
        nonlocal reported
        if not requests.empty():
            raise _Interrupted
        if share >= reported + _PROGRESS_STEP:
            reply(Reply.PROGRESS, reported := share)

    try:
        result = pickle.loads(job)(progress)
        if isinstance(result, Generator):
            parts, result = result, None
            for result in parts:
                reply(Reply.PARTIAL, result)
                progress(0)
        reply(Reply.RESULT, result)
    except _Interrupted:
        pass
    except Exception as error:
        error.add_note(trace := f"In the worker process:\n{traceback.format_exc()}")
        try:
            reply(Reply.ERROR, error)
        except Exception:  # The error holds something that cannot be pickled.
            reply(Reply.ERROR, RuntimeError(trace))


if __name__ == "__main__":
    main()

"""The messages between the app and the worker process.

A request is `(job id, pickled job)`, and a reply is `(job id, Reply, pickled value)`.
"""

from enum import Enum, auto

NO_JOB = (0, b"")
"""The request to stop the running job and start no other."""


class Reply(Enum):
    PROGRESS = auto()
    PARTIAL = auto()
    RESULT = auto()
    ERROR = auto()

"""Jobs for the worker's tests. The worker process imports this module by name."""

import os
import threading
import time
from pathlib import Path

from chase.play.game import chooser_for
from chase.scenario.faults import BadFileError, Fault


def echo(value, progress):
    print("Printing must not disturb the pipe.", flush=True)
    return value


def pid(progress):
    return os.getpid()


def count_to(last, progress):
    for number in range(1, last + 1):
        progress(number / last)
        yield number


def until_exists(path, progress):
    yield os.getpid()
    while not Path(path).exists():
        progress(0)
        time.sleep(0.001)
    yield "finished"


def spin(path, progress):
    """Holds a file open for ever, and never calls `progress`."""
    with Path(path).open("wb"):
        while True:
            pass


def bad_file(progress):
    raise BadFileError("mine.toml", [Fault("line 2", "it is wrong")])


def unpicklable_error(progress):
    raise ValueError(threading.Lock())


def die(progress):
    os._exit(1)


def cache_misses(track, progress):
    chooser_for(track)
    return chooser_for.cache_info().misses

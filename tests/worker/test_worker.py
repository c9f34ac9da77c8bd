"""The worker process, and the channels through which screens use it."""

import asyncio
import os
import select
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from textual.screen import Screen

from chase.engine.track import Track
from chase.scenario.faults import BadFileError
from chase.scenario.library import find
from chase.tui.app import ChaseApp
from chase.tui.jobs import JobChannel
from chase.worker.client import WorkerDiedError, WorkerProcess
from tests.pilots import driving
from tests.worker import jobs

posix = pytest.mark.skipif(os.name != "posix", reason="It sends POSIX signals.")
worker = ChaseApp.worker_process


async def running(path):
    """Start a job that lasts until the file exists. Returns its task, and the worker's pid."""
    parts = asyncio.Queue()
    job = partial(jobs.until_exists, path)
    return asyncio.create_task(worker.run(job, on_partial=parts.put_nowait)), await parts.get()


async def test_progress_and_partial_results_arrive_in_order():
    shares, parts = [], []
    job = partial(jobs.count_to, 4)
    assert await worker.run(job, on_progress=shares.append, on_partial=parts.append) == 4
    assert (shares, parts) == ([0.25, 0.5, 0.75, 1], [1, 2, 3, 4])


async def test_a_value_larger_than_a_pipe_crosses_both_ways():
    assert await worker.run(partial(jobs.echo, "x" * 10**6)) == "x" * 10**6


async def test_an_urgent_job_overtakes_a_long_one_which_still_finishes(tmp_path):
    long, _ = await running(tmp_path / "go")
    ordinary = asyncio.create_task(worker.run(partial(jobs.echo, "later")))
    assert await worker.run(partial(jobs.echo, "now"), urgent=True) == "now"
    assert not (long.done() or ordinary.done())
    (tmp_path / "go").touch()
    assert (await long, await ordinary) == ("finished", "later")


async def test_a_track_keeps_its_identity_and_so_its_tables():
    track, other = Track(find("joe")), Track(find("jan"))
    first = await worker.run(partial(jobs.cache_misses, track))
    later = [await worker.run(partial(jobs.cache_misses, t)) for t in (track, other, track)]
    assert later == [first, first + 1, first + 1]
    assert await worker.run(partial(jobs.echo, track)) is track


async def test_an_exception_reaches_the_caller_with_its_traceback():
    with pytest.raises(BadFileError, match="line 2: it is wrong") as caught:
        await worker.run(jobs.bad_file)
    assert caught.value.source == "mine.toml"
    assert "in bad_file" in caught.value.__notes__[0]
    with pytest.raises(RuntimeError, match="ValueError"):
        await worker.run(jobs.unpicklable_error)


async def test_a_job_that_kills_the_process_is_given_up_and_the_next_runs():
    own = WorkerProcess()
    fatal, after = await asyncio.gather(
        own.run(jobs.die), own.run(partial(jobs.echo, 1)), return_exceptions=True
    )
    own.stop()
    assert (type(fatal), after) == (WorkerDiedError, 1)


@posix
async def test_it_ignores_ctrl_c_and_a_job_survives_its_being_killed(tmp_path):
    long, pid = await running(tmp_path / "go")
    os.kill(pid, signal.SIGINT)
    assert await worker.run(jobs.pid, urgent=True) == pid
    os.kill(pid, signal.SIGKILL)
    (tmp_path / "go").touch()
    assert await long == "finished"
    assert await worker.run(jobs.pid) != pid


@posix
def test_a_busy_worker_ends_when_its_app_is_killed(tmp_path):
    # Reading the FIFO gives end of file once the worker, its only writer, has gone.
    os.mkfifo(fifo := tmp_path / "fifo")
    script = f"""
import asyncio, functools, sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from chase.worker.client import WorkerProcess
from tests.worker.jobs import spin
asyncio.run(WorkerProcess().run(functools.partial(spin, {str(fifo)!r})))
"""
    with subprocess.Popen([sys.executable, "-c", script]) as app, fifo.open("rb") as held:
        app.kill()
        assert select.select([held], [], [], 30)[0]
        assert held.read() == b""


async def test_a_channel_drops_a_running_job_for_a_newer_one_or_with_its_screen(tmp_path):
    endless, heard = partial(jobs.until_exists, tmp_path / "never"), []
    async with driving(Screen) as app:
        await app.app.push_screen(Screen())
        channel = JobChannel(app.screen)
        channel.start(endless, heard.append, on_partial=lambda _: heard.append("began"))
        await app.until(lambda: heard)
        channel.start(partial(jobs.echo, "dropped"), heard.append)
        channel.start(partial(jobs.echo, "newest"), heard.append)
        await app.until(lambda: "newest" in heard)
        channel.start(endless, heard.append, on_partial=lambda _: heard.append("again"))
        await app.until(lambda: "again" in heard)
        await app.app.pop_screen()
        JobChannel(app.screen).start(
            jobs.bad_file, print, on_error=lambda e: heard.append(e.source)
        )
        await app.until(lambda: "mine.toml" in heard)
    assert heard == ["began", "newest", "again", "mine.toml"]

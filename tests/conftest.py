import gc
import os

import pytest
from click.testing import CliRunner
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.screen import Screen

from chase.cli.main import cli, tune_interpreter
from chase.tui.app import ChaseApp
from tests.shortcuts import parse_once, skip_painting

tune_interpreter()
# Commands are imported on demand, and one imported while a test has a patch on would keep it.
for name in cli.list_commands(None):
    cli.get_command(None, name)


def pytest_xdist_auto_num_workers():
    """A test of the app spends a third of its time waiting, which one more worker can use."""
    return os.cpu_count() + 1


def pytest_collection_finish():
    """The collector need not go through every module and test again and again."""
    gc.freeze()


def pytest_sessionfinish():
    """Pytest collects several times as it ends, and only the first finds anything."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def shared_worker():
    """Every app in a test process shares one worker process, which starts with the first app."""
    yield
    ChaseApp.worker_process.stop()
    ChaseApp.background_process.stop()


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """Saves and settings go to a scratch folder, which is also the working one."""
    monkeypatch.setenv("CHASE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def shortcuts(request, monkeypatch):
    """Frames are drawn only in tests that are marked `painted`."""
    # Tests leave whole apps behind as garbage, and memory is cheaper here than searching for it.
    gc.set_threshold(300_000, 10, 50)
    monkeypatch.setattr(Stylesheet, "_parse_rules", parse_once)
    # Textual hashes every rule for every widget that it styles, by a slow route to the same thing.
    monkeypatch.setattr(RuleSet, "__hash__", object.__hash__)
    monkeypatch.setattr("chase.tui.key_queue.collect", lambda _: None)
    if not request.node.get_closest_marker("painted"):
        monkeypatch.setattr(Screen, "_compositor_refresh", skip_painting)


@pytest.fixture
def chase():
    """Call the command line: `chase("run", "joe")`."""
    return lambda *args: CliRunner().invoke(cli, [str(a) for a in args], catch_exceptions=False)

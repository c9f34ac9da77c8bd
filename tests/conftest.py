import pytest
from click.testing import CliRunner

from chase.cli.main import cli, tune_interpreter
from chase.tui.app import ChaseApp

tune_interpreter()


@pytest.fixture(autouse=True, scope="session")
def shared_worker():
    """Every app in a test process shares one worker process, which starts with the first app."""
    yield
    ChaseApp.worker_process.stop()


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """Saves and settings go to a scratch folder, which is also the working one."""
    monkeypatch.setenv("CHASE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def chase():
    """Call the command line: `chase("run", "joe")`."""
    return lambda *args: CliRunner().invoke(cli, [str(a) for a in args], catch_exceptions=False)

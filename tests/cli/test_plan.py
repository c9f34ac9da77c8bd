from pathlib import Path

import pytest


@pytest.fixture
def planned(chase, monkeypatch):
    def planned(*names):
        opened = []
        monkeypatch.setattr("chase.cli.plan.open_app", lambda screen: opened.append(screen()))
        assert chase("plan", *names).exit_code == 0
        return opened[0].draft

    return planned


def test_a_new_name_starts_a_chase_and_writes_nothing_yet(planned):
    assert planned("friday.toml").path == Path("friday.toml").absolute()
    assert planned().scenario.title == "A new chase" and not Path("friday.toml").exists()


def test_a_bundled_chase_opens_as_a_copy(planned):
    assert planned("joe").path is None and planned("joe").scenario.runners[0].name == "Joe"


def test_a_slip_in_a_name_and_no_terminal(chase):
    assert 'did you mean "joe"' in chase("plan", "jo").stderr
    assert (result := chase("plan")).exit_code == 2 and "needs a terminal" in result.stderr

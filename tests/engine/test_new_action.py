"""The guide to adding an action, followed as it is written."""

import re
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from chase.engine import actions
from chase.odds.forecast import Forecaster
from chase.play.other_actions import other_actions
from chase.play.save_format import decode, encode
from chase.report.journal import journal
from chase.report.log_entries import ChaseLog
from tests.chases import game
from tests.engine.tables import ground, offered

GUIDE = Path(__file__).parents[2] / "docs" / "architecture.md"


@pytest.fixture
def add_the_module(tmp_path, monkeypatch):
    def add(more=""):
        code = dedent(re.search(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.S)[1])
        code = code.replace("offer=_offer,", f"offer=_offer, {more}")
        (tmp_path / "urging.py").write_text(code, encoding="utf-8")
        monkeypatch.setattr(actions, "__path__", [*actions.__path__, str(tmp_path)])
        actions.action_kinds.cache_clear()

    yield add
    del sys.modules["chase.engine.actions.urging"]
    actions.action_kinds.cache_clear()


def party():
    """Bo is caught unless it is urged on, and Joe always gets away."""
    quarry = [{"start": 40, "spd": 99, "actions": 20}, {"name": "Bo", "start": 40}]
    return game([ground(115)], quarry, {"delay": 0, "spd": 40})


def test_one_module_is_enough_to_offer_play_save_tell_and_weigh_it(add_the_module):
    add_the_module()
    run = party()
    assert Forecaster(run.referee).escape(run.chase).fates[1].escaped == 0
    run.choose(next(offer for kind, offer in other_actions(run, 0) if kind.name == "urge"))
    assert offered(run, 1)["run"] == 75
    assert Forecaster(run.referee).escape(run.chase).fates[1].escaped == 1
    assert decode(encode(run.now, None), None).action == run.now.action
    assert "Urge Bo on" in journal(ChaseLog(run))


def test_one_that_a_style_takes_is_counted_by_monte_carlo(add_the_module, monkeypatch):
    monkeypatch.setattr("chase.odds.monte_carlo.MOST_ACTIONS", 100)
    add_the_module("used_by_style=lambda sheet: sheet.name == 'Joe',")
    escape = Forecaster((run := party()).referee).escape(run.chase)
    assert (escape.method, escape.fates[1].escaped) == ("sampled", 1)

import json

import pytest

from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.odds.forecast import Forecaster
from chase.scenario.library import bundled, find, title_of

pytestmark = pytest.mark.parametrize("name", ["hospital", "rooftops", "woods"])


def test_it_runs_to_an_end_for_the_whole_party(chase, name):
    scenario = find(name)
    outcome = json.loads(chase("run", name, "--seed", 1, "--json").output)["outcome"]
    assert {scenario.runners[q].name for q in scenario.on("quarry")} <= set(outcome)
    assert title_of(bundled()[name]) == scenario.title


def test_no_fate_is_near_certain(name):
    referee = Referee(Track(find(name)))
    fates = Forecaster(referee).escape(referee.start().chase).fates
    assert all(0.15 < fate.escaped < 0.88 for fate in fates.values()), fates

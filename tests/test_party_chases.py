import json

import pytest

from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.odds.forecast import Forecaster
from chase.odds.results import ROUGH
from chase.play.game import Game
from chase.scenario.library import bundled, find, title_of
from tests.engine.tables import others

each_party = pytest.mark.parametrize("name", ["hospital", "rooftops", "woods"])


@each_party
def test_it_runs_to_an_end_for_the_whole_party(chase, name):
    scenario = find(name)
    outcome = json.loads(chase("run", name, "--seed", 1, "--json").output)["outcome"]
    assert {scenario.runners[q].name for q in scenario.on("quarry")} <= set(outcome)
    assert title_of(bundled()[name]) == scenario.title


@each_party
def test_no_fate_is_near_certain(name):
    referee = Referee(Track(find(name)))
    fates = Forecaster(referee).escape(referee.start().chase).fates
    assert all(0.15 < fate.escaped < 0.88 for fate in fates.values()), fates


@pytest.mark.parametrize(
    ("name", "action", "friend"),
    [
        ("hospital", "carry", "Dr. Okafor"),
        ("hospital", "power", "Dr. Okafor"),
        ("woods", "carry", "June"),
    ],
)
def test_helping_the_weakest_beats_running_alone(name, action, friend):
    run = Game.begin(find(name), 1)
    forecaster, weakest = Forecaster(run.referee), run.scenario.named(friend)
    (alone,) = forecaster.by_choice(run.chase, 0, [run.by_style()], samples=ROUGH)
    run.choose(next(choice for choice in others(run, action) if choice.target == weakest))
    together = forecaster.escape(run.chase, samples=ROUGH)
    assert together.fates[weakest].escaped > alone.fates[weakest].escaped + 0.2
    assert together.mean > alone.mean + 0.03

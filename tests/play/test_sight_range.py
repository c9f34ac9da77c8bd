"""Perception's part in sight, secret routes, and whose gap is shown."""

import pytest

from chase.engine.units import feet
from chase.play.gaps import gap
from chase.play.visibility import gm_sight, sight_of
from chase.scenario.model import Side
from tests.chases import game
from tests.engine.tables import do, fork, ground


def sight(run):
    return sight_of(run.events, run.cursor, Side.QUARRY)


@pytest.mark.parametrize(("lead", "seen"), [(320, True), (321, False)])
def test_each_point_of_perception_adds_five_feet_of_sight(lead, seen):
    run = game([ground(900)], {"start": lead, "perception": 4}, {"delay": 0})
    assert (1 in sight(run).runners) is seen


def test_a_route_that_is_only_for_the_other_side_is_a_secret_until_it_is_taken():
    vent = {"track": [ground(80, "Vent")], "only": "pursuer"}
    track = [ground(50), fork(hall=[ground(80)], vent=vent), ground(900)]
    quarry = [{"start": 10}, {"name": "Bo", "start": 300}]
    run = game(track, quarry, {"start": 40, "target": "Bo"})

    def known():
        return {run.now.track[index].name for index in sight(run).nodes}

    do(run, "wait")
    do(run, "wait", 1)
    assert "Vent" not in known()
    do(run, "run", 2, route="vent")
    assert "Vent" in known()


def test_the_gap_on_show_is_that_of_the_quarry_hardest_pressed():
    run = game([ground(900)], [{"start": 200}, {"name": "Bo", "start": 70}], {"delay": 0})
    assert feet(gap(gm_sight(run.now)).lead) == 70

"""Odds that can be worked out by hand, through `chase odds`. Strides are 60 ft unless changed."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chase.odds.forecast import Forecaster
from chase.play import rulings
from chase.play.game import Game
from chase.scenario.reading import from_table
from chase.scenario.writing import to_toml
from tests.chases import game, scenario, tables
from tests.engine.tables import fork, ground, piece

NOW = {"delay": 0}


@pytest.fixture
def odds(chase):
    def asked(*args, **keys):
        Path("x.toml").write_text(to_toml(scenario(*args, **keys)), "utf-8")
        return json.loads(chase("odds", "x.toml", "--json", "--no-styles").output)

    return asked


@pytest.mark.parametrize(
    ("dodge", "strike", "chance"),
    [("+3", 0, 0.66), ("+0", 0, 0.525), ("+3", 3, 0.525), ("-1", 0, 0.475), (3, 0, 0.03)],
)
def test_a_signed_dodge_is_a_d20_against_the_strike(odds, dodge, strike, chance):
    """There is time for one grab. At +3, the strike wins 1 + 2 + … + 16 = 136 pairs in 400."""
    found = odds([ground(70)], {"start": 10, "spd": 10, "dodge": dodge}, {"strike": strike})
    assert found["escape"] == {"Joe": pytest.approx(chance)}


def test_a_quarry_at_a_stuck_door_has_not_outrun_a_pursuer_going_round(odds):
    """Joe has three tries at 20% before the thing is waiting for him where the routes join."""
    door = {"track": [ground(10), piece("door", chance=20), ground(30)], "only": "quarry"}
    track = [ground(50), fork(door=door, round={"track": [ground(240)], "only": "pursuer"})]
    for keys in {}, {"escape_gap": 100}:
        found = odds([*track, ground(20)], {"start": 40}, NOW, **keys)
        assert found["escape"]["Joe"] == pytest.approx(1 - 0.8**3)


@pytest.mark.parametrize("lengths", [[300], [75] * 4, [10, 200, 90]])
def test_a_stretch_takes_one_perception_roll_in_the_odds(odds, lengths):
    """Any fall puts Joe out. He passes Perception on 8 or more, or needs five rolls of 44%."""
    track = [ground(length, terrain="obstructed", hazard="1d4") for length in lengths]
    found = odds(track, {"hp": 1, "style": "reckless"})
    assert found["escape"]["Joe"] == pytest.approx(0.65 + 0.35 * 0.44**5)


@settings(max_examples=25)
@given(tables(4), st.integers(1, 9))
def test_cutting_up_ground_changes_no_odds(table, tenths):
    def halves(whole):
        if whole.get("kind", "ground") != "ground":
            return [whole]
        first = whole["length"] * tenths // 10
        near = {key: value for key, value in whole.items() if key != "hide"} | {"length": first}
        far = {key: value for key, value in whole.items() if key != "trick"}
        return [near, far | {"length": whole["length"] - first}]

    def escape(track):
        run = Game.begin(from_table(table | {"track": track}, "x"), 0)
        return Forecaster(run.referee).escape(run.chase).mean

    cut = [half for whole in table["track"] for half in halves(whole)]
    assert escape(cut) == pytest.approx(escape(table["track"]), abs=1e-8)


@pytest.mark.parametrize("order", [1, -1])
def test_the_order_of_the_file_does_not_change_who_shares_a_flashlight(odds, order):
    """The lamp starts a stride ahead, so Joe needs 14 and not 17, or else a running roll of 24%."""
    lamp = {"name": "Lamp", "start": 60, "vision": "flashlight"}
    track = [ground(60, terrain="obstructed", hazard="1d4"), ground(200)]
    found = odds(track, [lamp, {"hp": 1, "style": "reckless"}][::order], light="night")
    assert found["escape"]["Joe"] == pytest.approx(0.35 + 0.65 * 0.24)


def test_the_odds_count_a_trick_that_a_sensible_runner_springs(odds):
    """Joe needs five actions with the trick. The thing gets him only if its first try passes."""
    track = [ground(50), ground(130, trick={"name": "Shelves", "chance": 30})]
    for style, chance in ("sensible", 0.7), ("reckless", 0):
        found = odds(track, {"start": 60, "spd": 10, "style": style}, {"spd": 25})
        assert found["escape"]["Joe"] == pytest.approx(chance)


def test_a_relentless_pursuer_stops_at_its_catch(odds):
    """It catches Near at 21 ft, so after its lost melee one stride leaves it short of Far."""
    quarry = [{"name": "Near", "start": 18, "spd": 1}, {"name": "Far", "start": 76, "spd": 1}]
    found = odds([ground(100)], quarry, {"relentless": True})
    assert found["escape"] == {"Near": 0, "Far": 1}


@pytest.mark.parametrize(
    ("chance", "band"),
    [(9, (60, 60, 60)), (11, (60, 60, 120)), (89, (60, 120, 120)), (91, (120, 120, 120))],
)
def test_the_gap_chart_leaves_one_chase_in_ten_on_each_side(chance, band):
    """After two actions Joe is a stride past the door if his first try passed, or else at it."""
    run = game([ground(60), piece("door", chance=chance), ground(900)], {"start": 60})
    bands = Forecaster(run.referee).forecast(run.chase).gaps
    assert next((b.low, b.median, b.high) for b in bands if b.seconds == 6) == band


def test_the_gap_chart_follows_the_closest_quarry():
    run = game([ground(900)], [{"start": 100}, {"name": "Bo", "start": 300}])
    assert Forecaster(run.referee).forecast(run.chase).gaps[0].median == 100


def test_half_of_the_chases_are_over_when_exactly_half_have_ended(odds):
    """The one grab comes at 3 s, and Joe dodges it half the time."""
    found = odds([ground(100)], {"start": 10, "spd": 10, "dodge": 50}, NOW)
    assert found["seconds"]["median"] == 3


def test_a_quarry_that_the_gm_removed_is_left_out_of_the_odds():
    quarry = [{"start": 10, "spd": 10, "dodge": 40}, {"name": "Bo", "start": 5}]
    run = game([ground(70)], quarry, NOW)
    rulings.remove(run, 1)
    escape = Forecaster(run.referee).escape(run.chase)
    assert (list(escape.fates), escape.mean) == ([0], pytest.approx(0.4))

"""Plain Monte Carlo over the engine, held to the exact odds."""

import pytest

from chase.odds import monte_carlo
from chase.odds.forecast import Forecaster
from chase.odds.progress import ProgressMeter
from chase.odds.results import Method
from chase.play import rulings
from tests.chases import game
from tests.engine.tables import ground, piece


@pytest.fixture(autouse=True)
def fewer_actions(monkeypatch):
    monkeypatch.setattr(monte_carlo, "MOST_ACTIONS", 4000)


def simulated(run, starts=None):
    return monte_carlo.simulate(run.chooser, starts or [(1.0, run.chase)], ProgressMeter(None))


def crowd():
    track = [ground(90, terrain="obstructed", hazard="1d6"), piece("door", chance=60), ground(30)]
    quarry = [
        {"start": 40, "hp": 3, "style": "reckless"},
        {"name": "Bo", "start": 70, "dodge": "+3"},
    ]
    return game(track, quarry, {"delay": 0}, light="dusk")


def duel():
    return game([ground(70)], {"start": 10, "spd": 10, "dodge": 30}, {"delay": 0})


@pytest.mark.parametrize("begin", [duel, crowd])
def test_it_agrees_with_the_exact_odds_within_its_margin(begin):
    run = begin()
    true, drawn = Forecaster(run.referee).forecast(run.chase), simulated(run)
    margin = drawn.escape.margin
    assert (true.escape.method, drawn.escape.method) == (Method.EXACT, Method.SAMPLED)
    assert margin == pytest.approx(0.98 / drawn.escape.samples**0.5, rel=0.001)
    assert margin < 0.06 and 0.1 < true.escape.mean < 0.9
    for quarry, fate in true.escape.fates.items():
        assert drawn.escape.fates[quarry] == pytest.approx(fate, abs=margin)
    assert drawn.catches == pytest.approx(true.catches, abs=margin)
    assert drawn.mean_seconds == pytest.approx(true.mean_seconds, rel=0.05)


def test_each_start_counts_by_its_chance():
    run = duel()
    before = run.chase
    rulings.stall(run, 1, 9)
    escape = simulated(run, [(0.8, before), (0.2, run.chase)]).escape
    assert escape.mean == pytest.approx(0.8 * 0.3 + 0.2, abs=escape.margin)


def test_it_leaves_out_a_removed_quarry_and_gives_the_same_answer_twice(monkeypatch):
    monkeypatch.setattr(monte_carlo, "MOST_ACTIONS", 200)
    rulings.remove(run := crowd(), 0)
    assert list(simulated(run).escape.fates) == [1]
    assert simulated(run) == simulated(run)

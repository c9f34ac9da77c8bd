"""The sampler, held to the exact odds."""

import pytest

from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.odds import exact, sampling
from chase.odds.forecast import Forecaster
from chase.odds.results import SAMPLES, Method
from chase.play.game import Game
from chase.scenario.library import find
from tests.chases import random_scenario


def sampled(monkeypatch, referee):
    with monkeypatch.context() as patch:
        for budget in ("DUEL", "CROWD"):
            patch.setattr(exact, budget, exact.Budget(0, 0))
        return Forecaster(referee).forecast(referee.start().chase)


def test_samples_agree_with_exact_odds(monkeypatch):
    checked = 0
    for seed in range(12):
        referee = Referee(Track(random_scenario(seed, 5, 1 + seed % 3, 1 + seed % 2)))
        true = Forecaster(referee).forecast(referee.start().chase)
        drawn = sampled(monkeypatch, referee)
        if (true.escape.method, drawn.escape.method) == (Method.EXACT, Method.SAMPLED):
            checked += 1
            assert drawn.escape.margin == pytest.approx(0.005)
            for quarry, fate in true.escape.fates.items():
                assert drawn.escape.fates[quarry] == pytest.approx(fate, abs=0.01), seed
            for node, caught in true.catches.items():
                assert drawn.catches.get(node, 0) == pytest.approx(caught, abs=0.02), seed
            assert drawn.mean_seconds == pytest.approx(true.mean_seconds, rel=0.03), seed
    assert checked >= 9


def test_the_same_question_gets_the_same_answer(monkeypatch):
    referee = Referee(Track(random_scenario(5, 5, 3, 2)))
    assert sampled(monkeypatch, referee) == sampled(monkeypatch, referee)


def test_too_much_work_widens_the_margin(monkeypatch):
    referee = Referee(Track(find("joe")))
    true = Forecaster(referee).escape(referee.start().chase)
    monkeypatch.setattr(sampling, "_FIRST_WORK", 0)
    thinned = sampled(monkeypatch, referee).escape
    assert thinned.samples == SAMPLES // 2 and thinned.margin > 0.007
    assert thinned.mean == pytest.approx(true.mean, abs=2 * thinned.margin)
    monkeypatch.setattr(sampling, "_MOST_WORK", 1)
    assert sampled(monkeypatch, referee).escape.margin == 1


def test_the_moments_of_a_chase_have_the_same_odds_together_as_one_by_one():
    game = Game.begin(find("hospital"), 1)
    game.run_to_end()
    forecaster, moments = Forecaster(game.referee), [e.chase for e in game.events[20::9]]
    together = forecaster.compare([[(1.0, chase)] for chase in moments], samples=200)
    alone = [forecaster.escape(chase, samples=200) for chase in moments]
    assert [it.mean for it in together] == pytest.approx([it.mean for it in alone])
    assert len({it.mean for it in together}) > 2

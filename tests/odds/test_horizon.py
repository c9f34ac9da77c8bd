"""A style looks only so far ahead."""

from chase.odds.horizon import Horizon
from chase.play.game import Game
from tests.chases import game, random_scenario


def test_stopping_at_an_obstacle_changes_no_choice(monkeypatch):
    def played(seed):
        chase = Game.begin(random_scenario(seed, 9), seed)
        chase.run_to_end()
        return [event.chase for event in chase.events]

    near = [played(seed) for seed in range(30)]
    monkeypatch.setattr(Horizon, "end", lambda horizon, _: horizon.last)
    assert [played(seed) for seed in range(30)] == near


def test_a_first_choice_does_not_work_out_a_long_track():
    chase = game([{"length": f"{17 + n % 7} m", "terrain": "obstructed"} for n in range(2000)])
    chase.by_style()
    assert 0 < max(state.node for state, _ in chase.referee.courses[0].offered) < 100

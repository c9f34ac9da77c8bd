"""What must hold of every chase, checked on seeded random ones."""

from random import Random

import pytest

from chase.engine.roll_tree import leaves
from chase.engine.state import IN_PLAY
from chase.play.game import Game
from chase.scenario.reading import from_table
from chase.scenario.writing import to_table
from tests.chases import random_scenario

SIDES = [(1, 1), (1, 1), (2, 1), (3, 2)]


def begun(seed):
    return Game.begin(random_scenario(seed, 7, *SIDES[seed % 4]), seed)


@pytest.mark.parametrize("batch", range(4))
def test_every_chase_ends_when_styles_choose(batch):
    for seed in range(batch * 60, batch * 60 + 60):
        game = begun(seed)
        while game.acting is not None:
            assert game.cursor < 3000, seed
            game.choose(game.by_style())
        assert not {game.chase.states[q].status for q in game.referee.quarry} & IN_PLAY, seed


@pytest.mark.parametrize("batch", range(4))
def test_any_choice_is_legal_and_comes_out_the_same_twice(batch):
    for seed in range(batch * 40, batch * 40 + 40):
        game, whim = begun(seed), Random(seed)
        while prompt := game.prompt():
            assert game.cursor < 3000, seed
            assert len({choice.key for choice in prompt.choices}) == len(prompt.choices) > 0, seed
            choice, before = whim.choice(prompt.choices), game.chase
            assert sum(chance for chance, _ in leaves(choice.tree)) == pytest.approx(1)
            game.choose(choice)
            after = game.now
            game.go_to(game.cursor - 1)
            assert (game.chase, game.prompt()) == (before, prompt), seed
            del game.events[-1]
            game.choose(choice)
            assert game.now.repeats(after), seed


def test_a_written_scenario_reads_back_the_same():
    for seed in range(60):
        scenario = random_scenario(seed, 8, 2, 2)
        assert from_table(to_table(scenario), "again") == scenario

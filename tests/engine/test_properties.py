"""What must hold of every chase, checked on random ones."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chase.engine.roll_tree import leaves
from chase.engine.state import IN_PLAY
from chase.play.game import Game
from chase.scenario.reading import from_table
from chase.scenario.writing import to_table
from tests.chases import scenarios

SEEDS = st.integers(0, 999)


@settings(max_examples=80)
@given(scenarios(8, 3, 2), SEEDS)
def test_every_chase_ends_when_styles_choose_and_damage_never_heals(scenario, seed):
    game = Game.begin(scenario, seed)
    while game.acting is not None:
        assert game.cursor < 3000
        before = game.chase.states
        game.choose(game.by_style())
        for old, new in zip(before, game.chase.states, strict=True):
            heals = any(rolled.check.name == "healing" for rolled in game.now.rolls)
            assert heals or old.resources.hp is None or 0 <= new.resources.hp <= old.resources.hp
    assert not {game.chase.states[q].status for q in game.referee.quarry} & IN_PLAY


@given(scenarios(8, 3, 2), SEEDS)
def test_any_choice_is_legal_and_comes_out_the_same_twice(scenario, seed):
    game, whim = Game.begin(scenario, seed), Random(seed)
    while prompt := game.prompt():
        assert game.cursor < 3000
        assert len({choice.key for choice in prompt.choices}) == len(prompt.choices) > 0
        choice, before = whim.choice(prompt.choices), game.chase
        assert sum(chance for chance, _ in leaves(choice.tree)) == pytest.approx(1)
        game.choose(choice)
        after = game.now
        game.go_to(game.cursor - 1)
        assert (game.chase, game.prompt()) == (before, prompt)
        del game.events[-1]
        game.choose(choice)
        assert game.now.repeats(after)


@settings(max_examples=50)
@given(scenarios(8, 2, 2))
def test_a_written_scenario_reads_back_the_same(scenario):
    assert from_table(to_table(scenario), "again") == scenario

"""Random actions, dice, rulings and changes of mind: each moment can be shown, saved and resumed.

Set RANDOM_PLAY_ROUNDS for more seeds.
"""

import os
from contextlib import suppress
from random import Random

import pytest
from attrs import evolve

from chase.controller import Controller, Reason
from chase.engine.actions.attacking import ATTACK
from chase.engine.state import Ongoing
from chase.engine.units import units
from chase.play import attacks, effect_rulings, rulings, save_file, track_rulings
from chase.play.game import Game
from chase.play.other_actions import by_letter
from chase.play.prompts import HOLDS, Contact, Rolling
from chase.play.seating import seated
from chase.report.view import ChoiceList
from chase.scenario.model import Ground, Side
from chase.scenario.quantities import ValidationError
from tests.chases import random_scenario

ROUNDS = int(os.environ.get("RANDOM_PLAY_ROUNDS", "4"))
EFFECTS = [Ongoing("", 2, spd="x2"), Ongoing("Wings", 3, fly=20), Ongoing("", bonus=-20)]


def answer(game, dice):
    prompt = game.prompt()
    if isinstance(prompt, Rolling):
        return game.roll()
    if isinstance(prompt, Contact):
        return game.rule(dice.choice([HOLDS["0"]] * 6 + list(HOLDS.values())))
    lettered = [it.choices for it in by_letter(game, prompt.runner).values() if it.choices]
    choice = dice.choice(dice.choice([*lettered, *[prompt.choices[:1]] * 2, prompt.choices]))
    if choice.kind is not ATTACK:
        return game.choose(choice, decided=True)
    attack = attacks.with_damage(game, choice, dice.choice(["", "3", "2d6"]))
    return game.carry_on(attacks.called(game, attack, hits=dice.random() < 0.5))


def overrule(game, dice):
    runner = dice.randrange(len(game.chase.states))
    sheet = evolve(game.scenario.runners[runner], count=dice.choice([1, 2]), delay=0, orders={})
    rolled = [n for n in rulings.rolled_lately(game) if game.events[n].rolls]
    ahead = track_rulings.pieces_ahead(game)
    possible = [
        lambda: rulings.move(game, runner, units(dice.choice([-40, -5, 5, 40]))),
        lambda: rulings.hurt(game, runner, dice.choice([3, 99, -5])),
        lambda: rulings.stall(game, runner, 1),
        lambda: rulings.free(game, runner),
        lambda: rulings.remove(game, runner),
        lambda: rulings.add(game, sheet, dice.choice([None, runner])),
        lambda: effect_rulings.give(game, runner, dice.choice(EFFECTS)),
    ]
    if ahead:
        possible += [lambda: track_rulings.add_piece(game, dice.choice(ahead), Ground(length=20))]
    if rolled:
        check = game.events[number := dice.choice(rolled)].rolls[0].check
        face = dice.choice(check.dice.faces)
        possible += [lambda: rulings.change_roll(game, number, 0, face, False)] * 2
    with suppress(ValidationError):
        dice.choice(possible)()


def random_step(game, dice):
    whim = dice.random()
    if whim < 0.06:
        game.undo()
    elif whim < 0.09:
        game.redo()
    elif not game.underway and (whim < 0.25 or game.acting is None):
        overrule(game, dice)
    else:
        answer(game, dice)


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_any_moment_can_be_shown_and_resumed(seed):
    dice, scenario = Random(seed), random_scenario(seed, 6, 3, 2)
    game = Game.begin(scenario, seed)
    game.seating = seated(scenario, real_dice=bool(seed % 2))
    game.seating = evolve(game.seating, pause_at_contact=True)
    controller = Controller(game)
    for step in range(60):
        with controller.changing(Reason.ACTION):
            random_step(game, dice)
        for viewer in (None, *Side):
            prompt = controller.view_for(viewer, entries=3).prompt
            if isinstance(prompt, ChoiceList):
                moves = [row.key for row in prompt.rows if row.key.isdigit()]
                assert len(moves) == len(set(moves))
        if step % 6 == 5:
            resumed = save_file.load(controller.saver.path).game
            assert (resumed.chase, resumed.prompt()) == (game.chase, game.prompt())

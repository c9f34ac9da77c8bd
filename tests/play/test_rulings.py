"""The faults that chase trackers are known for: lost, doubled and mistimed runners."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from attrs import evolve

from chase.engine.state import IN_PLAY, Status
from chase.engine.units import SECOND, feet, units
from chase.play import rulings, track_rulings
from chase.play.badges import badges
from chase.play.game import Game
from chase.play.save_file import Saver, load
from chase.play.seating import seated
from chase.report.ending import outcomes
from chase.report.journal import journal
from chase.report.log_entries import ChaseLog
from chase.scenario.model import Barrier, Door, Ground, Side, Trick
from chase.scenario.quantities import ValidationError
from rules.conditions import Light
from tests.chases import game as new_game
from tests.chases import random_scenario

ROAD = [{"length": 9000}]


def party(**changes):
    quarry = [{"name": name, "start": 900} | changes.get(name, {}) for name in "ABC"]
    return new_game(ROAD, quarry, [{"name": "x"}, {"name": "y"} | changes.get("y", {})])


def order(game, actions):
    names = ""
    for _ in range(actions):
        names += game.scenario.runners[game.acting].name[0]
        game.choose(game.by_style())
    return names


def test_runners_who_share_a_place_or_pass_each_other_are_never_lost_or_doubled():
    game = party(A={"spd": 10, "start": 930}, C={"spd": 30, "start": 870})
    assert order(game, 15) == "ABCxy" * 3
    assert [feet(state.offset) for state in game.chase.states] == [1020, 1080, 1140, 180, 180]


def test_a_second_runner_of_the_same_name_is_told_apart():
    game = party()
    for _ in range(2):
        rulings.add(game, game.scenario.runners[0])
    assert list(outcomes(game.now)) == ["A", "B", "C", "A 2", "A 3"]
    assert len({badge.token for badge in badges(game.now.track).values()}) == 7


@pytest.mark.parametrize(
    ("removed", "then"), [(1, "CxyAC"), (0, "BCxyB"), (4, "BCxAB"), (2, "BxyAB")]
)
def test_removing_the_acting_first_or_last_runner_keeps_the_order(removed, then):
    game = party()
    order(game, 1)
    rulings.remove(game, removed)
    assert order(game, 5) == then


@pytest.mark.parametrize(("removed", "outcome"), [(0, "out"), (1, "escaped")])
def test_removing_a_sides_only_runner_ends_the_chase(removed, outcome):
    game = new_game(ROAD)
    rulings.remove(game, removed)
    assert (game.acting, outcomes(game.now)) == (None, {"Joe": outcome})
    game.undo()
    assert game.acting == 0


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("actions", [3, 5, 7])
def test_a_latecomer_gets_exactly_its_actions(side, actions):
    game = party()
    order(game, 25)
    assert game.now.time == 15 * SECOND
    model = game.scenario.runners[game.scenario.on(side)[0]]
    rulings.add(game, evolve(model, name="Late", actions=actions))
    joined = game.cursor
    order(game, 60)
    melee = range(15 * SECOND + (side is Side.PURSUER), 30 * SECOND + (side is Side.PURSUER))
    acted = Counter(
        e.scenario.runners[e.runner].name for e in game.past[joined + 1 :] if e.time in melee
    )
    assert acted["Late"] == actions
    assert all(event.time >= 15 * SECOND for event in game.past[joined:])


def test_a_far_off_straggler_changes_no_ones_speed():
    together, strung_out = party(), party(y={"spd": 1, "actions": 1})
    while together.chase.taken[3] < 6:
        order(together, 1)
    while strung_out.chase.taken[3] < 6:
        order(strung_out, 1)
    assert together.chase.states[:4] == strung_out.chase.states[:4]


def test_freeing_a_caught_runner_brings_its_captor_back_an_action_behind():
    game = new_game(ROAD, {"start": 10, "spd": 5}, {"spd": 20})
    game.run_to_end()
    rulings.free(game, 0)
    assert [(s.status, s.activity.stall) for s in game.chase.states] == [
        (Status.RUNNING, 0),
        (Status.RUNNING, 1),
    ]
    assert order(game, 2) == "JT"


def test_a_move_goes_over_obstacles_and_back_along_the_route_taken():
    routes = [
        {"name": name, "track": [{"name": name, "length": 100}]} for name in ("Left", "Right")
    ]
    track = [
        {"length": 50},
        {"kind": "barrier", "height": 20},
        {"kind": "fork", "route": routes},
        *ROAD,
    ]
    game = new_game(track)
    rulings.move_to(game, 0, 4)
    for far, place in ((130, ("Ground", 30)), (-40, ("Right", 90)), (-500, ("Ground", 0))):
        rulings.move(game, 0, units(far))
        state = game.chase.states[0]
        assert (game.now.track[state.node].name, feet(state.offset)) == place


def test_a_runner_moved_to_a_trick_is_said_to_be_at_its_piece():
    game = new_game([{"length": 50}, {"name": "Alley", "length": 50, "trick": {"name": "Tip it"}}])
    rulings.move_to(game, 0, 1)
    assert "Joe is moved to Alley" in journal(ChaseLog(game))


def test_a_piece_can_be_shortened_under_a_runner_who_has_left():
    game = new_game([{"length": 50}, *ROAD], [{"start": 10}, {"name": "Bo", "start": 900}])
    rulings.remove(game, 1)
    track_rulings.change_piece(game, game.now.track[1], Ground(length=10))
    (saver := Saver(game)).save()
    assert load(saver.path).game.now.ruling == "Ground is changed: length 10"


def test_a_quarry_can_join_where_the_pursuers_began():
    game = party()
    rulings.add(game, evolve(game.scenario.runners[0], name="Late"), beside=1)
    assert game.chase.states[3] == game.chase.states[1]


def test_healing_stops_at_full_hit_points():
    game = new_game(ROAD, {"hp": 10})
    rulings.hurt(game, 0, 4)
    rulings.hurt(game, 0, -9)
    assert (game.chase.states[0].resources.hp, game.now.ruling) == (10, "Joe regains 4 hp")


def test_a_latecomer_rolls_real_dice_if_its_side_does():
    game = party()
    game.seating = seated(game.scenario, real_dice=True)
    for model in game.scenario.runners[0], game.scenario.runners[-1]:
        rulings.add(game, model)
    assert game.seating.rolling == {"A", "B", "C", "A 2"}


def test_a_written_line_keeps_what_can_be_redone():
    game = party()
    order(game, 4)
    end = game.now
    game.go_to(1)
    rulings.write(game, "Thunder.")
    game.go_to(9)
    assert game.now is end


def any_ruling(game, dice):
    runner = dice.randrange(len(game.chase.states))
    ahead = track_rulings.pieces_ahead(game)
    piece = dice.choice(
        [Ground(length=30), Barrier(height=9), Door(stays_open=True, trick=Trick(name="Bar it"))]
    )
    rolled = [n for n in rulings.rolled_lately(game) if game.events[n].rolls]
    options = [
        lambda: rulings.move(game, runner, units(dice.randint(-90, 90))),
        lambda: rulings.stall(game, runner, 2),
        lambda: rulings.free(game, runner),
        lambda: rulings.add(game, game.scenario.runners[runner], runner),
        lambda: track_rulings.change_light(game, dice.choice(list(Light)), everywhere=True),
        lambda: ahead and track_rulings.add_piece(game, dice.choice(ahead), piece),
        lambda: ahead and track_rulings.change_piece(game, dice.choice(ahead), piece),
        lambda: rolled and rulings.change_roll(game, dice.choice(rolled), 0, 1, False),
    ]
    if game.chase.states[runner].status in IN_PLAY:
        options += [lambda: rulings.hurt(game, runner, 3), lambda: rulings.remove(game, runner)]
    dice.choice(options)()


@pytest.mark.parametrize("seed", range(10))
def test_undo_restores_everything_and_redo_brings_it_back(seed):
    game, dice = Game.begin(random_scenario(seed, 7, 2, 2), seed), Random(seed)

    def everything():
        return game.chase, game.scenario, game.prompt(), journal(ChaseLog(game))

    moments = [everything()]
    while game.acting is not None and len(moments) < 15:
        cursor = game.cursor
        with suppress(ValidationError):
            if dice.random() < 0.4:
                any_ruling(game, dice)
            else:
                game.choose(dice.choice(game.prompt().choices))
        if game.cursor != cursor:
            moments.append(everything())
    for moment in reversed(moments[:-1]):
        game.undo()
        assert everything() == moment
    for moment in moments[1:]:
        game.redo()
        assert everything() == moment


@pytest.mark.parametrize("batch", range(2))
def test_changing_a_roll_to_what_it_was_changes_nothing(batch):
    for seed in range(batch * 20, batch * 20 + 20):
        game, dice = Game.begin(random_scenario(seed, 7, 2, 2), seed), Random(seed)
        game.seating = evolve(game.seating, pause_at_contact=True)
        while (prompt := game.prompt()) and (game.cursor < 25 or game.underway):
            if game.underway:
                game.rule(dice.choice([None, 0, 2]))
            elif dice.random() < 0.25:
                with suppress(ValidationError):
                    any_ruling(game, dice)
            else:
                real = lambda check, dice=dice: dice.choice(check.dice.faces)  # noqa: E731
                game.choose(dice.choice(prompt.choices), dealer=real)
        before = game.now
        for number in [n for n in rulings.rolled_lately(game) if game.events[n].rolls][-1:]:
            rulings.change_roll(game, number, 0, game.events[number].rolls[0].face, False)
            assert (game.chase, game.scenario) == (before.chase, before.scenario), seed


@pytest.mark.parametrize("batch", range(3))
def test_whatever_the_gm_does_the_chase_ends_and_can_be_told(batch):
    for seed in range(batch * 12, batch * 12 + 12):
        game, dice = Game.begin(random_scenario(seed, 7, 2, 2), seed), Random(seed)
        while game.acting is not None:
            assert game.cursor < 2000, seed
            game.choose(game.by_style())
            if game.cursor < 40 and dice.random() < 0.4:
                try:
                    any_ruling(game, dice)
                except ValidationError as mend:
                    assert str(mend)
        (saver := Saver(game)).save()
        assert load(saver.path).game.chase == game.chase, seed
        for side in (None, *Side):
            assert journal(ChaseLog(game, side)).startswith("# A chase"), seed

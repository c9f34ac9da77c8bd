"""Changing one roll keeps every other die, choice and ruling that still applies."""

import pytest

from chase.engine.encounters import UNTIL_FREED
from chase.engine.state import Status
from chase.engine.units import feet, units
from chase.play import rulings, track_rulings
from chase.play.corrections import ruled_again
from chase.play.prompts import Choosing, Contact, Rolling
from chase.play.save_file import Saver, load
from chase.play.seating import Seating
from chase.report.journal import journal
from chase.report.log_entries import ChaseLog
from chase.scenario.model import Barrier
from rules.conditions import Light
from tests.chases import game as new_game

WET = {"length": 3000, "terrain": "obstructed", "weather": "slick", "light": "night"}
EVERYONE = frozenset(["Ann", "Bob", "Thing"])


def table(thing_starts=0):
    quarry = [{"name": "Ann", "start": 300, "hp": 20}, {"name": "Bob", "start": 900}]
    game = new_game([WET, {"length": 50}], quarry, {"start": thing_starts, "spd": 30})
    game.seating = Seating(deciding=EVERYONE, rolling=EVERYONE, pause_at_contact=True)
    return game


def act(game, name, *faces):
    game.choose(next(c for c in game.prompt().choices if c.kind.word == name), decided=True)
    for face in faces:
        game.roll(face)


def dice(game):
    events = (game.events[number] for number in game.story)
    return [[rolled.face for rolled in event.rolls] for event in events if event.action]


def first_turns(**keys):
    """Ann falls, and the others do not."""
    game = table(**keys)
    act(game, "flat-out", 20, 99)
    act(game, "flat-out", 19, 11)
    act(game, "flat-out", 18, 12)
    return game


def test_the_dice_of_others_are_kept_and_one_undo_takes_the_change_back():
    game = first_turns()
    rulings.change_roll(game, 1, 1, 5, False)
    assert (dice(game), game.chase.states[0].activity.prone) == (
        [[20, 5], [19, 11], [18, 12]],
        False,
    )
    game.undo()
    assert dice(game) == [[20, 99], [19, 11], [18, 12]]


def test_later_dice_of_the_same_action_are_kept():
    game = first_turns()
    rulings.change_roll(game, 1, 0, 2, False)
    assert dice(game) == [[2, 99], [19, 11], [18, 12]]


def test_dice_wait_for_a_new_choice_even_through_a_save():
    game = first_turns()
    act(game, "get-up")
    act(game, "flat-out", 13)
    rulings.change_roll(game, 1, 1, 5, False)
    (saver := Saver(game)).save()
    game = load(saver.path).game
    assert (type(game.prompt()), game.acting) == (Choosing, 0)
    act(game, "careful")
    assert dice(game)[3:] == [[], [13]]


def test_a_die_that_is_newly_needed_is_asked_for_and_the_rest_follow():
    game = new_game([WET | {"weather": "dry"}], [{"name": "Ann"}, {"name": "Bob"}])
    game.seating = Seating(deciding=EVERYONE, rolling=EVERYONE)
    act(game, "flat-out", 20)
    act(game, "flat-out", 19)
    rulings.change_roll(game, 1, 0, 2, False)
    assert isinstance(game.prompt(), Rolling)
    game.roll(7)
    assert dice(game) == [[2, 7], [19]]


def test_a_roll_can_be_changed_twice():
    game = first_turns()
    before = game.chase
    rulings.change_roll(game, 1, 1, 5, False)
    rulings.change_roll(game, rulings.rolled_lately(game)[-1], 1, 98, False)
    assert (game.chase, dice(game)) == (before, [[20, 98], [19, 11], [18, 12]])


def test_a_roll_can_be_changed_past_notes_and_rulings():
    game = first_turns()
    rulings.write(game, "Thunder.")
    rulings.hurt(game, 0, 3)
    rulings.move(game, 1, units(100))
    rulings.add(game, game.scenario.runners[1])
    track_rulings.add_piece(game, game.now.track[1], Barrier(height=9))
    track_rulings.change_light(game, Light.FOG, everywhere=True)
    before = game.now
    assert 1 in rulings.rolled_lately(game)
    rulings.change_roll(game, 1, 1, 5, False)
    ann, *others = game.chase.states
    assert (feet(ann.offset), ann.resources.hp, ann.activity.prone) == (360, 17, False)
    assert (tuple(others), game.scenario) == (before.chase.states[1:], before.scenario)
    summary, _, told = journal(ChaseLog(game)).partition("## The start")
    assert summary.count("Thunder.") == 1
    assert [told.count(words) for words in ("Thunder.", "takes 3", "joins", "now fog")] == [1] * 4
    assert told.index("Running 12") < told.index("Thunder.")


def test_gear_dropped_just_before_a_ruling_stays_dropped():
    game = new_game([WET], {"load": "45 lb"}, {"start": 900})
    game.choose(game.prompt().choices[0], dealer=lambda check: 19)
    game.choose(game.by_style())
    act(game, "drop-load")
    rulings.move(game, 0, units(20))
    before = game.chase
    rulings.change_roll(game, 1, 0, 20, False)
    assert game.chase == before


def test_a_ruling_at_contact_is_kept():
    game = first_turns(thing_starts=280)
    assert isinstance(game.prompt(), Contact)
    game.rule(2)
    before = game.chase
    rulings.change_roll(game, 2, 1, 10, False)
    assert (game.chase, game.underway) == (before, None)


def test_freeing_someone_who_is_no_longer_caught_is_left_out():
    game = first_turns(thing_starts=260)
    game.rule(None)
    rulings.free(game, 0)
    rulings.change_roll(game, 1, 1, 5, False)
    assert [(s.status, s.activity.stall) for s in game.chase.states] == [(Status.RUNNING, 0)] * 3
    assert "free to go on" not in journal(ChaseLog(game))


@pytest.mark.parametrize("note_at", range(4))
def test_undo_a_note_and_redo_shows_only_the_changed_roll(note_at):
    game = first_turns()
    rulings.change_roll(game, 1, 1, 5, False)
    game.undo()
    game.go_to(note_at)
    rulings.write(game, "Thunder.")
    while game.has_future:
        game.redo()
    assert dice(game) == [[20, 5], [19, 11], [18, 12]]
    assert "Thunder." in journal(ChaseLog(game))


def test_play_stops_where_it_had_got_to_after_horror_factor_rolls():
    quarry = [{"name": name, "start": 10, "spd": 5, "style": "reckless"} for name in ("Ann", "Bob")]
    game = new_game([WET | {"light": "day"}], quarry, {"delay": 1, "spd": 2, "horror_factor": 20})
    while not (game.now.action and game.now.action.kind.free and game.now.runner == 1):
        game.choose(game.by_style())
    before, first = game.chase, next(n for n, event in enumerate(game.events) if event.rolls)
    rulings.change_roll(game, first, 0, game.events[first].rolls[0].face, False)
    assert game.chase == before


def test_a_ruling_that_freed_a_runner_ends_a_longer_hold_when_it_is_applied_again():
    def held(actions):
        game = new_game([{"length": 900}], {"start": 10, "spd": 5}, {"spd": 30})
        game.seating = Seating(pause_at_contact=True)
        while not isinstance(game.prompt(), Contact):
            game.choose(game.by_style())
        game.rule(actions)
        return game

    first, again = held(2), held(UNTIL_FREED)
    rulings.free(first, 0)
    again.add(ruled_again(*first.events[-2:], again.now, again.referee))
    (saver := Saver(again)).save()
    assert not load(saver.path).game.chase.states[0].activity.held

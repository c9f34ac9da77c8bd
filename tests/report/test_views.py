"""The data that widgets are given holds no secret, however deep one looks."""

import gc
import re
from enum import Enum
from random import Random

import pytest
from attrs import evolve

from chase.controller import Controller, Reason
from chase.engine.state import ChaseState, Resources
from chase.engine.track import Track
from chase.play import rulings
from chase.play.game import Game
from chase.play.prompts import Choosing, Rolling
from chase.play.record import Event
from chase.play.save_file import load
from chase.play.seating import Seating
from chase.play.visibility import gm_sight, sight_of
from chase.report.odds_display import OddsDisplay
from chase.report.status_text import gap_words
from chase.scenario.model import Runner, Scenario, Side
from chase.scenario.reading import from_table
from tests.chases import game as new_game
from tests.chases import random_table

WHOLE = Game | Event | Track | Scenario | ChaseState | Runner


def contents(view):
    """Every object that can be reached from a view, short of classes."""
    found, waiting = {}, [view]
    while waiting:
        value = waiting.pop()
        if id(value) not in found and not isinstance(value, type | Enum):
            found[id(value)] = value
            waiting += gc.get_referents(value)
    return list(found.values())


def words_in(view):
    return "\n".join(value for value in contents(view) if isinstance(value, str))


def marked(seed, side):
    """A chase at night with a mark in every name and note, and in the foes' Perception."""
    table = random_table(seed, 7, 2, 2) | {"light": "night", "notes": "NOTE", "players": side}

    def mark(pieces):
        for piece in pieces:
            piece |= {"name": f"Place{piece['name'].split()[-1]}x", "notes": "NOTE"}
            for route in piece.get("route", ()):
                route["notes"] = "NOTE"
                mark(route["track"])

    mark(table["track"])
    for sheet in table["pursuer"]:
        sheet.pop("target", None)
    for number, sheet in enumerate(table[side.other]):
        sheet |= {"name": f"Foe{number}x", "perception": 13, "notes": "NOTE", "pressure": 0}
        sheet |= {"carried_by": "Foe0x"} if "carried_by" in sheet else {}
        sheet |= {"hp": 987, "hidden": side is Side.QUARRY and number == 1}
    game = Game.begin(from_table(table, "marked"), seed)
    everyone = frozenset(sheet.name for sheet in game.scenario.runners)
    game.seating = Seating(side=side, rolling=everyone, pause_at_contact=True)
    return game


def moments(game, dice):
    """Play at random, and stop at every choice, roll and contact, and at the end."""
    for _ in range(70):
        yield
        if (prompt := game.prompt()) is None:
            return
        if isinstance(prompt, Choosing):
            game.choose(dice.choice([game.by_style()] * 6 + [*prompt.choices]))
        elif isinstance(prompt, Rolling):
            game.roll()
        else:
            game.rule(dice.choice([None, 0, 1]))


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("seed", range(8))
def test_the_players_view_holds_no_secret(seed, side):
    game, seen = marked(seed, side), set()
    controller = Controller(game, saved=False)
    for _ in moments(game, Random(seed)):
        sight = sight_of(game.events, game.cursor, side)
        seen |= {sight.name_of(runner) for runner in sight.known}
        seen |= {getattr(sight.track[node].piece, "name", "") for node in sight.nodes}
        view = controller.view_for(side).with_odds(OddsDisplay(method="NOTE"))
        parts = contents(view)
        words = "\n".join(part for part in parts if isinstance(part, str))
        assert set(re.findall(r"(?:foe|place)\d+x", words.lower())) <= set(map(str.lower, seen))
        assert not re.search(r"NOTE|\+13\b|\b9\d\d hp", words)
        assert not any(isinstance(part, WHOLE) or callable(part) for part in parts)
        assert all(part == Resources() for part in parts if isinstance(part, Resources))
        assert not any(node.left for node in view.track.nodes.values())
    assert "NOTE" in words_in(controller.view_for(None))


def test_hunters_hold_no_hiding_place_or_unsprung_trick():
    track = [
        {"length": 50, "hide": {"name": "Bin"}},
        {"length": 200, "trick": {"name": "Crates", "actions": 1}},
    ]
    controller = Controller(new_game(track, {"start": 120}, {"start": 50}), saved=False)
    assert re.search("Bin.*Crates|Crates.*Bin", words_in(controller.view_for(None)), re.DOTALL)
    assert not re.search("Bin|Crates", words_in(controller.view_for(Side.PURSUER)))


def test_a_change_is_saved_before_its_events_are_announced():
    controller, heard = Controller(new_game([{"length": 900}], {"start": 200})), []
    controller.subscribe(lambda change: heard.append((change, load(controller.saver.path).game)))
    with controller.changing(Reason.ACTION) as game:
        game.choose(game.by_style())
    with controller.changing(Reason.RULING) as game:
        rulings.stall(game, 0, 2)
    controller.go_to(0)
    first, second, third = (event.id for event in game.events)
    assert [change.added for change, _ in heard] == [(second,), (third,), ()]
    assert [change.now for change, _ in heard] == [saved.now.id for _, saved in heard]
    assert controller.view_for(None).event_id == first


def test_a_second_controller_makes_the_same_view_from_the_save():
    controller = Controller(marked(3, Side.QUARRY))
    with controller.changing(Reason.SKIP) as game:
        list(zip(range(15), moments(game, Random(0)), strict=False))
    follower = Controller(load(controller.saver.path).game, saved=False)
    ours, theirs = (each.view_for(Side.QUARRY) for each in (controller, follower))
    assert ours.track.runners == theirs.track.runners
    assert evolve(ours, track=None, motion=None) == evolve(theirs, track=None, motion=None)


def test_the_gap_is_never_to_a_pursuer_that_has_yet_to_arrive():
    pursuers = [{"start": 0}, {"name": "Late", "start": 110, "delay": 9}]
    game = new_game([{"length": 400}], {"start": 100}, pursuers)
    assert gap_words(gm_sight(game.now), metres=False) == "gap 100 ft"

"""The log, the journal and the ending tell what happened."""

import json
from itertools import cycle
from random import Random

import pytest
from attrs import evolve

from chase.play.game import Game
from chase.play.prompts import Contact, Rolling
from chase.play.seating import Seating
from chase.report import transcript
from chase.report.choice_text import offers
from chase.report.journal import journal
from chase.report.log_entries import ChaseLog
from chase.report.view_builder import build_view
from chase.scenario.files import BUNDLED
from chase.scenario.library import find
from chase.scenario.model import Side
from tests.chases import game as new_game

RULINGS = (None, 0, 1, 2, 3, 4, 5)


@pytest.mark.parametrize("name", sorted(path.stem for path in BUNDLED.glob("*.toml")))
def test_every_bundled_chase_can_be_told_whatever_is_ruled_at_contact(name):
    chase = find(name)
    opening = Game.begin(chase, 0).now
    for seed, ruling in enumerate(RULINGS * 2):
        game, whim, rulings = Game([opening], seed), Random(seed), cycle((ruling, 0, None))
        game.seating = evolve(game.seating, pause_at_contact=True)
        while prompt := game.prompt():
            if isinstance(prompt, Contact):
                game.rule(next(rulings))
            else:
                game.choose(whim.choice(prompt.choices[:2]))
        for side in (None, chase.players):
            log = ChaseLog(game, side)
            assert f"(seed {seed})." in journal(log)
            assert f"(seed {seed})." in list(transcript.as_text(log))[-1].plain
        assert json.loads(json.dumps(transcript.as_json(log)))["seed"] == seed


@pytest.mark.parametrize(
    ("held", "words"),
    [
        (0, "The GM rules that Joe breaks free of Thing."),
        (2, "The GM rules that Thing holds Joe for 2 actions."),
    ],
)
def test_a_failed_dodge_and_the_ruling_on_it_are_both_told(held, words):
    game = new_game([{"length": 900}], {"start": 10, "spd": 5, "dodge": 40}, {"spd": 20})
    game.seating = Seating(rolling=frozenset(["Joe"]), pause_at_contact=True)
    while not isinstance(game.prompt(), Rolling):
        game.choose(game.by_style())
    game.roll(77)
    game.rule(held)
    assert ChaseLog(game).entry(game.cursor).verdicts == (words,)
    assert "Joe: Dodge 77 > 40 ✗" in journal(ChaseLog(game))
    assert "Dodge ✗" in journal(ChaseLog(game, Side.PURSUER))


def test_a_fall_down_the_longer_way_of_a_fork_says_how_far_it_gets():
    routes = [
        {"name": name, "track": [{"length": length, "terrain": "obstructed"}]}
        for name, length in (("Short", 100), ("Long", 400))
    ]
    game = new_game([{"length": 10}, {"kind": "fork", "route": routes}], {"start": 10})
    failures = [o.failure for o in offers(game.referee, game.chase, 0, False) if o.failure]
    assert failures == ["trip after 30 ft and lose 1 action."] * 2


def test_the_roster_says_that_a_pursuer_left_with_its_catch():
    chase = new_game([{"length": 900}], {"start": 20, "spd": 5}, {"spd": 30})
    chase.run_to_end()
    roster = build_view(ChaseLog(chase), 1, 1).roster
    assert [row.status for row in roster] == ["caught", "made a catch"]

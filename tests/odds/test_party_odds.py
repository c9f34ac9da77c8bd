"""After any action of a party, the chase still ends and the odds match a walk over the engine."""

from random import Random

import pytest

from chase.engine.encounters import UNTIL_FREED
from chase.engine.roll_tree import leaves
from chase.odds.forecast import Forecaster
from chase.odds.results import Method
from chase.play.game import Game
from chase.play.prompts import Contact
from chase.play.seating import Seating
from tests.chases import game, random_scenario
from tests.engine.tables import ground, other_choices, piece, take
from tests.odds.test_exact import agrees
from tests.odds.walking import walk


def after_team_actions(seed):
    """Each moment that follows a person's action or a hold, in a chase played at random."""
    run, whim = Game.begin(random_scenario(seed, 4, 2, 1 + seed % 2), seed), Random(seed)
    run.seating = Seating(pause_at_contact=True)
    while run.acting is not None and run.cursor < 40:
        by_kind = {choice.kind: choice for choice in other_choices(run, "1d4")}
        rare = [choice for kind, choice in by_kind.items() if kind.key not in "azde"]
        choice = whim.choice(rare or [*by_kind.values()]) if by_kind else None
        choice = choice if choice and whim.random() < 0.4 else run.by_style()
        assert abs(sum(chance for chance, _ in leaves(choice.tree)) - 1) < 1e-9
        run.choose(choice)
        if held := isinstance(run.prompt(), Contact):
            run.rule(whim.choice([UNTIL_FREED, UNTIL_FREED, 2, None]))
        if held or choice in by_kind.values():
            yield run, "hold" if held else choice.kind.name


def test_the_odds_are_right_after_a_team_action():
    checked = set()
    for seed in range(60):
        for run, what in after_team_actions(seed):
            forecaster = Forecaster(run.referee)
            if what not in checked and forecaster.tables_cover(run.chase):
                checked |= {what} if agrees(run.referee, run.chase, 150) else set()
    assert checked >= {"hold", "go-back", "carry", "attack", "boost", "wait-for-others"}


def test_the_odds_count_a_door_that_is_being_held():
    track = [ground(30), piece("door", actions=2), ground(70)]
    run = game(track, {"start": 35, "actions": 2, "spd": 9}, {"delay": 0, "start": 30})
    take(run, "hold-door")
    assert agrees(run.referee, run.chase)
    assert Forecaster(run.referee).escape(run.chase).mean == pytest.approx(0.4**2)


def test_the_chase_ends_whatever_the_party_has_done():
    for seed in range(60, 90):
        for run, _ in list(after_team_actions(seed))[-1:]:
            run.seating = Seating()
            while run.acting is not None:
                assert run.cursor < 3000
                run.choose(run.by_style())


def test_a_hold_that_a_power_may_break_is_left_to_monte_carlo(monkeypatch):
    monkeypatch.setattr("chase.odds.monte_carlo.MOST_ACTIONS", 3000)
    gun = {"name": "Gun", "on": "foe", "range": 200, "chance": 30, "damage": "1d4", "uses": 3}
    quarry = [
        {"start": 10, "spd": 5},
        {"name": "Bo", "start": 95, "spd": 5, "power": [gun | {"auto": True}]},
    ]
    run = game([ground(400)], quarry, {"delay": 0, "hp": 2, "target": "Joe", "spd": 20})
    run.seating = Seating(pause_at_contact=True)
    while not isinstance(run.prompt(), Contact):
        run.choose(run.by_style(), dealer=lambda check: 100 if check.name == "chance" else None)
    run.rule(UNTIL_FREED)
    escape, (fates, _, _) = Forecaster(run.referee).escape(run.chase), walk(run.referee, run.chase)
    assert escape.method is Method.SAMPLED and 0.2 < fates[0][0] < 0.6
    assert abs(escape.fates[0].escaped - fates[0][0]) < escape.margin

"""The debrief: figures that add up, what was used, honest excuses, and advice."""

import pytest
from attrs import evolve
from rich.console import Console

from chase.play.game import Game
from chase.play.other_actions import other_actions, take
from chase.play.review import review
from chase.play.scripted_replay import replayed
from chase.play.seating import Seating
from chase.report import debrief
from chase.report.text_styles import TextStyles
from chase.scenario.library import find
from tests.chases import scenario

LONG = {"name": "Long", "track": [{"length": 260}]}
SHOVE = {"name": "Shove", "on": "foe", "range": 200, "uses": 1, "actions": 0, "lose": 9}


def solo(track, quarry=None, pursuer=None, things=(), seed=0, **keys):
    game = Game.begin(scenario(track, quarry, pursuer, **{"light": "night"} | keys), seed, things)
    game.seating = Seating(solo=True, players_view=True)
    return game


def do(game, name):
    offers = (*game.prompt().choices, *(offer for _, offer in other_actions(game, 0)))
    take(game, 0, next(it for it in offers if not isinstance(it, str) and it.kind.name == name))


def finished(game):
    """The review, and all that the debrief says."""
    game.run_to_end()
    *_, found = review(game, lambda _: None)
    console, ink = Console(width=300), TextStyles()
    with console.capture() as said:
        console.print(debrief.ledger(game, found, ink), debrief.lessons(game, found, ink))
        console.print(*(debrief.decision_row(game, it, ink) for it in found.decisions))
    return found, " ".join(said.get().split())


def down_the_way_with_a_door(feet):
    short = {"track": [{"length": feet}, {"kind": "door", "name": "Gate", "actions": 19}]}
    game = solo([{"kind": "fork", "route": [short | {"name": "Short"}, LONG]}], None, {"delay": 2})
    do(game, "run")
    return game


def test_the_dice_are_given_what_the_rolls_really_did():
    game = replayed(find("joe"))
    found, said = finished(game)
    worth = {decision.number: decision.worth for decision in found.decisions}
    by_dice = sum(
        found.chances[n] - worth.get(n, found.chances[n - 1]) for n in range(1, len(game.events))
    )
    sums = found.ledger
    assert sums.dice == pytest.approx(100 * by_dice, abs=2)
    assert sums.mistakes == sum(it.change for it in found.decisions if it.is_mistake) < -5
    assert f"start {sums.start}% Mistakes −{-sums.mistakes} The dice +{sums.dice} At" in said


def test_a_way_is_excused_only_by_what_was_out_of_sight():
    game = down_the_way_with_a_door(200)
    found, said = finished(game)
    assert [(it.number, it.worth, it.best_worth) for it in found.decisions] == [(1, 0, 1)]
    assert "100% to 0%: your choice at 0:00, “Run, Short”" in said
    assert "You could not see the gate from there." in said
    assert "You went wrong only where you could not see" in said
    game.seating = evolve(game.seating, players_view=False)
    assert "Next time Pick a way by its footing and obstacles" in finished(game)[1]


def test_a_foe_out_of_sight_is_no_excuse_for_a_choice_that_was_wrong_anyway():
    game = solo([{"length": 300}], {"start": 100}, {"spd": 30})
    do(game, "wait")
    first = finished(game)[0].decisions[0]
    assert (first.cost, first.unseen) == (1, None)


def test_a_foe_out_of_sight_excuses_a_gamble_that_would_have_been_right_with_it_nearer():
    track = [{"length": 600}, {"length": 60, "terrain": "obstructed"}]
    game = solo(track, {"start": 600}, {"spd": 60}, light="black")
    do(game, "flat-out")
    assert "That depended on where Thing was, which you could not see." in finished(game)[1]


def test_powers_and_wind_are_listed_with_what_they_were_worth():
    shriek = {"name": "Shriek", "on": "foes", "uses": 1, "save": 12, "lose": 1, "auto": True}
    hero, foe = {"start": 50, "power": [SHOVE]}, {"spd": 60, "power": [shriek]}
    game = solo([{"length": 400}], hero, foe, wind=True)
    do(game, "free-power")
    do(game, "sprint")
    found, said = finished(game)
    assert found.ledger.uses == 100 - found.ledger.start > 90
    assert f"You used Shove (+{found.ledger.uses}). " in said
    assert "wind (no better than saving it)." in said
    do(game := solo([{"length": 200}], hero, foe | {"power": []}), "run")
    found, said = finished(game)
    assert "before it is too late. At 0:00, “Shove” would have given you 100%, not 0%." in said


def test_a_lucky_coin_is_worth_the_roll_that_it_mended():
    door = [{"kind": "door", "chance": 1}, {"length": 200}]
    game = solo(door, None, {"delay": 1}, things=("coin",))
    game.choose(game.by_style(), decided=True)
    do(game, "coin")
    found, said = finished(game)
    assert (found.ledger.start, found.ledger.uses, found.ledger.dice) == (2, 99, -1)
    assert "A lucky coin (+99)" in said


def test_a_chase_that_was_never_in_doubt_has_no_turning_point():
    _, said = finished(solo([{"length": 100}], pursuer={"delay": 9}))
    assert "Turning point There was none" in said

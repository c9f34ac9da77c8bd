"""Powers, Horror Factor, flight, loads, endurance and bait. Joe has a stride of 60 ft."""

import pytest

from chase.engine.state import Status
from chase.odds.forecast import Forecaster
from chase.play import rulings
from tests.chases import game
from tests.engine.tables import acts, do, ending, ground, offered, others, piece, take, where

NOW = {"delay": 0}


def power(**keys):
    return {"power": [{"name": "Spell"} | keys]}


def odds(run):
    escape = Forecaster(run.referee).escape(run.chase)
    assert escape.method == "exact"
    return pytest.approx(escape.fates[0].escaped)


def test_an_effect_lasts_so_many_of_the_targets_actions_and_a_use_is_spent():
    run = game([ground(2000)], power(spd="x2", lasts=2, uses=1, actions=2))
    take(run, "power")
    do(run, "recover")
    strides = []
    for _ in range(3):
        strides.append(offered(run)["run"])
        do(run, "run")
    assert (strides, others(run, "power")) == ([120, 120, 60], [])


def test_range_is_along_the_way_and_not_through_a_shut_door():
    def reaches(start, *between):
        track = [ground(30), *between, ground(900)]
        return bool(others(game(track, power(on="foe", lose=1) | {"start": start}, NOW), "power"))

    assert reaches(60) and not reaches(61)
    assert reaches(40, piece("barrier", height=9)) and not reaches(40, piece("door"))


def test_a_bonus_is_added_to_percentage_rolls():
    run = game([piece("door", chance=40), ground(90)], power(bonus=30, actions=0))
    take(run, "free-power")
    assert do(run, "open") == [("chance", 70)]


def test_healing_stops_at_full_and_brings_back_a_friend_who_is_out():
    friend = {"name": "Bo", "hp": 5}
    run = game([ground(900)], [power(on="friend", heal="2d6"), friend])
    rulings.hurt(run, 1, 5)
    take(run, "power", healing=12)
    bo = run.chase.states[1]
    assert (bo.status, bo.resources.hp, bo.activity.prone) == (Status.RUNNING, 5, True)


def test_an_auto_power_counts_exactly():
    # The pursuer catches Joe at the finish unless it fails its save.
    def chase(**keys):
        quarry = {"start": 100} | keys
        return game([ground(160)], quarry, NOW | {"spd": 30}, finish={"actions": 2})

    assert odds(chase()) == 0
    assert odds(chase(**power(on="foe", range=100, save=12, lose=5, uses=1, auto=True))) == 0.55


def test_a_power_on_all_foes_is_rolled_for_each_with_its_own_dice():
    shriek = power(on="foes", range=200, save=11, lose=1, uses=1, auto=True)
    run = game([ground(9000)], [{"start": 100, "count": 12}], NOW | shriek)
    while not acts(run, 12) or any(state.owes_roll for state in run.chase.states):
        run.choose(run.by_style())
    faces = [event.rolls[0].face for event in run.events if event.rolls]
    assert len(faces) == 12 and len(set(faces)) > 5
    assert [state.activity.stall for state in run.chase.states[:12]] == [f < 11 for f in faces]


def test_two_who_pin_each_other_without_limit_still_end_the_chase():
    pin = power(on="foe", range=900, lose=1, auto=True)
    assert ending(game([ground(600)], pin | {"start": 100}, NOW | pin))


def test_horror_is_saved_against_once_for_each_number_before_anyone_acts():
    pack = [
        NOW | {"name": name, "horror_factor": hf}
        for name, hf in zip("ABC", (14, 14, 9), strict=True)
    ]
    run = game([ground(900)], {"start": 300, "horror_save": 2}, pack)
    assert do(run, "horror", save=11) == [("save", 14)]
    assert do(run, "horror", save=7) == [("save", 9)]
    do(run, "recover")
    assert (offered(run), run.chase.taken[0]) == ({"run": 60}, 1)


@pytest.mark.parametrize(("keys", "before"), [({"delay": 2}, 2), ({"delay": 0, "hidden": True}, 1)])
def test_a_horror_that_comes_late_or_lurks_is_faced_when_it_shows_itself(keys, before):
    run = game([ground(900)], {"start": 300}, keys | {"horror_factor": 14})
    run.run_to_end()
    assert acts(run).index("horror") == before


def test_horror_counts_exactly():
    assert odds(game([ground(100)], {"start": 50}, NOW | {"horror_factor": 14})) == 0.35


def test_a_flyer_takes_obstacles_and_water_in_stride_but_not_doors_or_dense_ground():
    track = [ground(10, weather="slick"), piece("barrier", height=50), piece("water", length=20)]
    track += [piece("gap", width=30), ground(10), piece("door"), ground(20)]
    run = game([*track, ground(500, "Thicket", terrain="dense")], {"fly": 50}, light="night")
    assert (do(run, "fly"), where(run)) == ([], ("Door", 0))
    do(run, "open")
    do(run, "fly")
    assert where(run) == ("Thicket", 0) and "fly" not in offered(run)


def test_a_flyer_reaches_a_climber():
    track = [ground(400), piece("barrier", height=100), ground(10)]
    climber = {"start": 400, "climb": 10}
    assert ending(game(track, climber, NOW | {"climb": 0}))[0] != (0, "grabbed")
    assert ending(game(track, climber, NOW | {"fly": 30})) == [(0, "grabbed")]


@pytest.mark.parametrize(("load", "stride"), [(100, 60), (101, 45), (201, 30), (401, 15)])
def test_a_load_shortens_the_stride_unless_the_sheet_gives_move(load, stride):
    assert offered(game([ground(900)], {"load": f"{load} lb"}))["run"] == stride
    assert offered(game([ground(900)], {"load": f"{load} lb", "move": '12"'}))["run"] == 60


def test_too_great_a_load_is_dropped_to_move_or_to_climb():
    for track, load in (([ground(90)], 801), ([piece("barrier", height=3), ground(90)], 401)):
        run = game(track, {"load": f"{load} lb"})
        assert run.by_style().drops
        assert ending(run) == [(0, "finished")]


def test_the_stride_is_halved_after_880_feet_for_each_point_of_pe():
    run = game([ground(2000)], {"pe": 1})
    run.run_to_end()
    assert acts(run).count("run") == 15 + (2000 - 900) // 30 + 1


def test_each_runner_tries_its_best_skill_at_a_door():
    door = piece("door", skill=["acrobatics", "prowl"])
    run = game([door, ground(9)], {"skills": {"acrobatics": 30, "prowl": 55}})
    assert do(run, "open") == [("prowl", 55)]


def test_bait_is_rolled_once_at_no_cost_and_holds_up_no_friend():
    track = [ground(100), ground(900, trick={"name": "Drop the ham", "bait": 40})]
    run = game(track, {"start": 110, "spd": 5}, NOW)
    assert odds(run) == 0.4
    do(run, "trick")
    do(run, "run", 1)
    assert do(run, "run", 1, bait=41) == [("bait", 40)]
    assert where(run, 1)[1] == 20


def test_a_quarry_short_of_the_bait_is_caught_first():
    track = [ground(100), ground(900, trick={"name": "Drop the ham", "bait": 100})]
    run = game(track, [{"start": 110}, {"name": "Bo", "start": 80, "spd": 1}], NOW)
    assert Forecaster(run.referee).escape(run.chase).fates[1].caught == 1
    assert (1, "grabbed") in ending(run)


def test_file_order_does_not_decide_whether_a_lead_ends_the_chase():
    slow, quick = NOW | {"name": "Slow", "spd": 1}, NOW | {"name": "Quick", "start": 10}
    for pursuers in ([slow, quick], [quick, slow]):
        run = game([ground(600)], {"start": 50}, pursuers, escape_gap=100)
        assert ending(run) == [(0, "finished")]


def test_a_power_with_near_waits_for_a_foe_and_the_odds_count_it():
    def lunging(near):
        lunge = power(spd="x2", lasts=1, uses=1, actions=0, auto=True, near=near)
        return game([ground(240)], {"start": 30}, NOW | {"spd": 16} | lunge)

    # After Joe's first move the gap is 90 ft, and a lunge covers 120.
    assert (odds(lunging(90)), odds(lunging(89))) == (0, 1)
    for near, fate in ((90, Status.CAUGHT), (89, Status.ESCAPED)):
        (run := lunging(near)).run_to_end()
        assert run.chase.states[0].status is fate


def test_a_blind_runner_has_an_eighth_of_its_stride_safe_even_by_day():
    assert offered(game([ground(600)], {"vision": "blind"}))["careful"] == 7.5

"""Each row of the BTS tables at its edges."""

from fractions import Fraction

import pytest
from attrs import evolve

from rules.bts import climbing, light, running, swimming
from rules.bts.leaping import PowerLeap, power_leap
from rules.conditions import Conditions, Light, Terrain, Weather
from rules.jump import Jump, Reach
from rules.pace import Pace, actions_lost, stride
from rules.sheet import Sheet, Strength, Vision

JOE = Sheet(ps=20, pp=14, spd=20, level=5, actions=5)
CLIMBER = evolve(JOE, skills={"climbing": 60})
JUST = Fraction(1, 100)


def ground(terrain="clear", weather="dry", lit="day", modifier=0):
    return Conditions(Terrain(terrain), Weather(weather), Light(lit), modifier)


def joe(vision="normal", **keys):
    return evolve(JOE, vision=Vision(vision), **keys)


@pytest.mark.parametrize(
    ("sheet", "where", "share"),
    [
        (JOE, ground(), 1),
        (JOE, ground(lit="night"), 1),
        (JOE, ground("obstructed"), 1 / 2),
        (JOE, ground("dense"), 1 / 4),
        (joe(cross_country=True), ground("dense"), 1 / 2),
        (joe(cross_country=True), ground("obstructed"), 1 / 2),
        *((JOE, ground(weather=w), 1 / 2) for w in ("light-rain", "slick")),
        *((JOE, ground(weather=w), 1 / 4) for w in ("heavy-rain", "sprinklers", "flooded")),
        (JOE, ground(lit="black"), 1 / 8),
        (joe("flashlight"), ground(lit="black"), 1 / 4),
        (joe("night-vision"), ground(lit="black"), 1),
        (JOE, ground("obstructed", "light-rain"), 1 / 2),
        (JOE, ground("dense", "light-rain"), 1 / 4),
    ],
)
def test_the_safe_share(sheet, where, share):
    assert running.safe_share(sheet, where)[0] == share


@pytest.mark.parametrize(
    ("sheet", "where", "seen", "target"),
    [
        (JOE, ground("obstructed"), False, 44),
        (joe(pp=25), ground("dense"), False, 49),
        (JOE, ground(), False, 88),
        (JOE, ground("obstructed", "light-rain", "night"), True, 34),
        (JOE, ground("clear", "light-rain", "night"), True, 78),
        (JOE, ground("obstructed", "slick"), True, 34),
        *((JOE, ground("dense", w), True, 24) for w in ("heavy-rain", "sprinklers", "flooded")),
        *((JOE, ground("dense", lit=lit), False, 34) for lit in ("dusk", "dawn", "fog")),
        (JOE, ground("dense", lit="night"), False, 24),
        (joe("flashlight"), ground("dense", lit="night"), False, 24),
        (JOE, ground(lit="black"), False, 14),
        (joe("night-vision"), ground(lit="black"), False, 88),
        (joe(pressure=-15), ground(modifier=5), True, 78),
        (joe(spd=26), ground(), True, 98),
        (JOE, ground("dense", "flooded", "black"), False, 1),
    ],
)
def test_the_running_roll(sheet, where, seen, target):
    check = running.running(sheet, where, seen=seen)
    assert [check.passes(target + step) for step in (-1, 0, 1)] == [True, True, False]
    assert check.chance == Fraction(target, 100)


@pytest.mark.parametrize(
    ("lit", "vision", "needed"),
    [
        *(("day", vision, 8) for vision in Vision if vision is not Vision.BLIND),
        *((lit, "normal", 14) for lit in ("dusk", "dawn", "fog")),
        *((lit, "flashlight", 10) for lit in ("dusk", "dawn", "fog")),
        ("night", "normal", 17),
        ("night", "flashlight", 14),
        ("black", "flashlight", 17),
        *((lit, "night-vision", 8) for lit in Light),
    ],
)
def test_perception(lit, vision, needed):
    check = light.perception(joe(vision), Light(lit))
    assert [check.passes(needed + step) for step in (-1, 0, 1)] == [False, True, True]
    assert check.chance == Fraction(21 - needed, 20)


def test_perception_has_no_automatic_result():
    assert light.perception(JOE, Light.BLACK) is None
    assert light.perception(joe("blind"), Light.DAY) is None
    assert light.perception(joe(perception=7), Light.DAY).chance == 1
    assert light.perception(joe(perception=-4), Light.NIGHT).chance == 0


@pytest.mark.parametrize(("pressure", "bonus"), [(-4, 0), (-5, -1), (-6, -1), (-10, -2)])
def test_pressure_on_perception(pressure, bonus):
    assert light.perception(joe(pressure=pressure), Light.DAY).dice.plus == bonus


@pytest.mark.parametrize(
    ("weather", "target"), [("dry", 45), ("light-rain", 45), ("heavy-rain", 35), ("flooded", 35)]
)
def test_balance_under_pressure(weather, target):
    sheet = joe(skills={"balance": 50}, pressure=-5)
    assert running.balance(sheet, Weather(weather)).target == target
    assert running.balance(JOE, Weather(weather)) is None


@pytest.mark.parametrize("actions", [3, 5, 7])
def test_spd_10_covers_150_feet_a_melee(actions):
    assert stride(Sheet(spd=10, actions=actions), Pace.BTS) * actions == 150


def test_the_adnd_pace():
    assert stride(Sheet(spd=30, move=Fraction(9)), Pace.ADND) == 27
    assert actions_lost(JOE, Pace.ADND, 24) == 4
    assert [actions_lost(Sheet(actions=3), Pace.BTS, s) for s in (10, 12, 60)] == [2, 3, 12]


def test_one_sheet_serves_every_system():
    adnd = Sheet(strength=Strength(18, 100), dex=16, move=Fraction(9))
    assert (adnd.physical_strength, adnd.physical_prowess, adnd.speed) == (18, 16, 9)
    assert (JOE.adnd_strength, JOE.dexterity, JOE.movement) == (20, 14, 12)
    assert Sheet(ps=12).dexterity == Sheet(ps=12).physical_prowess == 10


def test_the_size_of_a_power_leap():
    assert power_leap(JOE) == Reach(10, 5)
    assert power_leap(JOE, running=False) == Reach(5, 2.5)
    assert power_leap(joe(supernatural=True)) == Reach(30, 15)
    assert power_leap(joe(leap=Fraction(13, 2), leap_across=Fraction(4))) == Reach(4, 6.5)


def leap(sheet, **jump):
    attempt = PowerLeap().attempt(sheet, Jump(**jump))
    return None if attempt.impossible else [check.name for check in attempt.checks]


@pytest.mark.parametrize(
    ("sheet", "measure", "edge", "up_to", "past"),
    [
        (JOE, "wall", 5, [], ["leap"]),
        (JOE, "rise", 5, [], ["leap"]),
        (JOE, "wall", 8, ["leap"], None),
        (CLIMBER, "wall", 8, ["leap"], ["leap", "climbing"]),
        (CLIMBER, "wall", 13, ["leap", "climbing"], None),
        (evolve(CLIMBER, ps=8), "wall", 8, ["leap"], None),
        (joe(ps=28), "wall", 10, ["leap"], None),
        (JOE, "width", 10, [], ["leap"]),
        (CLIMBER, "width", 13, ["leap"], None),
    ],
)
def test_the_leap_table(sheet, measure, edge, up_to, past):
    found = [leap(sheet, **{measure: edge + step}) for step in (-JUST, 0, JUST)]
    assert found == [up_to, up_to, past]


def test_a_running_leap_needs_ten_feet():
    assert [leap(JOE, wall=5, runup=r) for r in (10 - JUST, 10, 11)] == [["leap"], [], []]


def test_the_leap_roll_is_never_doubled():
    jump = Jump(wall=6, weather=Weather.HEAVY_RAIN, modifier=3)
    assert PowerLeap().attempt(joe(pressure=-5), jump).checks[0].target == 44 - 20 + 3 - 5


@pytest.mark.parametrize(("feet", "dice"), [(9, 0), (10, 0), (11, 1), (19, 1), (20, 2), (300, 20)])
def test_stepping_off_a_drop(feet, dice):
    assert PowerLeap().descent(JOE, feet, ()).dice == dice


def test_climbing():
    assert climbing.climb(JOE) == climbing.Climb(2.5, 2.5)
    skilled = climbing.climb(CLIMBER)
    assert (skilled.sure, skilled.skilled, skilled.check.target) == (2.5, 5, 60)
    assert climbing.climb(evolve(CLIMBER, climb=Fraction(0))) == climbing.Climb(0, 0)


def test_swimming_speed():
    plain, skilled = (swimming.stroke(joe(skills=s), Pace.BTS) for s in ({}, {"swimming": 50}))
    assert (plain.careful, plain.check) == (9, None)
    assert (skilled.careful, skilled.flat_out, skilled.check.target) == (18, 36, 50)
    assert swimming.stroke(JOE, Pace.ADND).flat_out == 72


@pytest.mark.parametrize(("ps", "carried"), [(16, 160), (17, 340), (18, 360)])
def test_deadweight_is_a_seventh(ps, carried):
    most = Fraction(carried, 7)
    under = [swimming.goes_under(joe(ps=ps, load=most + step)) for step in (-JUST, 0, JUST)]
    assert under == [False, False, True]


@pytest.mark.parametrize(("pounds", "share"), [(400, 1), (800, 1 / 2), (1600, 1 / 4)])
def test_towing_at_200_pounds(pounds, share):
    sheets = (joe(weight=Fraction(200), tow=Fraction(pounds + step)) for step in (-1, 0, 1))
    assert [swimming.swimming_speed(sheet) / 180 for sheet in sheets] == [share, share, share / 2]


def test_a_backward_leap_gets_nothing_from_a_run_up():
    assert PowerLeap().attempt(JOE, Jump(width=10)).chance == 1
    assert PowerLeap().attempt(JOE, Jump(width=10, backward=True)).impossible

from fractions import Fraction

import pytest
from attrs import evolve

from rules.check import total
from rules.jump import Jump, Surface, WallAt
from rules.reach import sure_reach
from rules.sheet import Class, Race, Sheet, Strength
from rules.systems import SYSTEMS

D93, TONED = SYSTEMS["dragon93"], SYSTEMS["dragon93-toned"]
TEN = Sheet(jump_number=Fraction(10))


def adjustment(sheet=TEN, **jump):
    return D93.attempt(sheet, Jump(**{"width": 12} | jump)).jump_number - 10


def surfaces(names):
    return tuple(map(Surface, names.split()))


def scores(combined):
    return Sheet(strength=Strength(7), dex=combined - 7)


@pytest.mark.parametrize(
    ("combined", "number"), [(14, 5), (20, 6.5), (23, 7), (31, 9), (36, 10.5), (37, 10.5), (38, 11)]
)
def test_the_basic_number(combined, number):
    assert total(D93.basic(scores(combined))) == number


@pytest.mark.parametrize(
    ("strength", "counts"),
    [
        (Strength(18), 18),
        *((Strength(18, p), n) for p, n in [(1, 19), (50, 19), (51, 20), (75, 20), (76, 21)]),
        *((Strength(18, p), n) for p, n in [(90, 21), (91, 22), (99, 22), (100, 23)]),
        (Strength(19), 24),
        (Strength(20), 25),
    ],
)
@pytest.mark.parametrize("dex", [10, 11])
def test_exceptional_strength(strength, counts, dex):
    borrowed = Sheet(ps=counts, dex=dex)
    assert total(D93.basic(Sheet(strength=strength, dex=dex))) == total(D93.basic(borrowed))


@pytest.mark.parametrize(
    ("race", "classes", "change", "estimated"),
    [
        ("human", "fighter", 0, False),
        ("gnome", "", -1, False),
        ("half-elf", "druid", 0.5, False),
        ("halfling", "thief", 0, False),
        ("elf", "fighter thief", 1.5, False),
        ("human", "thief", 1, True),
        ("human", "monk", 1, True),
        ("human", "cleric", 0, True),
        ("elf", "fighter", 0.5, True),
        ("dwarf", "assassin", 0, True),
        ("half-orc", "", 0, True),
    ],
)
def test_race_and_class(race, classes, change, estimated):
    sheet = evolve(scores(20), race=Race(race), classes=tuple(map(Class, classes.split())))
    attempt = D93.attempt(sheet, Jump(width=1))
    assert (attempt.jump_number - 6.5, attempt.estimated) == (change, estimated)
    own = D93.attempt(evolve(sheet, jump_number=Fraction(3)), Jump(width=1))
    assert (own.jump_number, own.estimated) == (3, False)


@pytest.mark.parametrize(
    ("name", "penalty"), [("concealed", -0.5), ("slippery", -1), ("uneven", -1), ("unstable", -2)]
)
def test_surfaces_count_at_both_ends_and_may_be_doubled(name, penalty):
    assert adjustment(takeoff=surfaces(name)) == adjustment(landing=surfaces(name)) == penalty
    assert adjustment(takeoff=surfaces(f"very-{name}")) == 2 * penalty


def test_the_examples_in_passing():
    laden = evolve(TEN, load=Fraction(40), hands=2)
    assert adjustment(laden, takeoff=surfaces("uneven slippery unstable")) == -8
    assert adjustment(takeoff=surfaces("unstable"), landing=surfaces("unstable")) == -4
    assert [adjustment(wall=2, wall_at=at) for at in WallAt] == [-8, -2, -8]


def test_a_hurdle_ignores_the_landing_and_a_ledge_does_not():
    assert adjustment(width=0, wall=3, landing=surfaces("unstable")) == 0
    assert adjustment(width=0, rise=3, landing=surfaces("unstable")) == -2


@pytest.mark.parametrize(
    ("gp", "penalty"), [(99, 0), (100, -0.5), (149, -0.5), (150, -1), (370, -2)]
)
def test_load(gp, penalty):
    assert adjustment(evolve(TEN, load=Fraction(gp, 10))) == penalty


@pytest.mark.parametrize(("runup", "penalty"), [(41, 0), (40, 0), (39, -0.5), (35, -0.5), (34, -1)])
def test_twenty_feet_needs_a_runup_of_forty(runup, penalty):
    assert adjustment(width=20, runup=runup) == penalty


def test_each_inch_of_movement_is_a_foot_of_a_running_jump_only():
    reaches = [sure_reach(D93, evolve(TEN, move=Fraction(m)), Jump()) for m in (11, 12, 13)]
    assert [(reach.across, reach.up) for reach in reaches] == [(19, 5), (20, 5), (21, 5)]


@pytest.mark.parametrize(
    ("rise", "penalty"), [("0.1", -0.5), ("0.5", -0.5), ("0.6", -1), ("1.5", -2), ("3", -16)]
)
def test_a_rise(rise, penalty):
    assert adjustment(rise=Fraction(rise)) == penalty


@pytest.mark.parametrize(
    ("drop", "bonus"), [("0.9", 0), ("1", 1), ("10", 10), ("11", 10.5), ("20", 15), ("21", 15)]
)
def test_a_descent(drop, bonus):
    assert adjustment(drop=Fraction(drop)) == bonus


@pytest.mark.parametrize(("feet", "dice"), [(10, 0), (19, 0), (20, 1), (30, 2)])
def test_ten_feet_of_a_chosen_descent_are_free(feet, dice):
    assert D93.descent(TEN, feet, ()).dice == dice


@pytest.mark.parametrize(
    ("width", "chance", "seconds"),
    [
        ("20", 100, 0),
        ("20.1", 80, 12),
        ("21", 80, 12),
        ("22", 30, 24),
        ("23", 10, 48),
        ("24", 2, 60),
    ],
)
def test_extension_and_recovery(width, chance, seconds):
    attempt = D93.attempt(TEN, Jump(width=Fraction(width)))
    assert (attempt.chance * 100, attempt.recovery) == (chance, seconds)


def test_no_extension_goes_past_two():
    assert D93.attempt(TEN, Jump(width=Fraction("24.1"))).impossible


def test_a_failed_extension_may_make_a_lesser_one():
    assert D93.attempt(TEN, Jump(width=23)).shortfalls == ((30, 22), (80, 21), (100, 20))


def test_the_kinds_of_jump():
    assert sure_reach(D93, TEN, Jump(backward=True)).across == 5
    assert sure_reach(D93, TEN, Jump(competition=True)).across == 22
    slow = evolve(TEN, move=Fraction(3))
    assert D93.attempt(slow, Jump(width=10, runup=0)).manner == "standing jump"
    assert sure_reach(D93, slow, Jump(runup=0)).across == 10


@pytest.mark.parametrize(("combined", "number"), [(21, 4), (31, 6), (37, 7), (45, 7)])
def test_the_toned_down_number(combined, number):
    assert total(TONED.basic(scores(combined))) == number


def test_the_figures_in_the_second_letter():
    assert sure_reach(D93, scores(31), Jump()).across == 18
    assert [sure_reach(TONED, scores(n), Jump()).across for n in (31, 21)] == [12, 8]
    assert TONED.attempt(scores(31), Jump(width=14)).chance == Fraction(3, 10)

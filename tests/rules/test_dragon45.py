from fractions import Fraction

import pytest
from attrs import evolve

from rules.check import total
from rules.jump import Jump, Surface
from rules.reach import sure_reach
from rules.sheet import Class, Race, Sheet, Strength
from rules.systems import SYSTEMS

D45 = SYSTEMS["dragon45"]
PLAIN = Sheet(ps=10, pp=10)


def saves(sheet=PLAIN, **jump):
    return [total(check.terms) for check in D45.attempt(sheet, Jump(**{"runup": 0} | jump)).checks]


@pytest.mark.parametrize(
    ("keys", "change"),
    [
        *(({"ps": n}, c) for n, c in [(8, -10), (9, 0), (12, 0), (13, 10), (20, 80)]),
        *(({"dex": n}, c) for n, c in [(8, -5), (9, 0), (12, 0), (13, 5)]),
        ({"strength": Strength(18, 100)}, 60),
        *(({"race": Race(r)}, -5) for r in ("dwarf", "gnome")),
        *(({"race": Race(r)}, c) for r, c in [("elf", 10), ("halfling", -10), ("half-elf", 0)]),
        *(({"classes": (Class(c),)}, -10) for c in ("magic-user", "illusionist")),
        *(({"classes": (Class(c),)}, 20) for c in ("thief", "assassin", "monk")),
        ({"classes": (Class.FIGHTER, Class.MAGIC_USER)}, 0),
        ({"classes": (Class.MAGIC_USER, Class.THIEF)}, 20),
        *(({"load": n}, c) for n, c in [(0, 35), (34, 1), (35, 0), (60, 0), (61, -1), (None, 0)]),
        ({"hands": 1}, -10),
        ({"hands": 2}, -20),
        ({"adjust45": -7}, -7),
    ],
)
def test_each_factor_goes_on_all_three_saves(keys, change):
    sheet = evolve(PLAIN, **keys)
    assert saves(sheet, width=10, wall=2) == [50 + change, 80 + change]
    assert total(D45.descent(sheet, 20, ()).check.terms) == 50 + change


@pytest.mark.parametrize(("runup", "bonus"), [(4, 0), (5, 5), (19, 15), (20, 20), (90, 20)])
def test_the_running_start_helps_only_across(runup, bonus):
    assert saves(width=10, wall=2, runup=runup) == [50 + bonus, 80]


@pytest.mark.parametrize(
    ("surface", "change"), [("uneven", -10), ("unstable", -10), ("slippery", 0)]
)
def test_a_rough_or_loose_takeoff(surface, change):
    assert saves(width=10, wall=2, takeoff=(Surface(surface),)) == [50 + change, 80 + change]


def test_the_slope_counts_from_25_degrees():
    assert saves(width=10, rise=Fraction("4.6")) == [50, 54]
    assert saves(width=10, rise=Fraction("4.7")) == [40, 43]
    assert saves(width=10, drop=Fraction("4.6")) == [50]
    assert saves(width=10, drop=Fraction("4.7")) == [60]
    assert saves(wall=5) == saves(rise=5) == [40]
    assert saves(wall=5, in_the_open=True) == [50]


@pytest.mark.parametrize(
    ("feet", "landing", "target", "dice"),
    [
        (1, "firm", 100, 0),
        (2, "firm", 95, 0),
        (19, "firm", 55, 1),
        (20, "soft", 60, 2),
        (20, "uneven", 35, 2),
        (500, "firm", 0, 20),
    ],
)
def test_jumping_down(feet, landing, target, dice):
    descent = D45.descent(PLAIN, feet, (Surface(landing),))
    assert (descent.check.target, descent.dice) == (target, dice)


def test_parts_of_a_foot_are_prorated_and_the_total_rounded_down():
    assert D45.attempt(PLAIN, Jump(width=Fraction("6.5"), runup=0)).checks[0].target == 67


def test_the_closing_elven_thief():
    thief = Sheet(strength=Strength(18), dex=18, race=Race.ELF, classes=(Class.THIEF,), load=0)
    assert sure_reach(D45, thief, Jump()).up == 15.5
    assert D45.attempt(thief, Jump(wall=Fraction("20.5"), in_the_open=True)).chance == 0.5

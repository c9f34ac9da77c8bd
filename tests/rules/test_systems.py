"""What every jump system must do, whichever book it comes from."""

from fractions import Fraction

import pytest

from rules.jump import Jump, Surface, descend, fall_short
from rules.reach import resized, sure_reach
from rules.sheet import Class, Race, Sheet, Strength
from rules.systems import SYSTEMS

SHEETS = {
    "blank": Sheet(),
    "palladium": Sheet(ps=20, pp=14, spd=20, level=5, skills={"climbing": 60}),
    "adnd": Sheet(strength=Strength(18, 76), dex=17, race=Race.ELF, classes=(Class.THIEF,)),
    "feeble": Sheet(ps=3, pp=3, spd=1, load=Fraction(200), hands=2, pressure=-50),
}
SIZES = [Fraction(n, 2) for n in range(1, 70)] + [Fraction(1000)]


@pytest.mark.parametrize("sheet", SHEETS.values(), ids=SHEETS)
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
class TestConformance:
    @pytest.mark.parametrize("measure", ["width", "wall", "rise"])
    def test_a_bigger_obstacle_is_never_easier(self, system, sheet, measure):
        attempts = [
            system.attempt(sheet, resized(Jump(in_the_open=True), measure, size)) for size in SIZES
        ]
        chances = [attempt.chance for attempt in attempts]
        assert chances == sorted(chances, reverse=True)
        assert chances[0] <= 1 and chances[-1] == 0
        for attempt in attempts:
            assert attempt.impossible == (attempt.chance == 0)
            assert attempt.manner and attempt.summary.endswith(".")

    def test_nothing_to_clear_is_certain(self, system, sheet):
        assert system.attempt(sheet, Jump(drop=30)).chance == 1

    def test_more_runup_never_hurts(self, system, sheet):
        chances = [system.attempt(sheet, Jump(width=9, runup=r)).chance for r in (0, 5, 10, None)]
        assert chances == sorted(chances)

    def test_the_sure_reach_is_the_edge_of_certainty(self, system, sheet):
        reach = sure_reach(system, sheet, Jump())
        for measure, far in (("width", reach.across), ("wall", reach.up)):
            assert system.attempt(sheet, resized(Jump(in_the_open=True), measure, far)).chance == 1
            further = resized(Jump(in_the_open=True), measure, far + Fraction(1, 10))
            assert system.attempt(sheet, further).chance < 1

    def test_damage_grows_to_twenty_dice_and_water_does_none(self, system, sheet):
        dice = [descend(system, sheet, size, ()).dice for size in SIZES]
        assert dice == sorted(dice) and (dice[0], dice[-1]) == (0, 20)
        assert descend(system, sheet, 100, (Surface.WATER,)).harmless

    def test_an_accidental_fall_is_the_same_for_all(self, system, sheet):
        assert fall_short(system, sheet, Jump(width=9), 30, flooded=False).dice == 3
        assert fall_short(system, sheet, Jump(width=9), 30, flooded=True).harmless

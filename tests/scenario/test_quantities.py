from fractions import Fraction

import pytest

from chase.scenario.keys import KEYS
from chase.scenario.model import Gap
from chase.scenario.quantities import ValidationError
from chase.scenario.sheet_keys import SHEET
from rules.check import Dice
from rules.sheet import Strength

KINDS = {key.name: key.kind for key in (*SHEET, *KEYS[Gap])}
METRE = 1 / Fraction("0.3048")


@pytest.mark.parametrize(
    ("key", "written", "value"),
    [
        ("str", "18/00", Strength(18, 100)),
        ("str", "18/01", Strength(18, 1)),
        ("str", "18 / 76", Strength(18, 76)),
        ("str", "18", Strength(18)),
        *(("width", text, 6.5) for text in ("6 1/2", "6½", "6 ½ ft", "6-1/2'", "6.5", 6.5, "13/2")),
        *(("width", text, 5.5) for text in ("5'6\"", "5' 6", "5′6″", "5’6”", "5 ft 6 in", "66 in")),
        ("width", "½", 0.5),
        ("width", 0.1, Fraction(1, 10)),
        ("width", '9"', 0.75),
        ("width", "20 yd", 60),
        *(("width", text, 2 * METRE) for text in ("2 m", "2m", "2 Metres", "200 cm")),
        ("load", "130 gp", 13),
        ("load", "35 lbs.", 35),
        ("load", "10 kg", 10 / Fraction("0.45359237")),
        ("load", 0, 0),
        *(("move", text, 9) for text in ('9"', "9″", "9", 9)),
        ("jump_number", "6½", 6.5),
        ("adjust93", "−½", -0.5),
        ("pressure", "-10%", -10),
        ("hazard", "2D6 + 1", Dice(2, 6, 1)),
        ("hazard", "1d4-2", Dice(1, 4, -2)),
    ],
)
def test_quantities_read_and_write_back(key, written, value):
    kind = KINDS[key]
    assert (read := kind.read(written)) == value
    assert kind.read(kind.write(read)) == value


@pytest.mark.parametrize(
    ("key", "written", "mend"),
    [
        *(("str", text, "18/01") for text in ("17/50", "18/101", "18/", "18/-5")),
        *(("str", bad, "1 to 50") for bad in (0, 51, "15½")),
        ("width", "6 1/0", "over 0"),
        ("width", "1,5", "comma"),
        ("width", "130 gp", '"gp" does not fit'),
        ("move", "9 lb", '"lb" does not fit'),
        ("load", "5'", "does not fit"),
        ("load", 130, "pounds or gold pieces"),
        *(("width", bad, "keep it from") for bad in (0, "-3", "1001")),
        *(("width", bad, "write a number") for bad in ("", "six", "6 1", "6''5'", "1e3", "5'6'")),
        *(("width", bad, "write a number") for bad in (True, float("nan"), float("inf"), [6])),
        ("ps", 7.9, "whole number"),
        ("pressure", 10, "whole number"),
        ("hazard", "2d", "2d6"),
    ],
)
def test_bad_neighbours_get_a_mend(key, written, mend):
    with pytest.raises(ValidationError, match=mend):
        KINDS[key].read(written)

import json
from pathlib import Path

import pytest

from chase.odds import exact
from chase.scenario.library import find
from chase.scenario.overrides import overridden
from chase.scenario.writing import to_toml
from tests.chases import scenario

ALLEY = """
[[quarry]]
name = "Dr. [b]Ash"
ps = 20
spd = 20
actions = 5
start = 60

[[pursuer]]
name = "Hound"
ps = 20
spd = 20
actions = 5

[[track]]
length = 60

[[track]]
kind = "door"
name = "Gate"
chance = 60

[[track]]
length = 10
"""


@pytest.fixture
def odds(chase):
    Path("alley.toml").write_text(ALLEY, encoding="utf-8")
    return lambda *flags: chase("odds", "alley", *flags)


def test_one_try_at_a_gate(odds):
    answer = json.loads(odds("--json").stdout)
    assert (answer["method"], answer["escape"]) == ("exact", {"Dr. [b]Ash": 0.6})
    assert answer["catches"] == [{"node": 1, "name": "Gate", "expected": pytest.approx(0.4)}]
    assert list(answer["styles"]) == ["careful", "reckless", "sensible", "best"]


@pytest.mark.parametrize(
    ("change", "escape"),
    [
        ("gate.chance=25", 0.25),
        ("2.chance=25%", 0.25),
        ("Dr. [b]Ash.pressure=-10", 0.5),
        ("pursuer.delay=1", 0.84),
        ("Gate.chance=", 1),
    ],
)
def test_any_value_can_be_set(odds, change, escape):
    answer = json.loads(odds("--set", change, "--json").stdout)
    assert answer["escape"] == {"Dr. [b]Ash": pytest.approx(escape)}


def test_a_skill_can_be_set(odds):
    flags = "--set", "Gate.skill=locks", "--set", "quarry.skills.locks=35", "--json"
    assert json.loads(odds(*flags).stdout)["escape"] == {"Dr. [b]Ash": 0.35}


@pytest.mark.parametrize(
    ("change", "mend"),
    [
        ("Hond.spd=3", 'did you mean "Hound"?'),
        ("Hound.spdd=3", 'did you mean "spd"?'),
        ("Hound.spd=0", "whole number from 1"),
        ("spd=3", "say whose it is"),
        ("light=dya", "day"),
        ("light", "write it like"),
        ("Hound.spd.x=1", "has no parts"),
        ("track=3", "[[track]]"),
    ],
)
def test_a_bad_change_is_refused_with_its_mend(odds, change, mend):
    result = odds("--set", change)
    assert (result.exit_code, result.stdout) == (2, "")
    assert mend in result.stderr


def test_the_style_flag_gives_that_styles_column(chase):
    usual = json.loads(chase("odds", "joe", "--json").stdout)
    careful = json.loads(chase("odds", "joe", "--style", "careful", "--no-styles", "--json").stdout)
    assert careful["escape"] == usual["styles"]["careful"]["escape"] != usual["escape"]
    other = json.loads(chase("odds", "joe", "--jumps", "dragon45", "--no-styles", "--json").stdout)
    assert other["escape"] != usual["escape"]


def test_piped_charts_are_plain_and_fit(chase):
    text = chase("odds", "joe").stdout
    for heading in ("exact", "Where catches happen", "How long it lasts", "The gap", "best"):
        assert heading in text
    assert "\x1b" not in text and max(map(len, text.splitlines())) <= 80


def test_pursuers_hear_of_capture(odds):
    text = odds("--capture").stdout
    assert "Capture" in text and "40.0%" in text and "Dr. [b]Ash" in text
    assert "Escape" not in text


def test_it_speaks_to_the_side_that_people_play(odds):
    assert "Capture" in odds("--set", "players=pursuer").stdout
    assert "Capture" not in odds("--set", "players=pursuer", "--escape").stdout


def test_the_gap_can_be_in_metres(chase):
    text = chase("odds", "joe", "--no-styles", "--metres").stdout
    assert " m ┤" in text and " ft ┤" not in text


def test_what_a_sample_never_saw_is_not_called_impossible(odds, monkeypatch):
    assert " 0%" in odds().stdout
    monkeypatch.setattr(exact, "DUEL", exact.Budget(0, 0))
    text = odds("--no-styles").stdout
    assert "to within 0.5 points" in text and "<0.1%" in text and " 0%" not in text


def test_the_jumps_flag_overrules_a_runners_own_system(chase):
    def escape(*args):
        return json.loads(chase("odds", *args, "--json", "--no-styles").stdout)["escape"]

    joe = overridden(find("joe"), ["quarry.jumps=dragon45", "pursuer.jumps=dragon45"])
    Path("own.toml").write_text(to_toml(joe), "utf-8")
    assert escape("own", "--jumps", "bts") == escape("joe") != escape("own")


def test_a_quarry_that_is_put_out_counts_as_a_capture(chase):
    gate = {"kind": "door", "chance": 60, "hazard": "1d4+1"}
    made = scenario([{"length": 30}, gate, {"length": 10}], {"hp": 1})
    Path("gate.toml").write_text(to_toml(made), "utf-8")
    lines = chase("odds", "gate", "--capture", "--no-styles").stdout.splitlines()
    row = next(line for line in lines if line.startswith("Joe"))
    assert row.split()[-3:] == ["40.0%", "0%", "40.0%"]

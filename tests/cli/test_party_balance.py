import json
from pathlib import Path

import pytest

from chase.planning.generating.party import Danger, quick_chase
from chase.play import parties
from chase.scenario.characters import find_sheet, locate_sheet
from chase.scenario.library import find
from chase.scenario.reading import parse
from chase.scenario.writing import to_toml
from tests.chases import escape_of

MIXED = """# mine
[[quarry]]
name = "Slow"
ps = 12
spd = 12
[[quarry]]
name = "Quick"
ps = 12
spd = 24
[[pursuer]]
name = "Ghoul"
ps = 12
spd = 24
delay = 2
count = 2
[[track]]
length = 300
terrain = "obstructed"
[[track]]
kind = "door"
chance = 50
[[track]]
length = 60
terrain = "obstructed"
"""


def chances(scenario):
    return [fate.escaped for fate in escape_of(scenario).fates.values()]


@pytest.fixture
def mixed(own_home):
    Path("mixed.toml").write_text(MIXED, "utf-8")


def test_tuning_a_party_brings_each_runner_near_and_shows_the_true_odds(chase, mixed):
    found = json.loads(chase("tune", "mixed", "--escape", 60, "--apply", 1, "--json").output)
    assert found["reached"] and found["each"]["Slow"] < 0.3
    after = chances(find("mixed"))
    assert after == pytest.approx([0.6, 0.6], abs=0.155)
    assert after == pytest.approx(list(found["suggestions"][0]["each"].values()), abs=0.01)
    assert "count = 2" in Path("mixed.toml").read_text("utf-8")


def test_the_tuner_can_aim_at_everyone_getting_away(chase, mixed):
    printed = chase("tune", "mixed", "--escape", 50, "--everyone", "--apply", 1).output
    assert "everyone gets away" in printed and "Slow" in printed
    assert escape_of(find("mixed")).all_escape == pytest.approx(0.5, abs=0.055)
    assert (
        "only one" in chase("tune", "mixed", "--escape", 50, "--everyone", "--for", "Slow").stderr
    )


def test_a_saved_party_and_more_quarry_flee_from_a_group(chase):
    parties.add_file("Night shift", locate_sheet("professor"))
    flags = "--party", "night shift", "--quarry", "courier", *["--pursuer", "cultist"] * 2
    printed = chase("generate", *flags, "--seed", 3).stdout
    scenario = parse(printed, "made")
    assert [runner.count for runner in scenario.as_written()] == [1, 1, 2]
    assert chances(scenario) == pytest.approx([0.6, 0.6], abs=0.15)
    assert "Everyone gets away" in printed
    assert 'did you mean "Night shift"' in chase("generate", "--party", "nite shift").stderr


def test_too_many_runners_are_refused(chase):
    result = chase("generate", *["--pursuer", "hound"] * 50)
    assert result.exit_code == 2 and "a chase holds up to 50" in result.stderr


def test_a_quick_chase_makes_a_lone_foe_relentless_and_tells_namesakes_apart():
    party = list(map(find_sheet, ("nurse", "ranger", "cultist")))
    made = quick_chase(party, find_sheet("cultist"), 1, "sewers", Danger.RISKY, 1)
    assert parse(to_toml(made.scenario), "made") == made.scenario
    assert made.scenario.runners[-1].relentless and "goes on after a catch" in made.scenario.notes
    assert [fate.escaped for fate in made.odds.fates.values()] == pytest.approx([0.7] * 3, abs=0.15)

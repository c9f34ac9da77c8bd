import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from chase.scenario.files import BUNDLED
from chase.scenario.reading import parse

SEWERS = ("generate", "--theme", "sewers", "--seed", "7", "--escape", "40")


def test_it_prints_a_file_that_the_other_commands_take(chase):
    printed = chase(*SEWERS).stdout
    assert printed.startswith("# The sewers, seed 7, built for 40% to escape.\n")
    Path("made.toml").write_text(printed, encoding="utf-8")
    assert chase("run", "made.toml").exit_code == 0
    (odds,) = json.loads(chase("odds", "made.toml", "--json").stdout)["escape"].values()
    assert abs(odds - 0.4) <= 0.05
    assert f"sensible play escapes {odds:.0%}" in printed


def test_a_seed_gives_the_same_chase_in_another_process_and_another_seed_does_not(chase):
    environment = os.environ | {"PYTHONHASHSEED": "1", "PYTHONPATH": str(BUNDLED.parent)}
    command = [sys.executable, "-m", "chase", *SEWERS]
    there = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)
    assert there.stdout == chase(*SEWERS).stdout
    other = chase(*SEWERS[:3], "--seed", 8, "--escape", 40).stdout
    assert parse(other, "8").track != parse(there.stdout, "7").track


def test_runners_come_from_the_cast_or_a_sheet(chase):
    Path("mine.toml").write_text('name = "Mo"\nps = 14\nspd = 19\n', encoding="utf-8")
    printed = chase("generate", "--seed", 1, "--quarry", "mine.toml", "--pursuer", "hound").stdout
    quarry, pursuer = parse(printed, "made").runners
    assert (quarry.name, quarry.spd) == ("Mo", 19)
    assert (pursuer.name, pursuer.style) == ("The hound", "reckless")


def test_own_themes_are_listed_and_found_by_name_or_path(chase, tmp_path):
    folder = tmp_path / "home" / "themes"
    folder.mkdir(parents=True)
    woods = (BUNDLED / "themes" / "woods.toml").read_text(encoding="utf-8")
    (folder / "taiga.toml").write_text(woods.replace("The woods", "The taiga"), encoding="utf-8")
    listed = chase("generate", "--list").stdout
    assert "sewers" in listed
    assert "The taiga" in listed
    named = chase("generate", "--theme", "taiga", "--seed", 1).stdout
    assert named.startswith("# The taiga")
    assert chase("generate", "--theme", folder / "taiga.toml", "--seed", 1).stdout == named


def test_odds_that_cannot_be_met_are_owned_up_to(chase):
    sure = 'name = "Sure"\nps = 50\nspd = 88\nactions = 12\nperception = 30\nsupernatural = true\n'
    Path("sure.toml").write_text(sure + 'vision = "night-vision"\n', encoding="utf-8")
    Path("flat.toml").write_text(
        '[[opening]]\nname = "Go"\ntrack = [{ length = 90 }]\n'
        '[[stage]]\nroute = [{ name = "On", track = [{ length = 90 }] }]\n'
        '[[stage]]\nroute = [{ name = "Out", track = [{ length = 90 }], finish = {} }]\n',
        encoding="utf-8",
    )
    result = chase("generate", "--theme", "flat.toml", "--quarry", "sure.toml", "--seed", 1)
    assert result.exit_code == 0
    assert "No chase was found with 60% to escape" in result.stderr
    assert "No chase was found" in parse(result.stdout, "made").notes


@pytest.mark.parametrize(
    ("flags", "mend"),
    [
        (("--theme", "sewrs"), 'did you mean "sewers"?'),
        (("--theme", BUNDLED / "joe.toml"), "a theme has no key"),
        (("--escape", "0.6"), "such as 60 for 60%"),
        (("--escape", "100"), "from 1 to 99"),
        (("--pursuer", "hund"), 'did you mean "hound"?'),
    ],
)
def test_a_bad_flag_gets_its_mend(chase, flags, mend):
    result = chase("generate", *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert mend in result.stderr

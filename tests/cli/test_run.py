"""`run`, `replay`, `play` and `resume`, from the command line."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from chase.play.dice import thrown
from chase.play.game import Game
from chase.report.log_entries import ChaseLog
from chase.scenario.library import bundled, find
from chase.scenario.writing import to_toml
from rules.check import D100, Dice
from tests.chases import scenario


def test_joes_replay_as_json(chase):
    told = json.loads(chase("replay", "joe", "--json").stdout)
    joes = [(r["check"], r["target"], r["passed"]) for r in told["rolls"] if r["runner"] == "Joe"]
    assert told["outcome"] == {"Joe": "escaped"}
    assert joes == [
        ("perception", 14, True),
        ("running", 34, True),
        ("leap", 34, True),
        ("climbing", 60, True),
        ("perception", 14, True),
        *[("running", 78, True)] * 3,
        ("running", 78, False),
        ("perception", 14, True),
        *[("running", 34, True)] * 2,
    ]


def test_joes_replay_as_plain_text(chase):
    text = chase("replay", "joe", "--text").stdout
    assert "Running 91 > 78 ✗  44 base (P.S. 20 + Spd 20 + level 5 − 1), ×2 on clear ground" in text
    assert "\x1b" not in text
    assert text == chase("replay", "joe").stdout


def test_the_journal_has_the_story_and_compact_rolls(chase):
    text = chase("replay", "joe", "--journal").stdout
    assert "## Melee 2" in text
    assert "*Leap 19 ≤ 34 ✓ · Climbing 41 ≤ 60 ✓*" in text


@pytest.mark.parametrize("form", ["--text", "--journal", "--recap", "--json"])
def test_a_replay_is_written_as_it_is_printed_and_replaces_no_file_unasked(chase, form):
    story = Path("story.txt")
    story.write_text("mine", "utf-8")
    assert chase("replay", "jan", form, "-o", "story.txt").exit_code == 2
    assert story.read_text("utf-8") == "mine"
    assert chase("replay", "jan", form, "-o", "story.txt", "--force").stdout == ""
    assert story.read_text("utf-8") == chase("replay", "jan", form).stdout


@pytest.mark.parametrize("name", bundled())
def test_every_bundled_chase_runs_the_same_for_the_same_seed(chase, name):
    first, second = (chase("run", name, "--seed", 5, "--json").stdout for _ in range(2))
    told = json.loads(first)
    assert first == second
    assert set(told["outcome"].values()) <= {"escaped", "caught", "out"}


@pytest.mark.parametrize("name", ["joe", "hospital", "woods", "rooftops"])
def test_every_action_is_narrated_and_few_lines_are_told_twice(chase, name):
    for seed in range(3):
        told = json.loads(chase("run", name, "--seed", seed, "--json").stdout)
        played = Game.begin(find(name), seed)
        played.run_to_end()
        lines = [entry.story for entry in ChaseLog(played).entries()]
        assert all(action["text"] for action in told["actions"])
        assert len(set(lines)) > len(lines) * 0.8


def test_the_dice_are_the_same_on_every_platform():
    assert [thrown(D100, 7, number) for number in range(4)] == [63, 91, 64, 87]
    assert thrown(Dice(4, 6), 7, 0) == 12


def test_output_does_not_need_a_utf8_locale():
    command = [sys.executable, "-m", "chase", "replay", "joe", "--text"]
    env = {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0", "SYSTEMROOT": "C:\\Windows"}
    assert "≤ 34 ✓" in subprocess.run(command, env=env, capture_output=True).stdout.decode()


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["run", "jo"], 'did you mean "joe"?'),
        (["ruin"], 'did you mean "run"?'),
        (["play", "joe", "--as", "creature"], 'did you mean "The creature"?'),
        (["play", "joe"], "This needs a terminal"),
        (["run", "joe", "--seed", "x"], "--seed"),
        (["replay", "joe", "--text", "--json"], "Give one of"),
        (["replay", "gone.chase"], "gone.chase: cannot be read"),
        (["resume"], "There is no chase to go on with"),
    ],
)
def test_a_bad_call_exits_2_with_its_mend(chase, args, message):
    result = chase(*args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_version_and_help(chase):
    assert chase("--version").stdout.startswith("Chase Scene, version ")
    assert "chase replay joe" in chase("--help").stdout


def test_damage_that_comes_to_less_than_0_is_none(chase):
    gate = {"kind": "door", "chance": 5, "hazard": "1d4-9"}
    made = scenario([{"length": 30}, gate], {"hp": 1})
    Path("gate.toml").write_text(to_toml(made), "utf-8")
    assert set(re.findall(r"1d4−9: (\S+)", chase("run", "gate", "--seed", 1).stdout)) == {"0"}

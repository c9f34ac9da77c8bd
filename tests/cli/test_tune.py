import json
from pathlib import Path

import pytest

from chase.planning.document import edited
from chase.planning.draft import STARTER
from chase.planning.parameters import side_parameters
from chase.planning.parts import Edit
from chase.planning.tuning import Setting, Suggestion
from chase.report.planning.tuning import change_words
from chase.scenario.library import find
from chase.scenario.reading import parse
from tests.chases import escape_of

TEXT = "# mine\n" + STARTER.read_text("utf-8")


@pytest.fixture(autouse=True)
def mine(own_home):
    Path("mine.toml").write_text(TEXT, "utf-8")


def test_each_suggestion_has_its_true_odds_and_nothing_is_written(chase):
    found = json.loads(chase("tune", "mine", "--escape", "55%", "--json").output)
    misses = [abs(one["escape"] - 0.55) for one in found["suggestions"]]
    assert found["reached"] and len(misses) >= 3 and misses == sorted(misses) and misses[0] < 0.05
    for one in found["suggestions"]:
        edits = [Edit(tuple(edit["address"]), edit["key"], edit["value"]) for edit in one["edits"]]
        assert escape_of(parse(edited(TEXT, edits), "")).mean == pytest.approx(one["escape"])
    assert Path("mine.toml").read_text("utf-8") == TEXT


def test_apply_writes_the_change_and_keeps_comments(chase):
    found = json.loads(chase("tune", "mine", "--escape", 55, "--apply", 2, "--json").output)
    assert escape_of(find("mine")).mean == pytest.approx(found["suggestions"][1]["escape"])
    assert Path("mine.toml").read_text("utf-8").startswith("# mine\n")


def test_a_bundled_chase_is_written_only_to_a_new_file(chase):
    assert "never changed" in chase("tune", "raz", "--escape", 85, "--apply", 1).stderr
    result = chase("tune", "raz", "--escape", 85, "--apply", 1, "-o", "kind.toml")
    assert "Wrote change 1 to kind.toml" in result.output and escape_of(find("kind")).mean > 0.7


def test_runners_with_different_numbers_are_each_given_their_own():
    two = TEXT.replace('"ghoul"', '"ghoul"\nspd = 20\n[[pursuer]]\nsheet = "hound"\nspd = 28')
    (parameter,) = [d for d in side_parameters(parse(two, "")) if d.key == "spd"]
    words = change_words(Suggestion((Setting(parameter, 14),), None, 0), False)
    assert words == "Every pursuer: Spd 20 → 14 (The ghoul), 28 → 22 (The hound)"


def test_it_says_so_when_no_change_will_do(chase):
    Path("mine.toml").write_text(TEXT.replace('"ghoul"', '"ghoul"\nspd = 1'), "utf-8")
    result = chase("tune", "mine", "--escape", 10)
    assert result.exit_code == 0 and "no small change brings it within 5 points" in result.output


@pytest.mark.parametrize(
    ("flags", "mend"),
    [
        (["--escape", "0.7"], "whole number from 0 to 100"),
        (["--escape", "nan"], "write a number"),
        (["--escape", 40, "--for", "The ghoul"], "no quarry"),
        (["--escape", 40, "--apply", 9], "without --apply"),
        (["--escape", 40, "-o", "x.toml"], "needs --apply"),
    ],
)
def test_bad_flags(chase, flags, mend):
    result = chase("tune", "mine", *flags)
    assert result.exit_code == 2 and mend in result.stderr

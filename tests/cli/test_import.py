"""`chase import`, and the parties that it adds to."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from chase.cli.main import cli
from chase.play import parties
from chase.scenario.characters import load_sheet
from chase.scenario.faults import BadFileError

DANA = "Dana\nI.Q. 11, P.S. 12, Spd 18, S.D.C. 20\n"
OTT = "Ott\nSTR 16, Move 90\n"


def paste(text, *args):
    return CliRunner().invoke(cli, ["import", *args], input=text, catch_exceptions=False)


def test_it_prints_the_file_and_gives_an_account_apart():
    result = paste(DANA)
    Path("dana.toml").write_text(result.stdout, "utf-8")
    assert load_sheet(Path("dana.toml")).spd == 18
    account = " ".join(result.stderr.split())
    assert "Read P.S. 12, Spd 18" in account
    assert "Missing (assumed) P.P. (10), level (1), actions in a melee (4)" in account
    assert "Kept, not used I.Q., S.D.C." in account


def test_nothing_is_written_if_any_file_is_there_already():
    Path("sheets").mkdir()
    Path("sheets/ott.toml").write_text("mine", "utf-8")
    assert "add --force" in paste(f"{DANA}\n{OTT}", "-o", "sheets").stderr
    assert [path.read_text("utf-8") for path in Path("sheets").iterdir()] == ["mine"]


def test_several_blocks_need_a_folder_or_a_party():
    both = f"{DANA}\n{OTT}"
    assert "give -o with a folder" in paste(both, "-o", "all.toml").stderr
    assert paste(both, "-", "-o", "sheets", "--party", "Crew").exit_code == 0
    assert [*parties.remembered().runners()] == sorted(Path("sheets").resolve().iterdir())


def test_a_doubt_is_reported_or_at_a_terminal_asked(monkeypatch):
    assert 'Move "90": feet or inches?' in paste(OTT).stderr
    Path("ott.txt").write_text(OTT, "utf-8")
    monkeypatch.setattr("chase.cli.import_.interactive", lambda: True)
    paste("1\n", "ott.txt", "-o", "ott.toml")
    assert load_sheet(Path("ott.toml")).move == 9


def test_a_character_file_joins_a_party_as_it_is():
    paste(DANA, "-o", "dana.toml")
    assert "a character file already" in paste("", "dana.toml").stderr
    assert "Crew is now Dana." in paste("", "dana.toml", "--party", "Crew").stderr
    assert [*parties.remembered().runners()] == [Path("dana.toml").resolve()]


def test_a_level_up_replaces_the_members_file_only_when_forced():
    paste(DANA, "--party", "Crew")
    [path] = parties.remembered().runners()
    faster = DANA.replace("18", "20")
    assert "Crew has Dana already" in paste(faster, "--party", "crew").stderr
    assert load_sheet(path).spd == 18
    paste(faster, "--party", "crew", "--force")
    assert {p: r.spd for p, r in parties.remembered().runners().items()} == {path: 20}
    path.unlink()
    with pytest.raises(BadFileError, match=r"dana\.toml: this file has gone"):
        parties.remembered().runners()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"name": "Dana", "system": {"ps": 12}}', "JSON export: open the sheet in that program"),
        ("[[quarry]]\nps = 12", "a scenario, not a stat block"),
        ("Dear diary", "no Palladium or AD&D statistics were found"),
        ("x" * 100_001, "over 100,000 characters"),
        (DANA * 51, "no more than 50"),
        (DANA.encode("utf-16"), "not UTF-8"),
    ],
    ids=["json", "scenario", "prose", "long", "many", "utf-16"],
)
def test_other_text_is_refused(text, words):
    result = paste(text)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


@pytest.mark.parametrize(
    ("stored", "words"),
    [
        ("party = 3", "[[party]] number 1"),
        ("[[party]]\nname = 'A'\nmembers = []\n[[party]]\nname = 'B'", "[[party]] number 2"),
        ("version = 2", "a newer Chase Scene"),
        ("version = '1'", "version must be a whole number"),
        ("= [", "line 1"),
    ],
)
def test_a_store_that_cannot_be_read_is_named_and_left_alone(stored, words):
    Path("home").mkdir()
    Path("home/parties.toml").write_text(stored, "utf-8")
    assert f"parties.toml: {words}" in paste(DANA, "--party", "Crew").stderr
    assert [path.read_text("utf-8") for path in Path("home").iterdir()] == [stored]

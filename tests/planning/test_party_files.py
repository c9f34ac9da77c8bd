"""Putting a party into a chase, and writing a chase's changes back to a character file."""

from pathlib import Path

import pytest

from chase.planning import sheet_files
from chase.planning.draft import STARTER, Draft
from chase.planning.recasting import add_party, recast
from chase.scenario.characters import load_sheet, locate_sheet
from chase.scenario.library import bundled
from chase.scenario.model import Fork, all_pieces
from chase.scenario.quantities import ValidationError
from tests.planning.files import REFERENCES
from tests.scenario.test_party_keys import PARTY

RUNNER = ("quarry", 0)


def members(*names):
    return {path: load_sheet(path) for path in map(locate_sheet, names)}


@pytest.mark.parametrize("names", [["ghoul"], ["courier", "professor", "nurse", "ranger"]])
@pytest.mark.parametrize("chase", [*bundled(), "starter", "party", "references"])
def test_a_party_takes_the_place_of_the_players_in_any_chase(chase, names):
    texts = {"starter": STARTER.read_text("utf-8"), "party": PARTY, "references": REFERENCES}
    draft = Draft(bundled().get(chase), texts.get(chase))
    before, party = draft.scenario, members(*names)
    recast(draft, party)
    after, side = draft.scenario, before.players
    assert [r.spd for r in after.as_written(side)] == [r.spd for r in party.values()]
    assert {r.start for r in after.as_written(side)} <= {r.start for r in before.as_written(side)}
    assert len(after.on(side.other)) == len(before.on(side.other)) and not after.replay


def test_the_slowest_member_takes_over_what_named_the_slowest_runner():
    draft, party = Draft(bundled()["hospital"]), members("courier", "professor", "nurse")
    slowest = min(party.values(), key=lambda runner: runner.speed).name
    assert recast(draft, party)[0] == f"The grey hound goes for {slowest}."
    forks = [piece for piece in all_pieces(draft.scenario.track) if isinstance(piece, Fork)]
    assert [r.only for fork in forks for r in fork.routes if r.only] == [(slowest,)]
    with pytest.raises(ValidationError, match="in the chase already"):
        add_party(draft, party)


def moved(sheet, lines):
    """The bytes of a character file, once it has taken these lines from a chase."""
    Path("dana.toml").write_bytes(sheet.encode())
    text = STARTER.read_text("utf-8").replace('"courier"', '"dana.toml"')
    draft = Draft(None, text.replace("start = 60", f"start = 60\n{lines}"))
    before, names = draft.scenario.runners[0], sheet_files.own_values(draft, RUNNER)
    sheet_files.move_to_file(draft, RUNNER, sheet_files.file_of(draft, RUNNER), names)
    assert draft.scenario.runners[0] == before and draft.text.split() == text.split()
    return Path("dana.toml").read_bytes().decode()


@pytest.mark.parametrize(
    ("sheet", "lines", "old", "new"),
    [
        ("\ufeffps = 9\r\nSpeed = 9 # a\r\n", "spd = 11", "9 #", "11 #"),
        ('ps = 9\n"Climb Walls" = 60 # a\n', "skills = { climbing = 65 }", "60", "65"),
        (
            'ps = 9\n[skills]\nClimb = "60%/50%"\nSwim = 40 # a\n',
            "skills.swimming = 45",
            "40",
            "45",
        ),
        ('ps = 9\n"I.Q." = "12" # a\n', 'other = { "I.Q." = "13" }', "12", "13"),
        (
            'ps = 9\n[[power]]\nname = "Aid" # a\nheal = 2\n',
            '[[quarry.power]]\nname = "Aid"\nheal = 3',
            "2",
            "3",
        ),
    ],
)
def test_a_character_file_keeps_its_comments_and_spellings(sheet, lines, old, new):
    assert moved(sheet, lines) == sheet.replace(old, new)


def test_a_character_file_gains_what_it_lacked():
    lines = 'dodge = +3\nskills.swimming = 45\n[[quarry.power]]\nname = "Aid"\nheal = 3'
    assert moved("# a\nps = 9\n", lines).startswith("# a\nps = 9\n")


def test_a_change_that_would_spoil_the_file_is_refused():
    with pytest.raises(ValidationError, match="left as it is"):
        moved(sheet := "ps = 9\ninfravision = true\n", 'vision = "flashlight"')
    assert Path("dana.toml").read_text("utf-8") == sheet

"""Stat blocks in many layouts, and text that is no stat block at all."""

import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chase.scenario.characters import load_sheet
from chase.scenario.faults import BadFileError
from chase.scenario.form_text import typed_from
from chase.scenario.sheet_keys import SHEET
from chase.scenario.skills import SKILLS
from chase.scenario.stat_blocks.importing import read_paste
from tests.benchmarks.paste import REPEATED, outcome, repeated

LAYOUTS = tomllib.loads((Path(__file__).parent / "stat_blocks/layouts.toml").read_text("utf-8"))


def saved(character):
    Path("sheet.toml").write_text(character.toml, "utf-8")
    return load_sheet(Path("sheet.toml"))


def used(character):
    """What the saved file gives a chase, with any default that the block spelled out."""
    runner = saved(character)
    keys = [key for key in SHEET if key.name not in ("skills", "other", *character.stand_ins)]
    values = {
        k.name: str(getattr(runner, k.attribute)) for k in keys if k.attribute in character.read
    }
    skills = {name: str(rating) for name, rating in runner.skills.items() if name in SKILLS}
    return {"name": runner.name} | values | typed_from(keys, runner) | skills


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout(layout):
    case = LAYOUTS[layout]
    characters = read_paste(case["text"], "paste")
    expected = [dict(pair.split("=") for pair in line.split("; ")) for line in case["expect"]]
    assert list(map(used, characters)) == expected
    assert [q.key for c in characters for q in c.questions] == case.get("asks", [])
    assert [words for c in characters for words in c.unread] == []


def test_blocks_in_different_layouts_can_share_a_paste():
    cases = [
        LAYOUTS[name] for name in ("book_monster", "doubtful_numbers", "adventure_npc", "html")
    ]
    characters = read_paste("\n".join(case["text"] for case in cases), "paste")
    assert [used(each) for each in characters] == [used(one(case["text"])) for case in cases]


def one(text):
    [character] = read_paste(text, "paste")
    return character


def test_adnd_attacks_are_not_actions_but_palladiums_are():
    orc = one('Orc: AC 6; MV 9"; No. of Attacks: 1')
    assert (orc.runner.actions, orc.runner.other["No. of Attacks"]) == (4, "1")
    assert "not actions in a melee" in orc.remarks[0]
    assert one("Ann\nP.S. 12\nNo. of Attacks: 6").runner.actions == 6


@pytest.mark.parametrize(
    ("line", "choices"),
    [
        ("Dodge 3", ["+3", "3%"]),
        ("Spd 12, Spd 30", ["12", "30"]),
        ("Hit Points: 18-24", ["18", "24"]),
        ("Move 90", ["90 ft", '90"']),
    ],
)
def test_a_doubtful_value_is_kept_but_not_used_until_it_is_settled(line, choices):
    character = one(f"Ann\nP.S. 12, {line}")
    [question] = character.questions
    assert list(question.choices) == choices
    assert used(character) == {"name": "Ann", "ps": "12"}
    assert choices[0].strip("+ ft") in "".join(character.runner.other.values())
    assert question.key in used(character.answered(question, choices[0]))
    assert not character.answered(question, None).questions


def test_a_refused_value_is_reported_with_its_mend():
    character = one("Gorm\nRace: Troll\nP.S. 30\nSkills: Climbing (+10%), Swiming 50%")
    assert [words.split(" ")[0] for words in character.unread] == ["Race", "Climbing", "Swiming"]
    assert saved(character).other == {"Race": "Troll", "Skills": "Climbing +10%; Swiming 50%"}


def test_a_thiefs_pp_is_not_physical_prowess():
    thief = one("Kit\nStr 11, Dex 17\nPP 55\n#AT 1")
    assert used(thief) == {"name": "Kit", "str": "11", "dex": "17"}
    assert "not taken as Physical Prowess" in thief.remarks[0]


def test_what_is_read_in_part_is_kept_whole_but_not_called_unused():
    character = one("Ann\nP.S. 12, S.D.C. 20\nLevel: 5th level Arcanist")
    assert character.unused == {"S.D.C.": "20"}
    assert saved(character).other["Level as written"] == "5th level Arcanist"


@pytest.mark.parametrize("scrap", REPEATED)
def test_long_repeats_end_in_an_answer(scrap):
    """A pattern that backtracks badly would never finish. The benchmark measures the growth."""
    assert outcome(repeated(scrap, 1500)) in ("read", "too long")


_TEXTS = [case["text"] for case in LAYOUTS.values()]
# Hypothesis takes seconds to work out its default alphabet, which is the same.
_LETTERS = st.characters(exclude_categories=["Cs"])
_SCRAPS = [
    *"\n|\t:;,.()[]{}<>*#=\\\"'%+-/ İſ½²٣\x00\x1b",
    "\n\n",
    "P.S. ",
    "Name:",
    "Skills:",
    "9" * 99,
]


@st.composite
def mangled(draw):
    text = draw(st.sampled_from(_TEXTS)) + draw(st.sampled_from(["", *_TEXTS]))
    for _ in range(draw(st.integers(1, 8))):
        at, cut = draw(st.integers(0, len(text))), draw(st.integers(0, 12))
        text = (
            text[:at]
            + draw(st.sampled_from(_SCRAPS) | st.text(_LETTERS, max_size=4))
            + text[at + cut :]
        )
    return text


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(mangled())
def test_any_text_is_refused_or_gives_files_that_load_as_shown(text):
    characters = []
    with suppress(BadFileError):
        characters = read_paste(text, "paste")
    for character in characters:
        assert saved(character) == character.runner
        for question in character.questions:
            answered = character.answered(question, next(iter(question.choices)))
            assert saved(answered) == answered.runner

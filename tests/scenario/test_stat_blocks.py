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
from chase.scenario.keys import SHEET
from chase.scenario.skills import SKILLS
from chase.scenario.stat_blocks.importing import read_paste
from chase.scenario.writing import default_of

LAYOUTS = tomllib.loads((Path(__file__).parent / "stat_blocks/layouts.toml").read_text("utf-8"))


def saved(character):
    Path("sheet.toml").write_text(character.toml, "utf-8")
    return load_sheet(Path("sheet.toml"))


def used(character):
    """What the saved file gives a chase, with any default that the block spelled out."""
    runner = saved(character)
    keys = [key for key in SHEET if key.name not in ("skills", "other", *character.stand_ins)]
    values = {k.name: str(default_of(type(runner), k.attribute)) for k in keys}
    values = {k.name: values[k.name] for k in keys if k.attribute in character.read}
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

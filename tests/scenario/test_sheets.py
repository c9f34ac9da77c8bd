import os
from pathlib import Path

import pytest

from chase.scenario import limits
from chase.scenario.characters import cast, load_sheet
from chase.scenario.faults import BadFileError
from chase.scenario.library import find
from chase.scenario.model import Side
from chase.scenario.reading import from_table, parse
from chase.scenario.writing import to_table


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8")


def chase_with(keys, pursuer='sheet = "hound"'):
    text = f"[[quarry]]\nstart = 30\n{keys}\n[[pursuer]]\n{pursuer}\n[[track]]\nlength = 90"
    write("games/x.toml", text)
    return find("games/x")


def test_the_cast_really_differ():
    everyone = cast()
    assert [sum(r.side is side for r in everyone.values()) for side in Side] == [6, 11]
    assert all(runner.notes and runner.look for runner in everyone.values())
    assert (everyone["hound"].climb, everyone["ghoul"].swim) == (0, 0)
    assert everyone["revenant"].relentless and everyone["springheel"].supernatural


def test_own_keys_override_the_sheet_and_skills_go_one_by_one():
    wren = chase_with('sheet = " Burglar"\nspd = 9\nskills = { climbing = 5 }').runners[0]
    assert (wren.name, wren.spd, wren.pp) == ("Wren the burglar", 9, 21)
    assert wren.skills == {"climbing": 5, "balance": 75, "pick locks": 70}


def test_anyone_can_be_on_either_side():
    revenant, courier = chase_with('sheet = "revenant"', 'sheet = "courier"').runners
    assert (revenant.side, revenant.relentless, courier.dodge) == (Side.QUARRY, False, 0)


def test_a_path_is_from_the_file_that_names_it_and_the_chase_is_then_whole():
    write("party/base.toml", "ps = 11\nspd = 12")
    write("party/old-ann.toml", '\ufeffsheet = "base"\nSPD = 14\r\n')
    made = chase_with("sheet = '..\\party\\old-ann.toml'")
    assert (made.runners[0].name, made.runners[0].ps, made.runners[0].spd) == ("Old Ann", 11, 14)
    Path("party/base.toml").unlink()
    assert from_table(to_table(made), "") == made


def test_any_skill_may_be_listed_but_a_near_miss_is_a_fault():
    assert chase_with("name = 'A'\nps = 9\nskills = { prowl = 5, dance = 5, running = 5 }")
    with pytest.raises(BadFileError, match='did you mean "swimming"'):
        chase_with("name = 'A'\nps = 9\nskills = { swiming = 5 }")


@pytest.mark.parametrize(
    ("sheet", "told"),
    [
        ("hond", 'sheet "hond": no such character file: did you mean "hound"'),
        (".", "no such character file"),
        (Path(os.devnull).as_posix(), "no such character file"),
        ("x.toml", "this is a chase, not a character file"),
        ("loop", "in a loop"),
        ("big", f"over {limits.SHEET_BYTES:,} bytes"),
        ("deep0", f"no more than {limits.SHEET_DEPTH} sheets"),
        ("typo", 'quarry 1, sheet "typo": unknown key "sped": did you mean "spd"'),
        ("broken", 'sheet "broken", line 1: not valid TOML'),
    ],
)
def test_a_sheet_that_cannot_be_used_gives_one_clear_fault(sheet, told):
    files = {"loop": 'sheet = "pool"', "pool": 'sheet = "loop"', "typo": "ps = 9\nsped = 9"}
    files |= {f"deep{n}": f'sheet = "deep{n + 1}"' for n in range(limits.SHEET_DEPTH + 1)}
    for name, text in (files | {"big": "#" * (limits.SHEET_BYTES + 1), "broken": "ps ="}).items():
        write(f"games/{name}.toml", text)
    with pytest.raises(BadFileError, match=told) as error:
        chase_with(f'sheet = "{sheet}"')
    assert len(error.value.faults) == 1


def test_text_from_no_file_can_name_only_the_cast():
    write("ann.toml", "ps = 9")
    with pytest.raises(BadFileError, match="no such character file"):
        parse('quarry = { sheet = "ann.toml" }', "save")


def test_a_sheet_on_its_own():
    write("hound.toml", 'sheet = "hound"\nspd = 40')
    write("weak.toml", "spd = 9")
    hound = load_sheet(Path("hound.toml"))
    assert (hound.side, hound.spd, hound.climb) == (Side.PURSUER, 40, 0)
    with pytest.raises(BadFileError, match="no strength"):
        load_sheet(Path("weak.toml"))
    with pytest.raises(BadFileError, match="a character file, not a chase"):
        find("hound.toml")

import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from chase.scenario import limits, quantities, sheet_values
from chase.scenario.characters import load_sheet
from chase.scenario.faults import BadFileError
from chase.scenario.library import bundled, find
from chase.scenario.reading import from_table, load, parse
from chase.scenario.writing import to_toml
from tests.chases import JOE, random_scenario, random_table, scenario

CLEAN = """\
title = "Café 夜 🏃"
weather = "light-rain"

[[quarry]]
name = "Joe"
ps = 20
spd = 20
skills = { climbing = 60 }

[[pursuer]]
name = "Thing"
ps = 22
delay = 2

[[track]]
name = "Lot"
length = 60

[[track]]
kind = "barrier"
height = 6.5
"""


@pytest.fixture
def faults(chase):
    def faults(content):
        Path("x.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        result = chase("check", "x.toml")
        assert result.exit_code == 2 and not result.stdout
        return result.stderr.splitlines()

    return faults


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("title", "\ufefftitle"),
        ("\n", "\r\n"),
        ("\n", "  \n\t"),
        ("light-rain", " Light Rain "),
        ("[[track]]", "[[ Track ]]"),
        ("[[pursuer]]", "[[pursuers]]"),
        ("ps =", '"P.S." ='),
        ("spd =", "SPD ="),
        ("spd = 20", 'spd = "20"'),
        ("spd = 20", "spd = 20.0"),
        ("climbing = 60", 'Climb = "60%"'),
        ("length = 60", 'length = "20 yd"'),
        ("6.5", '"6\' 6\\""'),
        ("barrier", "ｂａｒｒｉｅｒ"),
        ("é", "e\u0301"),
    ],
)
def test_a_file_as_people_write_it_reads_as_the_clean_one(old, new):
    Path("x.toml").write_bytes(CLEAN.replace(old, new).encode())
    assert load(Path("x.toml")) == parse(CLEAN, "")


def test_every_fault_is_told_at_once_with_its_place_and_mend(faults):
    text = CLEAN.replace("spd", "sped").replace("light-rain", "ligt-rain").replace("delay = 2", "")
    assert faults(text.replace("length = 60", "height = 3").replace("6.5", "-1")) == [
        'x.toml: weather "ligt-rain": did you mean "light-rain"?',
        'x.toml: quarry 1 "Joe": unknown key "sped": did you mean "spd"?',
        'x.toml: track 1 "Lot": unknown key "height": a ground piece has none:'
        " remove it, or set kind to barrier or ledge or drop",
        'x.toml: track 1 "Lot": length is missing: add it (feet, up to 26,400)',
        "x.toml: track 2: height -1: keep it from 0.1 to 1,000 feet",
    ]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"Joe"', "“Joe”", "line 5: .*curly quotes"),
        ("title", "```toml\ntitle", "line 1: .*Markdown fence"),
        ("6.5", "6,5", "line 21: .*a number has a comma"),
        ("6.5", '"6,5"', "decimals or thousands"),
        ("ps = 20", "P.S. = 20", 'line 6: .*write ps, or "P.S." in quotes'),
        ('"barrier"', "barrier", "line 20: .*put the value in quotes"),
        ("spd = 20", "spd = 20\nSPD = 21", "spd is given twice"),
        ("spd = 20", "spd = 7.9", "whole number"),
        ("spd = 20", "load = 30", "pounds or gold pieces"),
        ("= 60\n", "= nan\n", "write a number"),
        ("= 60\n", "= inf\n", "write a number"),
        ("= 60\n", "= 0\n", "keep it from"),
        ("6.5", '6\njumps = "bts"', "move it above the first"),
        ("ps = 20", r'sheet = "C:\Users\ann.toml"', "line 6: .*write / in a path"),
        ("ps = 20", r'sheet = "party\tom.toml"', "write / in a path"),
        ('"Lot"', "0x" + "f" * 4000, "endless number"),
        ("title", "a." * 200 + "title", "nests too deeply"),
        ("delay = 2", "", 'starts level with "Thing"'),
        ("delay = 2", "start = 900", "not on the track"),
        ("climbing", "climbng", 'did you mean "climbing"'),
        ('"Thing"', '"joe"', "another runner has this name"),
        ("spd = 20", '"\\u001b[31m" = 1', 'unknown key " \\[31m"'),
    ],
)
def test_a_fault_names_its_cause(faults, old, new, told):
    (line,) = faults(CLEAN.replace(old, new))
    assert re.search(told, line)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_are_named(faults, encoding):
    (line,) = faults(CLEAN.encode(encoding, "ignore"))
    assert "line 1" in line and "save it again as UTF-8" in line


def nested(depth):
    track = [nested(depth - 1)] if depth > 1 else [{"length": 9}]
    return {
        "kind": "fork",
        "route": [{"name": "A", "track": track}, {"name": "B", "dead_end": True}],
    }


@pytest.mark.parametrize(
    ("limit", "make"),
    [
        (limits.PIECES, lambda n: scenario([{"length": 1}] * n)),
        (limits.FORK_DEPTH, lambda n: scenario([nested(n)])),
        (limits.PIECE_FEET, lambda n: scenario([{"length": n}])),
        (limits.NAME_LETTERS, lambda n: scenario([{"length": 9, "name": "x" * n}])),
        (limits.RUNNERS, lambda n: scenario([{"length": 9}], [{"name": q} for q in range(n - 1)])),
    ],
)
def test_a_limit_is_allowed_and_one_more_is_refused_by_number(limit, make):
    make(limit)
    with pytest.raises(BadFileError, match=f"{limit:,}"):
        make(limit + 1)


def test_a_limit_is_the_only_fault_of_a_file_that_is_over_it(faults):
    assert faults(CLEAN + "[[track]]\n" * 2000) == ["x.toml: track: keep to 2,000 pieces in all"]
    assert faults(CLEAN + "[[quarry]]\n" * 99) == ["x.toml: quarry: keep to 50 runners in all"]


def test_only_the_first_of_a_great_many_faults_are_told(faults):
    told = faults("".join(f"key{n} = 1\n" for n in range(5000)))
    assert told[limits.FAULTS :] == ["x.toml: there are more: mend these first"]


def test_a_huge_or_bottomless_file_is_refused(faults):
    assert "over 1,000,000" in faults("#" * (limits.FILE_BYTES + 1))[0]
    assert "nests too deeply" in faults("a = " + "[" * 5000)[0]


def test_what_is_written_reads_back_the_same():
    awkward = {"length": "18 m", "name": 'a"b\\', "text": '"""' + " x\\" * 60 + '\n\n"q"'}
    made = [*map(find, bundled()), *map(random_scenario, range(12)), scenario([awkward])]
    assert all(parse(to_toml(one), "") == one for one in made)


ODD = [
    0,
    -1,
    1e308,
    float("nan"),
    10**30,
    "",
    " ",
    "1/0",
    "\0",
    True,
    [],
    [[]],
    {},
    [{}],
    {"a": 1},
    "~x",
]


def scrambled(dice, table):
    if dice.random() < 0.04:
        return dice.choice(ODD)
    if isinstance(table, list):
        return [scrambled(dice, item) for item in table]
    if isinstance(table, dict):
        extra = {dice.choice(["sheet", "kind", "route", "trick", "side"]): dice.choice(ODD)}
        pairs = (table | extra if dice.random() < 0.1 else table).items()
        return {key: scrambled(dice, value) for key, value in pairs if dice.random() > 0.02}
    return table


def test_no_table_and_no_text_gives_anything_but_a_chase_or_faults():
    dice, refused = Random(1), 0
    for seed in range(150):
        table = {key: scrambled(dice, value) for key, value in random_table(seed, 4).items()}
        try:
            from_table(table, "x", Path())
        except BadFileError as error:
            refused += all(fault.mend for fault in error.faults)
        for text, loader in (
            (CLEAN, load),
            (f'sheet = "hound"\nps = {JOE["ps"]}\nside = "quarry"', load_sheet),
        ):
            cut = dice.randrange(len(text))
            damaged = (
                text[:cut] + dice.choice("[]{}\"'=,.\n\\\0-9x") + text[cut + dice.randrange(3) :]
            )
            Path("x.toml").write_bytes(damaged.encode())
            with suppress(BadFileError):
                loader(Path("x.toml"))
    assert 75 < refused < 150


def test_no_text_gives_anything_but_a_quantity_or_a_mend():
    dice, read = Random(2), 0
    bits = [*"0123456789 ./-+'\"%,e½⁄٣²", "ft", "m", "in", "inf", "d", "18/"]
    for _ in range(3000):
        text = "".join(dice.choices(bits, k=dice.randint(0, 6)))
        for parser in (
            quantities.dice,
            sheet_values.STRENGTH.read,
            lambda t: quantities.quantity(t, quantities.FEET, "6"),
        ):
            with suppress(quantities.ValidationError):
                read += parser(text) is not None
    assert read > 300

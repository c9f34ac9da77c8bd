import json
import shlex
import subprocess
import sys

import pytest

from rules.systems import SYSTEMS

JAN = '--str 15 --dex 8 --load "325 gp" --hands 1 --width 11'
ROLAK = "--from rolak --width 10 --wall 10 --wall-at end --drop 40 --runup 0 --landing soft"


@pytest.fixture
def jump(chase):
    return lambda flags: chase("jump", *shlex.split(flags))


@pytest.fixture
def figures(jump):
    return lambda flags: json.loads(jump(f"{flags} --json").stdout)


def test_every_system_answers(figures):
    found = figures(JAN)
    assert list(found) == list(SYSTEMS)
    assert [entry["chance"] for entry in found.values()] == [0, 0.82, 0.3, 0]
    assert (found["dragon93"]["jump_number"], found["dragon93"]["sure_across"]) == (4.5, 9)
    assert found["dragon93"]["recovery_seconds"] == 24


def test_the_landing_stands_beside_the_chance(figures):
    rolak = figures(ROLAK)["dragon45"]
    assert (rolak["chance"], rolak["landing"]) == (0.65, {"damage": "4d6", "save": 0.85})
    assert [check["sum"] for check in rolak["checks"]] == [115, 65]


@pytest.mark.parametrize(
    ("flags", "system", "key", "value"),
    [
        ("--ps 20 --spd 20 --level 5 --height 6", "bts", "chance", 0.44),
        ("--from joe:joe --height 10 --weather light-rain", "bts", "chance", 0.204),
        ("--from joe --wall 6 --level 7", "bts", "chance", 0.46),
        ("--from 'joe:The creature'", "bts", "sure_up", 5.5),
        ("--ps 20 --spd 21 --height 10 --skills 'climb 50, swimming=9'", "bts", "chance", 0.205),
        ("--ps 20 --supernatural", "bts", "sure_across", 30),
        ("--ps 20 --supernatural no", "bts", "sure_across", 10),
        ("--str 16 --load '70 lb' --width 15 --runup 10", "dragon45", "chance", 0.65),
        (
            "--jump_number 6½ --kind ledge --height 3 --terrain dense",
            "dragon93",
            "jump_number",
            4.5,
        ),
        ("--jump-number 6½ --height 3 --terrain dense", "dragon93", "jump_number", 5.5),
        ("--str 18/00 --dex 9 --move '9\"' --width \"5'6\"", "dragon93", "jump_number", 8),
        ("--drop 30", "dragon93", "landing", {"damage": "2d6", "save": None}),
        ("--width 14 --fall 30", "dragon93", "failure", {"damage": "3d6", "save": None}),
        ("--width 14 --bottom water", "dragon93", "failure", {"damage": None, "save": None}),
        ("--race dwarf", "dragon93", "estimated", True),
        ("", "bts", "chance", None),
    ],
)
def test_flags_are_the_files_keys(figures, flags, system, key, value):
    assert figures(flags)[system][key] == value


def test_swimming(figures):
    swim = figures("--ps 14 --weight 200 --tow 800 --skills swimming=60")["bts"]["swimming"]
    assert (swim["flat_out_feet_a_melee"], swim["deadweight_lb"]) == (63, 20)
    assert (swim["tows_at_full_speed_lb"], swim["towing_share"]) == (400, 0.5)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (JAN, "4½ = 7 for STR + DEX 23, −1 with one hand full, −1½ for a load of 325 gp"),
        (JAN, "Covers 9 or 10 ft, and falls 10 ft: 1d6 damage."),
        (f"{JAN} --all", "will not clear over 10½ ft"),
        (JAN, "counts as a charge"),
        (f"{JAN} --swimming", "21.4 lb without sinking. The rest of the load must be dropped."),
        (ROLAK, "4d6 damage and a sprawl, unless saved on 85%"),
        (f"{ROLAK} --all", "below zero"),
        ("--race dwarf --width 12", "−1 for dwarf race (estimated)"),
        ("", "Assumed: strength 10, dexterity 10"),
        (
            "--height 7 --hazard 2d4",
            "Stays at the foot of it, and loses the action. The hazard does 2d4",
        ),
        ("--swim 0", "Cannot swim."),
    ],
)
def test_the_text_at_80_columns(jump, monkeypatch, flags, words):
    monkeypatch.setenv("COLUMNS", "80")
    text = jump(flags).stdout
    assert words in " ".join(text.split())
    assert max(map(len, text.splitlines())) <= 80 and "…" not in text and "\x1b" not in text


@pytest.mark.parametrize(
    ("flags", "lead"),
    [
        (JAN, "Dragon #93: 30% to make it"),
        (f"{JAN} --jumps dragon45", "Dragon #45: 82% to make it"),
        (ROLAK, "Dragon #45: 65% to make it; the landing is safe on 85%"),
        ("--ps 20", "BTS Power Leap: sure to jump 10 ft across or 5 ft up"),
    ],
)
def test_the_sheets_own_system_leads_and_swimming_is_left_out(jump, flags, lead):
    _, first, table, *_ = (text := jump(flags).stdout).split("\n\n")
    assert first.startswith(lead) and table.splitlines()[1].startswith(lead.partition(":")[0])
    assert "Tows" not in text and "Tows" in jump(f"{flags} --tow 50").stdout


@pytest.mark.parametrize(
    ("flags", "mends"),
    [
        (
            "--race kender --class theif --width x --load 30",
            ["adjust93", 'did you mean "thief"', '--width "x"', "pounds or gold pieces"],
        ),
        ("--width 5 --height 3", ['--height "3": a gap has none']),
        ("--kind ledge --width 5", ["--height: a ledge needs one", "--width"]),
        ("--width 5 --rise 1 --drop 2", ["both a rise and a drop"]),
        ("--width 5 --fall 1 --drop 2", ['--fall "1": fall is less than drop']),
        ("--held '5 lb' --kind moat", ["--held", "--kind"]),
        ("--drop deep", ['--drop "deep"']),
        ("--skills climbing", ["climbing = 60"]),
        ("--skills climbng=50 --ps 0", ['did you mean "climbing"', "--ps"]),
        ("--from joe:Jo", ['did you mean "Joe"']),
        ("--from nowhere:Joe", ["no such file"]),
    ],
)
def test_all_faults_come_at_once(jump, flags, mends):
    result = jump(flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert [mend for mend in mends if mend not in result.stderr] == []


def test_it_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "chase", "jump", *shlex.split(JAN)]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "rules.dragon93" in imported and not imported & {"textual", "numpy", "rich"}


def test_a_standing_leap_is_sure_of_half_the_distance(figures):
    found = figures("--ps 20")["bts"]
    assert (found["sure_across"], found["sure_across_no_runup"]) == (10, 5)

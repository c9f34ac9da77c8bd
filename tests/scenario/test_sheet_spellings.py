import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chase.scenario.characters import cast
from chase.scenario.faults import BadFileError
from chase.scenario.fixes import apply_fix
from chase.scenario.form_text import read_typed, typed_from
from chase.scenario.keys import KEYS, RUNNER
from chase.scenario.model import Route, Runner
from chase.scenario.overrides import overridden
from chase.scenario.reading import Reader, load, parse, structure
from chase.scenario.writing import to_table, to_toml
from rules.sheet import Strength

REST = '[[pursuer]]\nsheet = "watchman"\n[[track]]\nlength = 90\n'
GENERATED = "# The woods, seed 1, built for 60% to escape.\n# From a sensible pursuer: …\n\n"


def text_with(lines):
    strength = "" if "ps" in lines.lower().replace(".", "") else "ps = 9\n"
    return f"[[quarry]]\nname = 'Ann'\nstart = 30\n{strength}{lines}\n{REST}"


def faults_of(text):
    with pytest.raises(BadFileError) as error:
        parse(text, "x")
    return error.value.faults


CLIMBER = {"skills": {"climbing": 80}, "climb": None}
CLIMBING = ("Climb Walls", "Scale Walls", "Climb/Scale Walls", "Climbing/Rappelling")


@pytest.mark.parametrize(
    ("lines", "values"),
    [
        ('hp = "22/22"\nlevel = "5/5"', {"hp": 22, "level": 5}),
        ('"Hit Points" = "15/22"\nlevel = "3/4"', {"hp": 15, "level": 4}),
        ('"Attacks per melee" = "5 (6 with boxing)"', {"actions": 5}),
        *((f'skills = {{ "{name}" = "80/40" }}', CLIMBER) for name in CLIMBING),
        *((f"{key} = '80%/40%'", CLIMBER) for key in ("climb", "climbing", '"Scale Walls"')),
        ('climb = "80/40"', CLIMBER),
        ('sheet = "ghoul"\nclimb = "80%"', CLIMBER),
        ('"Climb Walls" = "99.1%"', {"skills": {"climbing": 99}}),
        ('skills = { "Advanced Swimming" = 80, swimming = 50 }', {"skills": {"swimming": 80}}),
        ('skills = { "Cross-Country Running" = true }', {"skills": {}, "cross_country": True}),
        ('skills = ["Boxing", "Climb Rope (70%)"]', {"skills": {"boxing": 0, "climb rope": 70}}),
        *((f"dodge = {n}", {"dodge": 0, "dodge_bonus": 3}) for n in ("+3", '"+3"', "+3 # d20")),
        *((f"dodge = {n}", {"dodge": 3, "dodge_bonus": None}) for n in ("3", '"+3%"')),
        ('"Dodge" = +0\nnotes = "dodge = +3"', {"dodge_bonus": 0, "notes": "dodge = +3"}),
        ('sheet = "burglar"\ndodge = -1', {"dodge": 0, "dodge_bonus": -1}),
        ("strike = +2\nmissing_hands = 1", {"strike": 2, "missing_hands": 1, "hands": 0}),
        ('climb = "65 ft"\nswim = "70 ft"', {"climb": 65, "swim": 70, "skills": {}}),
        ("climb = 20\nswim = 270\nmove = 24", {"climb": 20, "swim": 270, "move": 24}),
        ("swim = 90\nskills = { swimming = 60 }", {"swim": 90}),
        *((f"move = {m}", {"move": 9}) for m in ('"90 ft"', "'9\"/15\"'", "\"90' (30')\"")),
        ('move = "13 1/3"', {"move": Fraction(40, 3)}),
        ('spd = "44 (30 mph/48 km)"\nhp = "1D4x10"', {"spd": 44, "hp": 25}),
        ('spd = "2D6+20"\npp = "3d6"', {"spd": 27, "pp": 10}),
        ('"P.S." = "24 (supernatural)"', {"ps": 24, "supernatural": True}),
        ('"Supernatural P.S." = 24', {"ps": 24, "supernatural": True}),
        ('ps = "24 (not supernatural)"', {"ps": 24, "supernatural": False}),
        ('str = "18(76)"', {"strength": Strength(18, 76)}),
        ('str = "18 (+1)"', {"strength": Strength(18)}),
        ('class = "C/F"', {"classes": ("cleric", "fighter")}),
        ('class = "F/M/T"', {"classes": ("fighter", "magic-user", "thief")}),
        ('class = "Thief-Acrobat"', {"classes": ("thief",)}),
        *((v, {"vision": "night-vision"}) for v in ('vision = "infravision"', "infravision = 60")),
        ('"P.E." = 19\n"Horror Factor" = 12', {"pe": 19, "horror_factor": 12}),
        ('"S.D.C." = 45\nppe = 12', {"other": {"S.D.C.": "45", "P.P.E.": "12"}, "pp": None}),
        ('leap = "6\'-2\\""\nswim = "1,200 ft"', {"leap": Fraction(37, 6), "swim": 1200}),
    ],
)
def test_a_sheet_is_read_rightly_and_survives_files_saves_and_forms(lines, values):
    chase = parse(text_with(lines), "x")
    runner = chase.runners[0]
    assert {name: getattr(runner, name) for name in values} == values
    assert parse(to_toml(chase), "x") == chase
    assert Reader().scenario(json.loads(json.dumps(to_table(chase)))) == chase
    read, mends = read_typed(RUNNER, typed_from(RUNNER, runner))
    table = {
        key.name: key.kind.write(read[key.attribute]) for key in RUNNER if key.attribute in read
    }
    assert not mends and structure(Runner, table, "x") == runner


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("climb = 65", '"65%" for the Climbing skill or "65 ft"'),
        ('swim = "90"', '"90%" for the Swimming skill or "90 ft"'),
        ("move = 90", '"90 ft" for 90 feet, which is 9″ or \'90"\''),
        ("move = 120", '"120 ft"'),
        ("swim = '15\"'", "give feet a melee"),
        ('attacks = "4/2"', "just one whole number"),
        ('leap = "5/10"', "two values"),
        ('load = "37/100 lb"', "what is carried"),
        ('ps = "18/76"', "give it as str"),
        ("skills = { climbing = 0.65 }", '"65%"'),
        ('skills = ["Climbing"]', "give its percentage"),
        ("climbing = 60\nskills = { climb = 50 }", "climbing is given twice"),
        ("hands = 2\nmissing_hands = 1", "more than two"),
        ("climbng = 65", 'did you mean "climbing"'),
        ("P.E = 3", "has dots in it"),
        *((line, "use one of") for line in ("psi = 3", "helm = 1", 'style = "careless"')),
    ],
)
def test_a_doubtful_value_gets_a_message_and_no_result(line, mend):
    (fault,) = faults_of(text_with(line))
    assert mend in fault.mend


def test_a_piece_may_be_called_what_it_is():
    pieces = '[[track]]\nkind = "wall"\nheight = 8\nhazard = "1d6-1"'
    chase = parse(text_with("") + pieces, "x")
    wall = chase.track[1]
    assert (wall.kind, wall.look, wall.hazard.plus) == ("barrier", "wall", -1)
    assert parse(to_toml(chase), "x") == chase


def test_set_keeps_a_sign_and_reaches_a_skill():
    chase = parse(text_with("dodge = 30\nclimbing = 50"), "x")
    ann = overridden(chase, ["Ann.dodge=+3", "Ann.climbing=70"]).runners[0]
    assert (ann.dodge, ann.dodge_bonus, ann.skills) == (0, 3, {"climbing": 70})


def test_names_with_punctuation_survive_a_form():
    orders = {"Left, then right": 'Up, "fast": a = b', "Lot": "careful"}
    read, _ = read_typed(RUNNER, typed_from(RUNNER, Runner(name="A", orders=orders)))
    assert read["orders"] == orders
    route = Route(name="A", only=("Ann, the elder", "Bo"))
    assert read_typed(KEYS[Route], typed_from(KEYS[Route], route))[0]["only"] == route.only


AMOUNTS = st.fractions(1, 100, max_denominator=400)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(AMOUNTS, AMOUNTS, AMOUNTS)
def test_bare_numbers_that_version_0_1_wrote_keep_their_meaning(climb, swim, move):
    amounts = {"climb": climb, "swim": swim, "move": move}
    old = {key: int(n) if n.denominator == 1 else str(n) for key, n in amounts.items()}
    runner = Runner(name="Ann", ps=9, start=30, **amounts)
    assert structure(Runner, {"name": "Ann", "ps": 9, "start": 30, **old}, "night") == runner
    lines = "\n".join(f"{key} = {value!r}" for key, value in old.items())
    chase = parse(GENERATED + text_with(lines), "x")
    assert chase.runners[0] == runner
    assert parse(to_toml(chase), "x") == chase


def test_a_save_keeps_its_skills_and_doors_as_they_were():
    skills = {"climb walls": 60, "climbing": 40}
    door = {"kind": "door", "skill": "climb walls"}
    reader = Reader()
    chase = reader.scenario({"quarry": [{"name": "A", "skills": skills}], "track": [door]})
    assert not reader.faults
    assert (chase.runners[0].skills, chase.track[0].skills) == (skills, ("climb walls",))
    assert to_table(chase.track[0]) == door


def test_the_cast_as_version_0_1_copied_them_still_open():
    boar = text_with("climb = 0\nswim = 90").replace("'Ann'", repr(cast()["boar"].name))
    assert parse(boar, "x").runners[0].swim == 90


def test_a_bare_number_added_to_a_newly_generated_file_is_questioned():
    text = GENERATED + to_toml(parse(text_with(""), "x"))
    assert faults_of(text.replace("start = 30", "start = 30\nclimb = 65"))[0].fixes


def first_fixes(path):
    with pytest.raises(BadFileError) as error:
        load(path)
    return error.value.faults[0].fixes


def test_a_fix_changes_one_value_and_no_other_byte():
    text = (
        "\ufeff# climb = 65\r\n[[pursuer]]\r\nsheet = 'hound'\r\nnotes = \"climb = 65\"\r\n"
        "[[quarry]]\r\nname = 'A'\r\nps = 9\r\nstart = 65\r\n'Climb'  =  65 # from her sheet\r\n"
        "[[track]]\r\nlength = 90\r\n[[quarry]]\r\nname = 'B'\r\nps = 9\r\nstart = 9\r\nclimb = 65"
    )
    (path := Path("x.toml")).write_bytes(text.encode())
    apply_fix(first_fixes(path)[0], path)
    apply_fix(first_fixes(path)[1], path)
    mended = text.replace("=  65", '=  "65%"').removesuffix("65") + '"65 ft"'
    assert path.read_bytes() == mended.encode()
    a, b, _ = load(path).runners
    assert (a.skills, a.climb, b.skills, b.climb) == ({"climbing": 65}, None, {}, 65)


def test_a_fix_goes_to_the_character_file_and_never_to_a_changed_value():
    (sheet := Path("ann.toml")).write_text("ps = 9\nmove = 90\n", "utf-8")
    (path := Path("x.toml")).write_text(text_with('sheet = "ann"'), "utf-8")
    feet, inches = first_fixes(path)
    assert apply_fix(inches, path) == sheet.resolve()
    assert load(path).runners[0].move == 90
    with pytest.raises(BadFileError, match="no longer as it was"):
        apply_fix(feet, path)
    assert sheet.read_text("utf-8") == "ps = 9\nmove = '90\"'\n"


def test_check_lists_what_was_interpreted_and_what_is_not_used(chase):
    lines = 'spd = "2D6+20"\niq = 9\n"S.D.C." = 45\nskills = { prowl = 5, dance = 5, swim = 50 }'
    door = '[[track]]\nkind = "door"\nskill = "Prowl"\nchance = 20'
    Path("x.toml").write_text(text_with(lines) + door, "utf-8")
    assert [line for line in chase("check", "x.toml").stdout.splitlines() if "note" in line] == [
        'x.toml: note: Ann: spd "2D6+20" is read as 27, the average of the dice.',
        'x.toml: note: Ann: nothing uses the skill "dance" in this chase.',
        "x.toml: note: Ann: I.Q. and S.D.C. are kept but not used.",
    ]


def test_jump_uses_book_names_and_says_when_it_averaged(chase):
    sheet = 'ps = 20\nspd = "2D6+13"\nskills = { "Climb/Scale Walls" = 65 }'
    Path("x.toml").write_text(sheet, "utf-8")
    told = chase("jump", "--from", "x.toml", "--height", 10).stdout
    assert "26%" in told and "is read as 20, the average" in told
    assert "average" not in chase("jump", "--from", "x.toml", "--spd", 20).stdout
    assert "is read as 7, the average" in chase("jump", "--ps", "2d6").stdout
    assert '"70%"' in chase("jump", "--swim", 70).stderr

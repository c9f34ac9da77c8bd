"""Powers, carrying, groups and the other keys of a party, as files give them."""

from pathlib import Path

import pytest

from chase.engine.referee import Referee
from chase.engine.track import Track
from chase.play.seating import seated
from chase.scenario.faults import BadFileError
from chase.scenario.overrides import overridden
from chase.scenario.reading import load, parse
from chase.scenario.writing import to_toml
from rules.check import Dice

FILE = Path(__file__).with_name("party.toml")
PARTY = FILE.read_text("utf-8")
FRIEND = '[[quarry]]\nname = "Bo"\nps = 9\nstart = 50\n'
CARRIED = 'carried_by = "Ann"'


def changed(old, new):
    assert old in PARTY
    return PARTY.replace(old, new, 1)


def with_power(lines):
    return changed("# Her", f'[[quarry.power]]\nname = "Hex"\n{lines}\n# Her')


def test_every_key_is_read_and_written_back():
    chase = load(FILE)
    ann, tim, *cultists, bat = chase.runners
    assert (ann.pe, ann.horror_save, bat.horror_factor, bat.spd, bat.fly) == (14, 2, 12, 6, 14)
    assert (ann.powers[0].damage, ann.powers[1].spd) == (Dice(0, 1, 4), "+10")
    assert tim.start == ann.start
    assert [c.name for c in cultists] == ["Cultist 1", "Cultist 2", "Cultist 3"]
    assert parse(text := to_toml(chase), "x") == chase
    assert "count = 3" in text and "damage = 4\n" in text


@pytest.mark.parametrize(
    ("text", "place", "mend"),
    [
        (changed(CARRIED, 'carried_by = "tim"'), 'quarry 2 "Tim"', "cannot carry itself"),
        (changed(CARRIED, 'carried_by = "Bat"'), 'quarry 2 "Tim"', "that is a foe"),
        (changed(CARRIED, 'carried_by = "Anne"'), 'quarry 2 "Tim"', 'did you mean "Ann"?'),
        (changed("target", 'carried_by = "Cultist"\ntarget'), "pursuer 2", "that is a group"),
        (changed("start = 90", 'start = 90\ncarried_by = "Tim"'), "quarry 1", "on its own feet"),
        (PARTY + FRIEND + 'carried_by = "Tim"', 'quarry 3 "Bo"', 'itself carried by "Ann"'),
        (PARTY + FRIEND + CARRIED, 'quarry 3 "Bo"', 'already carries "Tim"'),
        (changed('"90 lb"', '"900 lb"'), 'quarry 2 "Tim"', "910 lb is too heavy"),
        (changed(CARRIED, f"{CARRIED}\ndelay = 1"), "quarry 2", 'the delay of "Tim"'),
        (changed("start = 90", "start = 90\ndelay = 1"), "quarry 2", 'the delay of "Ann"'),
        (with_power("uses = 1"), 'quarry 1 "Ann": power "Hex"', "it has no effect"),
        (with_power('on = "foe"\nlose = 1\nstrike = 0\nchance = 50'), "quarry 1", "keep one"),
        (with_power("bonus = 5\nsave = 12"), "quarry 1", "save is for a power used on others"),
        (with_power('damage = "2d6"'), "quarry 1", "it only harms its user"),
        (with_power("heal = 3\nlasts = 2"), "quarry 1", "nothing that lasts"),
        (with_power("bonus = 5\nactions = 0\nauto = true"), "quarry 1", "auto would never stop"),
        (with_power("heal = 3\nhp = 9"), 'quarry 1 "Ann", power 1', "above the runner's first"),
        (with_power("heal = 0"), 'quarry 1 "Ann", power 1 "Hex"', "or a whole number"),
        (changed("Second wind", "revolver"), "quarry 1", "another of its powers has this name"),
        (with_power("heal = 1\n[[quarry.power]]\n" * 20), "quarry 1", "keep to 20 powers"),
        (PARTY + '[[power]]\nname = "Hex"', "unknown key", "write [[quarry.power]]"),
        (changed("count = 3", "count = 48"), 'pursuer 1 "Cultist"', "that makes 51 runners"),
        (changed("count = 3", "count = 99999999"), "pursuer 1", "from 1 to 50"),
        (changed('"Bat"', '"Cultist 2"'), "pursuer 2", 'the count of "Cultist" numbers'),
        (changed('"Cultist"', f'"{"C" * 80}"'), "pursuer 1", "keep it to 78 characters"),
        (changed("ps = 6", 'ps = 6\ngroup = "Cultist"'), "quarry 2", "the other side has a group"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_names_the_file_the_place_and_the_mend(chase, text, place, mend):
    Path("x.toml").write_text(text, "utf-8")
    result = chase("check", "x.toml")
    lines = result.stderr.splitlines()
    assert result.exit_code == 2 and len(lines) == len(set(lines))
    assert any(line.startswith(f"x.toml: {place}") and mend in line for line in lines), lines


@pytest.mark.parametrize(
    ("written", "spd", "fly"),
    [
        ("88 flying", None, 88),
        ("22 running, 88 flying (60 mph)", 22, 88),
        ("22/88 flying", 22, 88),
        ("22 (15 mph), flying 88", 22, 88),
        ("88 (flying); 2D6 on the ground", 7, 88),
        ("22 (flying 60 mph)", 22, None),
    ],
)
def test_flight_is_read_from_a_books_spd(written, spd, fly):
    bat = parse(changed("6 (14 flying)", written), "x").runners[-1]
    assert (bat.spd, bat.fly) == (spd, fly)


def test_a_runners_own_powers_join_and_replace_those_of_its_sheet():
    powers = "".join(f'[[power]]\nname = "{name}"\nheal = 1\n' for name in ("revolver", "Salve"))
    Path("ann.toml").write_text(f"ps = 9\n{powers}", "utf-8")
    Path("x.toml").write_text(changed("ps = 18", 'ps = 18\nsheet = "ann"'), "utf-8")
    names = [power.name for power in load(Path("x.toml")).runners[0].powers]
    assert names == ["Revolver", "Second wind", "Salve"]
    Path("x.toml").write_text(changed("ps = 6", 'sheet = "ann"\npower = []'), "utf-8")
    assert not load(Path("x.toml")).runners[1].powers
    Path("ann.toml").write_text("ps = 9\ncount = 2", "utf-8")
    with pytest.raises(BadFileError, match="count belongs to one chase"):
        load(Path("x.toml"))


def test_a_group_can_be_changed_played_and_hunted_by_its_name():
    changes = ["cultist 4.spd=30", "Cultist.spd=15", "Cultist.count=4", "Revolver.uses=1"]
    chase = overridden(load(FILE), changes)
    assert [r.spd for r in chase.runners[2:6]] == [15, 15, 15, 30]
    assert chase.runners[0].powers[0].uses == 1 and parse(to_toml(chase), "x") == chase
    assert {r.ps for r in overridden(chase, ["Cultist.ps=7"]).runners[2:6]} == {7}
    assert len(seated(chase, ["cultist"]).deciding) == 4

    twins = changed('target = "Ann"', 'target = "Bo"') + FRIEND.replace("50", "140\ncount = 2")
    referee = Referee(Track(parse(twins, "x")))
    start = referee.start().chase
    assert [referee.quarry_of(start, n) for n in referee.pursuers[-2:]] == [0, 2]


def test_check_says_when_a_load_slows_a_runner(chase):
    assert "Ann: a load of 100 lb, with Tim, slows it to ¾ speed" in chase("check", FILE).stdout
    Path("mule.toml").write_text('ps = 10\nspd = 10\nload = "900 lb"', "utf-8")
    assert "900 lb is too heavy to move with" in chase("check", "mule.toml").stdout


def test_the_printed_sheet_gives_every_key_and_a_group_once(chase):
    chase("sheet", FILE, "-o", "x.md")
    sheet = Path("x.md").read_text("utf-8").replace("\\", "")
    for words in (
        "4 damage · on a foe within 135 ft · +2 to strike",
        "Spd +10 for 3 actions",
        "**Horror Factor 12:** Bat. The least d20 that saves: Ann 10, Tim 12.",
        "(cut to ¾ by its load)",
        "half stride after 12,320 ft",
        "| Ann | 60% a try |",
        "a 40% chance of stopping for it",
        "flies at Spd 14",
        "Cultist ×3",
        "Working together",
    ):
        assert words in sheet
    assert "Cultist 2" not in sheet


def test_a_bad_count_is_the_only_fault_although_its_numbered_names_are_used():
    text = changed("count = 3", "count = 0") + '\n[[replay]]\nrunner = "Cultist 2"\n'
    with pytest.raises(BadFileError) as error:
        parse(text, "x")
    assert [fault.mend[:7] for fault in error.value.faults] == ["count 0"]


def test_damage_in_dice_is_not_said_to_be_unused(chase):
    Path("x.toml").write_text(
        changed("count = 3", 'count = 3\nDamage = "1d8"\nAlignment = "evil"'), "utf-8"
    )
    assert "Cultist: Alignment is kept but not used" in chase("check", "x.toml").stdout

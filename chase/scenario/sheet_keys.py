"""The keys of a character sheet."""

from attrs import evolve

from chase.scenario import limits, quantities, sheet_values
from chase.scenario.key import Key
from chase.scenario.sheet_values import ATTRIBUTE, first, or_none, rate_or_skill, sheet_number
from chase.scenario.skills import SKILL_TABLE, SKILLS, plain_name, single_skill
from chase.scenario.values import (
    FLAG,
    NAME,
    Kind,
    burden,
    feet,
    measure,
    percent,
    pounds,
    table,
    whole,
    word,
)
from rules.sheet import Race

SIZE_OR_NONE = feet(limits.HEIGHT_FEET)
RACE = word(
    Race,
    {
        **dict.fromkeys(("elven", "high elf", "wood elf", "gray elf", "grey elf"), "elf"),
        **dict.fromkeys(("dwarven", "hill dwarf", "mountain dwarf"), "dwarf"),
        **dict.fromkeys(("hobbit", "hairfoot", "stout", "tallfellow"), "halfling"),
        "half-elven": "half-elf",
    },
    sheet_values.OWN_ADJUSTMENT,
)

_SHEET = (
    Key(
        "ps",
        sheet_values.PHYSICAL_STRENGTH,
        "Physical Strength; `str` stands in for it",
        also=("physical_strength",),
    ),
    Key(
        "pp",
        ATTRIBUTE,
        "Physical Prowess; `dex` stands in for it, and with neither it is 10",
        also=("physical_prowess",),
    ),
    Key(
        "spd",
        sheet_values.SPEED,
        "Speed; `move` stands in for it",
        also=("speed",),
    ),
    Key(
        "str",
        sheet_values.STRENGTH,
        "AD&D strength; `ps` stands in for it",
        "strength",
        ("strength",),
    ),
    Key(
        "dex",
        sheet_number(whole(1, 50), dice=True),
        "AD&D dexterity; `pp` stands in for it",
        also=("dexterity",),
    ),
    Key(
        "move",
        sheet_values.MOVE,
        "AD&D movement rate",
        also=("movement", "movement_rate", "mv"),
        stored=sheet_values.INCHES,
    ),
    Key(
        "fly",
        sheet_number(whole(0, limits.ATTRIBUTE), dice=True),
        "Spd in the air; 0 cannot fly",
        also=("flying", "flight", "spd_flying", "flying_spd", "flying_speed"),
    ),
    Key("level", sheet_values.LEVEL, "Experience level", also=("lvl", "experience_level")),
    Key(
        "actions",
        sheet_number(whole(1, limits.ACTIONS)),
        "Actions in a melee",
        also=(
            "attacks",
            "attacks_per_melee",
            "attacks_per_melee_round",
            "actions_per_melee",
            "number_of_attacks",
            "#_of_attacks",
            "apm",
        ),
    ),
    Key("perception", sheet_values.D20_BONUS, "Bonus to Perception rolls"),
    Key("pressure", percent(-100, 0), "Penalty on every BTS roll; −1 Perception for each full −5"),
    Key("vision", sheet_values.VISION, "What the runner sees by"),
    Key(
        "skills",
        SKILL_TABLE,
        "Percentages for balance, climbing, swimming and any skill that a door names",
        stored=table(plain_name, percent(0, 200), SKILL_TABLE.hint),
    ),
    Key("cross_country", FLAG, "Has Cross-Country Running", also=("cross_country_running",)),
    Key("supernatural", FLAG, "Supernatural strength: three times the leap"),
    Key("leap", SIZE_OR_NONE, "Height of a running Power Leap, in place of P.S./4"),
    Key("leap_across", SIZE_OR_NONE, "Length of a running Power Leap, in place of P.S./2"),
    Key(
        "climb",
        rate_or_skill("climb", "climbing", "an action", limits.HEIGHT_FEET),
        "Sure feet climbed an action; 0 cannot climb",
        stored=SIZE_OR_NONE,
    ),
    Key(
        "swim",
        rate_or_skill("swim", "swimming", "a melee", limits.PIECE_FEET),
        "Feet swum a melee, in place of P.S. × 9; 0 cannot swim",
        stored=feet(limits.PIECE_FEET),
    ),
    Key("race", RACE, "AD&D race"),
    Key("class", sheet_values.CLASSES, "AD&D class, or several: `fighter/thief`", "classes"),
    Key(
        "jump_number",
        measure("", quantities.PLAIN, '7 or "6 1/2"', 500),
        "Basic Dragon #93 jump number, in place of the tables",
    ),
    Key("adjust45", percent(-500, 500), "Own adjustment to Dragon #45 rolls"),
    Key(
        "adjust93",
        measure("", quantities.PLAIN, "1 or -0.5", 100, -100),
        "Own adjustment to the Dragon #93 jump number",
    ),
    Key("load", burden(), "Everything carried; 10 gp are 1 lb", also=("encumbrance",)),
    Key("held", burden(), "The part of the load that is in hand"),
    Key("hands", whole(0, 2), "Hands that are full"),
    Key("missing_hands", whole(0, 2), "Hands that are missing"),
    Key("weight", pounds(1), "Body weight, for towing; 150 lb if not given"),
    Key("tow", pounds(), "Floating weight towed when swimming"),
    Key("dodge", sheet_values.DODGE, "A quarry's chance to slip a pursuer's grab"),
    Key(
        "strike",
        sheet_values.D20_BONUS,
        "The d20 bonus of an attack, and of a grab against a signed dodge",
    ),
    Key(
        "hp",
        sheet_number(whole(1, 10_000), slash=first, dice=True),
        "Hit points; out of the chase at 0",
        also=("hit_points",),
    ),
    Key(
        "pe",
        or_none(ATTRIBUTE, None),
        "Physical Endurance; tired after 880 ft a point",
        also=("physical_endurance",),
    ),
    Key(
        "horror_factor",
        or_none(sheet_number(whole(0, 30), slash=first, dice=True), 0),
        "Horror Factor: each foe that rolls under it loses an action; 0 is none",
        also=("hf",),
    ),
    Key(
        "horror_save",
        sheet_values.D20_BONUS,
        "Bonus to save against a Horror Factor",
        also=("save_vs_horror_factor", "save_vs_horror", "save_vs_hf", "horror_factor_save"),
    ),
    Key(
        "other",
        table(NAME.read, Kind("text", sheet_values.kept_text), "{ Luck = 12 }"),
        "Anything else on the sheet; kept, and not used",
    ),
)
_BOOK_NAMES = {
    **{name: f"{name[0]}.{name[1]}.".upper() for name in ("ps", "pp", "pe")},
    **{name: name.upper() for name in ("str", "dex")},
    "actions": "Attacks per melee",
    "hp": "Hit points",
    "horror_factor": "Horror Factor",
    "horror_save": "Save vs. horror",
    "adjust45": "Adjust #45",
    "adjust93": "Adjust #93",
}
SHEET = tuple(
    evolve(key, book_name=_BOOK_NAMES.get(key.name, key.label.capitalize())) for key in _SHEET
)
_KEPT = (
    "I.Q., M.E., M.A., P.B., S.D.C., M.D.C., P.P.E., I.S.P., A.R., Chi, O.C.C., R.C.C., P.C.C.,"
    " Initiative, Parry, Roll, Pull Punch, Damage, Hand to Hand, Bonuses, Psionics, Magic, Spells,"
    " Int, Intelligence, Wis, Wisdom, Con, Constitution, Cha, Charisma, Com, Comeliness, AC,"
    " Armor Class, Armour Class, HD, Hit Dice, THAC0, Saves, Morale, XP, Experience, Alignment,"
    " Age, Sex, Gender, Height, Size, Occupation, Player, Languages, Weapons, Armor, Armour,"
    " Equipment"
)
KEPT = _KEPT.split(", ")
"""What may stand among a sheet's keys, and goes into `other`."""
SHEET_EXTRAS = (
    *(Key(name, sheet_values.kept_under(name), "", "other") for name in KEPT),
    *(Key(name, single_skill(name), "", "skills") for name in SKILLS),
    Key("supernatural_ps", sheet_values.SUPERNATURAL_STRENGTH, "", "ps"),
    Key(
        "infravision",
        sheet_values.NIGHT_VISION,
        "",
        "vision",
        ("nightvision", "ultravision", "darkvision"),
    ),
)
"""Keys that a sheet may use, whose values are held and written under one of the keys above."""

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
        "Physical Strength. If not given, STR is used",
        also=("physical_strength",),
    ),
    Key(
        "pp",
        ATTRIBUTE,
        "Physical Prowess. If not given, DEX is used, or else 10",
        also=("physical_prowess",),
    ),
    Key(
        "spd",
        sheet_values.SPEED,
        "Running speed. If not given, Move is used",
        also=("speed",),
    ),
    Key(
        "str",
        sheet_values.STRENGTH,
        "AD&D Strength. If not given, P.S. is used",
        "strength",
        ("strength",),
    ),
    Key(
        "dex",
        sheet_number(whole(1, 50), dice=True),
        "AD&D Dexterity. If not given, P.P. is used",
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
        "Spd when flying, or 0 if it cannot fly",
        also=("flying", "flight", "spd_flying", "flying_spd", "flying_speed"),
    ),
    Key("level", sheet_values.LEVEL, "Experience level", also=("lvl", "experience_level")),
    Key(
        "actions",
        sheet_number(whole(1, limits.ACTIONS)),
        "How many actions the runner has in each melee",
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
    Key(
        "pressure",
        percent(-100, 0),
        "A penalty to BTS rolls for fear or wounds. Each −5 also costs 1 Perception",
    ),
    Key("vision", sheet_values.VISION, "What the runner sees by"),
    Key(
        "skills",
        SKILL_TABLE,
        "Balance, climbing, swimming, and any skill that opens a door",
        stored=table(plain_name, percent(0, 200), SKILL_TABLE.hint),
    ),
    Key(
        "cross_country",
        FLAG,
        "Whether the runner has the Cross-Country Running skill",
        also=("cross_country_running",),
    ),
    Key("supernatural", FLAG, "Supernatural strength, which leaps three times as far"),
    Key("leap", SIZE_OR_NONE, "How high it leaps at a run, if not a quarter of its P.S."),
    Key("leap_across", SIZE_OR_NONE, "How far it leaps at a run, if not half of its P.S."),
    Key(
        "climb",
        rate_or_skill("climb", "climbing", "an action", limits.HEIGHT_FEET),
        "How far it climbs each action with no roll, or 0 if it cannot",
        stored=SIZE_OR_NONE,
    ),
    Key(
        "swim",
        rate_or_skill("swim", "swimming", "a melee", limits.PIECE_FEET),
        "How far it swims each melee, if not P.S. × 9, or 0 if it cannot",
        stored=feet(limits.PIECE_FEET),
    ),
    Key("race", RACE, "AD&D race"),
    Key("class", sheet_values.CLASSES, "AD&D class. For several, write `fighter/thief`", "classes"),
    Key(
        "jump_number",
        measure("", quantities.PLAIN, '7 or "6 1/2"', 500),
        "Your own Dragon #93 jump number, in place of the one from its tables",
    ),
    Key(
        "adjust45",
        percent(-500, 500),
        "A bonus or penalty to jump rolls under the Dragon #45 rules",
    ),
    Key(
        "adjust93",
        measure("", quantities.PLAIN, "1 or -0.5", 100, -100),
        "A bonus or penalty to the jump number under the Dragon #93 rules",
    ),
    Key(
        "load",
        burden(),
        "The weight of everything carried. 10 gp weigh 1 lb",
        also=("encumbrance",),
    ),
    Key("held", burden(), "How much of that load is held in the hands"),
    Key("hands", whole(0, 2), "How many hands are full"),
    Key("missing_hands", whole(0, 2), "How many hands the runner has lost"),
    Key("weight", pounds(1), "Body weight, for carrying and towing. If not given, 150 lb"),
    Key("tow", pounds(), "The weight of anything afloat that it tows when swimming"),
    Key("dodge", sheet_values.DODGE, "A quarry's chance to slip a pursuer's grab"),
    Key(
        "strike",
        sheet_values.D20_BONUS,
        "Bonus to strike. It also counts against a dodge such as +3",
    ),
    Key(
        "hp",
        sheet_number(whole(1, 10_000), slash=first, dice=True),
        "Hit points. At 0 the runner is out of the chase",
        also=("hit_points",),
    ),
    Key(
        "pe",
        or_none(ATTRIBUTE, None),
        "Physical Endurance. It tires after 880 ft for each point",
        also=("physical_endurance",),
    ),
    Key(
        "horror_factor",
        or_none(sheet_number(whole(0, 30), slash=first, dice=True), 0),
        "A foe who rolls under this on a d20 loses an action",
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
        "Anything else on the sheet. It is kept, but no rule uses it",
    ),
)
_TITLES = {
    **{name: f"{name[0]}.{name[1]}.".upper() for name in ("ps", "pp", "pe")},
    **{name: name.upper() for name in ("str", "dex")},
    "actions": "Attacks per melee",
    "hp": "Hit points",
    "horror_factor": "Horror Factor",
    "horror_save": "Save vs. horror",
    "adjust45": "#45 jump bonus",
    "adjust93": "#93 jump bonus",
    "fly": "Flying Spd",
    "cross_country": "Cross-country",
    "leap": "Leap height",
    "leap_across": "Leap length",
    "climb": "Climbing speed",
    "swim": "Swimming speed",
    "held": "Load in hand",
    "hands": "Hands full",
    "weight": "Body weight",
    "tow": "Weight towed",
}
SHEET = tuple(evolve(key, title=_TITLES.get(key.name, "")) for key in _SHEET)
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

"""Every key of the file, described once. Reading, writing, flags, forms and docs all use this."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from attrs import evolve, field, frozen

from chase.scenario import limits, model, quantities, sheet_values
from chase.scenario.faults import shown
from chase.scenario.quantities import ValidationError
from chase.scenario.sheet_values import ATTRIBUTE, first, or_none, rate_or_skill, sheet_number
from chase.scenario.skills import SKILL, SKILL_TABLE, SKILLS, plain_name, single_skill, skill_name
from chase.scenario.values import (
    DICE,
    FLAG,
    NAME,
    PATH,
    POINTS,
    TEXT,
    Interpreted,
    Kind,
    burden,
    feet,
    measure,
    percent,
    pounds,
    several,
    table,
    whole,
    word,
)
from rules.conditions import Light, Terrain, Weather
from rules.jump import Surface, WallAt
from rules.pace import Pace
from rules.sheet import Race, Sheet
from rules.systems import SYSTEMS


@frozen
class Nested:
    """The kind of a key that holds a table of class `shape`, or with `many` a list of them."""

    shape: type
    many: bool = False


@frozen
class Key:
    """One key of the file, and the attribute of the model that holds its value."""

    name: str
    kind: Kind | Nested
    help: str
    attribute: str = field()
    also: tuple[str, ...] = ()
    """Other names for it."""
    stored: Kind | None = None
    """How to read it in a save, where a bare number or a skill's name means just what it says."""
    book_name: str = ""
    """What a character sheet calls it, where that is not its name."""

    @attribute.default
    def _its_name(self) -> str:
        return self.name

    @property
    def label(self) -> str:
        """What a form calls it."""
        return self.book_name or self.name.replace("_", " ")

    def put(self, read: Any, values: dict[str, Any]) -> None:
        """Add what was read for this key to `values`, which are by attribute."""
        if not isinstance(read, Interpreted):
            _merge(values, {} if read is None else {self.attribute: read})
            return
        self.put(read.value, values)
        _merge(values, read.also)
        if read.read_as:
            sentence = f"{self.name}{shown(read.written)} is read as {read.read_as}."
            _merge(values, {"interpretations": {self.attribute: sentence}})


def _merge(values: dict[str, Any], given: Mapping[str, Any]) -> None:
    for name, value in given.items():
        if isinstance(value, dict):
            _merge(values.setdefault(name, {}), value)
        elif values.setdefault(name, value) != value:
            raise ValidationError(f"{name} is given twice: keep one")


_LEAST = Fraction(1, 10)
LENGTH = feet(limits.PIECE_FEET, _LEAST)
SIZE = feet(limits.HEIGHT_FEET, _LEAST)
SIZE_OR_NONE = feet(limits.HEIGHT_FEET)
JUMPS = word(SYSTEMS, {"dragon #45": "dragon45", "dragon #93": "dragon93"})
LIGHT = word(Light, {"pitch-black": "black", "daylight": "day"})
WEATHER = word(Weather)
SIDE = word(model.Side, {"pursuers": "pursuer"})
SURFACES = several(word(Surface, {"rough": "uneven", "loose": "unstable", "sand": "soft"}), ",")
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
_FACES = several(whole(1, 400))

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

_NOTES = Key("notes", TEXT, "For the GM's eyes")
_WORDS = (Key("text", TEXT, "Read aloud"), _NOTES)

RUNNER = (
    Key("name", NAME, "What the runner is called"),
    *SHEET,
    Key("style", word(model.Style), "How the runner chooses when no person does"),
    Key("jumps", JUMPS, "This runner's jump system, in place of the scenario's"),
    Key("start", feet(limits.TRACK_FEET), "Feet along the track, never inside a fork"),
    Key("delay", whole(0, limits.WAITING_ACTIONS), "First actions spent off the track"),
    Key(
        "orders",
        table(NAME.read, NAME, '{ "Alley" = "careful" }'),
        "A fixed choice at named pieces, or a route at named forks",
    ),
    Key("target", NAME, "The quarry or group that a pursuer goes for; otherwise the nearest"),
    Key("relentless", FLAG, "A pursuer that loses a melee over a catch and goes on"),
    Key("hidden", FLAG, "Kept off the players' view until it shows itself"),
    Key("carried_by", NAME, "The friend who is carrying this runner at the start"),
    Key("count", whole(1, limits.RUNNERS), "So many of this runner, numbered"),
    Key("group", NAME, "Runners with the same group are shown as one while they keep together"),
    Key("look", word(model.Figure), "How the runner is drawn"),
    _NOTES,
    Key(
        "power",
        Nested(model.Power, many=True),
        "Spells, weapons and the like",
        "powers",
        ("powers",),
    ),
)

_NAMED = (Key("name", NAME, "What it is called"), *_WORDS)
_PLACE = (
    Key("light", LIGHT, "Light here"),
    Key("weather", WEATHER, "Weather here"),
    Key("indoors", FLAG, "Dry and obstructed, unless it says otherwise"),
    Key("modifier", percent(-100, 100), "Added to running and leap rolls here"),
    Key("hazard", DICE, "Damage added to a failure here"),
    Key("trick", Nested(model.Trick), "Something that a quarry can spring on those behind"),
)
_OBSTACLE = (
    Key("climbable", FLAG, "Whether it can be climbed"),
    Key("runup", feet(limits.PIECE_FEET), "Run-up; otherwise the ground since the last obstacle"),
    Key("takeoff", SURFACES, "The surface jumped from; otherwise from the ground before"),
    Key("landing", SURFACES, "The surface jumped to; otherwise from the ground after"),
    Key("backward", FLAG, "It has to be jumped backward"),
    Key("competition", FLAG, "Prepared ground and practice: +1 in Dragon #93"),
)
_HINDRANCE = (
    Key("actions", whole(1, limits.WAITING_ACTIONS), "Actions to get by, with no roll"),
    Key(
        "skill",
        several(SKILL, lone=True),
        "A skill to try, once an action; of several, each runner tries its best",
        "skills",
        stored=several(Kind(SKILL.hint, plain_name)),
    ),
    Key("chance", percent(1, 100), "A chance to try, once an action, for those without the skill"),
)
_LENGTH = Key("length", LENGTH, "How long it is")
_BARRIER = (
    *_NAMED,
    Key("height", SIZE, "How high it is"),
    Key("look", word(model.Build), "How it is drawn"),
    *_OBSTACLE,
    *_PLACE,
)
_TRACK = Key("track", Nested(model.Piece, many=True), "The pieces, in order")

KEYS: dict[type, tuple[Key, ...]] = {
    Sheet: SHEET,
    model.Runner: RUNNER,
    model.Ground: (
        *_NAMED,
        _LENGTH,
        Key("terrain", word(Terrain), "What is in the way; clear, unless indoors"),
        Key("look", word(model.Look), "How it is drawn"),
        Key("hide", Nested(model.HidingPlace), "A hiding place, at its far end"),
        *_PLACE,
    ),
    model.Water: (*_NAMED, _LENGTH, *_PLACE),
    model.Barrier: _BARRIER,
    model.Ledge: _BARRIER,
    model.Gap: (
        *_NAMED,
        Key("width", SIZE, "Edge to edge"),
        Key("rise", SIZE_OR_NONE, "How much higher the far side is"),
        Key("drop", SIZE_OR_NONE, "How much lower the far side is"),
        Key("fall", SIZE_OR_NONE, "Near edge to bottom; otherwise 10 ft below the lower side"),
        Key("bottom", word(model.Bottom), "What is down there"),
        Key("wall", SIZE_OR_NONE, "Height above the take-off of a wall to clear on the way"),
        Key("wall_at", word(WallAt), "Where that wall stands"),
        *_OBSTACLE,
        *_PLACE,
    ),
    model.Drop: (
        *_NAMED,
        Key("height", SIZE, "How far down it is"),
        Key("width", SIZE_OR_NONE, "How far out to jump, to clear what lies at its foot"),
        *_OBSTACLE,
        *_PLACE,
    ),
    model.Door: (
        *_NAMED,
        *_HINDRANCE,
        Key("strength", whole(1, limits.ATTRIBUTE), "The P.S. to beat, to force it open"),
        Key("stays_open", FLAG, "Only the first through pays"),
        *_PLACE,
    ),
    model.Fork: (
        *_NAMED,
        Key("route", Nested(model.Route, many=True), "The ways on", "routes", ("routes",)),
    ),
    model.Route: (
        *_NAMED,
        Key(
            "only",
            several(NAME),
            "Who may take it: quarry, pursuer, or the names of runners or groups",
        ),
        Key("dead_end", FLAG, "It leads nowhere"),
        _TRACK,
        Key("finish", Nested(model.Finish), "A finish of its own, in place of rejoining"),
    ),
    model.Finish: (
        *_NAMED,
        Key("actions", whole(0, limits.WAITING_ACTIONS), "Actions to spend there"),
        Key("shared", FLAG, "The actions are needed only once, for everyone"),
        Key("look", word(model.Goal), "How it is drawn"),
    ),
    model.Trick: (
        Key("name", NAME, "What the quarry does: `Topple the shelves`"),
        *_HINDRANCE,
        Key("bait", percent(1, 100), "The chance that a pursuer stops for it and is gone"),
    ),
    model.Power: (
        Key("name", NAME, "What it is called"),
        Key("text", TEXT, "Read aloud when it is used"),
        Key(
            "on",
            word(model.Aim, {"enemy": "foe", "enemies": "foes", "ally": "friend"}),
            "Whom it is used on",
        ),
        Key(
            "range",
            feet(limits.PIECE_FEET),
            "How far it reaches; otherwise 60 ft for foes, and 10 for a friend",
        ),
        Key("actions", whole(0, limits.ACTIONS), "The actions that it costs the user; 0 is free"),
        Key(
            "uses",
            whole(1, limits.WAITING_ACTIONS),
            "How many times it can be used; otherwise there is no limit",
        ),
        Key("strike", sheet_values.D20_BONUS, "It works on d20 + this of 8 or more"),
        Key("chance", percent(1, 100), "It works on this percentage"),
        Key("save", whole(1, 30), "The target resists on a d20 of this or more"),
        Key("damage", POINTS, "Hit points lost at once"),
        Key("heal", POINTS, "Hit points regained at once"),
        Key("lose", whole(0, limits.WAITING_ACTIONS), "Actions that the target loses"),
        Key(
            "spd",
            sheet_values.SPEED_CHANGE,
            "For a while: a new Spd, or a change to it",
            also=("speed",),
        ),
        Key("fly", whole(1, limits.ATTRIBUTE), "For a while: flight at this Spd"),
        Key("bonus", percent(-100, 100), "For a while: added to percentage rolls"),
        Key("vision", sheet_values.VISION, "For a while: what the target sees by"),
        Key(
            "lasts",
            whole(1, limits.WAITING_ACTIONS),
            "How many of the target's actions it lasts; otherwise to the end",
        ),
        Key("auto", FLAG, "A style uses it at its first chance"),
    ),
    model.HidingPlace: (
        Key("name", NAME, "Where the quarry hides"),
        Key("cover", whole(-20, 20), "Added to the Perception needed to find it"),
    ),
    model.ScriptedAction: (
        Key("runner", NAME, "Whose action it is"),
        Key("do", word(model.Act), "The choice; otherwise the runner's style decides"),
        Key("route", several(NAME), "The route taken at a fork"),
        Key(
            "rolls",
            table(skill_name, _FACES, "{ running = 22 }"),
            "What the dice show, by check; any other roll is seeded",
            stored=table(plain_name, _FACES, "{ running = 22 }"),
        ),
        Key("outcome", word(model.Outcome), "The outcome that `text` tells of"),
        Key("at", NAME, "The piece where `text` has the action end"),
        Key("text", TEXT, "Narration, used while the chase goes as recorded"),
        Key("note", TEXT, "A remark on the rules, shown with that narration"),
    ),
    model.Scenario: (
        Key("title", NAME, "The chase's name"),
        *_WORDS,
        Key("players", SIDE, "The side that people play"),
        Key("jumps", JUMPS, "The jump system"),
        Key("pace", word(Pace, {"ad&d": "adnd"}), "15 s melees, or AD&D's 6 s segments"),
        Key("light", LIGHT, "For every piece that names none"),
        Key("weather", WEATHER, "For every piece that names none"),
        Key("escape_gap", feet(limits.TRACK_FEET, 1), "A lead that ends the chase"),
        Key("perception_waives_roll", FLAG, "Passing Perception waives the roll on dry ground"),
        Key("double_on_clear", FLAG, "The base is doubled on clear ground"),
        Key("wind", FLAG, "The players' side has wind to spend on sprints and focus"),
        Key("quarry", Nested(model.Runner, many=True), "Those who flee"),
        Key("pursuer", Nested(model.Runner, many=True), "Those who chase", also=("pursuers",)),
        _TRACK,
        Key("finish", Nested(model.Finish), "Where the track ends"),
        Key(
            "replay", Nested(model.ScriptedAction, many=True), "A recorded chase, action by action"
        ),
    ),
}

OTHER_KINDS = {
    **dict.fromkeys(map(str, model.Build), "barrier"),
    **dict.fromkeys(("pit", "chasm", "ditch"), "gap"),
    **dict.fromkeys(("river", "stream", "lake", "pond"), "water"),
}
KIND = Key("kind", word(model.PIECES, OTHER_KINDS), "What sort of piece it is")
FROM_SHEET = Key("sheet", PATH, "One of the cast, or a character file; other keys override it")
USUAL_SIDE = Key("side", SIDE, "In a character file only: the side that it is usually on")
ONLY_FOR = {
    model.Side.QUARRY: ("dodge", "dodge_bonus"),
    model.Side.PURSUER: ("target", "relentless"),
}
OF_ONE_CHASE = ("start", "delay", "orders", "target", "hidden", "carried_by", "count", "group")
"""The keys that a runner leaves behind when it is taken to another chase."""

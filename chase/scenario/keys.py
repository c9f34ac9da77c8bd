"""Every key of the file, described once. Reading, writing, flags, forms and docs all use this."""

import re
from fractions import Fraction

from attrs import field, frozen

from chase.scenario import limits, model, quantities
from chase.scenario.values import (
    DICE,
    FLAG,
    NAME,
    PATH,
    STRENGTH,
    TEXT,
    Kind,
    bare,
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
from rules.sheet import Class, Race, Sheet, Vision
from rules.systems import SYSTEMS


@frozen
class Nested:
    """A table of keys of its own, or with `many` a list of them."""

    shape: type
    many: bool = False


@frozen
class Key:
    name: str
    kind: Kind | Nested
    help: str
    attribute: str = field()
    also: tuple[str, ...] = ()

    @attribute.default
    def _its_name(self) -> str:
        return self.name


SKILLS = ("balance", "climbing", "swimming")
SKILL_NAMES = {"senseofbalance": "balance", "climb": "climbing", "swim": "swimming"}
SKILL_NAMES |= {name: name for name in SKILLS}


def skill_name(value: object) -> str:
    name = model.fold(re.sub(r"[-_]", " ", NAME.read(value)))
    return SKILL_NAMES.get(bare(name), name)


_OWN = "; for any other, leave it out and give adjust45 (a percentage) and adjust93 (points)"
_LEAST = Fraction(1, 10)
ATTRIBUTE = whole(1, limits.ATTRIBUTE)
LENGTH = feet(limits.PIECE_FEET, _LEAST)
SIZE = feet(limits.HEIGHT_FEET, _LEAST)
SIZE_OR_NONE = feet(limits.HEIGHT_FEET)
JUMPS = word(SYSTEMS, {"dragon #45": "dragon45", "dragon #93": "dragon93"})
LIGHT = word(Light, {"pitch-black": "black", "daylight": "day"})
WEATHER = word(Weather)
SIDE = word(model.Side, {"pursuers": "pursuer"})
SURFACES = several(word(Surface, {"rough": "uneven", "loose": "unstable", "sand": "soft"}), ",")
RACE = word(Race, {"elven": "elf", "half-elven": "half-elf", "dwarven": "dwarf"}, _OWN)
CLASSES = several(
    word(Class, {"mage": "magic-user", "fighting man": "fighter"}, _OWN),
    r"[/,]|(?i:(?<!magic)-(?!user|man))",
)

SHEET = (
    Key("ps", ATTRIBUTE, "Physical Strength; `str` stands in for it"),
    Key("pp", ATTRIBUTE, "Physical Prowess; `dex` stands in for it, and with neither it is 10"),
    Key("spd", ATTRIBUTE, "Speed; `move` stands in for it", also=("speed",)),
    Key("str", STRENGTH, "AD&D strength; `ps` stands in for it", "strength", ("strength",)),
    Key("dex", whole(1, 50), "AD&D dexterity; `pp` stands in for it", also=("dexterity",)),
    Key("move", measure("inches", quantities.INCHES, "12", 100, 1), "AD&D movement rate"),
    Key("level", whole(1, 100), "Experience level"),
    Key("actions", whole(1, limits.ACTIONS), "Actions in a melee"),
    Key("perception", whole(-20, 50), "Bonus to Perception rolls"),
    Key("pressure", percent(-100, 0), "Penalty on every BTS roll; −1 Perception for each full −5"),
    Key("vision", word(Vision, {"torch": "flashlight"}), "What the runner sees by"),
    Key(
        "skills",
        table(skill_name, percent(0, 200), "{ climbing = 60 }"),
        "Percentages for balance, climbing, swimming and any skill that a door names",
    ),
    Key("cross_country", FLAG, "Has Cross-Country Running"),
    Key("supernatural", FLAG, "Supernatural strength: three times the leap"),
    Key("leap", SIZE_OR_NONE, "Height of a running Power Leap, in place of P.S./4"),
    Key("leap_across", SIZE_OR_NONE, "Length of a running Power Leap, in place of P.S./2"),
    Key("climb", SIZE_OR_NONE, "Sure feet climbed an action; 0 cannot climb"),
    Key("swim", feet(limits.PIECE_FEET), "Feet swum a melee, in place of P.S. × 9; 0 cannot swim"),
    Key("race", RACE, "AD&D race"),
    Key("class", CLASSES, "AD&D class, or several: `fighter/thief`", "classes"),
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
    Key("hands", whole(0, 2), "Hands that are full or missing"),
    Key("weight", pounds(1), "Body weight, for towing; 150 lb if not given"),
    Key("tow", pounds(), "Floating weight towed when swimming"),
    Key("dodge", percent(0, 100), "A quarry's chance to slip a pursuer's grab"),
    Key("hp", whole(1, 10_000), "Hit points; out of the chase at 0"),
)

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
    Key("target", NAME, "The quarry that a pursuer goes for; otherwise the nearest"),
    Key("relentless", FLAG, "A pursuer that loses a melee over a catch and goes on"),
    Key("hidden", FLAG, "Kept off the players' view until it shows itself"),
    Key("look", word(model.Figure), "How the runner is drawn"),
    _NOTES,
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
    Key("skill", Kind("a skill's name", skill_name), "A skill to try, once an action"),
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
        Key("stays_open", FLAG, "Only the first through pays"),
        *_PLACE,
    ),
    model.Fork: (
        *_NAMED,
        Key("route", Nested(model.Route, many=True), "The ways on", "routes", ("routes",)),
    ),
    model.Route: (
        *_NAMED,
        Key("only", several(NAME), "Who may take it: quarry, pursuer, or runners' names"),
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
    model.Trick: (Key("name", NAME, "What the quarry does: `Topple the shelves`"), *_HINDRANCE),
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
            table(skill_name, several(whole(1, 400)), "{ running = 22 }"),
            "What the dice show, by check; any other roll is seeded",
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
        Key("quarry", Nested(model.Runner, many=True), "Those who flee"),
        Key("pursuer", Nested(model.Runner, many=True), "Those who chase", also=("pursuers",)),
        _TRACK,
        Key("finish", Nested(model.Finish), "Where the track ends"),
        Key(
            "replay", Nested(model.ScriptedAction, many=True), "A recorded chase, action by action"
        ),
    ),
}

KIND = Key("kind", word(model.PIECES), "What sort of piece it is")
FROM_SHEET = Key("sheet", PATH, "One of the cast, or a character file; other keys override it")
USUAL_SIDE = Key("side", SIDE, "In a character file only: the side that it is usually on")
ONLY_FOR = {model.Side.QUARRY: ("dodge",), model.Side.PURSUER: ("target", "relentless")}

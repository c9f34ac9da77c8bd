"""Every key of a scenario, described once. Reading, writing, flags, forms and docs use this."""

from fractions import Fraction

from chase.scenario import limits, model, sheet_values
from chase.scenario.key import Key, Nested
from chase.scenario.sheet_keys import SHEET, SIZE_OR_NONE
from chase.scenario.skills import SKILL, plain_name, skill_name
from chase.scenario.values import (
    DICE,
    FLAG,
    NAME,
    PATH,
    POINTS,
    TEXT,
    Kind,
    feet,
    percent,
    several,
    table,
    whole,
    word,
)
from rules.conditions import Light, Terrain, Weather
from rules.jump import Surface, WallAt
from rules.pace import Pace
from rules.sheet import Sheet
from rules.systems import SYSTEMS

_LEAST = Fraction(1, 10)
LENGTH = feet(limits.PIECE_FEET, _LEAST)
SIZE = feet(limits.HEIGHT_FEET, _LEAST)
JUMPS = word(SYSTEMS, {"dragon #45": "dragon45", "dragon #93": "dragon93"})
LIGHT = word(Light, {"pitch-black": "black", "daylight": "day"})
WEATHER = word(Weather)
SIDE = word(model.Side, {"pursuers": "pursuer"})
SURFACES = several(word(Surface, {"rough": "uneven", "loose": "unstable", "sand": "soft"}), ",")
_FACES = several(whole(1, 400))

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

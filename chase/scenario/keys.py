"""Every key of a scenario, described once. Reading, writing, flags, forms and docs use this."""

from fractions import Fraction

from chase.scenario import limits, looks, model, sheet_values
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

_NOTES = Key("notes", TEXT, "Notes that only the GM sees", title="GM notes")
_WORDS = (Key("text", TEXT, "What to read aloud to the players", title="Read aloud"), _NOTES)

RUNNER = (
    Key("name", NAME, "What the runner is called"),
    *SHEET,
    Key("style", word(model.Style), "How the runner chooses when nobody is playing it"),
    Key(
        "jumps",
        JUMPS,
        "The jump rules for this runner, if not those of the chase",
        title="Jump rules",
    ),
    Key(
        "start",
        feet(limits.TRACK_FEET),
        "How far along the track it starts. It cannot be inside a fork",
        title="Starts at",
    ),
    Key(
        "delay",
        whole(0, limits.WAITING_ACTIONS),
        "How many actions late it joins the chase",
        title="Actions late",
    ),
    Key(
        "orders",
        table(NAME.read, NAME, '{ "Alley" = "careful" }'),
        "What it always does at a piece, or which route it takes at a fork",
    ),
    Key(
        "target",
        NAME,
        "Whom a pursuer goes for. If not given, the nearest quarry",
        title="Goes for",
    ),
    Key("relentless", FLAG, "After a catch, this pursuer loses a melee and then keeps going"),
    Key("hidden", FLAG, "The players are not shown it until it moves or grabs"),
    Key("carried_by", NAME, "The friend who is carrying this runner at the start"),
    Key(
        "count",
        whole(1, limits.RUNNERS),
        "How many of this runner there are. They are numbered",
        title="How many",
    ),
    Key("group", NAME, "Runners in one group are shown as one while they keep together"),
    Key("look", word(looks.Figure), "How the runner is drawn"),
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
    Key("light", LIGHT, "The light here, if not that of the whole chase"),
    Key("weather", WEATHER, "The weather here, if not that of the whole chase"),
    Key("indoors", FLAG, "Indoors it is dry and obstructed, unless you say otherwise"),
    Key(
        "modifier",
        percent(-100, 100),
        "A bonus or penalty to running and leap rolls here",
        title="Roll modifier",
    ),
    Key("hazard", DICE, "Extra damage for anyone who fails a roll here", title="Hazard damage"),
    Key("trick", Nested(model.Trick), "Something that a quarry can spring on those behind"),
)
_OBSTACLE = (
    Key("climbable", FLAG, "Whether it can be climbed"),
    Key(
        "runup",
        feet(limits.PIECE_FEET),
        "The room for a run-up. If not given, all since the last obstacle",
        title="Run-up",
    ),
    Key(
        "takeoff",
        SURFACES,
        "The surface jumped from, if not like the ground before it",
        title="Take-off",
    ),
    Key("landing", SURFACES, "The surface landed on, if not like the ground after it"),
    Key("backward", FLAG, "Whether it has to be jumped backward"),
    Key("competition", FLAG, "Prepared ground and practice, worth +1 under Dragon #93"),
)
_HINDRANCE = (
    Key(
        "actions",
        whole(1, limits.WAITING_ACTIONS),
        "How many actions it takes to get past with no roll",
    ),
    Key(
        "skill",
        several(SKILL, lone=True),
        "A skill that gets past it, with one try each action. List any that will do",
        "skills",
        stored=several(Kind(SKILL.hint, plain_name)),
    ),
    Key(
        "chance",
        percent(1, 100),
        "The chance of getting past each action, for those without the skill",
        title="Chance (%)",
    ),
)
_LENGTH = Key("length", LENGTH, "How long it is")
_BARRIER = (
    *_NAMED,
    Key("height", SIZE, "How high it is"),
    Key("look", word(looks.Build), "How it is drawn"),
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
        Key(
            "terrain",
            word(Terrain),
            "How cluttered it is. If not given, clear, or obstructed indoors",
        ),
        Key("look", word(looks.Look), "How it is drawn"),
        Key("hide", Nested(model.HidingPlace), "A hiding place, at its far end"),
        *_PLACE,
    ),
    model.Water: (*_NAMED, _LENGTH, *_PLACE),
    model.Barrier: _BARRIER,
    model.Ledge: _BARRIER,
    model.Gap: (
        *_NAMED,
        Key("width", SIZE, "How wide it is, from edge to edge"),
        Key("rise", SIZE_OR_NONE, "How much higher the far side is", title="Far side up"),
        Key("drop", SIZE_OR_NONE, "How much lower the far side is", title="Far side down"),
        Key(
            "fall",
            SIZE_OR_NONE,
            "How deep it is from the near edge. If not given, 10 ft below the lower side",
            title="Depth",
        ),
        Key("bottom", word(model.Bottom), "What is at the bottom"),
        Key(
            "wall",
            SIZE_OR_NONE,
            "The height of a wall that must be cleared in the same jump",
            title="Wall height",
        ),
        Key("wall_at", word(WallAt), "Where in the jump that wall stands"),
        *_OBSTACLE,
        *_PLACE,
    ),
    model.Drop: (
        *_NAMED,
        Key("height", SIZE, "How far down it is"),
        Key("width", SIZE_OR_NONE, "How far out one must jump to clear what is below"),
        *_OBSTACLE,
        *_PLACE,
    ),
    model.Door: (
        *_NAMED,
        *_HINDRANCE,
        Key(
            "strength",
            whole(1, limits.ATTRIBUTE),
            "The P.S. that it resists with, when someone tries to force it",
            title="P.S. to force",
        ),
        Key("stays_open", FLAG, "Once one runner is through, it stops nobody else"),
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
            "Who may take it: quarry, pursuer, or runners or groups by name",
            title="Only for",
        ),
        Key("dead_end", FLAG, "Whether it leads nowhere"),
        _TRACK,
        Key(
            "finish",
            Nested(model.Finish),
            "A finish of its own, if it does not rejoin the other routes",
        ),
    ),
    model.Finish: (
        *_NAMED,
        Key(
            "actions",
            whole(0, limits.WAITING_ACTIONS),
            "How many actions it takes to get away, such as to start a car",
        ),
        Key("shared", FLAG, "Once one runner has spent those actions, nobody else needs to"),
        Key("look", word(looks.Goal), "How it is drawn"),
    ),
    model.Trick: (
        Key("name", NAME, "Something that a quarry can do here, such as `Topple the shelves`"),
        *_HINDRANCE,
        Key(
            "bait",
            percent(1, 100),
            "The chance that a pursuer stops for it and gives up the chase",
            title="Bait (%)",
        ),
    ),
    model.Power: (
        Key("name", NAME, "What it is called"),
        Key("text", TEXT, "What to read aloud when it is used", title="Read aloud"),
        Key(
            "on",
            word(model.Aim, {"enemy": "foe", "enemies": "foes", "ally": "friend"}),
            "Whom it is used on",
            title="Used on",
        ),
        Key(
            "range",
            feet(limits.PIECE_FEET),
            "How far it reaches. If not given, 60 ft to a foe or 10 ft to a friend",
        ),
        Key(
            "actions",
            whole(0, limits.ACTIONS),
            "How many actions it takes to use. With 0 it takes no time",
            title="Actions to use",
        ),
        Key(
            "uses",
            whole(1, limits.WAITING_ACTIONS),
            "How many times it can be used. If not given, there is no limit",
        ),
        Key(
            "strike",
            sheet_values.D20_BONUS,
            "If it has to hit, the bonus to strike. It hits on 8 or more",
        ),
        Key(
            "chance",
            percent(1, 100),
            "The chance that it works, if it can fail",
            title="Chance (%)",
        ),
        Key("save", whole(1, 30), "The target resists it by rolling this or more on a d20"),
        Key("damage", POINTS, "The hit points that the target loses"),
        Key("heal", POINTS, "The hit points that the target gets back"),
        Key(
            "lose",
            whole(0, limits.WAITING_ACTIONS),
            "How many actions the target loses",
            title="Actions lost",
        ),
        Key(
            "spd",
            sheet_values.SPEED_CHANGE,
            "The target's Spd while it lasts",
            also=("speed",),
        ),
        Key(
            "fly",
            whole(1, limits.ATTRIBUTE),
            "The target flies at this Spd while it lasts",
            title="Flying Spd",
        ),
        Key(
            "bonus",
            percent(-100, 100),
            "Added to the target's percentage rolls while it lasts",
            title="Roll bonus",
        ),
        Key("vision", sheet_values.VISION, "What the target sees by while it lasts"),
        Key(
            "lasts",
            whole(1, limits.WAITING_ACTIONS),
            "How many of the target's actions it lasts. If not given, the whole chase",
        ),
        Key("auto", FLAG, "The app uses it at the first chance, and the odds count that"),
        Key("near", feet(limits.PIECE_FEET), "With `auto`, it waits until a foe is this close"),
    ),
    model.HidingPlace: (
        Key("name", NAME, "A place where a quarry can hide, such as `Behind the bins`"),
        Key(
            "cover", whole(-20, 20), "How much harder it makes the Perception roll to find someone"
        ),
    ),
    model.ScriptedAction: (
        Key("runner", NAME, "Whose action it is"),
        Key(
            "do", word(model.Act), "The choice made. If it is left out, the runner's style decides"
        ),
        Key("route", several(NAME), "The route taken at a fork"),
        Key(
            "rolls",
            table(skill_name, _FACES, "{ running = 22 }"),
            "What the dice show for each roll. The app rolls any that is left out",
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
        Key("players", SIDE, "The side that the players are on"),
        Key("jumps", JUMPS, "Which game's rules are used for jumps", title="Jump rules"),
        Key(
            "pace",
            word(Pace, {"ad&d": "adnd"}),
            "Whether time runs in 15-second melees or AD&D's 6-second segments",
        ),
        Key("light", LIGHT, "The light, wherever a piece does not have its own"),
        Key("weather", WEATHER, "The weather, wherever a piece does not have its own"),
        Key(
            "escape_gap",
            feet(limits.TRACK_FEET, 1),
            "A quarry that gets this far ahead has escaped",
            title="Lead to escape",
        ),
        Key(
            "perception_waives_roll",
            FLAG,
            "On dry ground, a runner who passes Perception needs no running roll",
            title="Seen: no roll",
        ),
        Key(
            "double_on_clear",
            FLAG,
            "On clear ground, the base chance of a running roll is doubled",
            title="Clear: double",
        ),
        Key("wind", FLAG, "The players' runners have wind to spend on sprints and focus"),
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
    **dict.fromkeys(map(str, looks.Build), "barrier"),
    **dict.fromkeys(("pit", "chasm", "ditch"), "gap"),
    **dict.fromkeys(("river", "stream", "lake", "pond"), "water"),
}
KIND = Key("kind", word(model.PIECES, OTHER_KINDS), "What sort of piece it is")
FROM_SHEET = Key(
    "sheet", PATH, "A character file, or one of the bundled cast. Other keys override it"
)
USUAL_SIDE = Key("side", SIDE, "In a character file only: the side that it is usually on")
ONLY_FOR = {
    model.Side.QUARRY: ("dodge", "dodge_bonus"),
    model.Side.PURSUER: ("target", "relentless"),
}
OF_ONE_CHASE = ("start", "delay", "orders", "target", "hidden", "carried_by", "count", "group")
"""The keys that a runner leaves behind when it is taken to another chase."""

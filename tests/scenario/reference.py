"""The reference in docs/file-format.md. `python -m tests.scenario.reference` remakes it."""

from pathlib import Path
from textwrap import fill

from attrs import NOTHING

from chase.scenario import limits, model
from chase.scenario.characters import cast
from chase.scenario.key import Nested
from chase.scenario.keys import FROM_SHEET, KEYS, KIND, USUAL_SIDE
from chase.scenario.sheet_keys import KEPT
from chase.scenario.writing import default_of

DOCS = Path(__file__).resolve().parents[2] / "docs"
PAGE = DOCS / "file-format.md"
MARK = "<!-- The rest is made by: python -m tests.scenario.reference -->\n"


def shared(*shapes):
    return [key for key in KEYS[shapes[0]] if all(key in KEYS[shape] for shape in shapes)]


def own(shape, *others):
    return [key for key in KEYS[shape] if not any(key in keys for keys in others)]


PLACE = shared(model.Ground, model.Gap, model.Door)
JUMPED = [key for key in shared(model.Barrier, model.Gap) if key not in PLACE]
TABLES = {
    "The chase": (model.Scenario, KEYS[model.Scenario]),
    "A runner or a character file": (model.Runner, [FROM_SHEET, *KEYS[model.Runner], USUAL_SIDE]),
    "`power`": (model.Power, KEYS[model.Power]),
    "Any piece (a fork has only the first four)": (model.Ground, [KIND, *PLACE]),
    "Any barrier, ledge, gap or drop": (model.Barrier, JUMPED),
    **{
        f"`{kind}`" + " and `ledge`" * (kind == "barrier"): (shape, own(shape, PLACE, JUMPED))
        for kind, shape in model.PIECES.items()
        if kind != "ledge"
    },
    "`route`": (model.Route, KEYS[model.Route]),
    "`finish`": (model.Finish, KEYS[model.Finish]),
    "`trick`": (model.Trick, KEYS[model.Trick]),
    "`hide`": (model.HidingPlace, KEYS[model.HidingPlace]),
    "`replay`": (model.ScriptedAction, KEYS[model.ScriptedAction]),
}
LIMITS = {
    "A scenario file, in characters": limits.FILE_BYTES,
    "A character file, in bytes": limits.SHEET_BYTES,
    "Character files in a chain": limits.SHEET_DEPTH,
    "Runners, with each that a `count` makes": limits.RUNNERS,
    "Powers of one runner": limits.POWERS,
    "Pieces, with those in routes": limits.PIECES,
    "Routes at one fork": limits.ROUTES,
    "Forks inside forks": limits.FORK_DEPTH,
    "All the pieces together, in feet": limits.TRACK_FEET,
    "A weight, in pounds": limits.POUNDS,
    "A name, in characters": limits.NAME_LETTERS,
    "A path, in characters": limits.PATH_LETTERS,
    "A text or a note, in characters": limits.TEXT_LETTERS,
    "Faults listed at once": limits.FAULTS,
    "A saved chase, in bytes": limits.SAVE_BYTES,
}


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def row(shape, key):
    if isinstance(key.kind, Nested):
        return f"`{key.name}`", key.help, "tables" if key.kind.many else "a table", ""
    fixed = {KIND: "ground", FROM_SHEET: None, USUAL_SIDE: "quarry"}
    usual = fixed[key] if key in fixed else default_of(shape, key.attribute)
    if usual is NOTHING:
        usual = "needed"
    elif usual is True:
        usual = "true"
    hint = f"`{key.kind.hint}`" if key.kind.hint.startswith("{") else key.kind.hint
    return f"`{key.name}`", key.help, hint, str(usual or "")


def parts():
    yield "## The cast"
    yield "These runners come with the program. To use one, give its name as a runner's `sheet`."
    everyone = sorted(cast().items(), key=lambda pair: pair[1].side is model.Side.PURSUER)
    yield table(("Sheet", "Usually", "Who"), [(f"`{n}`", r.side, r.notes) for n, r in everyone])
    yield "## Limits"
    yield "These limits apply to a whole file. The range of each key is in its own table, below."
    yield table(("What", "At most"), [(what, f"{most:,}") for what, most in LIMITS.items()])
    yield "## Keys"
    yield 'You can leave out any key, unless its default is given as "needed".'
    for title, (shape, keys) in TABLES.items():
        yield f"### {title}"
        yield table(("Key", "Meaning", "Value", "Default"), [row(shape, key) for key in keys])
    yield "## Entries kept in `other`"
    yield "You can write any of these among a runner's keys. They are kept, but no rule uses them."
    yield fill(", ".join(KEPT), 100)


def remade():
    return PAGE.read_text("utf-8").partition(MARK)[0] + MARK + "\n" + "\n\n".join(parts()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(remade(), "utf-8", newline="\n")

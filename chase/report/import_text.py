"""The account of a pasted stat block: what was read, what is only kept, and what is missing."""

from collections.abc import Iterator

from rich.console import Group
from rich.table import Table
from rich.text import Text

from chase.report.formatting import sentence
from chase.report.text_styles import TextStyles
from chase.scenario.faults import shown
from chase.scenario.form_text import typed_from
from chase.scenario.model import Runner
from chase.scenario.sheet_keys import SHEET
from chase.scenario.skills import SKILLS
from chase.scenario.stat_blocks.importing import Character
from chase.scenario.stat_blocks.labels import SECTIONS, meaning
from chase.scenario.stat_blocks.sorting import LOOSE, TITLE
from rules.figures import figure

_BOOK_NAMES = {
    "ps": "P.S.",
    "pp": "P.P.",
    "pe": "P.E.",
    "spd": "Spd",
    "str": "STR",
    "dex": "DEX",
    "fly": "flying Spd",
    "hp": "hit points",
    "actions": "actions in a melee",
    "supernatural": "supernatural strength",
    "horror_factor": "Horror Factor",
    "horror_save": "save vs Horror Factor",
    "cross_country": "Cross-Country Running",
}
_SIGNED = ("perception", "strike", "horror_save")


def account(character: Character, ink: TextStyles) -> Group:
    """The character's name, over one row for each sort of finding."""
    runner = character.runner
    kept = [_unused(label, text) for label, text in character.unused.items()]
    notes = [_with_book_name(note) for note in runner.interpretations.values()]
    doubts = [f"{q.text} ({' or '.join(q.choices)})" for q in character.questions]
    rows = (
        ("Read", ink.good, [", ".join(_read(character))]),
        ("Note", ink.accent, [*notes, *character.remarks]),
        ("Unclear", ink.bad, doubts),
        ("Not read", ink.bad, character.unread),
        ("Missing (assumed)", ink.accent, [", ".join(_missing(character))]),
        ("Kept, not used", ink.faint, [", ".join([*kept, *character.unused_skills])]),
    )
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True, min_width=18)
    table.add_column(overflow="fold")
    for heading, style, lines in rows:
        if any(lines):
            table.add_row(Text(f" {heading}", style), Text("\n".join(lines)))
    return Group(Text(runner.name, "bold"), table)


def _unused(label: str, text: str) -> str:
    if label == LOOSE:
        return f"the words{shown(text)}"
    if label == TITLE:
        return "the rest of the name’s line"
    return f"anything else in {label}" if meaning(label) in SECTIONS else label


def _with_book_name(note: str) -> str:
    """A key's note on how it read a value, which begins with the key's name."""
    name, rest = note.split(" ", 1)
    return f"{sentence(_BOOK_NAMES.get(name, name))} {rest}"


def _read(character: Character) -> Iterator[str]:
    runner = character.runner
    keys = [k for k in SHEET if k.attribute in character.read and k.name not in ("skills", "other")]
    typed = typed_from(keys, runner)
    for key in keys:
        value = getattr(runner, key.attribute)
        name = _BOOK_NAMES.get(key.name, key.name.replace("_", " "))
        if isinstance(value, bool):
            yield name if value else f"not {name}"
        elif key.name in _SIGNED:
            yield f"{name} {value:+}"
        else:
            yield f"{name} {typed.get(key.name, value)}"
    yield from (f"{s.capitalize()} {runner.skills[s]}%" for s in SKILLS if s in runner.skills)


def _missing(character: Character) -> Iterator[str]:
    """Each thing that most chases use and the block lacks, with what stands in for it."""
    runner, adnd = character.runner, character.adnd
    wanted = (
        (("name",), f"name ({runner.name})"),
        (("ps", "strength"), f"{'STR' if adnd else 'P.S.'} ({runner.physical_strength})"),
        (("pp", "dex"), f"{'DEX' if adnd else 'P.P.'} ({runner.physical_prowess})"),
        (("spd", "move"), _speed(runner, adnd)),
        (("level",), f"level ({runner.level})"),
        (("actions",), f"actions in a melee ({runner.actions})"),
        (("hp",), "hit points (no limit)"),
    )
    yield from (words for attributes, words in wanted if character.read.isdisjoint(attributes))
    yield from (f"{skill.capitalize()} (none)" for skill in SKILLS if skill not in runner.skills)


def _speed(runner: Runner, adnd: bool) -> str:
    return f'move ({figure(runner.movement)}")' if adnd else f"Spd ({figure(runner.speed)})"

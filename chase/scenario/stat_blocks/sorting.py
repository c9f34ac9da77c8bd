"""Sorting the entries of one stat block into values for keys, skills, and things to keep."""

import re
from collections.abc import Iterable
from contextlib import suppress

from attrs import Factory, define

from chase.scenario.quantities import ValidationError
from chase.scenario.skills import SKILLS, skill_name
from chase.scenario.stat_blocks import phrases
from chase.scenario.stat_blocks.labels import letters
from chase.scenario.stat_blocks.splitting import Entry, is_title

LOOSE = "Other text"
"""The label that text with none of its own is kept under."""
TITLE = "Title"
"""The label of the line that names a character, if that line says more."""
_PALLADIUM = {"ps", "pe", "supernatural_ps", "horror_factor"}
_FLYING = re.compile(
    r"(\d.{0,80}?)(?:[,;] ?| and |/)(\d\S{0,12}) (?:flying|in the air|in flight).*"
)
_UNREAD_ABILITIES = {
    r"\b(fly|flies|flight) (at |up to )?\d": ("flying", "Flying Spd: 88"),
    r"\bleaps? (up to )?\d": ("leaping", "Leap: 10 ft, Leap across: 20 ft"),
}
_ADND = {"str", "dex", "move"}
_TOTALS = {*_ADND, "ps", "pp", "pe", "spd", "hp", "weight", "actions"}
"""After one of these, a number with a plus sign is an adjustment and not the score."""


@define
class Block:
    """One stat block, with every value still as it was written."""

    name: str = ""
    given: dict[str, list[Entry]] = Factory(dict)
    """By the name of a key, everything that the block says for it."""
    skills: list[Entry] = Factory(list)
    kept: list[Entry] = Factory(list)
    adnd: bool = False
    remarks: list[str] = Factory(list)

    def give(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.given.setdefault(entry.meaning, []).append(entry)


def sort(entries: list[Entry]) -> Block:
    meanings = {entry.meaning for entry in entries}
    labels = {letters(entry.label) for entry in entries}
    adnd = meanings & _ADND or labels & {"ac", "armorclass", "hd", "hitdice", "thac0"}
    block = Block(adnd=bool(adnd) and not meanings & _PALLADIUM)
    first = next((n for n, entry in enumerate(entries) if entry.meaning), 0)
    titles = [entry for entry in entries[:first] if is_title(entry)]
    # What comes before the name is the poster's own words, which end like a sentence.
    title = next((t for t in titles if not t.label and t.value[-1:] not in "!?"), None)
    title = None if "name" in meanings else title or next(reversed(titles), None)
    for number, entry in enumerate(entries):
        if entry is title:
            _name(block, entry.label or entry.value)
        else:
            _place(block, entry)
            if not entry.label and number <= first + 1 and len(entry.value.split()) < 10:
                block.give(phrases.description(entry.value))
    return block


def _name(block: Block, line: str) -> None:
    """Take the name from a line that may go on to describe the character."""
    name, *rest = re.split(r"(?=[,(;])| [-–—] ", re.sub(r'^"([^"]*)"$', r"\1", line), maxsplit=1)
    block.name = name.strip().title() if name.isupper() else name.strip()
    if about := "".join(rest).strip(" ,;"):
        block.give(phrases.description(about))
        block.kept.append(Entry(TITLE, line))


def _place(block: Block, entry: Entry) -> None:
    label, value, meaning = entry.label, entry.value, entry.meaning
    if meaning == "cross_country" and not value:
        block.skills.append(entry)
    elif not value:
        block.kept += [] if meaning else [Entry(LOOSE, label)]
    elif meaning == "name" and not block.name:
        _name(block, value)
    elif meaning == "horror_factor" and value.startswith("+"):
        block.give([Entry("Save vs Horror Factor", value)])
    elif meaning == "spd" and (flying := _FLYING.fullmatch(value)):
        block.give([Entry(label, flying[1]), Entry("Flying", flying[2])])
    elif meaning == "skills":
        block.skills += _skills(value)
    elif meaning == "actions" and _counts_blows(label, block):
        block.kept.append(entry)
        block.remarks.append(f"{label} counts blows in an AD&D round, not actions in a melee.")
    elif _is_skill(entry):
        block.skills += _skills(f"{label} {value}")
    elif meaning == "pp" and block.adnd and label.upper() == "PP":
        block.kept.append(entry)
        block.remarks.append(
            f"{label} is not taken as Physical Prowess on an AD&D sheet. If it is, write “P.P.”."
        )
    elif meaning in ("bonuses", "abilities", "heading") or not label:
        block.kept.append(Entry(label or LOOSE, value))
        block.give([*phrases.bonuses(value), *phrases.night_vision(value)])
        block.skills += _skills_in_prose(value, any_skill=not label)
        block.remarks += [
            f"{label or LOOSE} speaks of {what}. To use it, add a line such as “{example}”."
            for words, (what, example) in _UNREAD_ABILITIES.items()
            if re.search(words, value.lower())
        ]
    elif meaning in ("", "kept", "name") or (meaning in _TOTALS and value.startswith("+")):
        block.kept.append(entry)
        if re.search(r"(?i)\b(flashlight|lantern|torch)", value):
            block.remarks.append(f"{label} lists a light. If it is lit, add “Vision: flashlight”.")
    else:
        block.give([entry])


def _counts_blows(label: str, block: Block) -> bool:
    """Whether a number of attacks is AD&D's, which may be so even on a sheet for both games."""
    if re.search("(?i)melee|actions|apm", label):
        return False
    return block.adnd or label.upper().startswith("#AT")


def _skills(text: str) -> list[Entry]:
    return [Entry("Climb Walls" if n == "CW" else n, value) for n, value in phrases.skills(text)]


def _is_skill(entry: Entry) -> bool:
    percentage = re.match(r"\(?\+?\d{1,3}(\.\d)? ?(%|/\d\d%)", entry.value)
    may_be = entry.label and entry.meaning in ("", "climb", "swim", "pp")  # PP: Pick Pockets
    return entry.meaning in SKILLS or bool(may_be and percentage)


def _skills_in_prose(text: str, *, any_skill: bool) -> Iterable[Entry]:
    """Percentages among other words: the skills that a chase uses, or any with a short name."""
    for name, value in phrases.skills(text):
        name = re.sub(r"(?i)^can | at$", "", name)
        with suppress(ValidationError):
            is_short = any_skill and len(name.split()) < 4 and name[0].isupper()
            if "%" in value and (is_short or skill_name(name) in SKILLS):
                yield Entry(name, value)

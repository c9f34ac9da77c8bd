"""Finding labels and values in sentences: "+3 to dodge", "Climb 65%", "5th level dwarf"."""

import re
from collections.abc import Iterator
from contextlib import suppress

from chase.scenario.quantities import ValidationError
from chase.scenario.sheet_keys import RACE
from chase.scenario.sheet_values import CLASSES
from chase.scenario.stat_blocks.splitting import Entry

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER_WORD = re.compile(rf"(?ai)(?<!for )\b({'|'.join(_NUMBERS)})\b")
_ASIDE = re.compile(r"\([^()]{0,200}\)")
_BONUS = re.compile(r"(?<![\w+])([-+−–] ?\d{1,2})(?![\d%])")
_ROLLS = {
    "Dodge": r"(?<!auto-)(?<!auto )(?<!automatic )\bdodge",
    "Strike": r"\bstrike",
    "Perception": r"\bperception",
    "Save vs Horror Factor": r"\bhorror|\bh\.?f\b",
}
_CONDITION = re.compile(r"(?i)\b(with|when|while|if|in|using|underwater|against(?! horror))\b")
_ATTACKS = re.compile(r"(?i)(?<![+\d])(\d\d?) (?:\w{1,12} )?(?:attacks|actions)(?: per |/)melee")
_NIGHT_VISION = re.compile(r"(?i)(?<!no )\b(?:infra|ultra|dark|night)[- ]?vision\b")
_SKILL = re.compile(r"(.{1,80}?)[ :=(–—-]{1,4}(\+?\d[\d.]{0,4} ?(?:%|/\d|$).{0,80})")
_CLASS_LETTERS = {"F": "fighter", "C": "cleric", "T": "thief", "MU": "magic-user", "R": "ranger"}
_SHORT_CLASS = re.compile(rf"(?<![\w/-])({'|'.join(_CLASS_LETTERS)})(\d\d?)(?![\w/-])")
"""As adventures write a class and a level: T6."""
_LEVEL = re.compile(
    r"(?i)\b(?:(?:level|lvl)\.? ?)?(\d\d?(?:/\d\d?){0,2})(?:st|nd|rd|th)?\b(?:[- ]level)?"
)


def with_digits(text: str) -> str:
    return _NUMBER_WORD.sub(lambda word: str(_NUMBERS.index(word[0].casefold()) + 1), text)


def without_asides(text: str) -> str:
    return _ASIDE.sub("", text)


def bonuses(text: str) -> Iterator[Entry]:
    """The bonuses that a chase uses, from "+2 to strike and dodge" or "Strike +2, Dodge +3"."""
    text = " ".join(with_digits(without_asides(text)).split())
    yield from (Entry("Attacks per melee", count) for count in _ATTACKS.findall(text))
    if _BONUS.match(text):
        text = _BONUS.sub(r",\1", text)
    shared = ""
    for clause in re.split(r"[,;]|(?<!vs)(?<![A-Z])\. | and (?=[-+])", text):
        bonus = shared
        if found := _BONUS.search(clause):
            bonus = found[1].replace(" ", "")
            # A bonus that comes first also covers the clauses after it: "+2 to parry, dodge".
            shared = bonus if clause[found.end() :].strip() else ""
        elif re.search(r"\d", clause) or len(clause.split()) > 4:
            bonus = shared = ""
        if bonus and not _CONDITION.search(clause) and not re.search(r"%|W\.P\.|mpervious", clause):
            named = (label for label, words in _ROLLS.items() if re.search(words, clause.lower()))
            yield from (Entry(label, bonus) for label in named)


def night_vision(text: str) -> Iterator[Entry]:
    if found := _NIGHT_VISION.search(text):
        yield Entry("Vision", found[0])


def skills(text: str) -> Iterator[tuple[str, str]]:
    """Each item of a list of skills, with its percentage or ""."""
    text = _ASIDE.sub(_skill_aside, text)
    # A list with commas is broken wherever the line was full. Any other has a skill to a line.
    text = text.replace("\n", " " if re.search("[,;]", text) else ",")
    for item in re.split(r"[,;]|(?<=[%)])\.? (?:and |& )?(?=[^\W\d])", text):
        item = " ".join(item.split()).removeprefix("and ").rstrip(".")
        if found := _SKILL.fullmatch(item):
            value = found[2]
            yield found[1], value if "(" in value else value.rstrip(")")
        elif item:
            yield item, ""


def _skill_aside(aside: re.Match[str]) -> str:
    """Brackets may hold skills of their own: "Gymnastics (Sense of Balance 60%)"."""
    if re.match(r"\([A-Z][A-Za-z ]{3,40} \d{1,3}%", aside[0]):
        return f", {aside[0][1:-1]},"
    return re.sub("[,;]", "", aside[0])


def description(text: str) -> Iterator[Entry]:
    """The level, race and class in a line such as "5th level half-elf fighter/thief"."""
    found = []
    text = _SHORT_CLASS.sub(lambda short: f"{_CLASS_LETTERS[short[1]]} {short[2]}", text[:200])
    for word in re.findall(r"(?i)(?:half |magic )?[^\W\d][^\s\d,;()]+", text):
        for label, kind in (("Race", RACE), ("Class", CLASSES)):
            with suppress(ValidationError):
                kind.read(word)
                found += [Entry(label, word)] if word != "th" else []
    yield from found
    # A bare number is a level only straight after a class.
    for level in _LEVEL.finditer(text):
        before = text[: level.start()].rstrip(" (")
        if re.search("(?i)l", level[0]) or any(before.endswith(e.value) for e in found):
            yield Entry("Level", level[1])

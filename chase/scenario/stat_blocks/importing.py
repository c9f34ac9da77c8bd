"""Reading pasted stat blocks with the keys of a character file, noting whatever is in doubt."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from attrs import frozen

from chase.scenario import limits
from chase.scenario.faults import BadFileError, Fault, shown
from chase.scenario.form_text import kind_of
from chase.scenario.key import Key
from chase.scenario.model import Runner, fold
from chase.scenario.quantities import AmbiguousError, ValidationError
from chase.scenario.reading import keys_of
from chase.scenario.skills import SKILLS, skill_name
from chase.scenario.stat_blocks import phrases
from chase.scenario.stat_blocks.sorting import Block, sort
from chase.scenario.stat_blocks.splitting import Entry, split
from chase.scenario.validation import sheet_errors, skill_errors
from chase.scenario.values import NAME, bare
from chase.scenario.writing import laid_out, toml_value
from rules.sheet import AVERAGE

PASTE_LETTERS = 100_000
UNNAMED = "Unnamed"
_MOST_ENTRIES = 300
_JSON = re.compile(r'\s*(?:```\w*\s*)?(?:\[\s*)?\{\s*"')
_INSTEAD = 'paste the stat block as text, such as "P.S. 14, Spd 18" or "STR 16, MV 12"'
_LEADING = re.compile(r"(?i)([-+]?\d[\dd+/%'\"]{0,12}(?: ?(?:lbs?|pounds|ft|feet)\b)?)(.*)")
_UNIT = re.compile(r"(?i)\s*(mph|km|kph|miles|ft|feet|yards|m|kg|tons?)\b")


@frozen
class Question:
    """A value that could mean several things. `choices` maps spellings to their meanings."""

    key: str
    text: str
    choices: Mapping[str, str]


class Character:
    """One stat block as a character, with an account of how it was read.

    A value that is in doubt or cannot be read is only kept, so the file is always valid.
    """

    def __init__(self, block: Block, answers: Mapping[str, str | None] | None = None) -> None:
        self._block, self._answers = block, dict(answers or {})
        self._table: dict[str, Any] = {}
        self._values: dict[str, Any] = {}
        self._kept: dict[str, str] = {}
        self.adnd = block.adnd
        self.remarks = list(block.remarks)
        self.questions: list[Question] = []
        self.unread: list[str] = []
        """Each value that its key refused, with the way to mend it."""
        self.stand_ins: list[str] = []
        """The keys that every file needs but the block lacks, which were given a default."""
        self.stand_ins += ["name"] if block.name.startswith(UNNAMED) else []
        self._put("name", block.name)
        for name, entries in self._given().items():
            self._read(name, entries)
        if not self._values.keys() & {"ps", "strength"}:
            name = "str" if self.adnd else "ps"
            self.stand_ins.append(name)
            self._put(name, AVERAGE)
        self._read_skills()
        for entry in block.kept:
            self._keep(entry)
        self.unused = {label: self._kept[label] for label in map(_label, block.kept)}
        """What the block has that no key reads, by its label."""
        self.unused_skills = [
            name for name in self._table.get("skills", ()) if skill_name(name) not in SKILLS
        ]
        if self._kept:
            self._put("other", self._kept)
        self.runner = Runner(**self._values)
        self.read = {*self._values} - {_key(name).attribute for name in self.stand_ins}
        """The attributes of `runner` that come from the block."""

    def answered(self, question: Question, spelling: str | None) -> "Character":
        """The character with one of the question's choices, or with None for none of them."""
        return Character(self._block, self._answers | {question.key: spelling})

    @property
    def toml(self) -> str:
        """The text of the character file, with each value spelled as the block has it."""
        lines = []
        for name, value in self._table.items():
            if isinstance(value, dict):
                lines.append(f"\n[{name}]\n")
                lines += [f"{toml_value('', k)} = {toml_value('', v)}\n" for k, v in value.items()]
            else:
                note = "  # The stat block gives none.\n" if name in self.stand_ins else "\n"
                lines.append(laid_out({name: value}).rstrip() + note)
        return "".join(lines)

    def _given(self) -> dict[str, list[Entry]]:
        """The block's values, with a class such as "Fighter 5" parted into a class and a level."""
        parted = Block()
        for name, entries in self._block.given.items():
            for entry in entries:
                text = f"level {entry.value}" if name == "level" else entry.value
                mixed = name in ("class", "level", "race") and not _reads(name, entry.value)
                parts = list(phrases.description(text)) if mixed else []
                if any(part.meaning == name for part in parts):
                    parted.give(parts)
                    self._keep(_as_written(entry))
                else:
                    parted.give([entry])
        return parted.given

    def _put(self, name: str, value: object) -> None:
        """Give a key a value. Raises ValidationError, and changes nothing, if it is refused."""
        if isinstance(value, str) and name != "name" and re.fullmatch(r"[0-9]{1,9}", value):
            value = int(value)
        key, values = _key(name), deepcopy(self._values)
        key.put(kind_of(key).read(value), values)
        runner = Runner(**values)
        for mend in (*sheet_errors(runner), *skill_errors(runner, [])):
            raise ValidationError(mend)
        self._values, self._table[name] = values, value

    def _read(self, name: str, entries: list[Entry]) -> None:
        spellings = list({bare(e.value): " ".join(e.value.split()) for e in entries}.values())
        usable = [text for text in spellings if _reads(name, _leading(text)[0])] or spellings[:1]
        label, written = entries[0].label, usable[0]
        try:
            if name in self._answers:
                if (answer := self._answers[name]) is None:
                    raise ValidationError("it was left out")
                written = answer
            elif len(usable) > 1:
                choices = dict.fromkeys(usable[:9], "")
                raise AmbiguousError("it is given more than once. Which counts?", choices)
            self._put(name, spelling := _spelling(name, written))
            if spelling != phrases.with_digits(written):
                self.remarks.append(f"{label}{shown(written)} is read as {spelling}.")
        except AmbiguousError as doubt:
            text = f"{label}{shown(written)}: {doubt.question}"
            self.questions.append(Question(name, text, doubt.choices))
        except ValidationError as mend:
            self.unread.append(f"{label}{shown(written)}: {mend}")
        if spare := [text for text in spellings if text not in usable]:
            self.remarks.append(f"{label} is also given as{shown(spare[0])}, which does not fit.")
        if len(spellings) > 1 or str(self._table.get(name)) != phrases.with_digits(spellings[0]):
            for entry in entries:
                self._keep(_as_written(entry) if name in self._table else entry)

    def _read_skills(self) -> None:
        skills: dict[str, object] = {}
        known = {bare(name) for name in self._values.get("skills", ())}
        for entry in self._block.skills:
            skill = {entry.label: entry.value or True}
            try:
                read: dict[str, Any] = {}
                _key("skills").put(kind_of(_key("skills")).read(skills | skill), read)
                if bare(skill_name(entry.label)) in known or skills | skill != skill | skills:
                    raise ValidationError("it is given twice: keep one")
                for mend in skill_errors(Runner(name="", **read), []):
                    raise ValidationError(mend)
                skills |= skill
            except ValidationError as mend:
                reason = str(mend).removeprefix(f'"{entry.label}": ')
                self.unread.append(f"{entry.label[:80]}{shown(entry.value)}: {reason}")
                self._keep(Entry("Skills", f"{entry.label} {entry.value}"))
        if skills:
            self._put("skills", skills)

    def _keep(self, entry: Entry) -> None:
        label = _label(entry)
        text = "; ".join(filter(None, (self._kept.get(label), " ".join(entry.value.split()))))
        cut = f"Only the first {limits.TEXT_LETTERS:,} characters of {label} are kept."
        if len(text) > limits.TEXT_LETTERS and cut not in self.remarks:
            self.remarks.append(cut)
        self._kept[label] = text[: limits.TEXT_LETTERS]


def _as_written(entry: Entry) -> Entry:
    """The whole of a value that is used in part."""
    return Entry(f"{entry.label} as written", entry.value)


def _label(entry: Entry) -> str:
    return str(NAME.read(entry.label[: limits.NAME_LETTERS]))


def _key(name: str) -> Key:
    return keys_of(Runner)[bare(name)]


def _reads(name: str, text: str) -> bool:
    """Whether the key takes the text, or has a question about it."""
    try:
        kind_of(_key(name)).read(text)
    except ValidationError as error:
        return isinstance(error, AmbiguousError)
    return True


def _spelling(name: str, written: str) -> str:
    """The part of a value to give to its key. Raises AmbiguousError if several could be meant."""
    text = phrases.with_digits(written)
    if name == "dodge" and re.fullmatch(r"[1-9]\d?", text):
        choices = {f"+{text}": "a bonus on a d20", f"{text}%": "a chance"}
        raise AmbiguousError("a bonus or a percentage?", choices)
    number, rest = _leading(text)
    if _reads(name, text) or not _reads(name, number) or "supernatural" in rest.lower():
        return text
    # Further numbers in the same clause may be alternatives: "4 or 5", "18-24", "5, 6, 7".
    clause = re.split(r";|\. |, (?=[^\d])|[a-z] [-+]", rest)[0]
    numbers = [n for n in (number, *re.findall(r"\d+", clause)[:8]) if _reads(name, n)]
    if len(set(numbers)) > 1:
        raise AmbiguousError("which number counts?", dict.fromkeys(numbers, ""))
    return number


def _leading(text: str) -> tuple[str, str]:
    """The number that a value starts with, and the words after it: "12" and " running"."""
    # Exceptional strength, 18(51), only looks like an aside.
    text = re.sub(r"^18\((\d\d)\)", r"18/\1", phrases.with_digits(text))
    found = _LEADING.fullmatch(phrases.without_asides(text))
    return (found[1], found[2]) if found and not _UNIT.match(found[2]) else (text, "")


def read_paste(text: str, source: str) -> list[Character]:
    """The characters in pasted text, which `source` names in errors. Raises BadFileError."""
    try:
        return list(_characters(text))
    except ValidationError as mend:
        raise BadFileError(source, [Fault("", str(mend))]) from None


def _characters(text: str) -> Iterator[Character]:
    if _JSON.match(text[:1000].lstrip("\ufeff")):
        raise ValidationError(
            f"this is another program's JSON export: open the sheet in that program, and {_INSTEAD}"
        )
    if re.search(r"(?m)^(?:\[\[quarry]]|quarry = \[)", text):
        raise ValidationError(f"this is a scenario, not a stat block: {_INSTEAD}")
    if re.search(r'(?m)^(?:name|sheet) = "', text):
        raise ValidationError(
            "this is a character file already: name it in a chase, or add the file to a party"
        )
    if len(text) > PASTE_LETTERS:
        raise ValidationError(
            f"it is over {PASTE_LETTERS:,} characters: paste only the stat blocks"
        )
    blocks = [sort(entries) for entries in split(text)]
    if len(blocks) > limits.RUNNERS:
        raise ValidationError(f"paste no more than {limits.RUNNERS} stat blocks at a time")
    if not any(block.given for block in blocks):
        raise ValidationError(f"no Palladium or AD&D statistics were found: {_INSTEAD}")
    names: Counter[str] = Counter()
    for block in blocks:
        block.name = block.name[: limits.NAME_LETTERS - 3].strip() or UNNAMED
        names[fold(block.name)] += 1
        if (count := names[fold(block.name)]) > 1:
            block.name += f" {count}"
        too_long = ValidationError(
            f"the block for{shown(block.name)} is too long: leave out its descriptions"
        )
        if (
            len(block.kept) + len(block.skills) + sum(map(len, block.given.values()))
            > _MOST_ENTRIES
        ):
            raise too_long
        character = Character(block)
        if len(character.toml.encode()) > limits.SHEET_BYTES:
            raise too_long
        yield character

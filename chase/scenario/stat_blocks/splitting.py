"""Splitting pasted text into stat blocks, and each block into labels and values."""

import re
from collections import Counter
from collections.abc import Iterator

from attrs import evolve, frozen

from chase.scenario.stat_blocks.labels import SECTIONS, letters, meaning
from chase.scenario.stat_blocks.markup import plain
from chase.scenario.stat_blocks.tables import without_tables

_START = re.compile(r"(?<![\w'’.#/-])(?:[#%] ?)?[^\W\d_]|(?<=\d[/.])[A-Z]")
_NEXT_WORD = re.compile(r"[ ./_#%\n-]{0,3}(?:(?i:thac0)|[^\W\d_]{1,20})")
_COLON = re.compile(r"\.?(?: ?\([^()\n]{1,40}\))? {0,3}(?:[:=]| [-–—] )[ :]*")
_NUMBER = re.compile(r"\.?[ \n]{0,3}(?=[-+−–]?\d|[dD]\d)")
_LINE_END = re.compile(r"\.? *(?=\n|$)")
_BONUS_FIRST = re.compile(r"(?:^|[\n:,;]) ?[-+]\d\d? (?:[a-z]{2,12} [-+]\d\d? ){0,6}(?:to )?$")
"""In "+4 dodge +3 strike", each number comes before its word."""
_UNKNOWN = re.compile(r"[^\W\d_][\w .'’/&()-]{0,40}?:(?!//)")
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]{0,100}\)){0,600}\)")
_INITIALS = re.compile(r"\b(?:(?:S|I|W|D|C|Co|Ch|CH):? ?\d\d?(?:/\d\d|\(\d\d\))?\b[,; ]{0,3}){5,6}")
_ABILITIES = {"S": "Str", "I": "Int", "W": "Wis", "D": "Dex", "C": "Con", "Co": "Con"}
_PROSE = ("", "kept", "skills", "bonuses", "abilities")
_ONE_EACH = ("name", "ps", "pp", "spd", "str", "dex", "move", "hp")
_COUNTERPARTS = {"ps": "str", "str": "ps", "spd": "move", "move": "spd"}
_LONGEST_LABEL = 7
"""In words, counting each letter of P.S. as one."""


@frozen
class Entry:
    """A label and its value, both as written. Text that has no label has "" for one."""

    label: str
    value: str
    after_gap: bool = False
    """Whether a blank line comes before it."""

    @property
    def meaning(self) -> str:
        return meaning(self.label)


def split(text: str) -> list[list[Entry]]:
    """The entries of each stat block in the text."""
    text = _INITIALS.sub(_spelled_out, without_tables(plain(text)))
    text = _BRACKETS.sub(_opened, text)
    entries = [
        evolve(entry, after_gap=not number)
        for paragraph in re.split(r"\n{2,}", text)
        for number, entry in enumerate(_entries(paragraph.strip()))
    ]
    return [_with_lines_joined(block) for block in _blocks(entries)]


def _spelled_out(scores: re.Match[str]) -> str:
    """S 16 I 9 W 10 D 15 C 14 Ch 8, with labels that cannot be taken for anything else."""
    return re.sub("[A-Za-z]+", lambda found: f" {_ABILITIES.get(found[0], 'Cha')} ", scores[0])


def _opened(brackets: re.Match[str]) -> str:
    """Adventures put a whole block in brackets after the name. Any other brackets are an aside."""
    inside = brackets[0][1:-1]
    if sum(1 for _ in _labels(inside)) > 2:
        return f"; {inside}\n"
    return brackets[0].replace("-\n", "").replace("\n", " ")


def _entries(paragraph: str) -> Iterator[Entry]:
    """One entry for each label, with the rest of its line, and one for each line left over."""
    found = list(_labels(paragraph))
    ends = [start for start, _, _ in found] + [len(paragraph)]
    for (_, label, begins), end in zip([(0, "", 0), *found], ends, strict=True):
        value, *lines = paragraph[begins:end].strip().split("\n")
        if label or _trimmed(value):
            yield Entry(" ".join(label.replace("-\n", "").split()), value.strip())
        yield from (Entry("", line.strip()) for line in lines if _trimmed(line))


def _labels(text: str) -> Iterator[tuple[int, str, int]]:
    """Where each label starts, the label, and where its value starts."""
    masked = _BRACKETS.sub(lambda aside: "(" + "0" * (len(aside[0]) - 2) + ")", text)
    done, in_prose, in_list = 0, False, False
    for word in _START.finditer(masked):
        if (start := word.start()) < done:
            continue
        before = text[max(0, start - 4) : start].rstrip(" ")
        starts_line = not before or before.endswith("\n")
        starts_clause = starts_line or bool(re.search(r"(?:[;,\d%\"”″)]|[^A-Z]\.)$", before))
        known = _known_label(text, start, starts_line)
        has_colon = known and known[2]
        if not (starts_line or has_colon) and _BONUS_FIRST.search(text, max(0, start - 80), start):
            continue
        if known:
            label, end, colon = known
            stands_out = starts_clause or (start == done) or label[0].isupper() or label == "hp"
            if in_list and not (colon or starts_line):
                continue
            if colon and not starts_clause and in_prose and start != done:
                continue
            if not (stands_out and (colon or starts_line or not in_prose or start == done)):
                continue
        elif (
            starts_clause and (start != done or starts_line) and (m := _UNKNOWN.match(text, start))
        ):
            label, end, colon = m[0][:-1], m.end(), True
            if not (starts_line or label[0].isupper()) or re.search(r"\d|[a-z]{3}\. ", label):
                continue
        else:
            continue
        yield start, label, end
        # Another label may follow at once, unless this one names a weapon that has its own bonuses.
        done = end + (text[end : end + 1] == " ") - letters(label).startswith("wp")
        in_prose = colon and _is_prose(label, text[end : end + 3])
        in_list = in_prose and meaning(label) in ("skills", "abilities")


def _is_prose(label: str, value: str) -> bool:
    """Whether the value is a list or a sentence, in which words such as "level" label nothing."""
    is_score = meaning(label) == "kept" and re.match(r"\s?[-+]?\d", value)
    return meaning(label) in _PROSE and not is_score


def _known_label(text: str, start: int, starts_line: bool) -> tuple[str, int, bool] | None:
    """The longest known label here, where its value starts, and whether a colon sets it off."""
    ends = [start]
    while len(ends) <= _LONGEST_LABEL and (word := _NEXT_WORD.match(text, ends[-1])):
        ends.append(word.end())
    for end in reversed(ends[1:]):
        if not (means := meaning(label := text[start:end])):
            continue
        label += "." if "." in label[-2:] else ""
        if colon := _COLON.match(text, end):
            return label, colon.end(), True
        if means != "name" and (number := _NUMBER.match(text, end)):
            return label, number.end(), False
        if starts_line and label[0].isupper() and (alone := _LINE_END.match(text, end)):
            return label, alone.end(), True
        if starts_line and letters(label) == "skills" and re.match(" [A-Z]", text[end : end + 2]):
            return label, end + 1, True
        if label in ("AL", "SA", "SD", "SZ", "MR"):
            return label, end, False
    return None


def _trimmed(value: str) -> str:
    return value.strip(" ,;:|/").removesuffix(".").strip()


def is_title(entry: Entry) -> bool:
    """Whether this could be the line that names a character."""
    text = entry.label or entry.value
    if entry.meaning or (entry.label and _trimmed(entry.value)) or "%" in text:
        return False
    name = re.split(r"[,(;]| [-–—] ", text)[0]
    return 0 < len(name.split()) <= 7 and not text[0].islower() and bool(letters(name))


def _blocks(entries: list[Entry]) -> Iterator[list[Entry]]:
    """A new block begins at the title or the gap before a score that the last one already has."""
    begun = 0
    seen: dict[str, int] = {}
    counts = Counter(entries)
    for number, entry in enumerate(entries):
        score = letters(entry.label) if entry.meaning == "kept" else entry.meaning
        if score not in (*_ONE_EACH, "iq", "ac", "armorclass", "frequency"):
            continue
        # One sheet may have both games' scores, so only a title parts P.S. from STR.
        earlier = seen.get(score, seen.get(_COUNTERPARTS.get(score, "")))
        if earlier is not None:
            places = range(number, earlier, -1)
            if cut := _boundary(entries, places, counts, needs_title=score not in seen):
                yield entries[begun:cut]
                begun, seen = cut, {name: place for name, place in seen.items() if place >= cut}
        seen[score] = number
    yield entries[begun:]


def _boundary(
    entries: list[Entry], places: range, counts: Counter[Entry], *, needs_title: bool
) -> int | None:
    """The likeliest of these places for a block to begin. They run backward."""
    titles = [n for n in places if is_title(entries[n])]
    ranked = (
        [n for n in places if entries[n].meaning == "name"],
        # A title that comes again is more likely a heading that every sheet has.
        [n for n in titles if entries[n].after_gap and counts[entries[n]] == 1],
        [n for n in titles if entries[n].after_gap],
        [n for n in titles if n == places[-1] or not is_title(entries[n - 1])],
        [n for n in places if entries[n].after_gap and not needs_title],
    )
    return next((found[0] for found in ranked if found), None)


def _with_lines_joined(block: list[Entry]) -> list[Entry]:
    """Lines that carry on a list or a sentence go back to its label."""
    joined: list[Entry] = []
    for entry in block:
        last = joined[-1] if joined else None
        runs_on = last and last.label and _is_prose(last.label, last.value) and not entry.after_gap
        awaited = last and last.meaning in SECTIONS[:-1] and not last.value
        if last and not entry.label and (runs_on or awaited):
            joined[-1] = evolve(last, value=f"{last.value}\n{entry.value}".strip())
        else:
            joined.append(entry)
    return [
        evolve(entry, value=_trimmed(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", entry.value)))
        for entry in joined
    ]

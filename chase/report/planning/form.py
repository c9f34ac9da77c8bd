"""One part of a draft as the lines of a form, applied as they are typed."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from attrs import NOTHING, evolve

from chase.planning.document import Document, edited
from chase.planning.draft import Draft
from chase.planning.editing import sound
from chase.planning.parts import Address, Edit, parts, reach
from chase.planning.references import following
from chase.scenario.form_text import Mends, kind_of, read_typed, typed_from
from chase.scenario.keys import FROM_SHEET, KEYS, Key, Nested
from chase.scenario.model import HidingPlace, Runner, Trick
from chase.scenario.quantities import ValidationError
from chase.scenario.values import TEXT
from chase.scenario.writing import default_of

_FIRST = ("name", "title", "sheet", "start", "delay", "style", "spd", "actions")
_LAST = ("text", "notes")
_BREAK = " ¶ "


class Line(NamedTuple):
    key: Key
    within: Address = ()
    """The small table that it belongs to, such as a trick."""

    @property
    def label(self) -> str:
        own = () if self.within and self.key.name == "name" else (self.key.name,)
        return "_".join(map(str, (*self.within, *own)))


def lines_of(shape: type) -> list[Line]:
    """What is most often changed comes first, and prose last."""
    lines = [Line(FROM_SHEET)] if shape is Runner else []
    for key in KEYS[shape]:
        if not isinstance(key.kind, Nested):
            lines.append(Line(key))
        elif key.kind.shape in (Trick, HidingPlace):
            lines += [Line(inner, (key.name,)) for inner in KEYS[key.kind.shape]]
    ranks = {name: n - len(_FIRST) for n, name in enumerate(_FIRST)} | dict.fromkeys(_LAST, 1)
    return sorted(lines, key=lambda line: ranks.get(line.label, 0))


class FormSession:
    """While any line is wrong, the draft is as it was before that line was touched."""

    def __init__(self, draft: Draft, address: Address) -> None:
        self._draft, self._address = draft, address
        self._lines = {line.label: line for line in lines_of(type(parts(sound(draft))[address]))}
        self.keys = [
            evolve(line.key, name=label, attribute=label) for label, line in self._lines.items()
        ]
        self.mends: Mends = {}
        self.typed = dict(self._given())
        self.settle()

    @property
    def blanks(self) -> dict[str, str]:
        """What each line comes to if it is left empty."""
        found = {}
        for label, (key, within) in self._lines.items():
            if key is not FROM_SHEET and not within:
                usual = default_of(type(self._part), key.attribute)
                inherited = self._text(label) if label not in self.typed else ""
                plain = "" if usual in (NOTHING, None, (), {}) else str(kind_of(key).write(usual))
                found[label] = inherited or (plain.lower() if isinstance(usual, bool) else plain)
        return found

    def settle(self) -> None:
        """What has been typed so far is one step to undo, and what follows is another."""
        if not self.mends:
            self._base, self._scenario = self._draft.text, sound(self._draft)
            self._part = parts(self._scenario)[self._address]
            self._settled, self._run = self.typed, object()

    def apply(self, typed: Mapping[str, str], last: str) -> None:
        """A fault that lies between keys is laid at the `last` line that was touched."""
        self.typed = dict(typed)
        changed = [n for n in self._lines if typed.get(n) != self._settled.get(n)]
        given = {
            n: typed[n].replace(_BREAK.strip(), "\n\n" if self._is_prose(n) else "¶")
            for n in changed
            if n in typed
        }
        values, self.mends = read_typed(self.keys, given)
        try:
            edits = [] if self.mends else self._edits(changed, values)
            self._draft.change(edited(self._base, edits), self._run)
        except ValidationError as mend:
            self.mends = {last: str(mend)}
            self._draft.change(self._base, self._run)

    def _edits(self, changed: list[str], values: Mapping[str, Any]) -> list[Edit]:
        edits, emptied = [], []
        for label in changed:
            key, within = self._lines[label]
            value = _written(key, values[label], self.typed[label]) if label in values else None
            edits.append(Edit((*self._address, *within), key.name, value))
            if within and not any(self._lines[n].within == within for n in self.typed):
                emptied.append(Edit(self._address, str(within[0]), None))
        if "name" in changed:
            edits += following(self._scenario, [(self._part, values.get("name"))])
        return edits + emptied

    def _is_prose(self, label: str) -> bool:
        return self._lines[label].key.kind is TEXT

    def _given(self) -> Iterator[tuple[str, str]]:
        """Only the file's own keys, with their units as they were written."""
        self._part = parts(sound(self._draft))[self._address]
        table = Document(self._draft.text).table(self._address)
        for label, (key, within) in self._lines.items():
            if (raw := reach(table, (*within, key.name))) is not None:
                as_written = not (kind_of(key).options or isinstance(raw, dict | list))
                own = key is FROM_SHEET or (
                    as_written and not self._is_prose(label) and key.name != "name"
                )
                if text := str(raw) if own else self._text(label):
                    yield label, text

    def _text(self, label: str) -> str:
        key, within = self._lines[label]
        holder = getattr(self._part, str(within[0])) if within else self._part
        return typed_from([key], holder).get(key.name, "").replace("\n\n", _BREAK)


def _written(key: Key, value: Any, text: str) -> Any:
    """`18 m` stays so in the file."""
    if isinstance(value, Fraction) and not re.fullmatch(r"[-+\d.]+", text):
        return text
    return kind_of(key).write(value)

"""The planner's form for one part of a chase: its lines, and the edits that typing makes."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from attrs import NOTHING, evolve

from chase.planning.document import Document, edited
from chase.planning.draft import Draft
from chase.planning.editing import valid_scenario
from chase.planning.parts import Address, Edit, Part, parts, reach, title_of
from chase.planning.references import after_deleting, after_renaming
from chase.scenario.form_text import Mends, item_text, kind_of, typed_from
from chase.scenario.key import Key, Nested
from chase.scenario.keys import FROM_SHEET, KEYS
from chase.scenario.model import HidingPlace, Power, Runner, Side, Trick
from chase.scenario.quantities import ValidationError
from chase.scenario.values import TEXT, entries_of, printable, split_list
from chase.scenario.writing import default_of

_FIRST = ("name", "title", "sheet", "start", "delay", "count")
_PALLADIUM = ("ps", "pp", "spd", "actions", "level", "perception", "hp", "skills")
_ADND = ("str", "dex", "move", "class", "race", "level", "hp", "load")
_LAST = ("text", "notes")
_INNER = {"trick": "Trick", "hide": "Hiding place"}
_BREAK = " ¶ "


class Line(NamedTuple):
    """One line of the form, and the key that it edits."""

    key: Key
    within: Address = ()
    """The inner table that the key is in, such as a trick."""

    @property
    def label(self) -> str:
        own = () if self.within and self.key.name == "name" else (self.key.name,)
        return "_".join(map(str, (*self.within, *own)))

    @property
    def title(self) -> str:
        """What the form calls it. The keys of an inner table stand indented under its name."""
        if not self.within:
            return self.key.label
        return _INNER[str(self.within[0])] if self.key.name == "name" else f"  {self.key.label}"


def usual_keys(runner: Runner) -> tuple[str, ...]:
    """The keys that a runner's form always shows: those of its sheet's own game."""
    palladium = (*_PALLADIUM, "dodge" if runner.side is Side.QUARRY else "strike")
    own = _ADND if runner.is_adnd else palladium
    return "name", "start", "delay", *own


def _lines_of(part: Part) -> list[Line]:
    """The form's lines for a part: the most used first, and prose last."""
    shape = type(part)
    lines = [Line(FROM_SHEET)] if shape is Runner else []
    for key in KEYS[shape]:
        if not isinstance(key.kind, Nested):
            lines.append(Line(key))
        elif key.kind.shape in (Trick, HidingPlace):
            lines += [Line(inner, (key.name,)) for inner in KEYS[key.kind.shape]]
    first: tuple[str, ...] = () if shape is Power else (*_FIRST, "actions")
    if isinstance(part, Runner):
        first = tuple(dict.fromkeys((*_FIRST, *usual_keys(part))))
    ranks = {name: n - len(first) for n, name in enumerate(first)} | dict.fromkeys(_LAST, 1)
    return sorted(lines, key=lambda line: ranks.get(line.label, 0))


class FormSession:
    """The state of an open form. Every valid line is applied to the draft as it is typed.

    A wrong line keeps the value that it had before, and its error is in `errors`.
    """

    def __init__(self, draft: Draft, address: Address) -> None:
        self._draft, self._address = draft, address
        part = parts(valid_scenario(draft))[address]
        self._lines = {line.label: line for line in _lines_of(part)}
        usual = usual_keys(part) if isinstance(part, Runner) else self._lines
        self.folded = {label for label in self._lines if label not in usual}
        """The lines that are shown only if they are filled in or asked for."""
        self.keys = [
            evolve(line.key, name=label, attribute=label, title=line.title)
            for label, line in self._lines.items()
        ]
        self.errors: Mends = {}
        self.typed = dict(self._given())
        self._settled: dict[str, str] = {}
        self.settle()

    @property
    def inherited(self) -> dict[str, str]:
        """The values that empty lines take from elsewhere, such as a character file."""
        empty = (n for n in self._plain_lines() if n not in self.typed)
        return {label: text for label in empty if (text := self._text(label))}

    @property
    def blanks(self) -> dict[str, str]:
        """What each line comes to if it is left empty."""
        found = {}
        for label, key in self._plain_lines().items():
            usual = default_of(type(self._part), key.attribute)
            plain = "" if usual in (NOTHING, None, (), {}) else str(kind_of(key).write(usual))
            found[label] = plain.lower() if isinstance(usual, bool) else plain
        return found | self.inherited

    def _plain_lines(self) -> dict[str, Key]:
        return {
            label: key
            for label, (key, within) in self._lines.items()
            if key is not FROM_SHEET and not within
        }

    def settle(self) -> None:
        """End one undo step. Wrong lines stay pending, as a later edit may make them valid."""
        if self._draft.faults:
            return
        self._base, self._scenario = self._draft.text, valid_scenario(self._draft)
        self._part, self._group = parts(self._scenario)[self._address], object()
        # Remembered so that a wrong line is not tried again for each key typed in another.
        self._refusals: dict[str, str] = {}
        self._settled = {
            label: text
            for label in self._lines
            if (text := (self._settled if label in self.errors else self.typed).get(label))
        }

    def apply(self, typed: Mapping[str, str], last: str) -> None:
        """Apply the lines that are valid. `last` is the one that is being typed in."""
        self.typed, self.errors = dict(typed), {}
        values = {}
        for label in (n for n in self._lines if typed.get(n) != self._settled.get(n)):
            try:
                values[label] = self._value(label) if label in typed else None
            except ValidationError as error:
                self.errors[label] = printable(str(error))

        @cache
        def clash(labels: frozenset[str]) -> str | None:
            return self._try({label: value for label, value in values.items() if label in labels})

        if not clash(frozenset(values)):
            return
        # Each value reads, but some clash with other keys: find them one at a time.
        accepted = frozenset[str]()
        others = [label for label in values if label != last]
        for label in (*others, last, *others):
            if label in values and label not in accepted:
                if why := clash(accepted | {label}):
                    self.errors[label] = why
                else:
                    accepted |= {label}
                    self.errors.pop(label, None)
        if not accepted:
            self._try({})

    def _try(self, values: Mapping[str, Any]) -> str | None:
        """Change the draft to have these values, or else say why not."""
        if repr(values) not in self._refusals:
            try:
                self._draft.change(edited(self._base, self._edits(values)), self._group)
            except ValidationError as error:
                self._refusals[repr(values)] = printable(str(error))
        return self._refusals.get(repr(values))

    def _value(self, label: str) -> Any:
        """A line's text as TOML will hold it, with its units and names as they were typed."""
        key, text = self._lines[label].key, self.typed[label]
        kind = kind_of(key)
        if kind.hint.startswith("{"):
            kind.read(table := entries_of(text, kind.hint))
            numbers = {k: int(v) for k, v in table.items() if re.fullmatch(r"0|[1-9]\d*", v or "")}
            # A name with no value can only be written as text.
            return text if None in table.values() else table | numbers
        if kind.hint.startswith("one or a list"):
            items = split_list(text)
            return kind.write(kind.read(items[0] if len(items) == 1 else items))
        value = kind.read(text.replace("¶", "\n\n") if self._is_prose(label) else text)
        with_unit = isinstance(value, Fraction) and not re.fullmatch(r"[-+\d.]+", text)
        return text if with_unit else kind.write(value)

    def _edits(self, values: Mapping[str, Any]) -> list[Edit]:
        filled = {
            self._lines[n].within
            for n, v in (self._settled | dict(values)).items()
            if v is not None
        }
        edits = []
        for label, value in values.items():
            key, within = self._lines[label]
            if within and within not in filled:
                edits.append(Edit(self._address, str(within[0]), None))
            else:
                edits.append(Edit((*self._address, *within), key.name, value))
        if "name" in values or FROM_SHEET.name in values:
            name = values.get("name") or self._name_after(edits)
            edits += after_renaming(self._scenario, self._address, name)
        return edits

    def _name_after(self, edits: list[Edit]) -> str:
        """A runner with no name of its own takes its sheet's, so the result has to be read."""
        if not isinstance(self._part, Runner):
            return ""
        text = edited(self._base, edits + after_deleting(self._scenario, self._address))
        return title_of(parts(self._draft.read(text))[self._address])

    def _is_prose(self, label: str) -> bool:
        return self._lines[label].key.kind is TEXT

    def _given(self) -> Iterator[tuple[str, str]]:
        """The text of the lines that the file sets, spelt as the file spells them."""
        self._part = parts(valid_scenario(self._draft))[self._address]
        table = Document(self._draft.text).table(self._address)
        for label, (key, within) in self._lines.items():
            if (raw := reach(table, (*within, key.name))) is None:
                continue
            if isinstance(raw, dict):
                text = ", ".join(f"{item_text(name)} = {item_text(v)}" for name, v in raw.items())
            elif isinstance(raw, list) or key.name == "only":
                text = ", ".join(map(item_text, raw if isinstance(raw, list) else [raw]))
            elif kind_of(key).options or self._is_prose(label) or key.name == "name":
                text = self._text(label)
            else:
                text = str(raw)
            if text:
                yield label, text

    def _text(self, label: str) -> str:
        key, within = self._lines[label]
        holder = getattr(self._part, str(within[0])) if within else self._part
        return typed_from([key], holder).get(key.name, "").replace("\n\n", _BREAK)

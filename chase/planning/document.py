"""Edits to a scenario's text that leave its comments, order and spelling as they were."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import tomlkit
from attrs import evolve

from chase.planning.parts import Address, Edit, inside, reach, sibling, spelt
from chase.planning.sections import Section, cut, joined
from chase.scenario.writing import laid_out, toml_value


def edited(text: str, edits: Iterable[Edit]) -> str:
    document = Document(text)
    for edit in edits:
        document.set(*edit)
    return document.text


class Document:
    """tomlkit edits within a table. Whole tables move as text, since it would regroup them."""

    def __init__(self, text: str) -> None:
        self._sections = cut(text)

    @property
    def text(self) -> str:
        return joined(self._sections)

    def table(self, address: Address = ()) -> Any:
        return reach(tomllib.loads(self.text), address)

    def set(self, address: Address, key: str, value: Any) -> None:
        if value is None:
            self.remove((*address, key))
        elif self._block((*address, key)):
            self._set_each((*address, key), value)
        elif address and self.table(address) is None:
            self.insert(address, {key: value})
        else:
            with self._opened(address) as table:
                table[spelt(table, key)] = _item(key, value)

    def remove(self, address: Address) -> None:
        if block := self._block(address):
            # A comment that stands apart is about more than this table.
            kept = Section(gap=block[0].gap.rstrip() + "\n" if block[0].gap.strip() else "")
            others = (kept if s is block[0] else s for s in self._sections)
            self._recut([s for s in others if not inside(s.address, address)])
        elif self.table(address) is not None:
            with self._opened(address[:-1]) as holder:
                last = address[-1]
                del holder[spelt(holder, last) if isinstance(last, str) else last]

    def insert(self, address: Address, table: Mapping[str, Any]) -> None:
        """A new table, ahead of any that is at this address."""
        first, *beneath = cut(laid_out(table, "x"))
        self._place(address, table, [evolve(first, heading="[x]\n"), *beneath])

    def copy(self, source: Address, address: Address, *, move: bool = False) -> None:
        """With `move`, `address` is as it will be once the source has gone."""
        table, block = self.table(source), self._block(source)
        if move:
            self.remove(source)
        if block:
            self._place(address, table, block)
        else:
            self.insert(address, table)

    def _set_each(self, address: Address, value: Mapping[str, Any]) -> None:
        old = self.table(address)
        for key in [*(key for key in old if key not in value), *value]:
            if old.get(key) != value.get(key):
                self.set(address, key, value.get(key))

    def _place(self, address: Address, table: Mapping[str, Any], block: list[Section]) -> None:
        listed = isinstance(address[-1], int)
        *within, name = address[:-1] if listed else address
        owner, others = self._owner(tuple(within)), self._block((*within, name))
        inline = not others and self.table((*within, name)) is not None
        if inline or owner.address != tuple(within) or name in ("trick", "hide"):
            self._place_inline(address, table)
            return
        heading = others[0].name if others else f"{owner.name}.{name}".removeprefix(".")
        first = evolve(block[0], address=address, gap="\n").renamed(heading)
        beneath = (s.renamed(heading + s.name[len(block[0].name) :]) for s in block[1:])
        self._splice(address, [first, *beneath], others or self._block(owner.address))

    def _splice(self, address: Address, block: list[Section], among: list[Section]) -> None:
        sections = list(self._sections)
        index = {id(section): number for number, section in enumerate(sections)}
        if among[0].address[:-1] == address[:-1] and isinstance(address[-1], int):
            # A lone [track] becomes the first of a list.
            if not among[0].heading.lstrip().startswith("[["):
                sections[index[id(among[0])]] = among[0].renamed(among[0].name)
            among = self._block(sibling(address, -1)) or among
        if address[-1] == 0 and among[0].address == address:
            at = index[id(among[0])]
            block[0], sections[at] = (
                evolve(block[0], gap=among[0].gap),
                evolve(sections[at], gap="\n"),
            )
        else:
            at = 1 + index[id([s for s in among if "replay" not in s.address][-1])]
        self._recut([*sections[:at], *block, *sections[at:]])

    def _place_inline(self, address: Address, table: Mapping[str, Any]) -> None:
        *within, last = address
        if isinstance(last, str):
            self.set(tuple(within), last, dict(table))
        elif isinstance(old := self.table(tuple(within)), list):
            with self._opened(tuple(within)) as items:
                items.insert(last, _item("", table))
        else:
            items = [old] if old else []
            self.set(address[:-2], str(within[-1]), [*items[:last], table, *items[last:]])

    def _block(self, address: Address) -> list[Section]:
        return [section for section in self._sections if inside(section.address, address)]

    def _owner(self, address: Address) -> Section:
        """The section whose own lines hold what is at this address."""
        around = (section for section in self._sections if inside(address, section.address))
        return max(around, key=lambda section: len(section.address))

    @contextmanager
    def _opened(self, address: Address) -> Iterator[Any]:
        owner = self._owner(address)
        lines = tomlkit.parse(owner.body)
        yield reach(lines, address[len(owner.address) :])
        changed = evolve(owner, body=lines.as_string())
        self._sections = [changed if s is owner else s for s in self._sections]

    def _recut(self, sections: list[Section]) -> None:
        self._sections = cut(joined(sections))


def _item(key: str, value: Any) -> Any:
    return tomlkit.value(toml_value(key, value))

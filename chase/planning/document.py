"""Edits to a scenario's text that leave its comments, order and spelling as they were."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from attrs import evolve

from chase.planning.entries import Entries, Item, as_lines, comments_in
from chase.planning.parts import Address, Edit, child, inside, reach, sibling
from chase.planning.sections import END, Section, joined, split_sections
from chase.scenario.toml_text import parse_toml
from chase.scenario.writing import laid_out, toml_value


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The text with these edits made."""
    document = Document(text)
    for edit in edits:
        document.set(*edit)
    return document.text


class Document:
    """A scenario file being edited. A comment is deleted only with the part that it is in."""

    def __init__(self, text: str) -> None:
        self._sections = list(split_sections(text))

    @property
    def text(self) -> str:
        return joined(self._sections)

    def table(self, address: Address = ()) -> Any:
        return reach(parse_toml(self.text, ""), address)

    def set(self, address: Address, key: str, value: Any) -> None:
        """Give a key a value, or remove it if the value is None."""
        target = child(address, key)
        # Parsing the file is slow, and a rename sets many keys, so it is done only where needed.
        old = self.table(target) if isinstance(value, dict | list) else None
        if value is None:
            self.remove(target, keep_comments=True)
        elif isinstance(value, dict) and isinstance(old, dict):
            self._update_table(target, old, value)
        elif isinstance(value, list) and isinstance(old, list) and len(value) <= len(old):
            self._update_list(target, old, value)
        elif not self._block(address) and self.table(address) is None:
            self.insert(address, {key: value})
        else:
            with self._entries(address) as entries:
                entries.put(address, key, toml_value(key, value))

    def remove(self, address: Address, *, keep_comments: bool = False) -> None:
        if block := self._block(address):
            # A comment set apart by a blank line is about more than this table.
            gap = block[0].gap.rstrip() + "\n" if block[0].gap.strip() else ""
            kept = Section(gap=gap + (as_lines(_comments(block)) if keep_comments else ""))
            others = (kept if s is block[0] else s for s in self._sections)
            self._resplit([s for s in others if not inside(s.address, address)])
        elif self.table(address) is not None:
            with self._entries(address) as entries:
                entries.remove(address, keep_comments=keep_comments)

    def insert(self, address: Address, table: Mapping[str, Any]) -> None:
        """Add a table, ahead of any that is at this address."""
        self._place(address, _as_sections(table), Item(toml_value("", dict(table))))

    def copy(self, source: Address, address: Address, *, move: bool = False) -> None:
        """Copy a table with its comments. With `move`, `address` counts the source as gone."""
        table, block = self.table(source), self._block(source)
        if block:
            item = Item(toml_value("", table), tuple(_comments(block)))
        else:
            with self._entries(source) as entries:
                item = entries.item(source)
            block = _as_sections(table, as_lines(item.comments))
        if move:
            self.remove(source)
        self._place(address, block, item)

    def _update_table(
        self, address: Address, old: Mapping[str, Any], new: Mapping[str, Any]
    ) -> None:
        """A new key takes the line of a removed one, so that a rename keeps its comment."""
        added = [key for key in new if key not in old]
        for key in (key for key in old if key not in new):
            with self._entries(address) as entries:
                if added:
                    entries.rename((*address, key), added.pop(0))
                else:
                    entries.remove((*address, key), keep_comments=True)
        for key, value in new.items():
            if self.table(address).get(key) != value:
                self.set(address, key, value)

    def _update_list(self, address: Address, old: list[Any], new: list[Any]) -> None:
        """Change a list item by item, so that each keeps its comment. `new` is no longer."""
        surplus = [n for n, value in enumerate(old) if value not in new] + [*range(len(old))][::-1]
        removed = list(dict.fromkeys(surplus))[: len(old) - len(new)]
        with self._entries(address) as entries:
            for number in sorted(removed, reverse=True):
                entries.remove((*address, number), keep_comments=True)
            left = [value for number, value in enumerate(old) if number not in removed]
            for number, value in enumerate(new):
                if value != left[number]:
                    entries.replace((*address, number), toml_value("", value))

    def _place(self, address: Address, block: list[Section], item: Item) -> None:
        """Add a table as `block`, under headings, or as `item` where its neighbours are inline."""
        listed = isinstance(address[-1], int)
        *within, name = address[:-1] if listed else address
        owner, others = self._owner(tuple(within)), self._block((*within, name))
        inline = not others and self.table((*within, name)) is not None
        if inline or owner.address != tuple(within) or name in ("trick", "hide"):
            with self._entries(tuple(within)) as entries:
                if not inline:
                    entries.put(tuple(within), str(name), "[]" if listed else item.value)
                if listed:
                    entries.insert(address, item)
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
            at = 1 + index[id([s for s in among if s.address[:1] not in (("replay",), END)][-1])]
        self._resplit([*sections[:at], *block, *sections[at:]])

    def _block(self, address: Address) -> list[Section]:
        return [section for section in self._sections if inside(section.address, address)]

    def _owner(self, address: Address) -> Section:
        """The section whose own lines hold what is at this address."""
        around = (section for section in self._sections if inside(address, section.address))
        return max(around, key=lambda section: len(section.address))

    @contextmanager
    def _entries(self, address: Address) -> Iterator[Entries]:
        """Edit the lines that hold this address."""
        owner = self._owner(address)
        entries = Entries(owner.body, owner.address)
        yield entries
        changed = evolve(owner, body=entries.text)
        self._sections = [changed if s is owner else s for s in self._sections]

    def _resplit(self, sections: list[Section]) -> None:
        self._sections = list(split_sections(joined(sections)))


def _as_sections(table: Mapping[str, Any], lead: str = "") -> list[Section]:
    """A table under a placeholder heading, which `_place` renames."""
    first, *beneath, _ = split_sections(laid_out(table, "x"))
    return [evolve(first, lead=lead, heading="[x]\n"), *beneath]


def _comments(block: list[Section]) -> list[str]:
    return comments_in(joined([evolve(block[0], gap=""), *block[1:]]))

"""Edits to the `key = value` lines under one TOML heading that keep every comment.

The text is edited in place by offset, because tomlkit loses the comments of array items and of
dotted keys when they are changed or moved.
"""

import re
import tomllib
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

import tomlkit

from chase.planning.parts import LISTS, Address, child, inside

_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|'[^']*\''''
_TOKEN = re.compile(rf"""{_STRING}|#[^\n]*|[][{{}},=]|[^][{{}},=#"'\s]+""", re.DOTALL)
_KEY_PART = re.compile(rf"{_STRING}|[\w-]+")
_LINE_END = re.compile(r"[ \t]*,?[ \t]*(#[^\n]*)?\n")


class Item(NamedTuple):
    """A value's text, with the comments that travel with it."""

    value: str
    above: tuple[str, ...] = ()
    beside: str = ""

    @property
    def comments(self) -> list[str]:
        return [*self.above, *comments_in(f"{self.value} {self.beside}")]


class _Entry(NamedTuple):
    """One `key = value` pair, or one item of an array, as offsets into the text."""

    address: Address
    within: Address
    """The section, inline table or array that it is written in."""
    keys: dict[Address, tuple[int, int]]
    """Where each part of its dotted key is, by the address that the part names."""
    start: int
    value: int
    end: int
    comma: int | None

    def key_within(self, table: Address) -> int:
        """Where its key starts, after the dotted parts that name `table`."""
        return min(span[0] for address, span in self.keys.items() if len(address) > len(table))


def comments_in(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token.startswith("#")]


def as_lines(lines: Iterable[str], indent: str = "") -> str:
    return "".join(f"{indent}{line}\n" for line in lines)


class Entries:
    """The valid TOML `text` under the heading of the table at address `root`."""

    def __init__(self, text: str, root: Address) -> None:
        self.text, self._root = text, root
        self._scan(text)

    def put(self, address: Address, key: str, value: str) -> None:
        """Set a key of the table at `address`."""
        if self._at(target := child(address, key)):
            self.replace(target, value)
            return
        pair = f"{tomlkit.key(key).as_string()} = {value}"
        if siblings := [
            e
            for e in self._entries
            if inside(address, e.within) and inside(e.address[:-1], address)
        ]:
            last = siblings[-1]
            self._add_after(last, Item(self.text[last.start : last.key_within(address)] + pair))
        elif address == self._root:
            self._splice(len(self.text), len(self.text), f"{pair}\n")
        else:
            self.replace(address, f"{{ {pair} }}")

    def replace(self, address: Address, value: str) -> None:
        entry = self._at(address)
        assert entry
        lost = comments_in(self.text[entry.value : entry.end])
        self._splice(entry.value, entry.end, value)
        self._comment_above(entry.start, lost)

    def rename(self, address: Address, key: str) -> None:
        entry = self._at(address)
        assert entry
        self._splice(*entry.keys[address], tomlkit.key(key).as_string())

    def remove(self, address: Address, *, keep_comments: bool) -> None:
        """Remove whatever is at the address, which dotted keys may spread over several lines."""
        for entry in reversed(self._outermost(address)):
            entry = self._at(entry.address) or entry
            start, end, item = self._extent(entry)
            before = [e for e in self._siblings(entry) if e.start < entry.start]
            kept = item.comments if keep_comments else []
            if entry.comma is not None and entry.comma >= end:
                self.text = self.text[: entry.comma] + self.text[entry.comma + 1 :]
            elif entry.comma is None and before and (comma := before[-1].comma) is not None:
                self.text = self.text[:comma] + self.text[comma + 1 :]
                start, end = start - 1, end - 1
            self._splice(start, end, "")
            self._comment_above(start, kept)

    def item(self, address: Address) -> Item:
        """The table at the address as one inline value, however it is written."""
        entries = self._outermost(address)
        if len(entries[0].address) <= len(address):
            return self._extent(entries[0])[2]
        items = [self._extent(entry)[2] for entry in entries]
        pairs = (self.text[entry.key_within(address) : entry.end] for entry in entries)
        comments = (line for item in items for line in (*item.above, item.beside) if line)
        return Item(f"{{ {', '.join(pairs)} }}", tuple(comments))

    def insert(self, address: Address, item: Item) -> None:
        """Put a table into an array, ahead of any that is at this address."""
        array = address[:-1]
        if not ((entry := self._at(array)) and self.text[entry.value] == "["):
            self._make_array(array)
        items = [e for e in self._entries if e.within == array]
        if not items:
            self.replace(array, f"[{self._inline(item)}]")
        elif number := int(address[-1]):
            self._add_after(items[number - 1], item)
        elif (indent := self._indent(items[0].start)) is None:
            self._splice(items[0].start, items[0].start, f"{self._inline(item)} ")
        else:
            start = self._extent(items[0])[0]
            self._splice(start, start, self._own_lines(item, indent, ","))

    def _make_array(self, array: Address) -> None:
        """Turn a lone table, inline or in dotted keys, into an array of one."""
        if entry := self._at(array):
            self._splice(entry.value, entry.end, f"[{self.text[entry.value : entry.end]}]")
        else:
            lone = self.item((*array, 0))
            self.remove(array, keep_comments=False)
            self.put(array[:-1], str(array[-1]), f"[{self._inline(lone)}]")

    def _add_after(self, last: _Entry, item: Item) -> None:
        comma = "" if last.within == self._root else ","
        end, indent = self._extent(last)[1], self._indent(last.start)
        if indent is not None and self.text[end - 1] == "\n" and (last.comma or 0) < end:
            rest = (comma if last.comma is None else "") + self.text[last.end : end]
            self._splice(last.end, end, rest + self._own_lines(item, indent, comma))
        elif last.comma is None:
            self._splice(last.end, last.end, f", {self._inline(item).removesuffix(',')}")
        else:
            self._splice(last.comma + 1, last.comma + 1, f" {self._inline(item)}")

    def _inline(self, item: Item) -> str:
        """An item and its comma for the middle of a line, which any comments have to break."""
        if item.above or item.beside:
            return "\n" + self._own_lines(item, "  ", ",")
        return f"{item.value},"

    def _own_lines(self, item: Item, indent: str, comma: str) -> str:
        return as_lines((*item.above, f"{item.value}{comma} {item.beside}".rstrip()), indent)

    def _extent(self, entry: _Entry) -> tuple[int, int, Item]:
        """The span of an entry with its comma and its own comments, and the entry as an item."""
        text, start, end = self.text, entry.start, entry.end
        above: list[str] = []
        shares_line = any(
            other.end < start and "\n" not in text[other.end : start]
            for other in self._siblings(entry)
        )
        line_end = None if shares_line else _LINE_END.match(text, end)
        if line_end and (indent := self._indent(start)) is not None:
            start, end = start - len(indent), line_end.end()
            for comment in reversed(self._comments):
                if (
                    comment.end() + 1 == start
                    and (indent := self._indent(comment.start())) is not None
                ):
                    start = comment.start() - len(indent)
                    above.insert(0, comment[0])
        elif line_end:
            end = line_end.end() - 1
        else:
            end += len(re.split(r"[^ \t,]", text[end:], maxsplit=1)[0]) if entry.comma else 0
            start = start if entry.comma else min(start, len(text[:start].rstrip(" ")))
        beside = line_end[1] if line_end else None
        return start, end, Item(text[entry.value : entry.end], tuple(above), beside or "")

    def _comment_above(self, offset: int, comments: list[str]) -> None:
        """Put comments on lines of their own, as near above `offset` as TOML allows."""
        if self._indent(offset) is None:
            offset = max(
                e.start
                for e in self._entries
                if e.start <= offset and self._indent(e.start) is not None
            )
        start = self.text.rfind("\n", 0, offset) + 1
        indent = re.split(r"[^ \t]", self.text[start:], maxsplit=1)[0]
        self._splice(start, start, as_lines(comments, indent))

    def _indent(self, offset: int) -> str | None:
        """The white space before `offset`, or None if other text is before it on its line."""
        before = self.text[self.text.rfind("\n", 0, offset) + 1 : offset]
        return None if before.strip() else before

    def _at(self, address: Address) -> _Entry | None:
        return next((entry for entry in self._entries if entry.address == address), None)

    def _siblings(self, entry: _Entry) -> list[_Entry]:
        return [other for other in self._entries if other.within == entry.within]

    def _outermost(self, address: Address) -> list[_Entry]:
        """The entry at the address, or else the dotted keys that make up its table."""
        if entry := self._at(address) or (address[-1] == 0 and self._at(address[:-1])):
            return [entry]
        return [
            e for e in self._entries if inside(e.address, address) and not inside(e.within, address)
        ]

    def _splice(self, start: int, end: int, text: str) -> None:
        self._scan(self.text[:start] + text + self.text[end:])

    def _scan(self, text: str) -> None:
        tokens = list(_TOKEN.finditer(text))
        self.text, self._comments = text, [t for t in tokens if t[0].startswith("#")]
        self._entries: list[_Entry] = []
        self._scan_items(deque(t for t in tokens if not t[0].startswith("#")), self._root, True)

    def _scan_items(self, tokens: deque[re.Match[str]], within: Address, keyed: bool) -> int:
        """Record the entries up to the closing bracket, and give the offset after it."""
        number = 0
        while tokens and tokens[0][0] not in ("]", "}"):
            start, address, keys = tokens[0].start(), within, {}
            if keyed:
                while (equals := tokens.popleft())[0] != "=":
                    pass
                for part in _KEY_PART.finditer(self.text, start, equals.start()):
                    address = child(address, next(iter(tomllib.loads(f"{part[0]} = 0"))))
                    keys[address] = part.span()
            elif tokens[0][0] != "{" or within[-1] in LISTS:
                address, number = (*within, number), number + 1
            first = tokens.popleft()
            end = first.end()
            if first[0] in ("[", "{"):
                table = (*address, 0) if first[0] == "{" and address[-1] in LISTS else address
                end = self._scan_items(tokens, table, first[0] == "{")
            comma = tokens.popleft().start() if tokens and tokens[0][0] == "," else None
            self._entries.append(_Entry(address, within, keys, start, first.start(), end, comma))
        return tokens.popleft().end() if tokens else len(self.text)

"""A save is JSON Lines, and is only ever added to, so a kill can cost at most a half-written line.

The first line names the format. Each later one keeps the first `keep` events, adds its own, and
says where play stands, or else that the record so far is one that was set aside.
"""

import json
from datetime import datetime
from pathlib import Path
from secrets import token_hex

from chase.planning.generating.seen import NOTHING_SEEN, Seen
from chase.play import corrections, save_index
from chase.play.action_rolls import Underway
from chase.play.game import Game
from chase.play.record import Event, RollRecord
from chase.play.save_format import Json, converter, decode, encode
from chase.play.save_migration import from_format_1
from chase.play.seating import Seating
from chase.scenario import limits
from chase.scenario.faults import BadFileError, Fault
from chase.scenario.files import unused, write_atomically
from chase.scenario.values import printable


class Saver:
    """Keeps one game's file up to date. It never writes to a file that anyone else has changed."""

    def __init__(self, game: Game, path: Path | None = None, size: int = 0) -> None:
        self.rewrite = False
        """The file cannot be added to as it is, so the next save writes all of it again."""
        self.game, self.path, self._size = game, path, size
        self._note_saved(self._stands() if path else None)

    def save(self, summary: str = "") -> None:
        """Write what is new. If that raises OSError, the next call writes it instead."""
        standing = self._stands()
        if (self.game.events, len(self.game.set_aside), standing) == self._saved:
            return
        path = self.path
        if not (path and path.is_file() and path.stat().st_size == self._size):
            name = f"{datetime.now():%Y-%m-%d} {token_hex(2)} {self.game.scenario.title}"
            self.save_as(unused(save_index.folder(), name, save_index.SUFFIX), summary)
        elif self.rewrite:
            self.save_as(path, summary)
        else:
            with path.open("ab") as file:
                written = file.write(self._lines(*self._saved[:2], summary).encode())
            self._size += written
            self._note_saved(standing)

    def save_as(self, path: Path, summary: str = "") -> None:
        """Write the whole game to `path`, and go on saving there."""
        heading = {"format": save_index.FORMAT, "version": save_index.VERSION}
        seen = {"seen": self.game.seen.counts} if self.game.seen.counts else {}
        text = _line(heading | {"seed": self.game.seed} | seen) + self._lines([], 0, summary)
        write_atomically(path, text)
        self.path, self._size, self.rewrite = path, len(text.encode()), False
        self._note_saved(self._stands())

    def _note_saved(self, standing: Json | None) -> None:
        self._saved = list(self.game.events), len(self.game.set_aside), standing

    def _lines(self, written: list[Event], set_aside: int, summary: str) -> str:
        """The lines to add to a file that holds `written` and so many set-aside records."""
        game, text = self.game, ""
        for events in (*game.set_aside[set_aside:], game.events):
            kept = corrections.in_common(written, events)
            new = [
                encode(events[n], events[n - 1] if n else None) for n in range(kept, len(events))
            ]
            standing = self._stands() if events is game.events else {"set_aside": True}
            text, written = text + _line({"keep": kept, "events": new, **standing}), events
        glance = [game.scenario.title, game.now.is_last, game.seating.night, summary[:200]]
        return text + _line({"glance": glance})

    def _stands(self) -> Json:
        game, write = self.game, converter().unstructure
        standing = {"cursor": game.cursor, "seating": write(game.seating)}
        if underway := game.underway:
            rolls = write(underway.rolls, tuple[RollRecord, ...])
            standing["underway"] = [underway.choice.key, underway.decided, rolls]
        return standing


def _line(record: Json) -> str:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n"


def load(path: Path) -> Saver:
    """Open a save. The file is not changed until something more happens in the game."""
    reader = SaveReader(path)
    saver = Saver(reader.read(), path, reader.size)
    saver.rewrite = not reader.appendable
    return saver


class SaveReader:
    """Reads a save that may still be growing. Each line is decoded only once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._forget()

    def _forget(self) -> None:
        self._data, self._lines = b"", 0
        self._seed = self._version = 0
        self._seen = NOTHING_SEEN
        self._events: list[Event] = []
        self._present = self._events
        self._set_aside: list[list[Event]] = []
        self._standing: Json = {}

    @property
    def size(self) -> int:
        """The bytes that have been read, up to the end of the last whole line."""
        return len(self._data)

    @property
    def appendable(self) -> bool:
        """Whether the file is in today's format and ends with the game's own record."""
        return self._events is self._present and self._version == save_index.VERSION

    def read(self) -> Game:
        """The game as the file now has it. Raises BadFileError."""
        data = _contents(self.path)
        if not data.startswith(self._data):
            self._forget()
        # Whatever follows the last line end is still being written, or was cut off by a kill.
        *lines, torn = data[self.size :].split(b"\n")
        try:
            for line in lines if lines or self._lines else [torn]:
                self._take(line)
            self._data = data[: len(data) - len(torn)]
            return self._game()
        except BadFileError:
            self._forget()
            raise
        except Exception:  # Damage can take any shape, and every shape gets the same answer.
            number = self._lines
            self._forget()
            mend = "this save is damaged, and has been left as it is. Restore a copy"
            cut = ", or delete from this line on to keep what came before" if number > 3 else ""
            raise _bad(self.path, f"line {number}", mend + cut) from None

    def _take(self, line: bytes) -> None:
        self._lines += 1
        if self._lines == 1:
            self._seed = _seed(self.path, heading := json.loads(line))
            self._version = heading["version"]
            self._seen = Seen(converter().structure(heading.get("seen", {}), dict[str, int]))
        elif "keep" in (record := _cleaned(line)):
            events = self._events = self._events[: record["keep"]]
            for stored in record["events"]:
                if self._version == 1:
                    events.append(from_format_1(stored, record["seating"], events))
                else:
                    events.append(decode(stored, events[-1] if events else None))
            if record.get("set_aside"):
                corrections.story(events)  # It fails if a correction names no earlier event.
                self._set_aside.append(events)
            else:
                self._standing, self._present = record, events

    def _game(self) -> Game:
        corrections.story(self._present)
        game = Game(list(self._present), self._seed, self._seen)
        game.set_aside = list(self._set_aside)
        return _resumed(game, self._standing)


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.SAVE_BYTES + 1)
    except OSError as error:
        raise _bad(path, "", f"cannot be read: {error.strerror}") from None
    if len(data) > limits.SAVE_BYTES:
        raise _bad(path, "", f"it is over {limits.SAVE_BYTES:,} bytes, which no save is")
    return data


def _cleaned(line: bytes) -> Json:
    def clean(record: Json) -> Json:
        return {k: printable(v) if isinstance(v, str) else v for k, v in record.items()}

    record: Json = json.loads(line, object_hook=clean)
    return record


def _seed(path: Path, heading: Json) -> int:
    if heading["format"] != save_index.FORMAT:
        raise _bad(path, "", "this is not a Chase Scene save")
    if heading["version"] > save_index.VERSION:
        mend = f"a newer Chase Scene saved it, in format {heading['version']}: upgrade to open it"
        raise _bad(path, "", mend)
    return int(heading["seed"])


def _resumed(game: Game, standing: Json) -> Game:
    read = converter().structure
    game.seating = read(standing["seating"], Seating)
    game.go_to(standing["cursor"])
    if "underway" in standing and game.acting is not None:
        (word, node, routes, drops, *rest), decided, rolls = standing["underway"]
        target, detail = rest or (None, "")  # Format 1 has neither.
        if choice := game.choice_with((word, node, tuple(routes), drops, target, detail)):
            game.carry_on(Underway(choice, decided, read(rolls, tuple[RollRecord, ...])))
    return game


def _bad(path: Path, place: str, mend: str) -> BadFileError:
    return BadFileError(str(path), [Fault(place, mend)])

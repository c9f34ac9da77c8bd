"""A save is JSON Lines, and is only ever added to, so a kill can cost at most a half-written line.

The first line names the format. Each later one keeps the first `keep` events, adds its own, and
says where play stands.
"""

import json
import os
from datetime import datetime
from pathlib import Path
from secrets import token_hex

from chase.play import save_index
from chase.play.game import Game, Underway
from chase.play.prompts import Choosing
from chase.play.record import Event, RollRecord
from chase.play.save_format import Json, converter, decode, encode
from chase.play.seating import Seating
from chase.scenario import limits
from chase.scenario.faults import BadFileError, Fault
from chase.scenario.files import unused, write_atomically
from chase.scenario.values import printable


class Saver:
    """Keeps one game's file up to date. It never writes to a file that anyone else has changed."""

    def __init__(self, game: Game, path: Path | None = None, size: int = 0) -> None:
        self.game, self.path, self._size = game, path, size
        self._written: list[Event] = list(game.events) if path else []
        self._standing = self._stands() if path else None

    def save(self, summary: str = "") -> None:
        """Raises OSError; the next call then writes whatever this one could not."""
        events, standing = self.game.events, self._stands()
        kept = min(len(self._written), len(events))
        while kept and self._written[kept - 1] is not events[kept - 1]:
            kept -= 1
        if kept == len(events) == len(self._written) and standing == self._standing:
            return
        if not self._append(kept, standing, summary):
            self._begin(standing, summary)
        self._written[kept:], self._standing = events[kept:], standing

    def _append(self, kept: int, standing: Json, summary: str) -> bool:
        if self.path is None or not self.path.is_file():
            return False
        with self.path.open("r+b") as file:
            if file.seek(0, os.SEEK_END) != self._size:
                return False
            written = file.write(self._lines(kept, standing, summary).encode())
        self._size += written
        return True

    def _begin(self, standing: Json, summary: str) -> None:
        heading = {
            "format": save_index.FORMAT,
            "version": save_index.VERSION,
            "seed": self.game.seed,
        }
        text = _line(heading) + self._lines(0, standing, summary)
        name = f"{datetime.now():%Y-%m-%d} {token_hex(2)} {self.game.scenario.title}"
        path = unused(save_index.folder(), name, save_index.SUFFIX)
        write_atomically(path, text)
        self.path, self._size = path, len(text.encode())

    def _lines(self, kept: int, standing: Json, summary: str) -> str:
        game, events = self.game, self.game.events
        added = [encode(events[n], events[n - 1] if n else None) for n in range(kept, len(events))]
        glance = [game.scenario.title, game.now.is_last, game.seating.night, summary[:200]]
        return _line({"keep": kept, "events": added, **standing}) + _line({"glance": glance})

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
    """The game as it was left. The file is not touched until something more happens."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.SAVE_BYTES + 1)
    except OSError as error:
        raise _bad(path, "", f"cannot be read: {error.strerror}") from None
    if len(data) > limits.SAVE_BYTES:
        raise _bad(path, "", f"it is over {limits.SAVE_BYTES:,} bytes, which no save is")
    # Whatever follows the last line end was cut off by a kill, and never counted as saved.
    *lines, torn = data.split(b"\n")
    game = _game(path, lines or [torn])
    return Saver(game, path, len(data) - len(torn))


def _game(path: Path, lines: list[bytes]) -> Game:
    events: list[Event] = []
    standing: Json = {}
    number = 1
    try:
        seed = _seed(path, json.loads(lines[0]))
        for number, line in enumerate(lines[1:], 2):  # noqa: B007 - the message names the line
            if "keep" in (record := _cleaned(line)):
                standing = record
                del events[record["keep"] :]
                for stored in record["events"]:
                    events.append(decode(stored, events[-1] if events else None))
        return _resumed(Game(events, seed), standing)
    except BadFileError:
        raise
    except Exception:  # Damage can take any shape, and every shape gets the same answer.
        mend = "this save is damaged, and has been left as it is. Restore a copy"
        cut = ", or delete from this line on to keep what came before" if number > 3 else ""
        raise _bad(path, f"line {number}", mend + cut) from None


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
    if "underway" in standing and isinstance(prompt := game.prompt(), Choosing):
        (act, node, routes, drops), decided, rolls = standing["underway"]
        for choice in (*prompt.choices, game.by_style()):
            if choice.key == (act, node, tuple(routes), drops):
                game.carry_on(Underway(choice, decided, read(rolls, tuple[RollRecord, ...])))
                break
    return game


def _bad(path: Path, place: str, mend: str) -> BadFileError:
    return BadFileError(str(path), [Fault(place, mend)])

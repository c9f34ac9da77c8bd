"""A save is JSON Lines, and is only ever added to, so a kill can cost at most a half-written line.

The first line names the format. Each later one keeps the first `keep` events, adds its own, and
says where play stands, or else that the record so far is one that was set aside.
"""

import json
from datetime import datetime
from pathlib import Path
from secrets import token_hex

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
        text = _line(heading | {"seed": self.game.seed}) + self._lines([], 0, summary)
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
    try:
        with path.open("rb") as file:
            data = file.read(limits.SAVE_BYTES + 1)
    except OSError as error:
        raise _bad(path, "", f"cannot be read: {error.strerror}") from None
    if len(data) > limits.SAVE_BYTES:
        raise _bad(path, "", f"it is over {limits.SAVE_BYTES:,} bytes, which no save is")
    # Whatever follows the last line end was cut off by a kill, and never counted as saved.
    *lines, torn = data.split(b"\n")
    game, appendable = _game(path, lines or [torn])
    saver = Saver(game, path, len(data) - len(torn))
    saver.rewrite = not appendable
    return saver


def _game(path: Path, lines: list[bytes]) -> tuple[Game, bool]:
    """The game, and whether the file is in today's format and ends with the game's own record."""
    events: list[Event] = []
    set_aside: list[list[Event]] = []
    standing: Json = {}
    present, number = events, 1
    try:
        seed = _seed(path, heading := json.loads(lines[0]))
        for number, line in enumerate(lines[1:], 2):  # noqa: B007 - the message names the line
            if "keep" in (record := _cleaned(line)):
                events = events[: record["keep"]]
                for stored in record["events"]:
                    if heading["version"] == 1:
                        events.append(from_format_1(stored, record["seating"], events))
                    else:
                        events.append(decode(stored, events[-1] if events else None))
                if record.get("set_aside"):
                    set_aside.append(events)
                else:
                    standing, present = record, events
        for each in (present, *set_aside):
            corrections.story(each)  # It fails if a correction names no earlier event.
        game = Game(present, seed)
        game.set_aside = set_aside
        current = events is present and heading["version"] == save_index.VERSION
        return _resumed(game, standing), current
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
    if "underway" in standing and game.acting is not None:
        (word, node, routes, drops, *rest), decided, rolls = standing["underway"]
        target, detail = rest or (None, "")  # Format 1 has neither.
        if choice := game.choice_with((word, node, tuple(routes), drops, target, detail)):
            game.carry_on(Underway(choice, decided, read(rolls, tuple[RollRecord, ...])))
    return game


def _bad(path: Path, place: str, mend: str) -> BadFileError:
    return BadFileError(str(path), [Fault(place, mend)])

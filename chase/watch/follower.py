"""Following a save as it grows, and turning each change into what the players may see."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from attrs import evolve, frozen
from watchdog import events
from watchdog.observers import Observer

from chase.play import save_index
from chase.play.data_folder import home
from chase.play.game import Game
from chase.play.save_file import SaveReader
from chase.play.settings import Settings
from chase.report.log_entries import ChaseLog
from chase.report.narration import Narrator
from chase.report.view import View
from chase.report.view_builder import action_seconds, build_view
from chase.scenario.faults import BadFileError
from chase.watch import current

_LOG_ENTRIES = 8
_WRITES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
]


@frozen
class Update:
    """What a players' screen should show now."""

    view: View | None = None
    """None while there is no chase to show."""
    seconds: float = 0
    """How long to animate the view's last action for; 0 to go straight to it."""
    fault: str = ""
    """Why the save cannot be followed just now. It names a file, so it is not for browsers."""


class Follower:
    """Follows one save, or with None whichever chase is the newest. It never writes to a save."""

    def __init__(self, save: Path | None = None) -> None:
        self._save = save and save.resolve()
        self._reader: SaveReader | None = None
        self._game: Game | None = None
        self._narrator: Narrator | None = None
        self._stamp: object = None
        self._last = Update()

    async def updates(self) -> AsyncIterator[Update]:
        """The present, and then each change. In between, it sleeps until a file is written."""
        changed, observer = asyncio.Event(), Observer()
        waker = _Waker(changed)
        save_index.folder().mkdir(parents=True, exist_ok=True)
        observer.start()
        try:
            for folder in (home(), save_index.folder()):
                observer.schedule(waker, str(folder.resolve()), event_filter=_WRITES)
            while True:
                changed.clear()
                if path := self._save or current.newest():
                    with suppress(FileNotFoundError):
                        observer.schedule(waker, str(path.parent), event_filter=_WRITES)
                if update := self.look(path):
                    yield update
                await changed.wait()
        finally:
            observer.stop()

    def look(self, path: Path | None) -> Update | None:
        """Read what is new in a save. The answer is None if nothing is."""
        settings = Settings.load()
        stamp = path, _version_of(path), settings.metres
        if stamp == self._stamp:
            return None
        self._stamp = stamp
        try:
            self._last = self._read(path, settings) if path else Update()
        except BadFileError as error:
            self._last = evolve(self._last, seconds=0, fault=str(error))
        return self._last

    def _read(self, path: Path, settings: Settings) -> Update:
        if self._reader is None or self._reader.path != path:
            self._reader = SaveReader(path)
        before, game = self._game, self._reader.read()
        side, self._game = game.seating.side, game
        if before and (before.seed, before.seating.side) != (game.seed, side):
            before = None
        if before is None:
            self._narrator = Narrator(game.seed, side, game.seen)
        log = ChaseLog(game, side, metres=settings.metres, narrator=self._narrator)
        view = build_view(log, _LOG_ENTRIES, gaps=1)
        if settings.animate and before and _goes_on(before, game) and view.motion:
            return Update(view, action_seconds(game.now, view) / settings.speed)
        return Update(view)


def _goes_on(before: Game, after: Game) -> bool:
    """Whether play has moved forward from where it stood, and is not waiting for a roll."""
    forward = after.cursor > before.cursor and after.events[before.cursor].id == before.now.id
    return forward and not after.underway


def _version_of(path: Path | None) -> tuple[int, int] | None:
    with suppress(OSError):
        if path:
            stat = path.stat()
            return stat.st_size, stat.st_mtime_ns
    return None


class _Waker(events.FileSystemEventHandler):
    """Sets an event of the running loop from the observer's thread."""

    def __init__(self, changed: asyncio.Event) -> None:
        self._loop, self._changed = asyncio.get_running_loop(), changed

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._changed.set)

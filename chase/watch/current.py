"""Which chase is on the table.

That is the save that changed last, unless the app has opened another since. The app says so in
a small file, because opening a chase does not touch its save, and a new chase has none yet.
"""

import os
from contextlib import suppress
from pathlib import Path

from chase.play import save_index
from chase.play.data_folder import home
from chase.play.game import Game


def announce(game: Game, save: Path | None) -> None:
    """Tell watchers that this chase is the one to follow. A failure does not stop play."""
    from chase.play.save_file import Saver

    with suppress(OSError):
        if save is None:
            Saver(game).save_as(save := home() / "opening.chase")
        home().mkdir(parents=True, exist_ok=True)
        draft = _pointer().with_suffix(".tmp")
        draft.write_bytes(os.fsencode(save.resolve()))
        draft.replace(_pointer())


def newest() -> Path | None:
    """The save of the chase that was last opened or played, if there is any."""
    times = {}
    for path in save_index.folder().glob(f"*{save_index.SUFFIX}"):
        with suppress(OSError):
            times[path] = path.stat().st_mtime_ns
    with suppress(OSError, ValueError):
        path = Path(os.fsdecode(_pointer().read_bytes()))
        if path.is_file():
            # File times are coarse, so a tie goes to the chase that was announced.
            times[path] = max(path.stat().st_mtime_ns, _pointer().stat().st_mtime_ns) + 1
    return max(times, key=times.__getitem__).resolve() if times else None


def _pointer() -> Path:
    return home() / "current-chase"

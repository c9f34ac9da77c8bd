"""Painting the scene for browsers: each frame once for each size, however many ask for it."""

from time import monotonic

from chase.report.view import View
from chase.tui.scene.actors import Moment, still
from chase.tui.scene.camera import framing
from chase.tui.scene.motion import Film
from chase.tui.scene.picture import Picture, painted
from chase.tui.scene.view import FRAMES_A_SECOND
from chase.web.messages import frame_message

Size = tuple[int, int]
"""Columns and rows."""


class Projector:
    """Keeps the time of the action on show, and paints the frame that is due."""

    def __init__(self) -> None:
        self._view: View | None = None
        self._rest: Moment | None = None
        self._before: Moment | None = None
        self._began = self._seconds = 0.0
        self._films: dict[Size, Film] = {}
        self._pictures: dict[Size, Picture] = {}
        self._stills: dict[Size, str] = {}

    @property
    def playing(self) -> bool:
        return monotonic() < self._began + self._seconds

    def show(self, view: View | None, seconds: float) -> None:
        """Animate the view's last action for so long, and then rest on the view."""
        self._view, self._began, self._seconds = view, monotonic(), seconds
        self._before, self._rest = self._rest, still(view.track, view.focus) if view else None
        self._films, self._stills = {}, {}

    def keep_only(self, sizes: set[Size]) -> None:
        """Forget the sizes that no one has any more."""
        for kept in (self._films, self._pictures, self._stills):
            for size in kept.keys() - sizes:
                del kept[size]

    def frame(self, size: Size) -> str:
        """The message for the present frame, or `null` if there is no chase."""
        view, elapsed = self._view, monotonic() - self._began
        if not (view and self._rest):
            return "null"
        if view.motion and elapsed < self._seconds:
            if size not in self._films:
                self._films[size] = Film(view.motion, view.track, self._before)
                if shown := self._pictures.get(size):
                    self._films[size].cut_from(shown.moment, shown.camera)
            share, tick = elapsed / self._seconds, int(elapsed * FRAMES_A_SECOND)
            self._pictures[size] = painted(*self._films[size].frame(share, tick, *size))
            return frame_message(self._pictures[size])
        if size not in self._stills:
            self._pictures[size] = painted(self._rest, framing(self._rest, *size))
            self._stills[size] = frame_message(self._pictures[size])
        return self._stills[size]

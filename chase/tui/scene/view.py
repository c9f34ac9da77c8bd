"""The side view as a widget: it keeps the time, and paints a frame when one is asked for."""

from time import monotonic

from attrs import define
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from chase.play.track_view import Motion, TrackView
from chase.tui.scene.actors import Moment, still
from chase.tui.scene.camera import framing
from chase.tui.scene.motion import Film
from chase.tui.scene.picture import Picture, painted
from chase.tui.scene.strips import colours_of

FRAMES_A_SECOND = 30


@define
class _Showing:
    film: Film
    timer: Timer
    began: float
    seconds: float
    elapsed: float = 0


class Scene(Widget):
    """Shows a `TrackView` from the side, and animates each `Motion`."""

    DEFAULT_CSS = "Scene { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False

    class Finished(Message):
        """What `play` was given has been shown."""

    _still: Moment | None = None
    _showing: _Showing | None = None
    _picture: Picture | None = None
    _stale = True

    @property
    def playing(self) -> bool:
        return self._showing is not None

    @property
    def picture(self) -> Picture | None:
        """The frame as it is now; None until there is a view to show and room to show it."""
        width, rows = self.size
        if not (self._still and width and rows):
            return None
        if self._stale or not self._picture or self._picture.camera[:2] != (width, rows):
            self._picture, self._stale = self._paint(self._still, width, rows), False
        return self._picture

    def show(
        self,
        view: TrackView,
        *,
        focus: int | None = None,
        route: tuple[int, ...] = (),
        piece: int | None = None,
    ) -> None:
        """A still that keeps `focus` in view, or else `piece`, with the way ahead along `route`.

        It cancels any animation, which then never posts `Finished`.
        """
        self._rest_on(still(view, focus, route, piece))

    def play(self, motion: Motion | None, after: TrackView, seconds: float) -> None:
        """Animate an action, rest on `after`, and post `Finished`. Any under way ends first."""
        self.finish()
        if motion is None:
            self.show(after, focus=self._still.focus if self._still else None)
            self.post_message(self.Finished())
            return
        film = Film(motion, after, self._still)
        if self._picture:
            film.cut_from(self._picture.moment, self._picture.camera)
        self._rest_on(film.last)
        if seconds > 0:
            timer = self.set_interval(1 / FRAMES_A_SECOND, self._advance)
            self._showing = _Showing(film, timer, monotonic(), seconds)
        else:
            self.post_message(self.Finished())

    def finish(self) -> bool:
        """End any animation at once, and say whether there was one."""
        if not self._showing:
            return False
        self._rest_on(self._showing.film.last)
        self.post_message(self.Finished())
        return True

    def render_line(self, y: int) -> Strip:
        picture = self.picture
        return picture.lines[y] if picture and y < len(picture.lines) else Strip.blank(0)

    def _rest_on(self, moment: Moment) -> None:
        if self._showing:
            self._showing.timer.stop()
        self._still, self._showing, self._stale = moment, None, True
        self.refresh()

    def _advance(self) -> None:
        """Go to the frame that is due by the clock, so a slow terminal drops frames."""
        if not (showing := self._showing):
            return
        showing.elapsed, self._stale = monotonic() - showing.began, True
        if showing.elapsed >= showing.seconds:
            self.finish()
        self.refresh()

    def _paint(self, moment: Moment, width: int, rows: int) -> Picture:
        if showing := self._showing:
            share, tick = showing.elapsed / showing.seconds, int(showing.elapsed * FRAMES_A_SECOND)
            moment, camera = showing.film.frame(share, tick, width, rows)
        else:
            camera = framing(moment, width, rows)
        return painted(moment, camera, colours_of(self.app))

"""The side view as a widget."""

from rich.text import Text
from textual.message import Message
from textual.timer import Timer
from textual.widget import Widget

from chase.play.record import Event
from chase.play.sight import Sight


class Scene(Widget):
    DEFAULT_CSS = "Scene { width: 1fr; height: 1fr; }"

    class Finished(Message):
        """An animation has ended."""

    _sight: Sight | None = None
    _ticker: Timer | None = None

    @property
    def playing(self) -> bool:
        return self._ticker is not None

    def show(
        self,
        sight: Sight,
        *,
        focus: int | None = None,
        route: tuple[int, ...] = (),
        piece: int | None = None,
    ) -> None:
        if self._ticker:
            self._ticker.stop()
        self._sight, self._ticker = sight, None
        self.refresh()

    def play(self, before: Sight, event: Event, after: Sight, seconds: float) -> None:
        self.show(after)
        self._ticker = self.set_timer(max(seconds, 0.001), self.finish)

    def finish(self) -> bool:
        if not (self._ticker and self._sight):
            return False
        self.show(self._sight)
        self.post_message(self.Finished())
        return True

    def render(self) -> Text:
        if not (sight := self._sight):
            return Text()
        names = [runner.name for runner in sight.track.scenario.runners]
        places = [sight.track[state.node].name for state in sight.chase.states]
        return Text("\n".join(f"{names[n]}: {places[n]}" for n in sight.runners))

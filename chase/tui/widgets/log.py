"""The log: narration and rolls. Only the latest entries are laid out, until it is scrolled back."""

from attrs import evolve
from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.reactive import Reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from chase.report.log_text import Entry, one_line, passage
from chase.report.text_styles import TextStyles
from chase.report.view import View
from chase.tui.themes import inks

_PAGE = 12
_SHORT = 10
"""A log with fewer lines than this gives each earlier entry a single line."""
_ROOM_FOR_TIMES, _ROOM_FOR_WHOLE_SUMS = 44, 90
_FEWEST_IN_SIGHT = 3


class Log(ScrollView, can_focus=True):
    DEFAULT_CSS = "Log { overflow-x: hidden; overflow-y: scroll; padding: 0 0 0 1; }"

    # Its own size does not depend on its lines, so a change in them needs no new layout.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    class RanOut(Message):
        """The log has room for more entries than its view holds. Answer with `add_earlier`."""

    class Picked(Message):
        """An entry was clicked twice."""

        def __init__(self, number: int) -> None:
            super().__init__()
            self.number = number

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._view: View | None = None
        self.teaching = False
        """Whether the rule at work is shown however small the panel."""
        self.rules = True
        """Whether sums and rules are shown at all."""
        self._lines: list[tuple[int, Strip]] = []
        self._laid: dict[tuple[Entry, str, bool], list[Strip]] = {}
        self._setting: tuple[int, bool, TextStyles] | None = None
        self._waiting: list[Entry] = []
        """The earlier entries, which are not laid out yet."""

    def show(self, view: View) -> None:
        """Show the view's log, scrolled to the latest entry."""
        self._view, self._waiting, self._lines = view, list(view.log), []
        self._extend()
        latest = self._lines[-1][0] if self._lines else 0
        top = next((y for y, (number, _) in enumerate(self._lines) if number == latest), 0)
        # An entry too long for the panel is shown from its start.
        end = len(self._lines) - self.scrollable_content_region.height
        self.scroll_y = self.scroll_target_y = max(0, min(top, end))
        self._point_down()

    def add_earlier(self, view: View) -> None:
        """Take a view of the same moment with a longer log, and keep the same lines in sight."""
        if self._view:
            self._waiting[:0] = view.log[: len(view.log) - len(self._view.log)]
            self._view = view
            self._reach_back()

    def render_line(self, y: int) -> Strip:
        at, width = y + int(self.scroll_y), self.size.width
        strip = self._lines[at][1] if at < len(self._lines) else Strip([])
        style = self.visual_style.rich_style
        return strip.apply_style(style).crop_extend(0, width, style)

    def on_resize(self) -> None:
        if self._view:
            self.show(self._view)

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if event.chain == 2 and at and (y := at.y + int(self.scroll_y)) < len(self._lines):
            self.post_message(self.Picked(self._lines[y][0]))

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._point_down()
        if new_value < min(1, old_value):
            self.call_later(self._reach_back)

    def _point_down(self) -> None:
        more = self.scroll_y + self.scrollable_content_region.height < len(self._lines)
        folded = len(self._lines) > self.scrollable_content_region.height and self._is_short
        self.border_subtitle = "▼ PgDn, or l" if more else "l shows it all" if folded else ""

    @property
    def _is_short(self) -> bool:
        return self.scrollable_content_region.height < _SHORT

    def _reach_back(self) -> None:
        if self.scroll_y < 1:
            added = self._extend()
            self.scroll_y = self.scroll_target_y = min(added, self.max_scroll_y)

    def _extend(self) -> int:
        """Lay out earlier entries, a page at least, and give the lines added."""
        view, region = self._view, self.scrollable_content_region
        setting = max(10, region.width), self.rules, inks(self.app)
        if setting != self._setting or len(self._laid) > 500:
            self._setting, self._laid = setting, {}
        added: list[tuple[int, Strip]] = []
        while view and self._waiting and len(added) < region.height + _PAGE:
            entry = self._trimmed(self._waiting.pop())
            remark, below = view.odds.remarks.get(entry.number, ""), added + self._lines
            if self._is_short:
                strips = self._in_a_short_log(entry, remark, below)
            else:
                strips = self._strips(entry, remark) + [Strip([])] * bool(below)
            added[:0] = [(entry.number, strip) for strip in strips]
        if view and not view.log_is_whole and len(added) < region.height + _PAGE:
            self.post_message(self.RanOut())
        self._lines[:0] = added
        self.virtual_size = Size(region.width, len(self._lines))
        self.vertical_scrollbar.window_virtual_size = len(self._lines)
        self.refresh()
        return len(added)

    def _trimmed(self, entry: Entry) -> Entry:
        """An entry without what has been said before, or what there is no room for."""
        if self._is_short and not self.teaching:
            entry = evolve(entry, rule="", new_sums=())
        if self.scrollable_content_region.width < _ROOM_FOR_TIMES:
            entry = evolve(entry, time="")
        return evolve(entry, story="" if entry.routine else entry.story).with_sums(entry.new_sums)

    def _in_a_short_log(
        self, entry: Entry, remark: str, below: list[tuple[int, Strip]]
    ) -> list[Strip]:
        """The latest entry is whole. So is the one before, if that leaves room for a third."""
        later = len({number for number, _ in below})
        if later < _FEWEST_IN_SIGHT - 1:
            whole = self._strips(entry, remark)
            if not later or len(below) + len(whole) < self.scrollable_content_region.height:
                return whole
        return self._strips(entry, "", folded=True)

    def _strips(self, entry: Entry, remark: str, *, folded: bool = False) -> list[Strip]:
        assert self._setting
        width, rules, ink = self._setting
        if (key := (entry, remark, folded)) not in self._laid:
            if folded:
                parts = [(0, one_line(entry, ink, width))]
                parts += [(0, Text(line, "bold")) for line in entry.verdicts if entry.heading]
            else:
                parts = list(passage(entry, ink, rules=rules, brief=width < _ROOM_FOR_WHOLE_SUMS))
                parts += [(1, Text(f"◆ {remark}", ink.accent))] if remark else []
            self._laid[key] = [
                Strip([Segment(" " * indent), *_segments(line, self.app.console)])
                for indent, text in parts
                for line in text.wrap(self.app.console, width - indent)
            ]
        return self._laid[key]


def _segments(line: Text, console: Console) -> list[Segment]:
    """A line's segments, with the line's own style, which `Text.render` leaves out."""
    return list(Segment.apply_style(line.render(console), console.get_style(line.style or "none")))

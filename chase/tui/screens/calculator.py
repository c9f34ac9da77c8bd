"""The jump calculator: one jump in every system, worked out as it is typed."""

from collections.abc import Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from chase.report.jumps import page
from chase.report.jumps import question as asking
from chase.report.jumps.answers import answers
from chase.report.jumps.question import Question, read_question
from chase.scenario.form_text import kind_of, typed_from
from chase.scenario.model import Obstacle, Runner
from chase.tui.full_screen import FullScreen
from chase.tui.widgets.form import Form
from chase.tui.widgets.jump_chart import JumpChart
from chase.tui.widgets.key_footer import KeyFooter

_SCROLLBAR = 1
_BLANKS = {
    "kind": "gap",
    "bottom": "ground",
    "wall_at": "middle",
    "terrain": "clear",
    "weather": "dry",
    "runup": "plenty",
    "backward": "false",
    "competition": "false",
    "supernatural": "false",
    "move": '12"',
    "race": "human",
    "level": "1",
    "jumps": "its own",
}
_SELDOM = (
    "hands",
    "missing_hands",
    "pressure",
    "supernatural",
    "leap",
    "leap_across",
    "jump_number",
    "adjust45",
    "adjust93",
)


class CalculatorScreen(FullScreen[None]):
    """Forms for an obstacle and a jumper, beside the results, a chart and the sums."""

    HELP = """
    Type in an obstacle and a character, and the answer follows as you type. The character's own
    jump rules come first. With no width or height, you are told how far and how high the character
    is sure to jump. In the chart, a taller bar is a better chance, and ▲ marks your jump.
    """
    AUTO_FOCUS = ""
    CSS_PATH = "calculator.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Back"),
        Binding("f2", "flip", "Sums", tooltip="Show the sums in place of the chart"),
        Binding("f3", "next_form", "Next group", tooltip="Go to the next group of fields"),
        Binding("pagedown", "read(1)", "More", priority=True),
        Binding("pageup", "read(-1)", "Read back", priority=True, show=False),
    ]

    def __init__(
        self, runner: Runner | None = None, piece: Obstacle | None = None, jumps: str | None = None
    ) -> None:
        super().__init__()
        jumper = (*asking.JUMPER, asking.SYSTEM)
        sheet = typed_from((*jumper, *asking.SWIMMER), runner) if runner else {}
        if jumps:
            sheet.setdefault(asking.SYSTEM.name, jumps)
        shape = typed_from((*asking.MEASURES, *asking.APPROACH), piece) if piece else {}
        self._obstacle = Form(
            (asking.KIND, *asking.MEASURES),
            shape | ({"kind": piece.kind} if piece else {}),
            _BLANKS,
            title=piece.title if piece else "Obstacle",
        )
        self._swimmer = Form(asking.SWIMMER, sheet, title="Swimming")
        self._forms = [
            self._obstacle,
            Form(
                jumper,
                sheet,
                _BLANKS,
                title=runner.name if runner else "Jumper",
                folded=_SELDOM,
            ),
            Form((asking.TERRAIN, *asking.APPROACH), shape, _BLANKS, title="Approach"),
            self._swimmer,
        ]
        self._question: Question | None = None
        self._swims = False
        """Whether swimming has been asked about, by going to its fields."""

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield VerticalScroll(*self._forms, id="forms", can_focus=False)
            with Vertical(id="answers"):
                yield Static(id="heading")
                yield Static(id="table")
                yield JumpChart()
                with VerticalScroll(id="reading", can_focus=False):
                    yield Static(id="working")
        yield Static(id="hint")
        yield KeyFooter()

    def on_mount(self) -> None:
        self.query_one("#answers").border_title = "Can I make that?"
        self.on_form_changed()
        self._obstacle.fields[asking.measures_of(self._kind)[0]].control.focus()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show)

    def on_form_entered(self, event: Form.Entered) -> None:
        hint = f"{event.key.help.replace('`', '')} ({kind_of(event.key).hint})"
        self.query_one("#hint", Static).update(Content(hint))
        if event.key in asking.SWIMMER and not self._swims:
            self._swims = True
            self._show()

    def on_form_changed(self) -> None:
        own = asking.measures_of(self._kind)
        self._obstacle.hide([key.name for key in asking.MEASURES if key.name not in own])
        typed = {name: text for form in self._forms for name, text in form.typed.items()}
        read = read_question(typed | {"kind": self._kind})
        self._question = read if isinstance(read, Question) else None
        for form in self._forms:
            form.show_errors({} if isinstance(read, Question) else read)
        if not isinstance(read, Question):
            waiting = "✗ Correct the marked field to get a new answer."
            self.query_one("#heading", Static).update(Content(waiting))
        self.query_one("#answers").set_class(self._question is None, "-stale")
        self._show()

    def action_flip(self) -> None:
        self.query_one("#answers").toggle_class("-flipped")

    def action_next_form(self) -> None:
        here = next((n for n, form in enumerate(self._forms) if form.has_focus_within), -1)
        form = self._forms[(here + 1) % len(self._forms)]
        next(iter(form.fields.values())).control.focus(scroll_visible=False)
        form.scroll_visible(animate=False, top=True)

    def action_read(self, pages: int) -> None:
        reading = self.query_one("#reading")
        if not reading.display:
            self.action_flip()
        else:
            reading.scroll_relative(y=pages * (reading.size.height - 1), animate=False)

    @property
    def _kind(self) -> str:
        return self._obstacle.typed.get("kind", _BLANKS["kind"])

    def _show(self) -> None:
        if (question := self._question) is None:
            return
        found, chart = answers(question), self.query_one(JumpChart)
        width = self.query_one("#answers").size.width - _SCROLLBAR
        sums = [page.working(question, answer, width) for answer in found]
        if self._swims or question.is_over_water:
            sums.insert(0 if self._swims else 1, page.swimming(question, width))
        self._write("#heading", page.heading(question, width))
        self._write("#table", page.side_by_side(question, found, width))
        self._write("#working", page.spaced(*sums, page.footnotes(found, width)))
        chart.show(question)

    def _write(self, place: str, rows: Iterable[page.Row]) -> None:
        lines = (Content.assemble(*row) for row in rows)
        self.query_one(place, Static).update(Content("\n").join(lines))

"""The panels of the chase screen, all drawn from one `View`."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from chase.report.formatting import sparkline
from chase.report.turn_line import turn_line
from chase.report.view import ChoiceList, Notice, RollRequest, View
from chase.tui.scene.view import Scene
from chase.tui.themes import inks
from chase.tui.widgets.choices import Choices
from chase.tui.widgets.dice_prompt import DicePrompt
from chase.tui.widgets.log import Log
from chase.tui.widgets.minimap import Minimap
from chase.tui.widgets.roster import Roster, RosterChips, RosterTable
from chase.tui.widgets.status_bar import StatusBar


class ChasePanels(Vertical):
    """The banner, scene, map, status line, roster, prompt and log."""

    view: View
    mode = ""
    """Shown beside the title, as in `replay`."""
    unsaved = False
    offered_at: int | None = None
    """The id of the event after which the prompt on show was made."""
    _way: tuple[tuple[int, ...], frozenset[int]] | None = None
    _logged: object = None

    def __init__(self) -> None:
        super().__init__()
        self.scene, self.minimap = Scene(), Minimap()
        self.choices, self.dice = Choices(classes="plain"), DicePrompt()
        self.story = Log(classes="panel")
        self._banner, self._status = StatusBar(classes="banner"), StatusBar(id="status")
        self._audience, self._hint = StatusBar(id="audience"), StatusBar(id="hint")
        self._prompt = Vertical(self.choices, self.dice, id="prompt", classes="panel")
        self._rosters: list[Roster] = [RosterChips(), RosterTable(classes="panel")]

    def compose(self) -> ComposeResult:
        self.story.border_title, self._rosters[1].border_title = "Log", "Runners"
        yield from (
            self._banner,
            self._audience,
            self.scene,
            self.minimap,
            self._status,
            self._rosters[0],
            self._hint,
        )
        yield Horizontal(self._prompt, self.story, self._rosters[1], id="panels")

    def show(self, view: View) -> None:
        """Draw every panel, with nothing moving."""
        self.view = view
        runners = sum(len(row.runners) for row in view.roster)
        effects = sum(len(row.effects) for row in view.roster)
        throng = len(view.roster) + effects > 5
        self.update_classes({"-crowd": runners > 2, "-effects": effects > 0, "-throng": throng})
        self._show_prompt()
        self._way = None
        self.show_way()
        self.show_figures(view)

    def animate_action(self, view: View, seconds: float) -> None:
        """Play the view's last action and log it. Call `show` when the scene posts `Finished`."""
        self.view = view
        self.scene.play(view.motion, view.track, seconds)
        self._show_log()

    def show_way(self) -> None:
        """Turn the scene and the map to the way that the highlighted choice would go."""
        picked, rows = self.choices.picked, self.choices.rows
        row = rows[picked] if rows and picked is not None else None
        routes, marked = (row.routes, row.nodes) if row else ((), frozenset[int]())
        if (routes, marked) != self._way:
            self._way = routes, marked
            self.scene.show(self.view.track, focus=self.view.focus, route=routes)
            groups = [row.runners for row in self.view.roster if row.runners[1:]]
            self.minimap.show(self.view.track, marked, groups)

    def show_hint(self, hint: tuple[str, str] | None) -> None:
        """Show a hint's words and its number above the choices, or with None take it away."""
        self._hint.display = hint is not None
        if hint:
            self._hint.show(Text(hint[0], "bold"), Text(hint[1]))

    def make_room(self, rows: int) -> None:
        """Show only the scene and the map, above that many free rows. With 0, show everything."""
        self.set_class(rows > 0, "-ended")
        # The footer has the last row already.
        self.styles.padding = (0, 0, max(0, rows - 1), 0)

    def look_at(self, node: int) -> None:
        self._way = None
        self.scene.show(self.view.track, piece=node)

    def show_figures(self, view: View) -> None:
        """Draw only the panels that show odds or watchers, for the moment that is on show."""
        self.view, ink, odds = view, inks(self.app), view.odds
        title = Text.assemble((view.title, "bold"), (f"  {self.mode}", ink.accent))
        if self.unsaved:
            title = Text.assemble((" NOT SAVED ", f"bold reverse {ink.bad}"), " ", title)
        self._banner.show(title, Text(f"{view.clock} · {view.conditions}"))
        gap = Text.assemble((view.gap, "bold"), " ", (sparkline(view.gap_history), ink.faint))
        if odds.word and self.has_class("-crowd"):
            narrow = self.screen.has_class("-narrow")
            gap = Text(view.gap, "bold") if narrow else gap
            gap.append("" if narrow and odds.lead else "  if all just run:", ink.faint)
        self._status.show(self._last_rolls() or turn_line(view, ink), gap + odds.headline(ink))
        self._audience.display = view.audience is not None
        self._audience.show(view.audience.line(ink) if view.audience else Text(), Text())
        self.minimap.underline(view.audience)
        for roster in self._rosters:
            roster.show(view)
        if self.choices.rows:
            self.choices.annotate(odds)
        self._show_legend()
        columns = ("to go" if view.viewer is None else "", odds.word)
        _label(self._rosters[1], "border_subtitle", " · ".join(filter(None, columns)))
        self._show_log()

    def on_choices_listed(self) -> None:
        self._show_legend()

    def _show_legend(self) -> None:
        _label(self._prompt, "border_subtitle", self.choices.legend or self._columns())

    def _show_log(self) -> None:
        self.story.teaching = self.has_class("-replay")
        logged = self.view.log, self.view.odds.remarks, self.story.rules, inks(self.app)
        if (logged, self.story.teaching) != self._logged:
            self._logged = logged, self.story.teaching
            self.story.show(self.view)

    def _last_rolls(self) -> Text | None:
        """A duel shows the players' last rolls in place of the turn order, which is obvious."""
        if self.has_class("-crowd") or self.has_class("-replay"):
            return None
        return Text("  ").join(roll.styled(inks(self.app)) for roll in self.view.last_rolls)

    def _columns(self) -> str:
        if not any(row.has_figures for row in self.choices.rows):
            return ""
        if self.has_class("-replay") and self.screen.has_class("-narrow"):
            return "press t to take over"
        odds = self.view.odds
        column = f"{odds.lead} · {odds.column}" if self.choices.shows_outright else odds.column
        words = "chance · if it fails" + (f" · {column}" if column else "")
        return column if column and len(words) > self._prompt.size.width - 4 else words

    def _show_prompt(self) -> None:
        prompt, self.offered_at = self.view.prompt, self.view.event_id
        match prompt:
            case ChoiceList():
                self.choices.offer(prompt, self.view.odds)
            case Notice():
                self.choices.ask(prompt.words, prompt.answers)
            case RollRequest():
                self.choices.rows = ()
                self.dice.ask(prompt)
        rolling = isinstance(prompt, RollRequest)
        _label(self._prompt, "border_title", prompt.title)
        self.choices.display, self.dice.display = not rolling, rolling
        wanted = self.dice.query_one("Input") if rolling else self.choices
        if rolling or not self.story.has_focus:
            self.screen.set_focus(wanted, scroll_visible=False)


def _label(panel: Widget, edge: str, words: str) -> None:
    """Put words in a panel's border, unless they are there: it repaints the whole panel."""
    if getattr(panel, edge) != Content(words).markup:
        setattr(panel, edge, Content(words))

"""Everything that the chase screen shows, drawn from one viewer's chronicle."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from chase.play.prompts import Choosing, Contact, Rolling
from chase.play.record import Event
from chase.play.redaction import motion, track_view
from chase.play.visibility import Sight
from chase.report import status_text
from chase.report.choice_text import offers, refusals, stakes
from chase.report.ending import ending
from chase.report.formatting import counted, inside, sentence
from chase.report.log_entries import ChaseLog
from chase.report.odds_display import OddsDisplay
from chase.report.rule_text import roll_as_seen
from chase.tui.base_app import chase_app, in_metres
from chase.tui.scene.view import Scene
from chase.tui.themes import inks
from chase.tui.widgets.choices import Choices
from chase.tui.widgets.dice_prompt import DicePrompt
from chase.tui.widgets.log import Log
from chase.tui.widgets.minimap import Minimap
from chase.tui.widgets.roster import Roster, RosterChips, RosterTable
from chase.tui.widgets.status_bar import StatusBar

HOLDS = (None, 0, 1, 2, 3, 4, 5)
"""What the GM can rule at a contact."""


class ChaseView(Vertical):
    chronicle: ChaseLog
    outlook = OddsDisplay()
    mode = ""
    unsaved = False
    _way: tuple[tuple[int, ...], frozenset[int]] | None = None
    offered_at: Event | None = None
    """The moment that the choices on show are for."""

    def __init__(self) -> None:
        super().__init__()
        self.scene, self.minimap = Scene(), Minimap()
        self.choices, self.dice = Choices(classes="plain"), DicePrompt()
        self.story = Log(classes="panel")
        self._banner, self._status = StatusBar(classes="banner"), StatusBar(id="status")
        self._prompt = Vertical(self.choices, self.dice, id="prompt", classes="panel")
        self._rosters: list[Roster] = [RosterChips(), RosterTable(classes="panel")]

    def compose(self) -> ComposeResult:
        self.story.border_title, self._rosters[1].border_title = "Log", "Runners"
        yield from (self._banner, self.scene, self.minimap, self._status, self._rosters[0])
        yield Horizontal(self._prompt, self.story, self._rosters[1], id="panels")

    @property
    def sight(self) -> Sight:
        return self.chronicle.sight(self.chronicle.game.cursor)

    def show(self) -> None:
        """The whole of the present moment, at rest."""
        crowd = len(self.sight.known)
        self.set_class(crowd > 2, "-crowd")
        self.set_class(crowd > 6, "-throng")
        self._show_prompt()
        self._way = None
        self.show_way()
        self.show_figures()

    def animate_action(self, seconds: float) -> None:
        cursor = self.chronicle.game.cursor
        before = self.chronicle.sight(cursor - 1)
        self.scene.play(
            motion(before, self.chronicle.game.now, self.sight), track_view(self.sight), seconds
        )
        self._show_log()

    def show_way(self) -> None:
        """The scene and the map, looking down the way that the highlighted choice would go."""
        picked, listed = self.choices.picked, self.choices.offers
        choice = listed[picked].choice if listed and picked is not None else None
        routes = choice.routes if choice else ()
        marked = (
            frozenset(n for n in choice.entered if n >= routes[0])
            if choice and routes
            else frozenset[int]()
        )
        if (routes, marked) != self._way:
            self._way = routes, marked
            self.scene.show(track_view(self.sight), focus=self._focus(), route=routes)
            self.minimap.show(track_view(self.sight), marked)

    def look_at(self, node: int) -> None:
        self._way = None
        self.scene.show(track_view(self.sight), piece=node)

    def show_figures(self) -> None:
        """Whatever the odds are part of."""
        game, sight, ink = self.chronicle.game, self.sight, inks(self.app)
        when = (
            f"{self.chronicle.clock(game.cursor)} · {status_text.conditions(sight, self._focus())}"
        )
        title = Text.assemble((game.scenario.title, "bold"), (f"  {self.mode}", ink.accent))
        if self.unsaved:
            title = Text.assemble((" NOT SAVED ", f"bold reverse {ink.bad}"), " ", title)
        self._banner.show(title, Text(when))
        order = [
            turn.runner for turn in game.referee.turns(game.chase) if turn.runner in sight.runners
        ]
        history = status_text.gap_history(self.chronicle, max(8, self.size.width // 7))
        gap = Text.assemble(
            (status_text.gap_words(sight, in_metres(self.app)), "bold"),
            " ",
            (status_text.sparkline(history), ink.faint),
        )
        self._status.show(
            self._last_rolls() or self._turns(order), gap + self.outlook.headline(ink)
        )
        for roster in self._rosters:
            roster.show(
                sight, order, {q: self.outlook.words(p) for q, p in self.outlook.each.items()}
            )
        if self.choices.offers:
            self.choices.annotate(list(map(self.outlook.words, self.outlook.by_choice)))
        self._prompt.border_subtitle = Content(self._columns())
        self._rosters[1].border_subtitle = " · ".join(
            filter(None, ("to go" * sight.gm, self.outlook.word))
        )
        self._show_log()

    def _show_log(self) -> None:
        rules = chase_app(self.app).settings.rules
        self.story.teaching = self.has_class("-replay")
        self.story.show(self.chronicle, rules=rules, remarks=self.outlook.remarks)

    def _focus(self) -> int:
        """Whoever acts next, if the viewer can see them; else the players' own."""
        game, sight = self.chronicle.game, self.sight
        ours = game.scenario.on(game.seating.side)
        in_play = game.referee.in_play(game.chase, ours)
        last = [verdict.runner for verdict in game.now.verdicts]
        candidates = (game.acting, *in_play, *last, *ours)
        return next(
            runner for runner in candidates if runner is not None and runner in sight.runners
        )

    def _last_rolls(self) -> Text | None:
        """In a duel the turns need no telling, and a small log soon scrolls your own dice away."""
        game, ink = self.chronicle.game, inks(self.app)
        if self.has_class("-crowd") or self.has_class("-replay"):
            return None
        for number in game.story[:-7:-1]:
            entry = self.chronicle.entry(number)
            if entry.side is game.seating.side and entry.rolls:
                colours = {True: ink.good, False: ink.bad, None: ink.accent}
                rolls = (Text(roll.words, colours[roll.passed]) for roll in entry.rolls[-2:])
                return Text("  ").join(rolls)
            if game.events[number].decided:
                break
        return None

    def _turns(self, order: list[int]) -> Text:
        ink, sheets = inks(self.app), self.chronicle.game.scenario.runners
        names = [Text(sheets[runner].name, ink.of(sheets[runner].side)) for runner in order[:6]]
        return Text("▶ ") + Text(" › ", ink.faint).join(names) if names else Text()

    def _columns(self) -> str:
        if not any(offer.amount or offer.checks for offer in self.choices.offers):
            return ""
        if self.has_class("-replay") and self.screen.has_class("-narrow"):
            return "t takes over"
        return "chance · if it fails" + f" · {self.outlook.column}" * bool(self.outlook.by_choice)

    def _show_prompt(self) -> None:
        prompt, rolling = self.chronicle.game.prompt(), False
        self.offered_at = self.chronicle.game.now
        if prompt is None:
            title, end = "The end", ending(self.chronicle)
            self.choices.ask("\n".join((f"{end.headline}.", *end.fates)))
        elif isinstance(prompt, Rolling):
            title, rolling = self._ask_roll(prompt), True
        elif isinstance(prompt, Contact):
            title = self._ask_ruling(prompt)
        else:
            title = self._offer(prompt)
        self._prompt.border_title = Content(title)
        self.choices.display, self.dice.display = not rolling, rolling
        wanted = self.dice.query_one("Input") if rolling else self.choices
        if rolling or not self.story.has_focus:
            self.screen.set_focus(wanted, scroll_visible=False)

    def _offer(self, prompt: Choosing) -> str:
        game, runner = self.chronicle.game, prompt.runner
        if not self.sight.shows_sheet(runner):
            waiting = game.needs_a_person() and not game.seating.solo
            self.choices.ask(
                "The GM has a choice to make (v)." if waiting else "The other side acts."
            )
            return "Meanwhile"
        listed = offers(game.referee, game.chase, runner, in_metres(self.app))
        course, state = game.referee.course(game.chase, runner), game.chase.states[runner]
        recorded = game.events[game.cursor + 1].action if game.has_future else None
        matching = (
            n for n, offer in enumerate(listed) if recorded and offer.choice.key == recorded.key
        )
        picked = next(matching, 0 if game.person_decides(runner) else None)
        self.choices.offer(listed, list(refusals(course, state, game.chase.marks)), picked)
        return f"{self.sight.name_of(runner)}’s action"

    def _ask_roll(self, prompt: Rolling) -> str:
        game, sight, reason = self.chronicle.game, self.sight, ""
        assert game.underway and game.acting is not None
        if prompt.at_contact and prompt.check.name == "perception":
            reason = "A pass finds whoever is hiding here." if sight.gm else ""
        elif prompt.at_contact and prompt.check.name == "dodge":
            reason = "A pursuer is within reach. Failure: caught."
        elif prompt.at_contact and prompt.check.name == "strike":
            reason = "The quarry must match this to dodge."
        elif not prompt.at_contact and sight.shows_sheet(game.acting):
            course = game.referee.course(game.chase, game.acting)
            reason = stakes(
                course,
                game.chase.states[game.acting],
                game.underway.choice,
                prompt,
                in_metres(self.app),
            )
        self.choices.offers = ()
        self.dice.ask(prompt, sight, reason)
        return "Roll" + " · esc takes it back" * game.seating.undo

    def _ask_ruling(self, prompt: Contact) -> str:
        sheets = self.chronicle.game.scenario.runners
        quarry, pursuer = sheets[prompt.verdict.runner].name, sheets[prompt.verdict.by or 0].name
        rolled = "".join(
            f" {roll_as_seen(roll, self.sight)}" for roll in prompt.earlier[-1:] if roll.at_contact
        )
        answers = [
            "Caught" if held is None else f"Held for {counted(held)}" if held else "Breaks free"
            for held in HOLDS
        ]
        self.choices.ask(f"{sentence(pursuer)} reaches {inside(quarry)}.{rolled}", answers)
        return "Contact"

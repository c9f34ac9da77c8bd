"""A chase right now: five questions side by side, and a generated chase that fits the answers."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import OptionList, ProgressBar, Static

from chase.planning.generating.party import Danger, PartyChase, quick_chase
from chase.planning.generating.themes import Theme, themes
from chase.planning.recasting import Members
from chase.planning.templates import own_sheets
from chase.play import parties
from chase.play.data_folder import home
from chase.play.dice import fresh_seed
from chase.report.formatting import inside, listed, percent, sentence
from chase.report.planning.words import speed
from chase.scenario.characters import cast
from chase.scenario.faults import BadFileError
from chase.scenario.model import Side
from chase.scenario.quantities import ValidationError
from chase.scenario.stat_blocks.importing import Character
from chase.scenario.values import printable
from chase.scenario.writing import to_toml
from chase.tui.base_app import chase_app
from chase.tui.full_screen import FullScreen
from chase.tui.jobs import JobChannel
from chase.tui.open_chase import played
from chase.tui.party.choosing import members_of, usable_parties
from chase.tui.party.paste_dialog import PasteDialog
from chase.tui.party.screen import PartyScreen
from chase.tui.screens.dialogs import numbered
from chase.tui.themes import inks
from chase.tui.widgets.key_footer import KeyFooter
from chase.tui.widgets.portrait import Portrait
from chase.tui.widgets.status_bar import StatusBar
from chase.worker.client import WorkerDiedError

_STAND_INS = ("firefighter", "nurse", "courier")
_MOST_FOES = 6


class Answer(NamedTuple):
    name: str
    """What it is remembered by."""
    label: str
    value: Any
    about: str = ""


class Question(OptionList):
    """A column of answers. The key beside one picks it."""

    def __init__(self, name: str, title: str) -> None:
        super().__init__(id=name, classes="plain panel")
        self.border_title = title
        self._keys: list[str] = []
        self._listed: Sequence[Answer] = ()

    @property
    def answer(self) -> Answer:
        return self._listed[self.highlighted or 0]

    def offer(self, answers: Sequence[Answer], chosen: str = "") -> None:
        self._listed, items = (
            answers,
            numbered([(_brief(answer.label), answer) for answer in answers]),
        )
        self._keys = [item.key for item in items]
        self.set_options(Text.assemble((f"{key:1} ", "bold"), label) for key, label, _ in items)
        self.highlighted = next((n for n, each in enumerate(answers) if each.name == chosen), 0)

    def on_key(self, event: events.Key) -> None:
        if event.character in self._keys:
            event.stop()
            self.highlighted = self._keys.index(event.character)
            self.action_select()


class QuickChaseScreen(FullScreen[None]):
    DEFAULT_CSS = """
    QuickChaseScreen #questions { height: 1fr; max-height: 24; }
    QuickChaseScreen.-short Portrait { display: none; }
    QuickChaseScreen Question { height: 100%; text-wrap: nowrap; text-overflow: ellipsis; }
    QuickChaseScreen #party { width: 18fr; }
    QuickChaseScreen #foe { width: 21fr; }
    QuickChaseScreen #count { width: 10fr; }
    QuickChaseScreen #place { width: 19fr; }
    QuickChaseScreen #danger { width: 12fr; }
    QuickChaseScreen #about { height: 6; padding: 0 1; }
    QuickChaseScreen ProgressBar { width: 100%; padding: 0 1; visibility: hidden; }
    QuickChaseScreen Bar { width: 1fr; }
    QuickChaseScreen.-working ProgressBar { visibility: visible; }
    """
    HELP = """The key beside an answer picks it and goes on to the next question. Enter makes the
    chase and plays it. Your answers are remembered, and each chase is a new one. It is saved as you
    play, under Past chases, where e opens it in the planner."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go", "Play", priority=True, tooltip="Make the chase and play it"),
        Binding("ctrl+e,f2", "go(True)", "Plan it", tooltip="Open it in the planner instead"),
        Binding("left", "app.focus_previous", "Previous question", show=False, priority=True),
        Binding("right", "app.focus_next", "Question", key_display="←→", priority=True),
        Binding("escape", "back", "Back", tooltip="Stop making the chase, or go back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        titles = {
            "party": "Who flees",
            "foe": "From what",
            "count": "Foes",
            "place": "Where",
            "danger": "Danger",
        }
        self._questions = {name: Question(name, title) for name, title in titles.items()}
        self._about, self._bar = Static(id="about"), ProgressBar(1, show_eta=False)
        self._job = JobChannel(self, lambda share: self._bar.update(progress=share))
        self._making = False
        self._made: PartyChase | None = None
        self._plan = False

    def compose(self) -> ComposeResult:
        yield StatusBar(classes="banner")
        yield Horizontal(*self._questions.values(), id="questions")
        yield from (self._about, self._bar, Portrait(), KeyFooter())

    def on_mount(self) -> None:
        settings = chase_app(self.app).settings
        self._list_parties()
        try:
            places = themes(home() / "themes")
        except BadFileError as error:
            self.notify(printable(str(error)), title="Your themes are left out", markup=False)
            places = themes()
        for name, answers in _answers(places).items():
            self._questions[name].offer(answers, getattr(settings, f"quick_{name}"))

    def redraw(self) -> None:
        ink = inks(self.app)
        title = Text("A chase right now", f"bold {ink.accent}")
        self.query_one(StatusBar).show(
            title, Text("Press the key beside each answer, then Enter", ink.faint)
        )
        party, foe, count, _, danger = (each.answer for each in self._questions.values())
        self.query_one(Portrait).runner = foe.value
        foes = inside(foe.label) + f" ×{count.value}" * (count.value > 1)
        who = party.about if isinstance(party.value, parties.Party) else "Your party"
        first = Text.assemble((who, ink.quarry), ", chased by ", (foes, ink.pursuer), ".")
        asked = self.focused.answer if isinstance(self.focused, Question) else party
        more = Text("" if asked.about in (who, danger.about) else asked.about, ink.faint)
        if self.has_class("-working"):
            more = Text("Making the chase… Press Esc to stop.", ink.accent)
        self._about.update(Text("\n").join([first, Text(danger.about), more]))

    def on_option_list_option_highlighted(self) -> None:
        """Start on a chase for these answers at once, so that it is often ready by Enter."""
        self._stop()
        if isinstance(party := self._questions["party"].answer.value, parties.Party):
            with suppress(BadFileError):
                self._make(party.runners())

    def on_descendant_focus(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        questions = list(self._questions.values())
        if event.option_list is questions[0] and callable(open_it := questions[0].answer.value):
            open_it()
        elif event.option_list is not questions[-1]:
            self.focus_next()

    def action_back(self) -> None:
        if self.has_class("-working"):
            self._stop()
        else:
            self.dismiss()

    def action_go(self, plan: bool = False) -> None:
        if callable(party := self._questions["party"].answer.value):
            party()
        elif members := members_of(self.app, party):
            self._plan = plan
            self.add_class("-working")
            asked = {name: each for name, each in self._questions.items() if name != "party"}
            chase_app(self.app).keep(**{f"quick_{n}": q.answer.name for n, q in asked.items()})
            if self._made:
                self._open(self._made)
            elif not self._making:
                self._make(members)

    def _make(self, members: Members) -> None:
        _, foe, count, place, danger = (each.answer.value for each in self._questions.values())
        job = partial(quick_chase, list(members.values()), foe, count, place, danger, fresh_seed())
        self._making = True
        self._bar.update(progress=0)
        self._job.start(job, self._open, on_error=self._failed)

    def _open(self, made: PartyChase) -> None:
        """Play or plan the chase if Enter has been pressed, and otherwise hold it until then."""
        self._made = made
        if not (self.has_class("-working") and self.is_active):
            self.remove_class("-working")
            return
        if self._plan:
            from chase.tui.planner.screen import PlannerScreen

            self.app.switch_screen(PlannerScreen(text=to_toml(made.scenario)))
        else:
            self.app.switch_screen(played(made.scenario))
        for words in made.shortfalls():
            self.app.notify(words, severity="warning", markup=False, timeout=10)

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, ValidationError | WorkerDiedError):
            raise error
        if self.has_class("-working"):
            self._report(error)
        self._stop()

    def _report(self, error: Exception) -> None:
        words = printable(sentence(str(error)))
        self.notify(words, title="No chase", severity="error", markup=False)

    def _stop(self) -> None:
        self._job.cancel()
        self._making, self._made = False, None
        self.remove_class("-working")
        self.redraw()

    def _list_parties(self, _: object = None) -> None:
        self._made, self._making, found = None, False, usable_parties()
        self._job.cancel()
        answers = [_party_answer(party) for party in found]
        stand_ins = _party_answer(parties.Party("Ready-made", _STAND_INS))
        if found:
            change = partial(self.app.push_screen, PartyScreen(), self._list_parties)
            other = Answer("change", "Change…", change, "Opens the party screen.")
        else:
            other = Answer("paste", "Paste sheets…", self._paste, "They are kept as your party.")
        self._questions["party"].offer([*answers, stand_ins, other])

    def _paste(self) -> None:
        def add(characters: list[Character] | None) -> None:
            try:
                name = (parties.remembered() or parties.Party(parties.FIRST_NAME)).name
                for each in characters or ():
                    parties.add_pasted(name, each.runner.name, each.toml)
            except (BadFileError, ValidationError) as error:
                self._report(error)
            if characters:
                self._list_parties()
                self._questions["foe"].focus()

        self.app.push_screen(PasteDialog("Add to the party"), add)


def _brief(label: str) -> str:
    """A label without its "The", so that it fits a narrow column."""
    rest = label.removeprefix("The ")
    return rest[:1].upper() + rest[1:]


def _party_answer(party: parties.Party) -> Answer:
    return Answer(party.name, party.name, party, listed([each.name for each in party.members()]))


def _answers(places: Mapping[str, Theme]) -> dict[str, list[Answer]]:
    """The answers to every question but the party. The user's own foes come first."""
    sheets = [*own_sheets(Path.cwd()), *cast().items()]
    return {
        "foe": [
            Answer(name, foe.name, foe, f"{sentence(speed(foe))}. {foe.notes}")
            for name, foe in sheets
            if foe.side is Side.PURSUER
        ],
        "count": [Answer(str(n), f"×{n}", n) for n in range(1, _MOST_FOES + 1)],
        "place": [
            Answer("", "Anywhere", None),
            *(Answer(name, theme.title, theme, theme.text) for name, theme in places.items()),
        ],
        "danger": [
            Answer(
                str(each),
                each.capitalize(),
                each,
                f"Each runner gets away about {percent(each.escape)} of the time.",
            )
            for each in Danger
        ],
    }

"""The screen that sets up a solo night. Every line has a default, so Enter alone starts one."""

from contextlib import ExitStack
from typing import Any, ClassVar

from attrs import define, evolve
from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from chase.planning.generating.seen import NOTHING_SEEN
from chase.play.dice import fresh_seed
from chase.play.solo import night_files, seen_file
from chase.play.solo.heroes import distinct, on_side, rolled_up
from chase.play.solo.night import Difficulty, Night, nightfall
from chase.report import night_text, solo_text
from chase.scenario.characters import cast, find_sheet
from chase.scenario.faults import BadFileError
from chase.scenario.model import Runner, Side
from chase.scenario.stat_blocks.importing import Character
from chase.tui.base_app import chase_app, in_metres
from chase.tui.full_screen import FullScreen
from chase.tui.party.file_dialog import ask_for_sheet
from chase.tui.party.paste_dialog import PasteDialog
from chase.tui.solo.night import NightScreen
from chase.tui.themes import inks
from chase.tui.widgets.key_footer import KeyFooter
from chase.tui.widgets.portrait import Portrait
from chase.tui.widgets.status_bar import StatusBar

_NIGHT = "night:"
"""Begins the id of a line that goes on with a night. The night's name follows."""


@define
class SoloOptions:
    """Settings from the command line. Any that is None is as it was in the last night."""

    hero: Runner | None = None
    side: Side | None = None
    difficulty: Difficulty | None = None
    undo: bool | None = None
    real_dice: bool | None = None
    seed: int | None = None


def _beginners_first(sheet: Runner) -> tuple[bool, int]:
    """Sort key for the cast: people before monsters, then by Sense of Balance, lowest first."""
    return sheet.side is not Side.QUARRY, sheet.skills.get("balance", 0)


class SoloScreen(FullScreen[None]):
    DEFAULT_CSS = """
    SoloScreen #lines { width: 38; height: 100%; }
    SoloScreen #card { width: 1fr; padding: 0 1; }
    """
    HELP = """A night is four generated chases against one nemesis. You may lose one, but not the
    last, and it leaves a wound. You see only what your character could see, and what the other
    side cannot do is for you to find out. It rolls the same dice as you."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", show=False),
        Binding("right,space", "turn(1)", "Change", key_display="←→"),
        Binding("r", "roll_up", "Roll up", tooltip="Roll up a new character"),
        Binding("p", "paste", "Paste a sheet", tooltip="Paste a Palladium or AD&D stat block"),
        Binding("f", "bring", "Bring a file", tooltip="Play a character from a character file"),
        Binding("escape,q", "dismiss", "Back"),
    ]

    def __init__(self, given: SoloOptions | None = None, *, resume: str = "") -> None:
        """`resume` names a night to go straight on with."""
        super().__init__()
        self._shelf, self._resume, given = night_files.shelf(), resume, given or SoloOptions()
        last = next(iter(self._shelf.nights), None)
        self._seed = given.seed
        self._side = given.side or (last.hero.side if last else Side.QUARRY)
        self._difficulty = given.difficulty or (last.difficulty if last else Difficulty.NORMAL)
        self._undo = (not last or last.undo) if given.undo is None else given.undo
        self._real_dice = (
            bool(last and last.real_dice) if given.real_dice is None else given.real_dice
        )
        known = [*filter(None, [given.hero]), *(night.hero for night in self._shelf.nights)]
        known += sorted(cast().values(), key=_beginners_first)
        self._heroes = distinct(known)
        self._hero = self._heroes[0]
        self._night_lock = ExitStack()
        self._lines = OptionList(id="lines", classes="plain panel")

    def compose(self) -> ComposeResult:
        yield StatusBar(classes="banner")
        yield Horizontal(
            self._lines,
            VerticalScroll(Portrait(), Static(), id="card", classes="panel", can_focus=False),
        )
        yield KeyFooter()

    def on_mount(self) -> None:
        self.query_one(StatusBar).show(Text("Solo: one night, four chases", "bold"), Text())
        self.call_after_refresh(chase_app(self.app).background_process.start)
        self._show("new" if self._seed is not None else None)
        for fault in self._shelf.faults[:3]:
            self.notify(fault, severity="warning", markup=False)
        self._resume_night(self._resume)

    def on_unmount(self) -> None:
        self._night_lock.close()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if (line := event.option.id or "").startswith(_NIGHT):
            self._resume_night(line.removeprefix(_NIGHT))
        elif line == "new":
            # A seed that was asked for gives the same night, whatever has been played before.
            asked, self._seed = self._seed, None
            night = nightfall(
                night_files.new_name(),
                fresh_seed() if asked is None else asked,
                on_side(self._hero, self._side),
                self._difficulty,
                undo=self._undo,
                real_dice=self._real_dice,
                seen=seen_file.load() if asked is None else NOTHING_SEEN,
            )
            self._open_night(evolve(night, repeatable=asked is not None))
        else:
            self.action_turn(1)

    def action_turn(self, step: int) -> None:
        """Give the highlighted setting its next or previous value."""
        option = self._lines.highlighted_option
        line = option.id if option else None
        choices: list[Any] = {
            "hero": self._heroes,
            "side": list(Side),
            "difficulty": list(Difficulty),
        }.get(line or "", [False, True])  # type: ignore[assignment]
        if line in ("hero", "side", "difficulty", "undo", "real_dice"):
            setattr(
                self,
                f"_{line}",
                choices[(choices.index(getattr(self, f"_{line}")) + step) % len(choices)],
            )
            self._show(line)

    def action_roll_up(self) -> None:
        self._add_hero(rolled_up(fresh_seed(), {hero.name for hero in self._heroes}))

    def action_paste(self) -> None:
        def add(characters: list[Character] | None) -> None:
            for character in reversed(characters or ()):
                self._add_hero(character.runner)

        self.app.push_screen(PasteDialog("Play as this character"), add)

    def action_bring(self) -> None:
        ask_for_sheet(self.app, lambda name: self._add_hero(find_sheet(name)))

    def _add_hero(self, hero: Runner) -> None:
        self._heroes = distinct([hero, *self._heroes])
        self._hero = hero
        self._show("new")

    def _resume_night(self, name: str) -> None:
        for night in self._shelf.unfinished:
            if night.name == name:
                self._open_night(night)

    def _open_night(self, night: Night) -> None:
        def back(_: None) -> None:
            self._night_lock.close()
            self._shelf = night_files.shelf()
            self._show(None)

        try:
            night = self._night_lock.enter_context(night_files.opened(night))
        except (night_files.NightInUseError, BadFileError) as error:
            self.notify(str(error), severity="warning", markup=False)
        else:
            self.app.push_screen(NightScreen(night), back)

    def _show(self, line: str | None) -> None:
        ink, fleeing = inks(self.app), self._side is Side.QUARRY
        settings = {
            "hero": ("Who", self._hero.name),
            "side": ("Side", "flee" if fleeing else "hunt"),
            "difficulty": ("Difficulty", self._difficulty),
            "undo": ("Undo", "allowed" if self._undo else "none"),
            "real_dice": ("Dice", "real ones" if self._real_dice else "the app’s"),
        }
        options: list[Option | None] = [
            Option(Text(f" ▶ {'Run' if fleeing else 'Hunt'}: a new night", "bold"), "new"),
            None,
        ]
        for name, (label, value) in settings.items():
            options.append(
                Option(Text.assemble((f" {label:<11}", ink.faint), f"‹ {value} ›"), name)
            )
        # The latest night comes first, for Enter. Older ones must not push the settings away.
        nights = [
            Option(
                Text(f" ▶ Go on as {n.hero.name}\n   {night_text.hour(n)}", "bold"), _NIGHT + n.name
            )
            for n in self._shelf.unfinished
        ]
        self._lines.set_options(
            [*nights[:1], *options, *([None, *nights[1:]] if nights[1:] else [])]
        )
        self._lines.highlighted = self._lines.get_option_index(line) if line else 0
        self.redraw()

    def redraw(self) -> None:
        """Show the character's portrait and card."""
        hero = self.query_one(Portrait).runner = on_side(self._hero, self._side)
        card = list(solo_text.card(hero, inks(self.app), in_metres(self.app)))
        words = (
            f"{solo_text.RULES} {solo_text.difficulty_words(self._difficulty, self._side)}",
            solo_text.record(self._shelf.nights, self._hero.name),
        )
        card += (Text(f"\n{w}") for w in words if w)
        self.query_one("#card Static", Static).update(Group(*card))

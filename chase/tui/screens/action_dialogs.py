"""Taking an action that is not a move: by its letter, and then any questions that it raises."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input, Label, OptionList, Static

from chase.controller import Controller, Reason
from chase.engine.action import Choice
from chase.engine.actions.attacking import ATTACK
from chase.engine.actions.going_back import GO_BACK
from chase.engine.actions.powers import POWER
from chase.engine.nearness import apart
from chase.play import attacks, other_actions
from chase.play.action_rolls import Underway
from chase.play.other_actions import Lettered
from chase.report.choice_keys import action_id, keys_for
from chase.report.choice_text import ChoiceText, described, power_name, summary_of
from chase.report.formatting import inside, length
from chase.report.odds_display import OddsDisplay
from chase.report.rule_text import filled_label
from chase.report.status_text import status_words
from chase.scenario.quantities import ValidationError
from chase.tui.screens.chase_dialogs import Command
from chase.tui.screens.dialogs import Dialog, Item, Menu, call_picked, numbered
from chase.tui.themes import inks
from chase.tui.widgets.buttons import ButtonRow, close_button

Labelled = tuple[Text, Callable[[], object]]
_WHY_NOT = {
    "k": "{} has no foe in sight.",
    "p": "{} has no power to use.",
    "c": "Nobody is within 10 ft for {} to carry.",
    "f": "Nobody within 10 ft of {} is held.",
}
"""By letter: what is missing, when a runner that is free to act has no such action."""


class ActionDialogs:
    """The lettered actions of one runner. `take` is given the one that is settled on."""

    def __init__(
        self,
        screen: Screen[Any],
        controller: Controller,
        runner: int,
        take: Callable[[Underway], None],
        odds: OddsDisplay,
    ) -> None:
        self._odds = odds if runner == controller.game.acting else OddsDisplay()
        self._screen, self._controller, self._game = screen, controller, controller.game
        self._runner, self._take, self._ink = runner, take, inks(screen.app)
        self._sheet = self._game.scenario.runners[runner]
        self._letters = other_actions.by_letter(self._game, runner)

    def menu(self) -> None:
        """List every action that applies, with the rule of the one that is highlighted."""
        if not self._letters:
            self._screen.notify("There is nothing else to do just now.")
            return
        items: list[Command] = [
            Item(letter, self._summary(offers), partial(self.press, letter))
            for letter, offers in self._letters.items()
        ]
        notes = [" ".join(it.refusals) or it.kind.rule for it in self._letters.values()]
        self._ask(f"Other actions for {inside(self._sheet.name)}", items, notes)

    def press(self, letter: str) -> None:
        """Take the action that has this letter, or ask which of them is meant."""
        offers = self._letters.get(letter)
        if offers is None or not offers.choices:
            free = self._game.chase.states[self._runner].free
            why_not = (free and _WHY_NOT.get(letter)) or "{} cannot do that just now."
            nothing = why_not.format(self._sheet.name)
            self._screen.notify(" ".join(offers.refusals) if offers else nothing, markup=False)
        elif offers.kind is POWER:
            self._which_power(offers)
        elif offers.kind is GO_BACK:
            self._which("Go back", offers.choices, keys_for(offers.choices))
        elif offers.kind is ATTACK or offers.choices[1:]:
            self._which(f"{filled_label(offers.kind, 'whom', 'Which trick')}?", offers.choices)
        else:
            self._settle(offers.choices[0])

    def _which_power(self, offers: Lettered) -> None:
        """Each power has the number of its place on the sheet, whether or not it can be used."""
        state, notes = self._game.chase.states[self._runner], []
        listed: list[Labelled] = []
        for power in self._sheet.powers:
            name = power_name(power, state)
            uses = [choice for choice in offers.choices if choice.detail == power.name]
            if not uses:
                refusals = (words for words in offers.refusals if words.startswith(power.name))
                notes.append(words := next(refusals, f"{power.name} is used up."))
                refuse = partial(self._screen.notify, words, markup=False)
                listed.append((Text(name, self._ink.faint), refuse))
                continue
            notes.append((text := self._text(uses[0])).rule)
            whom = partial(self._which, f"{power.name}: on whom?", uses)
            then = (
                partial(self._settle, uses[0])
                if uses[0].target is None or (self._game.seating.solo and not uses[1:])
                else whom
            )
            listed.append((self._line(name, text, uses), then))
        usable = {choice.detail for choice in offers.choices}
        first = next((n for n, it in enumerate(self._sheet.powers) if it.name in usable), 0)
        self._ask(f"{self._sheet.name}’s powers", numbered(listed), notes, first)

    def _which(self, title: str, choices: Sequence[Choice], keys: Sequence[str] = ()) -> None:
        texts, listed = list(map(self._text, choices)), list[Labelled]()
        for text in texts:
            target = text.choice.target
            name = (
                ", ".join(filter(None, (text.name, text.route)))
                if target is None
                else self._target(target)
            )
            line = self._line(name, text, [text.choice])
            listed.append((line, partial(self._settle, text.choice)))
        items = [Item(key, *pair) for key, pair in zip(keys, listed, strict=False)]
        self._ask(title, items or numbered(listed), [text.warning or text.rule for text in texts])

    def _target(self, target: int) -> str:
        """A runner's name, with enough to tell it from the rest of a mob."""
        sight, metres = self._controller.log.sight(self._game.cursor), self._controller.metres
        own, its = (sight.chase.states[runner] for runner in (self._runner, target))
        away = apart(sight.track, own, its, sight.chase.marks)
        hp = its.resources.hp if sight.shows_sheet(target) else None
        facts = (
            length(away, metres) if away else "",
            "" if hp is None else f"{hp} hp",
            status_words(sight, target, metres),
        )
        return f"{sight.name_of(target):<12}  {', '.join(filter(None, facts))}"

    def _settle(self, choice: Choice) -> None:
        game = self._game
        if choice.kind.takes_back:
            with self._controller.changing(Reason.RULING):
                other_actions.take(game, self._runner, choice)
        elif choice.kind is ATTACK and not game.seating.solo:
            damage = attacks.usual_damage(game, game.now, self._runner)
            dialog = AttackDialog(self._text(choice), damage, partial(self._attack, choice))
            self._screen.app.push_screen(dialog, lambda it: self._take(it) if it else None)
        else:
            self._take(Underway(choice, decided=True))

    def _attack(self, choice: Choice, damage: str, hits: bool | None) -> Underway:
        attack = attacks.with_damage(self._game, choice, damage)
        if hits is None:
            return Underway(attack, decided=True)
        return attacks.called(self._game, attack, hits=hits)

    def _text(self, choice: Choice) -> ChoiceText:
        game = self._game
        return described(game.referee, game.chase, self._runner, choice, self._controller.metres)

    def _summary(self, offers: Lettered) -> Text:
        if not offers.choices:
            kind = offers.kind
            return Text(kind.item or ("Powers" if kind is POWER else "Carry"), self._ink.faint)
        game, metres = self._game, self._controller.metres
        text = summary_of(game.referee, game.chase, self._runner, offers, metres)
        return self._line(text.name, text, offers.choices)

    def _line(self, name: str, text: ChoiceText, choices: Sequence[Choice]) -> Text:
        """A menu's line. It ends with the odds after the best of `choices`, if they are known."""
        ids = {action_id(choice) for choice in choices}
        after = [words for action, words in self._odds.by_action.items() if action in ids]
        line = Text(name)
        line.truncate(30, overflow="ellipsis", pad=True)
        chance = self._ink.good if text.odds == "sure" else self._ink.accent
        return line + Text.assemble(
            f"{text.amount:>9}",
            (f"{text.odds:>5}", chance),
            (f" {text.risk:<13}", self._ink.bad),
            (f"{after[-1]:>5}" if after else "", "bold"),
        )

    def _ask(
        self, title: str, items: Sequence[Command], notes: Sequence[str], start: int = 0
    ) -> None:
        column = f"last figure: {self._odds.column}" if self._odds.by_action else ""
        menu = Menu(title, items, notes=notes, caption=column, start=start)
        self._screen.app.push_screen(menu, call_picked)


class DamageInput(Input):
    """The field for damage. It leaves `h` and `m` to the dialog."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character not in tuple("hmHM") and super().check_consume_key(key, character)


class AttackDialog(Dialog[Underway]):
    """Asks for an attack's damage, and whether it is rolled or called. `make` may refuse it."""

    DEFAULT_CSS = """
    AttackDialog Label { width: 8; color: $text-accent; text-style: bold; }
    AttackDialog Input { width: 1fr; }
    AttackDialog #help { margin-bottom: 1; color: $text-muted; }
    AttackDialog #help.-wrong { color: $text-error; }
    """
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "settle(True)", "Hit", priority=True),
        Binding("m", "settle(False)", "Miss", priority=True),
    ]

    def __init__(
        self, attack: ChoiceText, damage: str, make: Callable[[str, bool | None], Underway]
    ) -> None:
        super().__init__()
        self._attack, self._make = attack, make
        self._damage = DamageInput(damage, placeholder="none", max_length=12, compact=True)
        self._help = Static("Dice such as 2d6+1, or a number.", id="help", markup=False)

    def compose(self) -> ComposeResult:
        answers = (
            ("Enter", f"Roll to hit ({self._attack.odds})"),
            ("h", "The GM says that it hits"),
            ("m", "The GM says that it misses"),
        )
        with Vertical(classes="dialog") as box:
            box.border_title = Content(self._attack.name)
            yield HorizontalGroup(Label("Damage"), self._damage)
            yield self._help
            rows = (Text.assemble((f"{key:<8}", "bold"), words) for key, words in answers)
            (listed := OptionList(*rows, classes="plain")).can_focus = False
            yield from (listed, ButtonRow(close_button()))

    def on_input_submitted(self) -> None:
        self.action_settle(None)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_settle((None, True, False)[event.option_index])

    def action_settle(self, hits: bool | None) -> None:
        if not self.is_active:
            return
        try:
            self.dismiss(self._make(self._damage.value.strip(), hits))
        except ValidationError as error:
            self._help.update(f"✗ {error}")
            self._help.add_class("-wrong")
            self._damage.select_all()

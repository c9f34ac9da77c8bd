"""A chase in progress: its record, the moment being looked at, and the action under way."""

from collections.abc import Callable
from functools import lru_cache

from attrs import evolve, frozen

from chase.engine.referee import Action, Referee
from chase.engine.roll_tree import Choice, Leaf, Roll, Tree
from chase.engine.state import ChaseState
from chase.engine.track import Track
from chase.engine.verdict import CONTACT
from chase.odds.chooser import Chooser
from chase.play.action_records import action_record
from chase.play.dice import thrown
from chase.play.prompts import Choosing, Contact, Prompt, Rolling
from chase.play.record import Event, RollRecord
from chase.play.seating import Seating, seated
from chase.scenario.model import Scenario
from rules.check import Check

Dealer = Callable[[Check], int | None]
"""Supplies faces ahead of the seeded dice."""


@frozen
class Underway:
    """An action that is chosen but not finished. It is walked afresh as each answer comes."""

    choice: Choice
    decided: bool = False
    rolls: tuple[RollRecord, ...] = ()
    ruled: bool = False
    held: int | None = None


class _UnansweredError(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


@lru_cache(maxsize=4)
def chooser_for(track: Track) -> Chooser:
    return Chooser(Referee(track))


def choices_for(referee: Referee, chase: ChaseState, runner: int) -> tuple[Choice, ...]:
    """A person's choices in the order that they are shown: each route's, then the rest."""
    return tuple(sorted(referee.all_choices(chase, runner), key=lambda choice: not choice.routes))


class Game:
    def __init__(self, events: list[Event], seed: int) -> None:
        self.events, self.seed = events, seed
        self.cursor = len(events) - 1
        self.seating = Seating(side=events[0].scenario.players)
        self.underway: Underway | None = None
        self._asking: Prompt | None = None

    @classmethod
    def begin(cls, scenario: Scenario, seed: int) -> "Game":
        track = Track(scenario)
        opening = chooser_for(track).referee.start()
        return cls([Event(track=track, chase=opening.chase, verdicts=opening.verdicts)], seed)

    def scratch(self) -> "Game":
        """A game that goes on from this moment with the same dice, and changes nothing here."""
        copy = Game([self.now], self.seed)
        copy.seating = self.seating
        return copy

    @property
    def now(self) -> Event:
        return self.events[self.cursor]

    @property
    def past(self) -> list[Event]:
        return self.events[: self.cursor + 1]

    @property
    def story(self) -> list[int]:
        """The numbers of the past events, less the actions that a changed roll took back."""
        numbers: list[int] = []
        for number, event in enumerate(self.past):
            if event.rewinds:
                since = number - event.rewinds
                numbers = [n for n in numbers if n < since or self.events[n].deed is None]
            numbers.append(number)
        return numbers

    @property
    def chase(self) -> ChaseState:
        return self.now.chase

    @property
    def scenario(self) -> Scenario:
        return self.now.scenario

    @property
    def chooser(self) -> Chooser:
        return chooser_for(self.now.track)

    @property
    def referee(self) -> Referee:
        return self.chooser.referee

    @property
    def acting(self) -> int | None:
        return self.referee.acting(self.chase)

    @property
    def has_future(self) -> bool:
        return self.cursor < len(self.events) - 1

    def person_decides(self, runner: int) -> bool:
        return self.scenario.runners[runner].name in self.seating.deciding

    def prompt(self) -> Prompt | None:
        """What comes next, whoever answers it; None when the chase is over."""
        if self._asking or (runner := self.acting) is None:
            return self._asking
        return Choosing(runner, choices_for(self.referee, self.chase, runner))

    def needs_a_person(self, *, really: bool = False) -> bool:
        """`really` leaves out a choice whose only rivals are waiting and dropping gear."""
        if self._asking or (runner := self.acting) is None:
            return self._asking is not None
        offered = self.referee.choices if really else self.referee.all_choices
        return self.person_decides(runner) and len(offered(self.chase, runner)) > 1

    def by_style(self) -> Choice:
        assert self.acting is not None
        return self.chooser.choose(self.chase, self.acting)

    def choose(
        self, choice: Choice, *, decided: bool = False, dealer: Dealer | None = None
    ) -> None:
        self.carry_on(Underway(choice, decided), dealer)

    def roll(self, face: int | None = None, *, called: bool = False) -> None:
        """Answer the roll that is being asked for; with no `face`, the seeded dice do."""
        asking, underway = self._asking, self.underway
        assert isinstance(asking, Rolling) and underway
        face = self.seeded(asking.check, len(asking.earlier)) if face is None else face
        rolled = RollRecord(asking.runner, asking.check, face, called)
        self.carry_on(evolve(underway, rolls=(*asking.earlier, rolled)))

    def rule(self, held: int | None) -> None:
        """Answer a contact: None for caught, 0 for breaks free, or the actions held."""
        assert isinstance(self._asking, Contact) and self.underway
        self.carry_on(evolve(self.underway, ruled=True, held=held))

    def cancel(self) -> None:
        self.underway = self._asking = None

    def take_over(self, names: list[str]) -> None:
        """People play these runners from here on, and the players' side is theirs."""
        side = seated(self.scenario, names).side
        self.seating = evolve(self.seating, side=side, deciding=frozenset(names))

    def run_to_end(self) -> None:
        while self.acting is not None:
            self.choose(self.by_style())

    def go_to(self, cursor: int) -> None:
        self.cancel()
        self.cursor = max(0, min(cursor, len(self.events) - 1))

    def undo(self, *, to_decision: bool = False) -> None:
        """Take back one event, or everything since a person last chose, rolled or ruled."""
        if self.underway:
            self.cancel()
            return
        undone = self.cursor
        if to_decision:
            undone = next((n for n in range(undone, 0, -1) if self._by_a_person(n)), 0)
        if undone:
            self.go_to(undone - 1 - bool(self.events[undone - 1].rewinds))

    def redo(self, *, to_decision: bool = False) -> None:
        cursor = self.cursor + 1
        while cursor < len(self.events) - 1 and (
            self.events[cursor].rewinds or (to_decision and not self._by_a_person(cursor + 1))
        ):
            cursor += 1
        self.go_to(cursor)

    def _by_a_person(self, number: int) -> bool:
        event = self.events[number]
        if event.decided or event.deed is None or self.events[number - 1].rewinds:
            return True
        rollers = {event.scenario.runners[rolled.runner].name for rolled in event.rolls}
        return not rollers.isdisjoint(self.seating.rolling)

    def add(self, event: Event) -> None:
        """An event that repeats the record's next one keeps what follows it; any other ends it."""
        self.cancel()
        self.cursor += 1
        ahead = self.events[self.cursor : self.cursor + 1]
        if not (ahead and event.repeats(ahead[0])):
            self.events[self.cursor :] = [event]
        elif event.decided and not ahead[0].decided:
            self.events[self.cursor] = evolve(ahead[0], decided=True)

    def insert(self, note: Event) -> None:
        """An event that changes nothing, and so disturbs neither this action nor what follows."""
        self.cursor += 1
        self.events.insert(self.cursor, note)

    def carry_on(self, underway: Underway, dealer: Dealer | None = None) -> None:
        """Take an action as far as it goes without a person."""
        rolls: list[RollRecord] = []
        try:
            self.add(self._walk(underway, rolls, dealer))
        except _UnansweredError as waiting:
            self.underway, self._asking = evolve(underway, rolls=tuple(rolls)), waiting.prompt

    def _walk(self, underway: Underway, rolls: list[RollRecord], dealer: Dealer | None) -> Event:
        runner, chase, referee, choice = self.acting, self.chase, self.referee, underway.choice
        assert runner is not None

        def descend(tree: Tree[Leaf]) -> Leaf:
            while isinstance(tree, Roll):
                roller = runner if tree.roller is None else tree.roller
                rolls.append(self._face(underway, rolls, roller, tree.check, dealer))
                tree = tree.arm(rolls[-1].face)
            return tree

        result = descend(choice.tree)
        step = descend(referee.follow(Action(chase, runner, choice, result, underway.held)))
        catch = next((verdict for verdict in step.verdicts if verdict.cause in CONTACT), None)
        if catch and self.seating.pause_at_contact and not underway.ruled:
            raise _UnansweredError(Contact(catch, tuple(rolls)))
        return Event(
            track=self.now.track,
            chase=step.chase,
            time=referee.turn_of(runner, chase.taken[runner]).time,
            runner=runner,
            deed=action_record(referee.course(chase, runner), chase.states[runner], choice),
            rolls=tuple(rolls),
            outcome=result.outcome,
            path=step.path,
            verdicts=step.verdicts,
            decided=underway.decided or underway.ruled,
        )

    def _face(
        self,
        underway: Underway,
        rolls: list[RollRecord],
        roller: int,
        check: Check,
        dealer: Dealer | None,
    ) -> RollRecord:
        if len(rolls) < len(underway.rolls):
            return underway.rolls[len(rolls)]
        if dealer and (face := dealer(check)) is not None:
            return RollRecord(roller, check, face)
        if self.scenario.runners[roller].name in self.seating.rolling:
            raise _UnansweredError(Rolling(roller, check, tuple(rolls)))
        return RollRecord(roller, check, self.seeded(check, len(rolls)))

    def seeded(self, check: Check, made: int) -> int:
        """Rolls are numbered by action, so that a GM's note or ruling moves no die."""
        return thrown(check.dice, self.seed, sum(self.chase.taken) * 100 + made)

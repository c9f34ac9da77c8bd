"""A chase in progress: its record, the moment being looked at, and the action under way."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from time import monotonic

from attrs import evolve, frozen

from chase.engine.action import Choice, ChoiceKey, Situation
from chase.engine.actions import action_kinds
from chase.engine.effects import CONTACT, Step, Verdict
from chase.engine.referee import Action, Referee
from chase.engine.roll_tree import Leaf, Roll, Tree
from chase.engine.state import ChaseState
from chase.engine.track import Track
from chase.odds.chooser import Chooser
from chase.odds.results import Progress
from chase.play import corrections
from chase.play.action_records import action_record
from chase.play.dice import thrown
from chase.play.prompts import Choosing, Contact, Prompt, Rolling
from chase.play.record import ActionRecord, ContactRuling, Event, RollRecord
from chase.play.seating import Seating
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
    contact: ContactRuling | None = None
    automatic: bool = False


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
        self.set_aside: list[list[Event]] = []
        """The record as it stood each time that play went back and took another way."""
        self.cursor = len(events) - 1
        self.seating = Seating(side=events[0].scenario.players)
        self.underway: Underway | None = None
        self._asking: Prompt | None = None
        self._last_id = max(event.id for event in events)
        self._corrected = any(event.correction for event in events)

    @classmethod
    def begin(cls, scenario: Scenario, seed: int, items: tuple[str, ...] = ()) -> "Game":
        """A new chase, in which the players' first runner has these one-use things."""
        track = Track(scenario)
        opening = chooser_for(track).referee.start()
        hero = scenario.on(scenario.players)[0]
        chase = opening.chase.with_state(hero, opening.chase.states[hero].having(items=items))
        return cls([Event(track=track, chase=chase, verdicts=opening.verdicts)], seed)

    def scratch(self) -> "Game":
        """A game that goes on from this moment with the same dice, and changes nothing here."""
        copy = Game([evolve(self.now, correction=None)], self.seed)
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
        """The numbers of the past events, less those that a changed roll took back."""
        return corrections.story(self.past) if self._corrected else list(range(self.cursor + 1))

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

    @property
    def next_action(self) -> ActionRecord | None:
        """The action that comes next in the record, after an undo or in a replay."""
        return self.events[self.cursor + 1].action if self.has_future else None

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

    def choice_with(self, key: ChoiceKey) -> Choice | None:
        """The acting runner's choice that has this key, if it has one."""
        runner = self.acting
        assert runner is not None
        anything = Situation(self.referee, self.chase, runner, range(len(self.chase.states)))

        def choices() -> Iterator[Choice | str]:
            yield from self.referee.choices(self.chase, runner)
            if kind := action_kinds().get(key[0]):
                yield from self.referee.offers(kind, anything)
            yield self.by_style()  # Its orders may have it drop gear on the way.

        return next((c for c in choices() if isinstance(c, Choice) and c.key == key), None)

    def choose(
        self, choice: Choice, *, decided: bool = False, dealer: Dealer | None = None
    ) -> None:
        self.carry_on(Underway(choice, decided), dealer)

    def roll(self, face: int | None = None, *, called: bool = False) -> None:
        """Answer the roll that is being asked for; with no `face`, the seeded dice do."""
        asking, underway = self._asking, self.underway
        assert isinstance(asking, Rolling) and underway
        face = self.seeded(asking.check, len(asking.earlier)) if face is None else face
        rolled = RollRecord(asking.runner, asking.check, face, called, asking.at_contact)
        self.carry_on(evolve(underway, rolls=(*asking.earlier, rolled)))

    def rule(self, held: int | None) -> None:
        """Answer a contact: None for caught, 0 for breaks free, or the actions held."""
        assert isinstance(self._asking, Contact) and self.underway
        ruling = ContactRuling(*self._pair(self._asking.verdict), held)
        self.carry_on(evolve(self.underway, contact=ruling))

    def cancel(self) -> None:
        self.underway = self._asking = None

    def run_to_end(self) -> None:
        while self.acting is not None:
            self.choose(self.by_style())

    def go_to(self, cursor: int) -> None:
        self.cancel()
        self.cursor = max(0, min(cursor, len(self.events) - 1))

    def undo(self, *, to_decision: bool = False) -> None:
        """Take back one step, or everything since a person last chose, rolled or ruled."""
        if self.underway:
            self.cancel()
            return
        steps = (n for n in range(self.cursor, 0, -1) if self._starts_step(n, to_decision))
        if undone := next(steps, 0):
            self.go_to(undone - 1)

    def redo(self, *, to_decision: bool = False) -> None:
        steps = range(self.cursor + 2, len(self.events))
        self.go_to(next((n - 1 for n in steps if self._starts_step(n, to_decision)), steps.stop))

    def _starts_step(self, number: int, by_a_person: bool) -> bool:
        event = self.events[number]
        return not event.automatic and (not by_a_person or self._by_a_person(event))

    def _by_a_person(self, event: Event) -> bool:
        rollers = {event.scenario.runners[rolled.runner].name for rolled in event.rolls}
        return event.decided or event.action is None or not rollers.isdisjoint(self.seating.rolling)

    def restore(self, record: list[Event]) -> None:
        """Go to the end of a record that was set aside. The present one is set aside in turn."""
        self._set_aside()
        self.events = list(record)
        self._last_id = max(event.id for event in record)
        self._corrected = any(event.correction for event in record)
        self.go_to(len(record))

    def _set_aside(self) -> None:
        if self.events not in self.set_aside:
            self.set_aside.append(list(self.events))

    def add(self, event: Event) -> None:
        """Record an event, and then whatever a correction took back that can now happen again."""
        self._append(self._numbered(event))
        while self.has_future and self.events[self.cursor + 1].automatic:
            self.cursor += 1
        while not (self.has_future or self.underway) and self._play_again():
            pass

    def _append(self, event: Event) -> None:
        """An event that repeats the next one keeps what follows. Any other sets that aside."""
        self.cancel()
        self._corrected |= event.correction is not None
        ahead = self.events[self.cursor + 1] if self.has_future else None
        self.cursor += 1
        if ahead is None:
            self.events.append(event)
        elif not event.repeats(ahead):
            self._set_aside()
            self.events[self.cursor :] = [event]
        elif event.decided and not ahead.decided:
            self.events[self.cursor] = evolve(ahead, decided=True)

    def _numbered(self, event: Event) -> Event:
        self._last_id += 1
        return evolve(event, id=self._last_id)

    def insert(self, note: Event) -> None:
        """An event that changes nothing, and so disturbs neither this action nor what follows."""
        self.cursor += 1
        self.events.insert(self.cursor, self._numbered(note))

    def carry_on(self, underway: Underway, dealer: Dealer | None = None) -> None:
        """Take an action as far as it goes without a person."""
        if event := self._attempt(underway, dealer):
            self.add(event)

    def _taken_back(self) -> list[tuple[Event, Event]]:
        return corrections.taken_back(self.past) if self._corrected else []

    def _play_again(self) -> bool:
        """Repeat the next taken-back ruling or action, unless a person has a new choice to make."""
        if not (past := self._taken_back()):
            return False
        underway, position = self._same_choice(past)
        # Dropping gear takes no time, so only the record says whether a ruling came after it.
        for before, ruling in past[:position] if underway and underway.choice.kind.free else past:
            if not ruling.action and corrections.is_due(ruling, self.now, self.referee):
                referee = chooser_for(ruling.track).referee
                if again := corrections.ruled_again(before, ruling, self.now, referee):
                    self._append(again)
                    return True
        if underway is None:
            if self.acting is None or self.needs_a_person():
                return False
            if not corrections.others_wait(past, self.now, self.acting):
                return False
            underway = Underway(self.by_style(), automatic=True)
        if event := self._attempt(underway):
            self._append(self._numbered(event))
        return True

    def _same_choice(self, past: list[tuple[Event, Event]]) -> tuple[Underway | None, int]:
        """What the acting runner chose before, if it stands as it did then; and where in `past`."""
        if (runner := self.acting) is not None:
            state = self.chase.states[runner]
            for start, event in corrections.earlier_tries(past, self.now, runner):
                assert event.action
                alike = start.having(hp=state.resources.hp, items=state.resources.items) == state
                if alike and (choice := self.choice_with(event.action.key)):
                    position = [each for _, each in past].index(event)
                    return Underway(choice, event.decided, automatic=True), position
        return None, 0

    def _attempt(self, underway: Underway, dealer: Dealer | None = None) -> Event | None:
        """The finished action, or None if it now waits for a person."""
        rolls: list[RollRecord] = []
        try:
            return self._walk(underway, rolls, dealer)
        except _UnansweredError as waiting:
            self.underway = evolve(underway, rolls=tuple(rolls), automatic=False)
            self._asking = waiting.prompt
            return None

    def _walk(self, underway: Underway, rolls: list[RollRecord], dealer: Dealer | None) -> Event:
        runner, chase, referee, choice = self.acting, self.chase, self.referee, underway.choice
        assert runner is not None
        tries = corrections.earlier_tries(self._taken_back(), self.now, runner)
        earlier = next(
            (e for _, e in tries if e.action and e.action.kind.word == choice.kind.word), None
        )

        def descend(tree: Tree[Leaf], at_contact: bool) -> Leaf:
            while isinstance(tree, Roll):
                roller = runner if tree.roller is None else tree.roller
                asked = Rolling(roller, tree.check, tuple(rolls), at_contact)
                if (made := _position(underway.rolls, asked)) is not None:
                    rolls[:] = underway.rolls[: made + 1]
                else:
                    rolls.extend(underway.rolls[len(rolls) :])
                    rolls.append(
                        self._new_roll(evolve(asked, earlier=tuple(rolls)), earlier, dealer)
                    )
                tree = tree.arm(rolls[-1].face)
            return tree

        result, contact = descend(choice.tree, False), underway.contact
        action = Action(chase, runner, choice, result, contact.held if contact else None)
        step: Step = descend(referee.follow(action), True)
        # A ruling can make a roll pointless, so that the referee leaves it out. It was still made.
        rolls.extend(underway.rolls[len(rolls) :])
        catch = next((verdict for verdict in step.verdicts if verdict.cause in CONTACT), None)
        if catch and not contact:
            ruled = earlier.contact if earlier else None
            if ruled and (ruled.quarry, ruled.pursuer) == self._pair(catch):
                underway = evolve(underway, rolls=tuple(rolls), contact=ruled)
                rolls.clear()
                return self._walk(underway, rolls, dealer)
            if self.seating.pause_at_contact:
                raise _UnansweredError(Contact(catch, tuple(rolls)))
        return Event(
            track=step.track or self.now.track,
            chase=step.chase,
            time=referee.turn_of(runner, chase.taken[runner]).time,
            runner=runner,
            action=action_record(referee.course(chase, runner), chase.states[runner], choice),
            rolls=tuple(rolls),
            outcome=result.outcome,
            path=step.path,
            verdicts=step.verdicts,
            decided=underway.decided or contact is not None,
            contact=contact,
            automatic=underway.automatic or self.now.correction is not None,
        )

    def _pair(self, catch: Verdict) -> tuple[str, str]:
        assert catch.by is not None
        return self.scenario.runners[catch.runner].name, self.scenario.runners[catch.by].name

    def _new_roll(self, asked: Rolling, earlier: Event | None, dealer: Dealer | None) -> RollRecord:
        """The die from an `earlier` try at this action, or a dealt, real or seeded one."""
        check, name = asked.check, self.scenario.runners[asked.runner].name
        roll = RollRecord(asked.runner, check, 0, at_contact=asked.at_contact)
        made = sum(_same_die(rolled, asked) for rolled in asked.earlier)
        if earlier and (roller := earlier.scenario.named(name)) is not None:
            kept = [r for r in earlier.rolls if _same_die(r, evolve(asked, runner=roller))]
            # A bare "pass" or "fail" says nothing about another target.
            if made < len(kept) and (not kept[made].called or kept[made].check.cut == check.cut):
                return evolve(roll, face=kept[made].face, called=kept[made].called)
        if dealer and (face := dealer(check)) is not None:
            return evolve(roll, face=face)
        if name in self.seating.rolling:
            raise _UnansweredError(asked)
        return evolve(roll, face=self.seeded(check, len(asked.earlier)))

    def seeded(self, check: Check, made: int) -> int:
        """Rolls are numbered by action, so that a GM's note or ruling moves no die."""
        return thrown(check.dice, self.seed, sum(self.chase.taken) * 100 + made)


def styled_choices(
    game: Game, seconds: float, far: bool, progress: Progress
) -> list[tuple[ChaseState, Choice]]:
    """A job for the worker process: the next choices of the styles, each with the state before it.

    It plays `game` on for about so many seconds, and stops where a person is needed.
    """
    made, until = [], monotonic() + seconds
    while True:
        made.append((game.chase, choice := game.by_style()))
        game.choose(choice)
        if monotonic() >= until or game.now.is_last or game.needs_a_person(really=far):
            return made


def _same_die(rolled: RollRecord, asked: Rolling) -> bool:
    one, other = (
        (roll.runner, roll.at_contact, roll.check.name, roll.check.dice.faces)
        for roll in (rolled, asked)
    )
    return one == other


def _position(rolls: Sequence[RollRecord], asked: Rolling) -> int | None:
    """Where the roll that is asked for stands among those made, if it has been made."""
    later = range(len(asked.earlier), len(rolls))
    return next((n for n in later if _same_die(rolls[n], asked)), None)

"""A chase in progress: its choices, rolls and rulings, and undoing them."""

from functools import lru_cache

from attrs import evolve

from chase.engine.action import Choice, ChoiceKey
from chase.engine.actions.powers import can_use
from chase.engine.referee import Referee
from chase.engine.state import ChaseState
from chase.engine.track import Track
from chase.odds.chooser import Chooser
from chase.planning.generating.seen import NOTHING_SEEN, Seen
from chase.play import corrections
from chase.play.action_rolls import ActionRoller, Dealer, NeedsPersonError, Underway, names_in
from chase.play.dice import free_action_number, seeded_face
from chase.play.history import History
from chase.play.offers import (
    cannot_wait,
    choices_for,
    has_something_to_use,
    offered_with,
    routine_move,
)
from chase.play.prompts import Choosing, Contact, Prompt, Rolling
from chase.play.record import ContactRuling, Event, RollRecord
from chase.play.seating import Seating
from chase.play.visibility import sight_of
from chase.scenario.model import Scenario


@lru_cache(maxsize=4)
def chooser_for(track: Track) -> Chooser:
    """The referee and the styles for a track. It is cached, since it holds their tables."""
    return Chooser(Referee(track))


class Game(History):
    """A chase's history, who plays in it, and the action that is waiting for a person."""

    def __init__(self, events: list[Event], seed: int, seen: Seen = NOTHING_SEEN) -> None:
        super().__init__(events)
        self.seed = seed
        self.seen = seen
        """What a solo player had seen before this chase, for the narrator to avoid."""
        self.seating = Seating(side=events[0].scenario.players)
        self.underway: Underway | None = None
        self.coasting = False
        """A solo chase's result is certain, so the player's style plays on until it is stopped."""
        self._asking: Prompt | None = None
        self._acting: tuple[Event | None, int | None] = None, None

    @classmethod
    def begin(cls, scenario: Scenario, seed: int, items: tuple[str, ...] = ()) -> "Game":
        """A new chase, in which the players' first runner has these one-use things."""
        track = Track(scenario)
        opening = chooser_for(track).referee.start()
        hero = scenario.on(scenario.players)[0]
        chase = opening.chase.with_state(hero, opening.chase.states[hero].having(items=items))
        return cls([Event(track=track, chase=chase, verdicts=opening.verdicts)], seed)

    def scratch(self) -> "Game":
        """A copy of the game from this moment on, with the same dice and no history."""
        copy = Game([evolve(self.now, correction=None)], self.seed)
        copy.seating, copy.coasting = self.seating, self.coasting
        return copy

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
        """Whose turn it is. One view asks many times, so the last answer is kept."""
        if self._acting[0] is not self.now:
            self._acting = self.now, self.referee.acting(self.chase)
        return self._acting[1]

    def person_decides(self, runner: int) -> bool:
        return self.scenario.runners[runner].name in self.seating.deciding

    def prompt(self) -> Prompt | None:
        """What comes next, whoever answers it; None when the chase is over."""
        if self._asking or (runner := self.acting) is None:
            return self._asking
        return Choosing(runner, choices_for(self.referee, self.chase, runner))

    def needs_a_person(self, *, really: bool = False) -> bool:
        """Whether play must stop for a person.

        With `really`, it is no decision that the runner could wait, drop gear or use a power.
        Solo play does not stop for a forced move, nor with `really` for any routine one.
        """
        if self._asking or (runner := self.acting) is None:
            return self._asking is not None
        if self.coasting or not self.person_decides(runner):
            return False
        referee, chase, state = self.referee, self.chase, self.chase.states[runner]
        if self.seating.solo:
            if self.routine_move() and (really or len(referee.choices(chase, runner)) == 1):
                return False
        elif really:
            return len(referee.choices(chase, runner)) > 1 or cannot_wait(referee, chase, runner)
        has_power = any(can_use(power, state) for power in referee.runners[runner].powers)
        return len(choices_for(referee, chase, runner)) > 1 or (has_power and not state.owes_roll)

    def routine_move(self) -> Choice | None:
        """The move that a solo player need not be asked about. There is none with a foe close."""
        runner, referee, chase = self.acting, self.referee, self.chase
        if (
            runner is None
            or self.coasting
            or not (self.seating.solo and self.person_decides(runner))
        ):
            return None
        if (move := routine_move(referee, chase, runner)) and chase.states[runner].ready:
            seen = sight_of(self.events, self.cursor, self.seating.side).runners
            has_help = has_something_to_use(referee, chase, runner)
            for foe in referee.foes_of(runner):
                pursuer, quarry = (foe, runner) if runner in referee.quarry else (runner, foe)
                close = referee.course(chase, pursuer).stride * (2 if has_help else 1)
                if (has_help or foe in seen) and abs(referee.gap(chase, pursuer, quarry)) <= close:
                    return None
        return move

    def unasked_choice(self) -> Choice:
        """What the acting runner does when no person is asked."""
        return self.routine_move() or self.by_style()

    def by_style(self) -> Choice:
        """The choice that the acting runner's style makes."""
        assert self.acting is not None
        return self.chooser.choose(self.chase, self.acting)

    def choice_with(self, key: ChoiceKey) -> Choice | None:
        """The acting runner's choice that has this key, if it has one."""
        assert self.acting is not None
        if choice := offered_with(self.referee, self.chase, self.acting, key):
            return choice
        styled = self.by_style()  # Its orders may have it drop gear on the way.
        return styled if styled.key == key else None

    def choose(
        self, choice: Choice, *, decided: bool = False, dealer: Dealer | None = None
    ) -> None:
        self.carry_on(Underway(choice, decided), dealer)

    def roll(self, face: int | None = None, *, called: bool = False) -> None:
        """Answer the roll that is being asked for; with no `face`, the seeded dice do."""
        asking, underway = self._asking, self.underway
        assert isinstance(asking, Rolling) and underway
        face = (
            seeded_face(
                asking.check, self.seed, self.chase, len(asking.earlier), underway.choice.kind.free
            )
            if face is None
            else face
        )
        rolled = RollRecord(asking.runner, asking.check, face, called, asking.at_contact)
        self.carry_on(evolve(underway, rolls=(*asking.earlier, rolled)))

    def rule(self, held: int | None) -> None:
        """Answer a contact: None for caught, or else as for `Action.held`."""
        assert isinstance(self._asking, Contact) and self.underway
        ruling = ContactRuling(*names_in(self._asking.verdict, self.scenario), held)
        self.carry_on(evolve(self.underway, contact=ruling))

    def cancel(self) -> None:
        self.underway = self._asking = None

    def run_to_end(self) -> None:
        while self.acting is not None:
            self.choose(self.by_style())

    def go_to(self, cursor: int) -> None:
        self.cancel()
        self.coasting = False
        super().go_to(cursor)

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

    def add(self, event: Event) -> None:
        """Record an event, and then whatever a correction took back that can now happen again."""
        self._append(self._numbered(event))
        while self.has_future and self.events[self.cursor + 1].automatic:
            self.cursor += 1
        while not (self.has_future or self.underway) and self._play_again():
            pass

    def _append(self, event: Event) -> None:
        self.cancel()
        self.coasting &= not event.decided
        super()._append(event)

    def carry_on(self, underway: Underway, dealer: Dealer | None = None) -> None:
        """Take an action as far as it goes without a person."""
        if event := self._attempt(underway, dealer):
            self.add(event)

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
            underway = Underway(self.unasked_choice(), automatic=True)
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
        """Roll an action, and give its event, or None if it now waits for a person."""
        assert self.acting is not None
        tries = corrections.earlier_tries(self._taken_back(), self.now, self.acting)
        kind, state = underway.choice.kind, self.chase.states[self.acting]
        # Free actions share one moment, and are told apart by what the runner had left to do.
        earlier = next(
            (
                event
                for start, event in tries
                if event.action and event.action.kind.word == kind.word
                if not kind.free or free_action_number([start]) == free_action_number([state])
            ),
            None,
        )
        roller = ActionRoller(
            self.now, self.referee, self.seating, self.seed, earlier, dealer, self._group_hold()
        )
        try:
            return roller.event(underway)
        except NeedsPersonError as waiting:
            self.underway = evolve(underway, rolls=tuple(roller.rolls), automatic=False)
            self._asking = waiting.prompt
            return None

    def _group_hold(self) -> ContactRuling | None:
        """The hold that the GM last ruled in this turn of the acting runner's group, if any."""
        sheets, turn = self.scenario.runners, self.referee.turns(self.chase)[0]
        if not (group := sheets[turn.runner].group):
            return None
        for event in (self.events[number] for number in range(self.cursor, 0, -1)):
            in_turn = event.action and event.runner is not None and event.time == turn.time
            if not in_turn or sheets[event.runner or 0].group != group:
                break
            if event.contact:
                return event.contact if event.contact.held else None
        return None

"""Rolling a chosen action through to the event that records it."""

from collections.abc import Callable, Sequence

from attrs import Factory, define, evolve, frozen

from chase.engine.action import Choice
from chase.engine.effects import CONTACT, Step, Verdict
from chase.engine.referee import Action, Referee
from chase.engine.roll_tree import Leaf, Roll, Tree, leaves
from chase.play.action_records import action_record
from chase.play.dice import seeded_face
from chase.play.prompts import Contact, Prompt, Rolling
from chase.play.record import ContactRuling, Event, RollRecord
from chase.play.seating import Seating
from chase.scenario.model import Scenario
from rules.check import Check

Dealer = Callable[[Check], int | None]
"""Supplies faces ahead of the seeded dice."""


@frozen
class Underway:
    """An action that is chosen but not finished, with the answers that people have given so far."""

    choice: Choice
    decided: bool = False
    rolls: tuple[RollRecord, ...] = ()
    contact: ContactRuling | None = None
    automatic: bool = False


class NeedsPersonError(Exception):
    """The action cannot go on until a person answers `prompt`."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


@define
class ActionRoller:
    """Makes the rolls of the action that follows the event `now`, and asks the referee about it."""

    now: Event
    referee: Referee
    seating: Seating
    seed: int
    earlier: Event | None
    """The same action before a changed roll took it back. Its dice and its ruling are kept."""
    dealer: Dealer | None
    group_hold: ContactRuling | None
    """A hold that the GM has just ruled for another of the runner's group. It stands for all."""
    rolls: list[RollRecord] = Factory(list)

    def event(self, underway: Underway) -> Event:
        """The finished action. Raises NeedsPersonError for a real die or a ruling on a catch."""
        chase, referee, choice = self.now.chase, self.referee, underway.choice
        runner, rolls, earlier = referee.acting(chase), self.rolls, self.earlier
        assert runner is not None

        def descend(tree: Tree[Leaf], at_contact: bool) -> Leaf:
            while isinstance(tree, Roll):
                roller = runner if tree.roller is None else tree.roller
                asked = Rolling(roller, tree.check, tuple(rolls), at_contact)
                if (made := _position(underway.rolls, asked)) is not None:
                    rolls[:] = underway.rolls[: made + 1]
                else:
                    rolls.extend(underway.rolls[len(rolls) :])
                    rolls.append(
                        self._new_roll(evolve(asked, earlier=tuple(rolls)), choice.kind.free)
                    )
                tree = tree.arm(rolls[-1].face)
            return tree

        result, contact = descend(choice.tree, False), underway.contact
        action = Action(chase, runner, choice, result, contact.held if contact else None)
        meeting = referee.follow(action)
        try:
            step: Step = descend(meeting, True)
        except NeedsPersonError as waiting:
            # To show where a search is made would give the hider away.
            if isinstance(asked := waiting.prompt, Rolling) and asked.check.name != "perception":
                ends = (end.chase.states[runner].position for _, end in leaves(meeting))
                waiting.prompt = evolve(asked, reached=min(ends))
            raise
        # A ruling can make a roll pointless, so that the referee leaves it out. It was still made.
        rolls.extend(underway.rolls[len(rolls) :])
        catch = next((verdict for verdict in step.verdicts if verdict.cause in CONTACT), None)
        if catch and not contact:
            names, hold = names_in(catch, self.now.scenario), self.group_hold
            shared = evolve(hold, pursuer=names[1]) if hold and hold.quarry == names[0] else None
            ruled = shared or (earlier.contact if earlier else None)
            if ruled and (ruled.quarry, ruled.pursuer) == names:
                answered = evolve(underway, rolls=tuple(rolls), contact=ruled)
                rolls.clear()
                return evolve(self.event(answered), decided=underway.decided or not shared)
            if self.seating.pause_at_contact:
                raise NeedsPersonError(
                    Contact(catch, tuple(rolls), step.chase.states[runner].position)
                )
        return Event(
            track=step.track or self.now.track,
            chase=step.chase,
            time=referee.turns(chase)[0].time,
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

    def _new_roll(self, asked: Rolling, free: bool) -> RollRecord:
        """The die from an earlier try at this action, or else a scripted, real or seeded one."""
        earlier, check, name = (
            self.earlier,
            asked.check,
            self.now.scenario.runners[asked.runner].name,
        )
        roll = RollRecord(asked.runner, check, 0, at_contact=asked.at_contact)
        made = sum(_same_die(rolled, asked) for rolled in asked.earlier)
        if earlier and (roller := earlier.scenario.named(name)) is not None:
            kept = [r for r in earlier.rolls if _same_die(r, evolve(asked, runner=roller))]
            # A bare "pass" or "fail" says nothing about another target.
            if made < len(kept) and (not kept[made].called or kept[made].check.cut == check.cut):
                return evolve(roll, face=kept[made].face, called=kept[made].called)
        if self.dealer and (face := self.dealer(check)) is not None:
            return evolve(roll, face=face)
        if name in self.seating.rolling:
            raise NeedsPersonError(asked)
        face = seeded_face(check, self.seed, self.now.chase, len(asked.earlier), free)
        return evolve(roll, face=face)


def names_in(catch: Verdict, scenario: Scenario) -> tuple[str, str]:
    """The names of the quarry and the pursuer."""
    assert catch.by is not None
    return scenario.runners[catch.runner].name, scenario.runners[catch.by].name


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

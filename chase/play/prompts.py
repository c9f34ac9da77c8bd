"""What a chase in progress is waiting for."""

from attrs import frozen

from chase.engine.action import Choice
from chase.engine.effects import Verdict
from chase.engine.encounters import UNTIL_FREED
from chase.engine.state import Position
from chase.play.record import RollRecord
from rules.check import Check

HOLDS = {"1": None, "2": 0, "0": UNTIL_FREED, "3": 1, "4": 2, "5": 3, "6": 4, "7": 5}
"""The GM's answers at a contact, by key: caught, breaks free, or held for so many actions."""


@frozen
class Choosing:
    """A runner has to choose its action."""

    runner: int
    choices: tuple[Choice, ...]


@frozen
class Rolling:
    """A person has to roll a real die for a runner."""

    runner: int
    check: Check
    earlier: tuple[RollRecord, ...]
    """The rolls already made in this action."""
    at_contact: bool = False
    reached: Position | None = None
    """Where the acting runner has got to, if the roll is for a grab at the end of its move."""


@frozen
class Contact:
    """A pursuer has reached a quarry, and the GM has to say what happens."""

    verdict: Verdict
    earlier: tuple[RollRecord, ...]
    reached: Position
    """Where the acting runner has got to."""


Prompt = Choosing | Rolling | Contact

"""What a chase in progress is waiting for."""

from attrs import frozen

from chase.engine.action import Choice
from chase.engine.effects import Verdict
from chase.play.record import RollRecord
from rules.check import Check

HOLDS = (None, 0, 1, 2, 3, 4, 5)
"""What the GM can rule at a contact: caught, breaks free, or held for so many actions."""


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


@frozen
class Contact:
    """A pursuer has reached a quarry, and the GM has to say what happens."""

    verdict: Verdict
    earlier: tuple[RollRecord, ...]


Prompt = Choosing | Rolling | Contact

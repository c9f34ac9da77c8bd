"""Dice: the app's seeded ones, and reading what a person says that real ones showed."""

from collections.abc import Iterable
from hashlib import sha256
from secrets import randbelow

from chase.engine.state import ChaseState, RunnerState
from chase.scenario.quantities import ValidationError
from rules.check import Check, Dice


def fresh_seed() -> int:
    return randbelow(1_000_000)


def thrown(dice: Dice, seed: int, number: int | str) -> int:
    """What the dice show, before any bonus. It depends only on the seed and the roll's number."""
    digests = (sha256(f"{seed}/{number}/{die}".encode()).digest() for die in range(dice.count))
    return sum(int.from_bytes(digest) % dice.sides + 1 for digest in digests)


def seeded_face(check: Check, seed: int, chase: ChaseState, made: int, free: bool = False) -> int:
    """The app's die for an action in which `made` rolls have been made already.

    Rolls are numbered by action, so that a GM's note or ruling changes no die.
    """
    number = sum(chase.taken) * 100 + made
    return thrown(
        check.dice, seed, f"{number}{free_action_number(chase.states)}" if free else number
    )


def called_face(check: Check, typed: str) -> tuple[int, bool]:
    """Read a typed roll. It gives the face, and whether only `pass` or `fail` was typed."""
    word, faces = typed.strip().lower().removesuffix("%"), check.dice.faces
    if check.target is not None and word in ("p", "pass", "passed", "f", "fail", "failed"):
        fitting = [face for face in faces if check.passes(face) == word.startswith("p")]
        if fitting:
            # The worst failure: where a miss has degrees, a bare "fail" claims none of them.
            return fitting[-1], True
    if word == "00" and check.dice.sides == 100:
        return 100, False
    if word.isascii() and word.isdigit() and len(word) < 6 and int(word) in faces:
        return int(word), False
    calls = "" if check.target is None else ", pass or fail"
    raise ValidationError(f"Type {faces[0]} to {faces[-1]}{calls}.")


def free_action_number(states: Iterable[RunnerState]) -> tuple[int, int]:
    """Differs between the free actions of one moment: the rolls pending, and the powers used."""
    counts = [(len(state.resources.pending), len(state.resources.used)) for state in states]
    return sum(pending for pending, _ in counts), sum(used for _, used in counts)

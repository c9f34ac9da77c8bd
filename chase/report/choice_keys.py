"""The key that takes each choice. A key means the same on every turn."""

from collections.abc import Sequence

from chase.engine.action import ActionKind, Choice
from chase.engine.actions.attacking import ATTACK
from chase.report.odds_display import ActionId

DIRECT = "cfkpz"
"""The letters that the chase screen has no other use for. The rest follow `i`."""
_SLOW = ("careful", "climb", "cross", "force", "go-back", "climb-back", "force-back")
_OWN_DIGIT = {"to-the-edge": "7", "hide": "8"}


def letter_keys(letter: str) -> str:
    """What to press for the actions that have this letter."""
    return letter if letter in DIRECT else f"i {letter}"


def keys_for(choices: Sequence[Choice]) -> list[str]:
    """The keys for each choice: its letter, or for a move a digit, or none if they run out.

    1 is the quick way on and 2 the slow one. At a fork, 3 and 4 are those of the second route, and
    5 and 6 those of the third.
    """
    routes = list(dict.fromkeys(choice.routes for choice in choices if choice.routes))
    keys: list[str] = []
    for choice in choices:
        route = routes.index(choice.routes) if choice.routes else 0
        digit = str(2 * route + 1 + _is_slow(choice.kind)) if route < 3 else ""
        digit = _OWN_DIGIT.get(choice.kind.word, digit)
        lettered = choice.kind.key and not choice.kind.backward
        keys.append(letter_keys(choice.kind.key) if lettered else "" if digit in keys else digit)
    spare = (digit for digit in "93456" if digit not in keys)
    return [key or next(spare, "") for key in keys]


def action_id(choice: Choice) -> ActionId:
    """What tells a lettered action from the rest. An attack's damage is not yet known in a menu."""
    return choice.kind.name, choice.target, "" if choice.kind is ATTACK else choice.detail


def _is_slow(kind: ActionKind) -> bool:
    return (kind.name if kind.backward else kind.word) in _SLOW

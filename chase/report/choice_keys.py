"""The key that takes each choice. A key means the same on every turn."""

from collections.abc import Sequence

from chase.engine.action import ActionKind, Choice
from chase.engine.actions.attacking import ATTACK
from chase.engine.actions.wind import CATCH_BREATH, SPRINT, spends_wind
from chase.report.odds_display import ActionId
from chase.report.view import BREATH_KEY, FOCUS_KEY, SPRINT_KEY, WIND_KEYS

DIRECT = "cfkpz"
"""The letters that the chase screen has no other use for. The rest follow `i`."""
_SLOW = ("careful", "climb", "cross", "force", "go-back", "climb-back", "force-back")
_OWN_DIGIT = {"to-the-edge": "7", "hide": "8"}

Routes = list[tuple[int, ...]]


def letter_keys(letter: str) -> str:
    """What to press for the actions that have this letter."""
    return letter if letter in DIRECT else f"i {letter}"


def wind_key(choice: Choice) -> str:
    """The key of a move that spends or regains wind."""
    if choice.kind is SPRINT:
        return SPRINT_KEY
    return BREATH_KEY if choice.kind is CATCH_BREATH else FOCUS_KEY if spends_wind(choice) else ""


def keys_for(choices: Sequence[Choice]) -> list[str]:
    """The keys for each choice: its letter, or for a move a digit, or none if they run out.

    1 is the quick way on and 2 the slow one. At a fork, 3 and 4 are those of the second route, and
    5 and 6 those of the third. A use of wind has a key of its own, and where several share it,
    the move's digit as well.
    """
    # A breather replaces any move that is short enough, so it has a digit where one is free.
    unspent = [choice for choice in choices if not spends_wind(choice)]
    routes = _routes(unspent)
    plain = {n: choice for n, choice in enumerate(choices) if not wind_key(choice)}
    keys = dict(zip(plain, _keys(list(plain.values()), routes), strict=True))
    for sign in WIND_KEYS:
        alike = {n: choice for n, choice in enumerate(choices) if wind_key(choice) == sign}
        # A sprint can reach a fork that the other moves stop short of.
        own = _routes(list(alike.values()))
        digits = _keys(
            list(alike.values()), routes if set(own) <= set(routes) else _in_place(own, routes)
        )
        for (number, choice), digit in zip(alike.items(), digits, strict=True):
            usual = (_digit(choice, routes, slow) for slow in (False, True) if sign == BREATH_KEY)
            free = (it for it in usual if it and it not in keys.values())
            keys[number] = next(free, f"{sign} {digit}".rstrip() if len(alike) > 1 else sign)
    return [keys[number] for number in range(len(choices))]


def action_id(choice: Choice) -> ActionId:
    """What tells a lettered action from the rest. An attack's damage is not yet known in a menu."""
    return choice.kind.name, choice.target, "" if choice.kind is ATTACK else choice.detail


def _routes(choices: Sequence[Choice]) -> Routes:
    return list(dict.fromkeys(choice.routes for choice in choices if choice.routes))


def _in_place(longer: Routes, routes: Routes) -> Routes:
    """The longer routes, so ordered that one way on from each usual route keeps its digits."""
    firsts = (next((it for it in longer if it[: len(usual)] == usual), usual) for usual in routes)
    return list(dict.fromkeys((*firsts, *longer)))


def _keys(choices: Sequence[Choice], routes: Routes) -> list[str]:
    keys: list[str] = []
    for choice in choices:
        digit = _OWN_DIGIT.get(choice.kind.word) or _digit(choice, routes, _is_slow(choice.kind))
        lettered = choice.kind.key and not choice.kind.backward
        keys.append(letter_keys(choice.kind.key) if lettered else "" if digit in keys else digit)
    spare = (digit for digit in "93456" if digit not in keys)
    return [key or next(spare, "") for key in keys]


def _digit(choice: Choice, routes: Routes, slow: bool) -> str:
    route = routes.index(choice.routes) if choice.routes else 0
    return str(2 * route + 1 + slow) if route < 3 else ""


def _is_slow(kind: ActionKind) -> bool:
    return (kind.name if kind.backward else kind.word) in _SLOW

"""The choice that is highlighted to begin with. It is a sound one, and no hint at the best."""

from collections.abc import Callable, Sequence

from chase.engine.actions.running import HIDE
from chase.report.choice_text import ChoiceText

_SOUND: tuple[Callable[[ChoiceText], bool], ...] = (
    lambda it: it.choice.kind is not HIDE and it.wind >= 0,
    lambda it: not it.peril,
    lambda it: not it.fatal,
    lambda it: it.chance >= 0.5,
)
"""What is asked of the move, in order. A test that no move passes is left out."""


def suggested(listed: Sequence[ChoiceText]) -> int:
    """The move that is quickest on average along the first open route, and is no gamble.

    It goes only by the figures on show, so it gives nothing away to the players.
    """
    moves = [n for n, it in enumerate(listed) if it.progress is not None]
    if 0 not in moves:
        return 0
    for is_sound in _SOUND:
        moves = [n for n in moves if is_sound(listed[n])] or moves
    on_its_way = (
        n for n in moves if listed[n].choice.routes in ((), listed[moves[0]].choice.routes)
    )
    return max(on_its_way, key=lambda n: listed[n].progress or 0)

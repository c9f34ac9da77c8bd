"""Finding a second wind."""

from collections.abc import Iterator

from chase.engine.action import ActionKind, Choice, Situation
from chase.engine.roll_tree import mapped
from chase.scenario.model import Act


def _offer(situation: Situation) -> Iterator[Choice | str]:
    referee, chase, runner, *_ = situation
    offered = referee.choices(chase, runner)
    moves = (choice for choice in offered if choice.kind.word in (Act.RUN, Act.CAREFUL))
    # It takes no time, so it is never a breather, and only the longest on each route is wanted.
    safe = {it.routes: it for it in sorted(moves, key=lambda it: it.distance)}.values()
    wind = situation.state.resources.wind
    if not safe:
        yield "There is no open ground to use it on."
    for move in safe:
        tree = mapped(move.tree, lambda it: it._replace(state=it.state.having(wind=wind)))
        choice = move._replace(kind=SECOND_WIND, tree=tree, detail="")
        decides = any(step.verdicts for _, step in referee.outcomes(chase, runner, choice))
        yield "That last stretch has to be run in earnest." if decides else choice


SECOND_WIND = ActionKind(
    name="wind",
    label="Second wind",
    rule="One safe move that takes no time.",
    key="s",
    pose="run",
    offer=_offer,
    item="A second wind",
    gear=False,
    free=True,
    travels=True,
)

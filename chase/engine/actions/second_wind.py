"""Finding a second wind."""

from collections.abc import Iterator

from chase.engine.action import ActionKind, Choice, Situation
from chase.scenario.model import Act


def _offer(situation: Situation) -> Iterator[Choice | str]:
    referee, chase, runner, *_ = situation
    offered = referee.choices(chase, runner)
    safe = [choice for choice in offered if choice.kind.word in (Act.RUN, Act.CAREFUL)]
    if not safe:
        yield "There is no open ground to use it on."
    for choice in (move._replace(kind=SECOND_WIND) for move in safe):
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

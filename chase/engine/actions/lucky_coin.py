"""Spending a lucky coin."""

from collections.abc import Iterator

from chase.engine.action import ActionKind, Choice, Situation, staying


def _offer(situation: Situation) -> Iterator[Choice | str]:
    if situation.just_failed:
        yield staying(LUCKY_COIN, situation.state)
    else:
        yield "Keep it for just after something has gone wrong."


LUCKY_COIN = ActionKind(
    name="coin",
    label="Spend the lucky coin",
    rule="Turns a roll that you have just failed into a pass.",
    key="o",
    offer=_offer,
    item="A lucky coin",
    free=True,
    takes_back=True,
    noisy=False,
)

"""The sheet's table of loads: what each runner carries, and how much more would slow it."""

from collections.abc import Iterator

from chase.report.handout.blocks import Block, Grid, Heading, Paragraph
from chase.scenario.model import Scenario, label_of
from rules.bts.strength import CRAWL, SHARES, slowing_gear, weight_of
from rules.bts.swimming import carrying_limit
from rules.figures import figure


def loads(scenario: Scenario) -> Iterator[Block]:
    """It lists those whose gear may slow them, and a party, who may carry one another."""
    party = scenario.players if scenario.on(scenario.players)[1:] else None
    runners = [it for it in scenario.as_written() if slowing_gear(it) or it.side is party]
    if not runners:
        return
    strides = (f"{'Full' if it == 1 else figure(it)} stride up to" for it in SHARES.values())
    rows = [
        (
            label_of(runner),
            f"{figure(slowing_gear(runner))} lb",
            f"{figure(weight_of(runner))} lb",
            *(f"{figure(most * carrying_limit(runner))} lb" for most in SHARES),
        )
        for runner in runners
    ]
    yield Heading("Loads")
    yield Grid(("Runner", "Load now", "Weight if carried", *strides), rows)
    yield Paragraph(
        "To carry a friend, add the friend’s weight to the runner’s load. At"
        f" {figure(CRAWL)} stride a runner cannot jump or climb, and past that it cannot move."
        + " An AD&D movement rate already allows for the runner’s own gear."
        * any(it.load and not slowing_gear(it) for it in runners)
    )

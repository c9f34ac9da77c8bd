"""The recap tells a chase's turning points in a few lines."""

import re

from chase.report.log_entries import ChaseLog
from chase.report.recap import MOST_POINTS, recap
from chase.scenario.model import Side
from tests.party_play import party_chases


def test_the_recap_is_printed_alone_and_opens_the_journal(chase):
    points = [
        "- 0:15 Joe tripped at the sidewalk.",
        "- 0:33 Joe reached Joe's car and got away, with the creature 30 ft behind.",
    ]
    printed = chase("replay", "joe", "--recap").output.splitlines()
    assert printed == ["**Joe and the creature**", "", *points, "", "**Joe escapes.**"]
    assert "\n".join(("## In short", "", *points)) in chase("replay", "joe", "--journal").output


def test_a_long_chase_keeps_every_fate_and_no_sums():
    for game in party_chases()[:3]:
        points = [it for it in recap(ChaseLog(game, Side.QUARRY)).splitlines() if it[:1] == "-"]
        assert 3 < len(points) <= MOST_POINTS
        assert all(any(name in point for point in points) for name in ("Ann", "Bo", "Cy"))
        assert not re.search(r"[✓✗%]|Deathgaze", "".join(points))

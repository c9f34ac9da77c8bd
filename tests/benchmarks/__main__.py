"""Every benchmark, each in a process of its own: python -m tests.benchmarks"""

import subprocess
import sys
from importlib.util import find_spec

NAMES = (
    "commands",
    "jump",
    "app",
    "screens",
    "scene",
    "odds_waits",
    "party_odds",
    "planner",
    "generate",
    "quick_chase",
    "solo_variety",
    "solo_decisions",
    "solo_gains",
    "solo_waits",
    "balance",
    "paste",
    "watch",
    "odds",
)


def main():
    failed = False
    for name in NAMES:
        print(f"\n# {name}", flush=True)
        if name == "odds" and not (find_spec("stormpy") and find_spec("icepool")):
            print('Left out. It needs the peers: pip install -e ".[peers]"')
            continue
        failed |= bool(subprocess.call([sys.executable, "-m", f"tests.benchmarks.{name}"]))
    sys.exit(failed)


main()

"""Each command's CPU time, on a chase of the usual size and on one ten times as long."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from chase.scenario.writing import to_toml
from tests.benchmarks.odds_tracks import duel

SIZES = (12, 120)
CALLS = (
    ["check"],
    ["run", "--seed", "1"],
    ["replay", "--journal"],
    ["odds"],
    ["sheet"],
    ["tune", "--escape", "70"],
)


def seconds(*args):
    began = sum(os.times()[2:4])
    subprocess.run([sys.executable, "-m", "chase", *args], capture_output=True, check=True)
    return sum(os.times()[2:4]) - began


def main():
    seed = int(sys.argv[1]) if sys.argv[1:] else 31
    with TemporaryDirectory() as folder:
        os.environ["CHASE_HOME"] = folder
        paths = [Path(folder, f"{size}.toml") for size in SIZES]
        for path, size in zip(paths, SIZES, strict=True):
            path.write_text(to_toml(duel(size, 4, seed)), encoding="utf-8")
        print(f"| Command | {SIZES[0]} pieces | {SIZES[1]} pieces | Ratio |")
        for command, *flags in CALLS:
            small, large = (seconds(command, str(path), *flags) for path in paths)
            print(
                f"| `{command}` | {small:.2f} s | {large:.2f} s | {large / small:.1f}× |",
                flush=True,
            )


if __name__ == "__main__":
    main()

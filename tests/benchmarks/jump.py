"""`chase jump` as a whole process, against a Python that does nothing."""

import subprocess
import sys
from statistics import median
from time import perf_counter

JAN = ["--str", "15", "--dex", "8", "--load", "325 gp", "--hands", "1", "--width", "11"]
RUNS = 11
COMMANDS = {
    "python alone": ["-c", "pass"],
    "chase jump": ["-m", "chase", "jump", *JAN],
    "chase jump --json": ["-m", "chase", "jump", *JAN, "--json"],
    "chase jump --from joe": ["-m", "chase", "jump", "--from", "joe", "--height", "10"],
}


def seconds(arguments):
    start = perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return perf_counter() - start


def main():
    rounds = [[seconds(arguments) for arguments in COMMANDS.values()] for _ in range(RUNS)]
    medians = [median(times) for times in zip(*rounds, strict=True)]
    print(f"Median of {RUNS} runs; the aim is 0.3 s.")
    for name, taken in zip(COMMANDS, medians, strict=True):
        print(f"{name:<24}{taken:6.3f} s {taken / medians[0]:6.1f}x")


if __name__ == "__main__":
    main()

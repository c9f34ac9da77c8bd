"""Whether any repeated scrap of text makes the stat block parser slow down faster than it grows."""

import sys
from time import process_time

from chase.scenario.faults import BadFileError
from chase.scenario.stat_blocks.importing import read_paste

REPEATED = [
    *" \n\t(|[<{.aA1*_-'#>&:,+=%",
    *("( ", "()", "a ", "A\n", "P.", "S 1 ", "+1 a ", "A: 1\n", "|a|b\n", "{|\n|a\n", "<ref>"),
    *("<td>", "{{a|", "Str Dex Con\n", "1,", "a 1% ", ". ", "A\nPS 1\n"),
]
SHORT, LONG = 5_000, 40_000


def repeated(scrap, letters):
    run = scrap * (letters // len(scrap) // 3)
    return f"Ann\nP.S. 12, Spd: {run}x\nSkills: {run}x\nBonuses: {run}x"


def outcome(text):
    try:
        read_paste(text, "paste")
    except BadFileError as error:
        return "too long" if "too long" in str(error) or "no more than" in str(error) else error
    return "read"


def seconds(scrap, letters):
    start = process_time()
    outcome(repeated(scrap, letters))
    return process_time() - start


def main():
    times = [(seconds(scrap, LONG), seconds(scrap, SHORT), scrap) for scrap in REPEATED]
    print(f"CPU time for {LONG:,} characters, and against {SHORT:,}; even growth is 8x.")
    for long, short, scrap in sorted(times, reverse=True)[:5]:
        print(f"{scrap!r:<18}{long:6.2f} s {long / short:6.1f}x")
    sys.exit(any(long > 0.2 and long > 20 * short for long, short, _ in times))


if __name__ == "__main__":
    main()

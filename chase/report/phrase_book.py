"""Reading `phrases.toml`: the narrator's lines, and what each needs to be true."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

Phrases = dict[str, dict[str, list[str]]]

_NEEDS = re.compile(r"(?:\[([^]]*)\] )?(.*)")


@cache
def _book() -> tuple[Phrases, dict[str, frozenset[str]]]:
    text = Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8")
    needs = {}

    def bare(written: str) -> str:
        tags, line = _NEEDS.findall(written)[0]
        needs[line] = frozenset(tags.split())
        return str(line)

    book = {
        section: {key: list(map(bare, lines)) for key, lines in keys.items()}
        for section, keys in tomllib.loads(text).items()
    }
    book["action"] |= book["routine"]
    return book, needs


def phrases() -> Phrases:
    """The lines by section and key, without their needs. `action` includes the routine ones."""
    return _book()[0]


def is_routine(line: str) -> bool:
    """Whether a line is one of the plain ones, for a move that goes as planned."""
    return any(line in lines for lines in phrases()["routine"].values())


def needs_of(line: str) -> frozenset[str]:
    return _book()[1][line]


@lru_cache(maxsize=1024)
def fitting(section: str, key: str, facts: frozenset[str]) -> list[str]:
    """The lines of a key whose needs are all among the facts."""
    return [line for line in phrases()[section].get(key, ()) if needs_of(line) <= facts]

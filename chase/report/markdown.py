"""People's text, made safe to stand in Markdown."""

import re

_SPECIAL = re.compile(r"[\\`*_\[\]<>|~&#$]|^[-+=]|(?:(?<=^\d)|(?<=^\d\d))[.)](?!\d)", re.MULTILINE)


def literal(text: str) -> str:
    """The text with nothing in it left to act as markup or HTML."""
    entities = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
    return _SPECIAL.sub(lambda found: entities.get(found[0], f"\\{found[0]}"), text)

"""Escaping people's text, so that Markdown shows it as it was typed."""

import re

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)]( |$))")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}


def literal(text: str) -> str:
    """The text as one line, with nothing in it left to act as markup or HTML.

    White space is collapsed, since an indent, a line break or a space beside `*` is markup too.
    """
    line = " ".join(text.split())
    escaped = _MARKUP.sub(lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), line)
    return _LIST_NUMBER.sub(r"\1\\", escaped)

"""Taking Markdown, BBCode, wiki markup and HTML out of pasted text."""

import html
import re
from unicodedata import normalize

from chase.scenario.values import printable

# Every repeat is bounded, so that no text can make a pattern slow.
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), plain)
    for pattern, plain in (
        (r"\u00ad\n?|[\u200b\ufeff]", ""),
        (r"<ref\b[^<>]{0,200}>[^<]{0,500}</ref>|\[\[(?:category|file|image):[^\]]{0,200}\]\]", ""),
        (r"^ {0,9}(?:> ?){1,4}", ""),
        # HTML and BBCode tables become rows of cells between bars.
        (r"\s{0,40}[<\[]t[dh]\b[^<>\[\]]{0,200}[>\]]\s{0,40}", "|"),
        (r"\s{0,40}[<\[]/t[dh][>\]]", ""),
        (r"\s{0,40}[<\[]/tr[>\]]\s{0,40}", "|\n"),
        (r"<(?:br|/p|/li|/div|/h\d) ?/?>\n?|\n?\[\*\]", "\n"),
        (r"<h\d>|\[hr\]", "\n\n"),
        (r"</?[a-z][^<>\n]{0,200}>", ""),
        (
            r"\[/?(?:[bius]|h\d|size|colou?r|font|url|quote|code|spoiler|list|center|indent|table|tr)"
            r"(?:[= ][^\[\]\n]{0,200})?\]",
            "",
        ),
        (r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]|\n]{0,200})\]\]", r"\1"),
        (r"\[([^\[\]\n]{1,200})\]\((?:http|/|#)[^()\n]{0,300}\)", r"\1"),
        (r"^ ?(?:\{\{[^|\n]{0,80}|\{\|.*|\|\}|```.*)$|\}\}", ""),
        (r"\{\{[^|\n]{0,80}\|", "\n|"),
        (r"\| {0,9}([a-z][\w .]{0,30}?) {0,40}= {0,9}", r"\n\1: "),
        (r"^\|?[ :]{0,9}-[-+ :]{0,200}\|[-+|: ]{0,400}\n|^\+[-=+]{3,400}\n", ""),
        (r"^ {0,9}[-=_*~─═]{3,200} {0,9}$", ""),
        (r"^(?:#{1,6} (?!of )|={2,6} ?)(.{1,200}?)[ =#]{0,9}$", r"\n\1"),
        (r"^ {0,9}(?:[-*•·▪]{1,3} |\*(?=''))", ""),
        (r"'''|(?<![\d'])''|(?<!\d)\*|\*(?!\d)|(?<!\w)_{1,2}|_{1,2}(?!\w)|`|\\(?=\W)", ""),
        (r" ?(?:\. ?){4,200}| \.{2,3} (?=[-+]?\d)", ": "),
        (r"[│║]", "|"),
        (r" [•·] ", "; "),
    )
]
_WIKI_TABLE = re.compile(r"^\{\|.*\n((?:[|!](?!\}).*\n)+)", re.MULTILINE)


def plain(text: str) -> str:
    """The text without markup. Table cells are parted by bars, and a blank line leads a heading."""
    text = "\n".join(text.replace("\t", "|").splitlines())
    text = re.sub("[\xa0\u2000-\u200a\u202f]", " ", text)
    text = re.sub("[ﬀ-ﬆ：]", lambda found: normalize("NFKC", found[0]), text)
    text = _WIKI_TABLE.sub(_wiki_rows, text + "\n")
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return printable(html.unescape(re.sub(r"&#(?=\d{9})", "", text)))


def _wiki_rows(table: re.Match[str]) -> str:
    """A wiki table with each row on one line."""
    rows = [""]
    for line in table[1].splitlines():
        if line.startswith("|+"):
            rows += [line[2:], ""]
        elif line.startswith("|-"):
            rows.append("")
        else:
            cells = re.split(r"\|\||!!", line[1:])
            rows[-1] += "".join(f"|{re.sub(r'^[^|[]*=[^|[]*[|]', '', cell)}" for cell in cells)
    return "\n" + "".join(f"{row}\n" for row in rows if row)

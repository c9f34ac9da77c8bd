"""Work that Textual would do in every test, and that no test looks at."""

from textual.css.stylesheet import Stylesheet

_parse_rules, _parsed = Stylesheet._parse_rules, {}


def skip_painting(screen):
    """Stands in for drawing a frame. A test that reads the screen's text paints it then."""
    screen._dirty_widgets.clear()
    screen._compositor._dirty_regions.clear()


def parse_once(sheet, css, **where):
    """Every app has the same CSS, so its rules are parsed once for each theme."""
    key = css, *where.items(), *sheet._variables.items()
    if key not in _parsed:
        _parsed[key] = _parse_rules(sheet, css, **where)
    return _parsed[key]

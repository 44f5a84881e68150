"""Keep users' text from acting as commands in a terminal or a spreadsheet."""

import re

# Control codes, and the marks that reorder a line's text.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_WHITESPACE = re.compile(r"\s+")


def one_line(text: str) -> str:
    return " ".join(text.split())


def show_controls(text: str) -> str:
    """Control codes written out, as Python would. Tabs and line feeds stay."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def printable(text: str) -> str:
    """The text on one line. A space at either end stays."""
    return show_controls(_WHITESPACE.sub(" ", text))


def spreadsheet_text(text: str) -> str:
    """A leading apostrophe is how a spreadsheet is told that a cell holds no formula."""
    text = printable(text).strip()
    return f"'{text}" if text.startswith(tuple("=+-@")) else text

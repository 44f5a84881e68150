"""What both components stand on, and the command line."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from .view.page import View

__all__ = ["render"]


def render(docs: "Doc | Iterable[Doc]") -> "View":
    """A view of annotated Docs. It shows itself in a notebook, and `str` gives a whole page."""
    from .view.passages import view_of  # not at the top: every spaCy pipeline imports this package

    return view_of(docs)

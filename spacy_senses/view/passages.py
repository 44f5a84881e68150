"""Annotated text, with a label under each noun and tense form.

displaCy draws only unbroken spans, and a tense form can have gaps.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any
from uuid import uuid4

from spacy.tokens import Doc, Span

from ..errors import SensesError
from ..formats.annotations import noun_of, tense_of
from ..formats.escaping import printable
from ..formats.pieces import Piece
from .page import View, page, template

TITLE = "Noun and tense senses"


@dataclass(eq=False)
class Mark:
    """A noun or a form: its labels in the text, and the card that they open."""

    kind: str
    tokens: list[int]
    head: int  # the token that gets the whole label
    prefix: str
    label: str
    card: Mapping[str, Any]
    id: str = ""


@dataclass
class Segment:
    """Neighbouring tokens that have the same marks."""

    text: str
    marks: list[Mark] = field(default_factory=list)
    start: int = 0
    end: int = 0


def view_of(docs: Doc | Iterable[Doc]) -> View:
    body = [_macros().legend()]
    for doc in [docs] if isinstance(docs, Doc | str) else docs:
        if not isinstance(doc, Doc) or not {"senses", "tenses"} & set(doc.spans):
            raise SensesError(
                "render takes Docs from a pipeline with protobox_sense or tense_sense, "
                "as in render(nlp(text))."
            )
        body.append(passage(doc, place=uuid4().hex))  # a notebook's cells share their ids
    return View(TITLE, tuple(body))


def write_page(results: Iterable[tuple[Piece, str]]) -> Iterator[str]:
    def body() -> Iterator[str]:
        yield _macros().legend()
        for piece, html in results:
            if piece.start == 0 and piece.document.name:
                yield _macros().heading(printable(piece.document.name))
            yield html

    return page(TITLE, body())


def passage(doc: Doc, place: str) -> str:
    """`place` must differ from that of every other passage on the page."""
    marks = [_noun_mark(span) for span in doc.spans.get("senses", [])]
    # Shortest first, so that a construction's label lies under those of its verbs.
    marks += [_tense_mark(span) for span in sorted(doc.spans.get("tenses", []), key=len)]
    prefix = hashlib.sha256(place.encode()).hexdigest()[:12]
    for number, mark in enumerate(marks):
        mark.id = f"s{prefix}-{number}"
    return str(_macros().passage(_segments(doc, marks), marks))


def _macros() -> Any:
    return template("passage.html").module


def _noun_mark(span: Span) -> Mark:
    noun = noun_of(span)
    kind, label = ("novel", "novel") if noun["is_novel"] else ("noun", noun["sense"] or "unknown")
    glosses = {info.name: info.gloss for info in span[0]._.sense_candidate_infos or ()}
    return Mark(
        kind, list(range(span.start, span.end)), span.start, "", label, {**noun, "glosses": glosses}
    )


def _tense_mark(span: Span) -> Mark:
    tense = tense_of(span)
    form, _, sense = tense["sense"].replace("_", " ").partition(".")
    tokens = [token.i for token in span._.tense_tokens]
    extent = span.text if len(span) > len(tokens) else None
    return Mark("tense", tokens, span._.tense_head.i, form, sense, {**tense, "extent": extent})


def _segments(doc: Doc, marks: list[Mark]) -> Iterator[Segment]:
    marks_at = defaultdict(list)
    for mark in marks:
        for i in mark.tokens:
            marks_at[i].append(mark)
    for shared, group in groupby(range(len(doc)), lambda i: marks_at[i]):
        first, *rest = group
        span = doc[first : first + len(rest) + 1]
        yield Segment(span.text, shared, span.start, span.end)
        yield Segment(span[-1].whitespace_)

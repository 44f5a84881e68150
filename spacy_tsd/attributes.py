"""Write tense forms to a Doc as plain values, and read them back through span attributes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc, Span, Token

from spacy_senses.extensions import check_doc_version, register

from .dictionary import VERB, TenseInfo
from .rules import Proposal

SPAN_GROUP = "tenses"
FORMAT_VERSION = 1
_STORE = "tense_forms"  # keyed like an extension, so that Doc.from_docs and Span.as_doc shift it


class Found(NamedTuple):
    start: int
    end: int
    proposal: Proposal
    sense: str
    senses: Sequence[str]
    probabilities: Sequence[float]
    info: TenseInfo


class _Stored(NamedTuple):
    sense: str
    senses: Sequence[str]
    probabilities: Sequence[float]
    info: Sequence[str]  # the pipeline's dictionary is not at hand when a DocBin is read
    offsets: Sequence[int]  # each word's characters from the span's start
    voice: str
    negated: bool


def write(doc: Doc, forms: Sequence[Found]) -> None:
    data = doc.user_data
    if data:
        for old in [key for key in data if isinstance(key, tuple) and key[:2] == ("._.", _STORE)]:
            del data[old]
    offsets, lengths = doc.to_array([IDX, LENGTH]).T.tolist() if forms else ((), ())
    spans = []
    for start, end, (form, words, voice, negated, _), sense, senses, probabilities, info in forms:
        first = offsets[start]
        key: Any = ("._.", _STORE, first, offsets[end - 1] + lengths[end - 1])
        places = [offsets[i] - first for i in words]
        stored = sense, senses, probabilities, tuple(vars(info).values()), places, voice, negated
        data[key] = (*data.get(key, (FORMAT_VERSION,)), stored)
        spans.append(Span(doc, start, end, label=form, kb_id=sense))
    doc.spans[SPAN_GROUP] = spans


def _tokens(span: Span, stored: _Stored) -> list[Token]:
    words = (span.start_char + offset for offset in stored.offsets)
    return [[token for token in span if token.idx <= word][-1] for word in words]


def _candidates(span: Span, stored: _Stored) -> list[tuple[str, float]]:
    return sorted(zip(stored.senses, stored.probabilities, strict=True), key=lambda pair: -pair[1])


def _get(name: str, span: Span) -> Any:
    key: Any = ("._.", _STORE, span.start_char, span.end_char)
    version, *rows = span.doc.user_data.get(key, (FORMAT_VERSION,))
    check_doc_version(version, FORMAT_VERSION)
    forms = [_Stored(*values) for values in rows]
    for stored in sorted(forms, key=lambda stored: TenseInfo(*stored.info).layer != VERB):
        if span.label_ in ("", TenseInfo(*stored.info).form):
            return _READERS[name](span, stored)
    return None


_READERS: dict[str, Callable[[Span, _Stored], Any]] = {
    "tense_sense": lambda span, stored: stored.sense,
    "tense_score": lambda span, stored: max(stored.probabilities),
    "tense_candidates": _candidates,
    "tense_info": lambda span, stored: TenseInfo(*stored.info),
    "tense_tokens": _tokens,
    "tense_head": lambda span, stored: _tokens(span, stored)[-1],
    "tense_voice": lambda span, stored: stored.voice,
    "tense_negated": lambda span, stored: stored.negated,
}
_GETTERS = {name: partial(_get, name) for name in _READERS}
ATTRIBUTES = tuple(_GETTERS)


def register_attributes(*, quiet: bool = False) -> None:
    for name, getter in _GETTERS.items():
        register(Span, name, getter, quiet=quiet)

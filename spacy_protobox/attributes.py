"""The Token attributes. Their values are plain data, so any of spaCy's formats keeps them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_senses.extensions import check_doc_version, register

from .wordnet import SenseInfo, load_wordnet

SPANS = "senses"
FORMAT_VERSION = 1
# No attribute, but keyed like one, so that Doc.from_docs and Span.as_doc keep it. It holds the
# format version, each candidate's WordNet entry, and the fields of the taught ones by name.
_ENTRIES = "sense_entries"
_VALUES = ("sense", "sense_score", "novelty", "is_novel")
_PAIRS = ("sense_candidates", "hypernyms")
_STORED = frozenset((*_VALUES, *_PAIRS, _ENTRIES))

Pairs = list[tuple[str, float]]


@dataclass(slots=True)
class Noun:
    start: int
    end: int
    candidates: Pairs
    entries: list[int]
    novelty: float
    is_novel: bool
    hypernyms: Pairs


def write(doc: Doc, nouns: list[Noun], taught: dict[str, SenseInfo]) -> None:
    """Replace whatever an earlier run wrote."""
    data = _data(doc)
    for key in [k for k in data if isinstance(k, tuple) and k[0] == "._." and k[1] in _STORED]:
        if key[2] is not None and key[3] is None:  # a Token's, not a Doc's or a Span's
            del data[key]
    spans = []
    for noun in nouns:
        sense, score = noun.candidates[0] if noun.candidates else (None, None)
        spans.append(Span(doc, noun.start, noun.end, label=sense or ""))
        used = {n: vars(taught[n]) for n, _ in noun.candidates if n in taught} if taught else None
        entries = FORMAT_VERSION, noun.entries, used
        for i in range(noun.start, noun.end):
            at = doc[i].idx
            data["._.", "sense", at, None] = sense
            data["._.", "sense_score", at, None] = score
            data["._.", "sense_candidates", at, None] = noun.candidates
            data["._.", "novelty", at, None] = noun.novelty
            data["._.", "is_novel", at, None] = noun.is_novel
            data["._.", "hypernyms", at, None] = noun.hypernyms
            data["._.", _ENTRIES, at, None] = entries
    doc.spans[SPANS] = spans


def _data(doc: Doc) -> dict[Any, Any]:
    """spaCy keys extensions by tuples, though its type stubs allow only strings."""
    return doc.user_data


def _get_value(name: str, token: Token) -> Any:
    return _data(token.doc).get(("._.", name, token.idx, None))


def _set_value(name: str, token: Token, value: Any) -> None:
    _data(token.doc)["._.", name, token.idx, None] = value


def _get_pairs(name: str, token: Token) -> Pairs | None:
    # Serialising turns tuples into lists, and lists into tuples.
    pairs = _get_value(name, token)
    return None if pairs is None else [(sense, score) for sense, score in pairs]


def _candidate_infos(token: Token, limit: int | None = None) -> list[SenseInfo] | None:
    candidates = _get_value("sense_candidates", token)
    if candidates is None:
        return None
    stored: Any = _get_value(_ENTRIES, token) or (0, [None] * len(candidates), None)
    check_doc_version(stored[0], FORMAT_VERSION)
    wordnet, entries, taught = load_wordnet(), stored[1], stored[2] or {}
    return [
        _taught_info(taught[name]) if name in taught else wordnet.info(wordnet.rows[name], entry)
        for (name, _), entry in zip(candidates[:limit], entries, strict=False)
    ]


def _taught_info(fields: dict[str, Any]) -> SenseInfo:
    return SenseInfo(**{**fields, **{key: tuple(fields[key]) for key in ("lemmas", "ancestors")}})


def _sense_info(token: Token) -> SenseInfo | None:
    return next(iter(_candidate_infos(token, limit=1) or ()), None)


_ACCESSORS: dict[str, tuple[Callable[..., Any], Callable[..., None] | None]] = {
    **{name: (partial(_get_value, name), partial(_set_value, name)) for name in _VALUES},
    **{name: (partial(_get_pairs, name), partial(_set_value, name)) for name in _PAIRS},
    "sense_info": (_sense_info, None),
    "sense_candidate_infos": (_candidate_infos, None),
}
NAMES = tuple(_ACCESSORS)


def register_attributes(*, quiet: bool = False) -> None:
    for name, (getter, setter) in _ACCESSORS.items():
        register(Token, name, getter, setter, quiet=quiet)

"""A Doc's nouns and tense forms as plain data, which is what most outputs are made from."""

from os.path import commonprefix
from typing import Any

from spacy.tokens import Doc, Span
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from ..words import plain

Scores = list[tuple[str, float]]


class Noun(TypedDict):
    start: int
    end: int
    text: str
    lemma: str
    sense: str | None
    score: float | None
    key: str | None
    gloss: str | None
    novelty: float | None
    is_novel: bool
    candidates: Scores
    hypernyms: Scores


class Tense(TypedDict):
    start: int
    end: int
    text: str
    words: list[tuple[int, int]]
    head: tuple[int, int]
    form: str
    sense: str
    score: float
    gloss: str
    time: str
    reality: str
    voice: str
    negated: bool
    candidates: Scores


class Annotations(TypedDict):
    nouns: list[Noun]
    tenses: list[Tense]


def annotations_of(doc: Doc, offset: int = 0) -> Annotations:
    """`offset` is where the Doc begins in its document."""
    return {
        "nouns": [noun_of(span, offset) for span in doc.spans.get("senses", [])],
        "tenses": [tense_of(span, offset) for span in doc.spans.get("tenses", [])],
    }


def noun_of(span: Span, offset: int = 0) -> Noun:
    values = span[0]._
    info = values.sense_info
    return {
        "start": offset + span.start_char,
        "end": offset + span.end_char,
        "text": span.text,
        "lemma": _lemma(span, info),
        "sense": values.sense,
        "score": _rounded(values.sense_score),
        "key": info.key if info else None,
        "gloss": info.gloss if info else None,
        "novelty": _rounded(values.novelty),
        "is_novel": bool(values.is_novel),
        "candidates": _scores(values.sense_candidates),
        "hypernyms": _scores(values.hypernyms),
    }


def tense_of(span: Span, offset: int = 0) -> Tense:
    values = span._
    info, head, tokens = values.tense_info, values.tense_head, values.tense_tokens
    text = tokens[0].text
    for before, token in zip(tokens, tokens[1:], strict=False):
        between = span.doc[before.i + 1 : token.i].text
        text += " … " if between.strip() else " " * (token.idx > before.idx + len(before))
        text += token.text
    return {
        "start": offset + span.start_char,
        "end": offset + span.end_char,
        "text": text,
        "words": [(offset + token.idx, offset + token.idx + len(token)) for token in tokens],
        "head": (offset + head.idx, offset + head.idx + len(head)),
        "form": span.label_,
        "sense": values.tense_sense,
        "score": round(values.tense_score, 4),
        "gloss": info.gloss,
        "time": info.time,
        "reality": info.reality,
        "voice": values.tense_voice,
        "negated": values.tense_negated,
        "candidates": _scores(values.tense_candidates),
    }


def as_lemma(words: str) -> str:
    """Spelt as in WordNet's sense keys."""
    return "_".join(plain(words).lower().split())


def _lemma(span: Span, info: Any) -> str:
    if info is None:
        return as_lemma(span.lemma_ or span.text)
    if info.key:
        return info.key.partition("%")[0]
    written = as_lemma(span.text)
    return max(map(as_lemma, info.lemmas), key=lambda lemma: len(commonprefix([lemma, written])))


def _rounded(probability: float | None) -> float | None:
    return None if probability is None else round(probability, 4)


def _scores(pairs: Scores | None) -> Scores:
    return [(name, round(score, 4)) for name, score in pairs or ()]

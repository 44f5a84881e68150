"""Collect each word's novel uses."""

import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy
from spacy.language import Language
from spacy.tokens import Doc, Span

from ..formats.annotations import Scores, noun_of
from ..formats.pieces import Piece
from ..jobs.pipeline import NOUNS, TENSES, annotate, component
from ..sentences import sentence_starts

CONTEXT_TOKENS = 30  # on each side, within the sentence
MAX_KEPT = 500  # of one word's uses; past that, a random sample stands for them


class Use(NamedTuple):
    lemma: str
    novelty: float
    sense: str | None
    hypernyms: Scores
    centre: bytes  # of its box, as float16
    before: str
    text: str
    after: str


@dataclass
class WordUses:
    """`kept` is a sample of the `count` novel uses."""

    count: int = 0
    kept: list[Use] = field(default_factory=list)


def novel_uses(nlp: Language, pieces: Sequence[Piece]) -> list[list[Use]]:
    """The task for workers."""
    nouns = component(nlp, NOUNS, needed_by="discover")
    return [uses_in(doc, nouns) for doc in annotate(nlp, pieces, without=[TENSES])]


def uses_in(doc: Doc, nouns: Any) -> list[Use]:
    spans = [span for span in doc.spans["senses"] if span[0]._.is_novel]
    starts = [*sentence_starts(doc), len(doc)]
    return [_use(span, box, starts) for span, box in zip(spans, nouns.boxes(spans), strict=True)]


def _use(span: Span, box: Any, starts: list[int]) -> Use:
    noun, doc, sentence = noun_of(span), span.doc, bisect_right(starts, span.start) - 1
    start = max(starts[sentence], span.start - CONTEXT_TOKENS)
    end = min(starts[sentence + 1], span.end + CONTEXT_TOKENS)
    return Use(
        lemma=noun["lemma"],
        novelty=span[0]._.novelty,
        sense=noun["sense"],
        hypernyms=noun["hypernyms"],
        centre=((box.low + box.high) / 2).astype(numpy.float16).tobytes(),
        before=doc[start : span.start].text_with_ws,
        text=span.text,
        after=span[-1].whitespace_ + doc[span.end : max(end, span.end)].text,
    )


def by_word(uses: Iterable[Use]) -> dict[str, WordUses]:
    words: dict[str, WordUses] = defaultdict(WordUses)
    sampler = random.Random(0)
    for use in uses:
        word = words[use.lemma]
        word.count += 1
        if len(word.kept) < MAX_KEPT:
            word.kept.append(use)
        elif (place := sampler.randrange(word.count)) < MAX_KEPT:
            word.kept[place] = use
    return dict(words)

"""Labelled sentences, and the training Docs that they become."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span

from spacy_senses.training.reader import UNRELATED

from ..attributes import SPANS

# Span groups of proposed mentions, labelled with their Kind, that are and are not nouns.
ACCEPTED, REJECTED = "accepted_mentions", "rejected_mentions"
# Set in `user_data` when the senses occur at their natural rates, as in running text.
NATURAL = "natural_senses"
SOURCE = "source"


class Label(NamedTuple):
    start: int
    end: int
    sense: str  # several right answers are joined by "|"
    lemma: str


@dataclass
class Sentence:
    words: list[str] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)  # empty, or one for each word; "" is unknown
    classes: dict[int, str] = field(default_factory=dict)  # known word classes: N, NNP, V or J
    accepted: list[tuple[int, int, str]] = field(default_factory=list)
    rejected: list[tuple[int, int, str]] = field(default_factory=list)

    def add(self, text: str, sense: str = "", lemma: str = "") -> range:
        """Append some text, as one noun if it has a sense. Gives the new words' places."""
        start = len(self.words)
        for chunk in text.split():
            self.words += _tokens(chunk)
        if sense and len(self.words) > start:
            self.labels.append(Label(start, len(self.words), sense, lemma))
        return range(start, len(self.words))


@cache
def english() -> Language:
    return spacy.blank("en")


@lru_cache(maxsize=2**17)
def _tokens(chunk: str) -> tuple[str, ...]:
    return tuple(token.text for token in english().tokenizer(chunk))


def make_doc(sentences: Sequence[Sentence], **user_data: object) -> Doc:
    doc = Doc(
        english().vocab,
        words=[word for sentence in sentences for word in sentence.words],
        sent_starts=[i == 0 for sentence in sentences for i in range(len(sentence.words))],
        tags=[tag for s in sentences for tag in s.tags or [""] * len(s.words)],
        user_data=user_data,
    )
    groups: dict[str, list[Span]] = {SPANS: [], ACCEPTED: [], REJECTED: []}
    at = 0
    for sentence in sentences:
        for start, end, sense, lemma in sentence.labels:
            groups[SPANS].append(Span(doc, at + start, at + end, sense, kb_id=lemma))
        for name, extents in ((ACCEPTED, sentence.accepted), (REJECTED, sentence.rejected)):
            groups[name] += [Span(doc, at + start, at + end, kind) for start, end, kind in extents]
        at += len(sentence.words)
    doc.spans.update(groups)
    return doc


def pack(sentences: Sequence[Sentence], size: int, **user_data: object) -> list[Doc]:
    return [make_doc(sentences[i : i + size], **user_data) for i in range(0, len(sentences), size)]


def pack_unrelated(sentences: Sequence[Sentence]) -> list[Doc]:
    """Many sentences to a Doc, since spaCy's training loop has a cost for each Doc."""
    return pack(sentences, 16, **{UNRELATED: True})


def write_docs(docs: Iterable[Doc], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    DocBin(["ORTH", "TAG", "SENT_START"], store_user_data=True, docs=docs).to_disk(path)

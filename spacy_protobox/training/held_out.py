"""Held-out documents as the noun model sees them, with their right answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy
from spacy.tokens import Doc

from spacy_senses.training.reader import bare_copy

from ..attributes import SPANS
from ..box_head import BoxHead
from ..evidence import Evidence
from ..judgement import Candidates
from ..mentions import Mention, given_mention
from .batches import candidates_of


@dataclass
class GoldNouns:
    """One document's labelled nouns."""

    mentions: list[Mention]
    usages: numpy.ndarray
    senses: list[list[int]]

    def take(self, rows: Sequence[int]) -> "GoldNouns":
        return GoldNouns(
            [self.mentions[row] for row in rows],
            self.usages[list(rows)],
            [self.senses[row] for row in rows],
        )

    def listed(self) -> numpy.ndarray:
        """Whether each noun's right sense is among its word's."""
        pairs = zip(self.mentions, self.senses, strict=True)
        return numpy.array([not set(gold).isdisjoint(m.word.senses) for m, gold in pairs], bool)


@dataclass
class Quiz:
    """Nouns that are judged together, and which of their candidates are right."""

    candidates: Candidates
    evidence: Evidence
    right: numpy.ndarray


def read_gold(pipe: Any, docs: Sequence[Doc]) -> Iterator[GoldNouns]:
    head = pipe.model.attrs["head"]
    for doc in docs:
        if spans := doc.spans[SPANS]:
            mentions = [given_mention(s, candidates_of(s, head.inventory)) for s in spans]
            (reading,) = pipe.model.predict([bare_copy(doc)])
            senses = [list(map(head.inventory.row, span.label_.split("|"))) for span in spans]
            yield GoldNouns(mentions, head.usages(reading.vectors, mentions), senses)


def quizzes(head: BoxHead, document: GoldNouns, size: int | None = None) -> Iterator[Quiz]:
    """The document's nouns, `size` at a time or all together.

    WordNet's sense counts include SemCor's held-out documents. A user's text is not in them,
    so the document's own uses are taken out.
    """
    document = document.take(numpy.flatnonzero(document.listed()).tolist())
    own = Counter(
        int(entry)
        for mention, gold in zip(document.mentions, document.senses, strict=True)
        for entry in mention.word.entries[numpy.isin(mention.word.senses, gold)]
    )
    rows = range(len(document.mentions))
    for start in rows[:: size or len(rows) or 1]:
        nouns = document.take(rows[start : start + (size or len(rows))])
        candidates = Candidates(nouns.mentions)
        evidence = head.evidence(nouns.usages, candidates)
        own_counts = [own[entry] for entry in candidates.column("entries").tolist()]
        evidence.counts = (evidence.counts - own_counts).clip(0)
        pairs = zip(candidates.senses.tolist(), candidates.owners.tolist(), strict=True)
        yield Quiz(candidates, evidence, numpy.array([s in nouns.senses[o] for s, o in pairs]))


def novelty_cases(whole: Sequence[Quiz]) -> tuple[numpy.ndarray, numpy.ndarray, numpy.ndarray]:
    """Novelty features: of every noun, and of ambiguous ones with their sense and without."""
    every = numpy.concatenate([quiz.evidence.for_novelty() for quiz in whole])
    hidden = numpy.concatenate([quiz.evidence.for_novelty(~quiz.right) for quiz in whole])
    has_others = numpy.concatenate([quiz.candidates.largest(~quiz.right) for quiz in whole])
    return every, every[has_others], hidden[has_others]

"""What a noun model says about a text, and what it must offer to say it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy

from spacy_senses.model import Head
from spacy_senses.storage import Payload

from .geometry import Boxes, Geometry
from .inventory import Inventory
from .mentions import Mention


class Candidates:
    """The candidate senses of several mentions, in flat arrays. Every mention has at least one."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self.mentions = mentions
        self.sizes = numpy.array([len(mention.word) for mention in mentions])
        self.starts = self.sizes.cumsum() - self.sizes
        self.owners = numpy.repeat(numpy.arange(len(mentions)), self.sizes)
        self.senses = self.column("senses")

    def column(self, name: str) -> numpy.ndarray:
        """One of `Word`'s arrays."""
        return numpy.concatenate([getattr(mention.word, name) for mention in self.mentions])

    def total(self, values: numpy.ndarray) -> numpy.ndarray:
        return numpy.add.reduceat(values, self.starts)

    def largest(self, values: numpy.ndarray) -> numpy.ndarray:
        return numpy.maximum.reduceat(values, self.starts)

    def log_total(self, logits: numpy.ndarray) -> numpy.ndarray:
        largest = self.largest(logits)
        return largest + numpy.log(self.total(numpy.exp(logits - largest[self.owners])))

    def softmax(self, logits: numpy.ndarray) -> numpy.ndarray:
        return numpy.exp(logits - self.log_total(logits)[self.owners])

    def ranking(self, scores: numpy.ndarray) -> numpy.ndarray:
        """Flat positions, each mention's best first."""
        return numpy.lexsort((-scores, self.owners))

    @cached_property
    def word_ids(self) -> numpy.ndarray:
        """For each mention, a number that it shares with the other mentions of its word."""
        ids: dict[str, int] = {}
        return numpy.array([ids.setdefault(m.word.key, len(ids)) for m in self.mentions])


@dataclass
class Judgement:
    probabilities: numpy.ndarray  # for each candidate
    novelty: numpy.ndarray  # for each mention


class NounHead(Head):
    """A *usage* is a row of numbers that stands for one mention in its context."""

    geometry = Geometry()

    def load(self, weights: Payload) -> None:
        super().load(weights)
        self.inventory = Inventory(weights.get("withheld", ()), weights.get("unlinked", ()))

    @property
    def novelty_threshold(self) -> float:
        return self.weights["novelty_threshold"]

    def usages(self, vectors: numpy.ndarray, mentions: Sequence[Mention]) -> numpy.ndarray:
        raise NotImplementedError

    def accepts(self, usages: numpy.ndarray, mentions: Sequence[Mention]) -> numpy.ndarray:
        """Whether each proposed mention really is a use of its word."""
        raise NotImplementedError

    def judge(
        self, usages: numpy.ndarray, candidates: Candidates, inventory: Inventory
    ) -> Judgement:
        """The mentions are from one text, and may inform each other."""
        raise NotImplementedError

    def hypernyms(
        self, usages: numpy.ndarray, mentions: Sequence[Mention], count: int
    ) -> list[list[tuple[int, float]]]:
        """The likeliest direct hypernyms of each usage, with scores, best first."""
        raise NotImplementedError

    def usage_boxes(self, usages: numpy.ndarray) -> Boxes:
        raise NotImplementedError

    def sense_boxes(self, senses: numpy.ndarray) -> Boxes:
        raise NotImplementedError


def mean_vectors(vectors: numpy.ndarray, mentions: Sequence[Mention]) -> numpy.ndarray:
    """The mean of each mention's token vectors. Whitespace, whose vector is zero, is left out."""
    means = vectors[[mention.start for mention in mentions]].astype("float32")
    for row, mention in enumerate(mentions):
        if mention.end - mention.start > 1:
            rows = vectors[mention.start : mention.end].astype("float32")
            means[row] = rows.sum(0) / max(rows.any(1).sum(), 1)
    return means

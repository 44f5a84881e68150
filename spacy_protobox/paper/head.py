"""The published noun models: each sense seen in training is the mean of its usages."""

from collections.abc import Sequence
from functools import cached_property

import numpy

from spacy_senses.errors import SensesError
from spacy_senses.storage import Payload

from ..geometry import Boxes
from ..inventory import Inventory
from ..judgement import Candidates, Judgement, NounHead, mean_vectors
from ..mentions import Kind, Mention
from ..tables import sigmoid
from .boxes import GEOMETRY, to_boxes
from .hypernyms import BoxRanker, HypernymRule, Ranking, best_of
from .layers import project


def similarities(usages: numpy.ndarray, prototypes: numpy.ndarray, boxes: bool) -> numpy.ndarray:
    """Row by row: the log of equation 6 for boxes, or the baselines' dot product."""
    if boxes:
        return GEOMETRY.log_overlap(to_boxes(usages), to_boxes(prototypes)).astype("float64")
    return (usages * prototypes).sum(-1, dtype="float64")


class PrototypeHead(NounHead):
    """Usages and prototypes are boxes in ProtoBox, and vectors in the baselines."""

    kind = "prototype noun model"
    geometry = GEOMETRY

    def __init__(self, rule: HypernymRule) -> None:
        super().__init__()
        self.rule = rule

    def load(self, weights: Payload) -> None:
        super().load(weights)
        vars(self).pop("_ranker", None)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_ranker"}

    def usages(self, vectors: numpy.ndarray, mentions: Sequence[Mention]) -> numpy.ndarray:
        return self.project(mean_vectors(vectors, mentions))

    def project(self, noun_vectors: numpy.ndarray) -> numpy.ndarray:
        return project(noun_vectors, self.weights["highway"], self.weights["output"])

    def accepts(self, usages: numpy.ndarray, mentions: Sequence[Mention]) -> numpy.ndarray:
        """The paper's nouns are given, so nothing is learnt about finding them."""
        return numpy.array([mention.kind is not Kind.NAME for mention in mentions])

    def judge(
        self, usages: numpy.ndarray, candidates: Candidates, inventory: Inventory
    ) -> Judgement:
        scores, margins = self.compare(usages[candidates.owners], candidates.senses)
        return Judgement(candidates.softmax(scores), sigmoid(-candidates.largest(margins)))

    def compare(
        self, usages: numpy.ndarray, senses: numpy.ndarray
    ) -> tuple[numpy.ndarray, numpy.ndarray]:
        """Each usage's similarity to its sense, and its margin over that sense's threshold."""
        rows = self._rows(senses)
        scores = similarities(usages, self.weights["prototypes"][rows], self.weights["boxes"])
        return scores, scores - self.weights["thresholds"][rows]

    def hypernyms(
        self, usages: numpy.ndarray, mentions: Sequence[Mention], count: int
    ) -> list[Ranking]:
        return [self.rank_hypernyms(usage, self.rule, count) for usage in usages]

    def rank_hypernyms(self, usage: numpy.ndarray, rule: HypernymRule, count: int) -> Ranking:
        if self.weights["boxes"]:
            return self._ranker.rank(to_boxes(usage), rule, count)
        products = (self.weights["prototypes"] @ usage).astype("float64")
        odds = numpy.exp(products - products.max())
        return best_of(self.weights["senses"], odds / odds.sum(), count)

    def usage_boxes(self, usages: numpy.ndarray) -> Boxes:
        if not self.weights["boxes"]:
            raise SensesError(
                'This model is a baseline, with vectors for boxes. Train the method "protobox".'
            )
        return to_boxes(usages)

    def sense_boxes(self, senses: numpy.ndarray) -> Boxes:
        return self.usage_boxes(self.weights["prototypes"][self._rows(senses)])

    @cached_property
    def _ranker(self) -> BoxRanker:
        senses = self.weights["senses"]
        return BoxRanker(senses, self.sense_boxes(senses), self.weights["root"])

    def _rows(self, senses: numpy.ndarray) -> numpy.ndarray:
        seen = self.weights["senses"]
        rows = seen.searchsorted(senses).clip(None, len(seen) - 1)
        if len(unseen := senses[seen[rows] != senses]):
            raise SensesError(
                f"{self.inventory.names[unseen[0]]} was not in this model's training data, so it "
                "has no prototype. The bundled model has a box for every sense."
            )
        return rows

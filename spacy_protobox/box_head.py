"""The bundled noun model: a box for each usage, and a box for each of WordNet's senses."""

from collections.abc import Sequence
from functools import cached_property

import numpy

from spacy_senses.storage import Payload

from .evidence import Evidence
from .geometry import Boxes, Geometry
from .hypernyms import HypernymRanker
from .inventory import Inventory
from .judgement import Candidates, Judgement, NounHead, mean_vectors
from .mentions import Kind, Mention
from .tables import apply_network, expand, sigmoid
from .usage import Usage


class BoxHead(NounHead):
    kind = "noun model"

    def load(self, weights: Payload) -> None:
        super().load(weights)
        self.geometry = Geometry(**weights["geometry"])
        vars(self).pop("ranker", None)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "ranker"}

    @cached_property
    def ranker(self) -> HypernymRanker:
        return HypernymRanker(self.weights, self.geometry, self.inventory)

    def usages(self, vectors: numpy.ndarray, mentions: Sequence[Mention]) -> numpy.ndarray:
        return mean_vectors(vectors, mentions) @ self.weights["W"] + self.weights["b"]

    def accepts(self, usages: numpy.ndarray, mentions: Sequence[Mention]) -> numpy.ndarray:
        usage = Usage.split(usages)
        kinds = numpy.array([mention.kind.value for mention in mentions])
        logits = numpy.where(kinds == Kind.NAME.value, usage.is_name_entry, usage.is_multiword)
        return (kinds == Kind.COMMON.value) | (logits > self.weights["mention_threshold"])

    def evidence(self, usages: numpy.ndarray, candidates: Candidates) -> Evidence:
        return Evidence(self.weights, self.geometry, usages, candidates)

    def judge(
        self, usages: numpy.ndarray, candidates: Candidates, inventory: Inventory
    ) -> Judgement:
        evidence = self.evidence(usages, candidates)
        alone = apply_network(self.weights["sense_network"], evidence.for_senses())
        logits = apply_network(self.weights["context_network"], evidence.for_context(alone))
        novelty = apply_network(self.weights["novelty_network"], evidence.for_novelty())
        return Judgement(candidates.softmax(logits.astype("float64")), sigmoid(novelty))

    def hypernyms(
        self, usages: numpy.ndarray, mentions: Sequence[Mention], count: int
    ) -> list[list[tuple[int, float]]]:
        return self.ranker.rank(usages, mentions, count)

    def usage_boxes(self, usages: numpy.ndarray) -> Boxes:
        return Usage.split(usages).boxes

    def sense_boxes(self, senses: numpy.ndarray) -> Boxes:
        return Boxes.around(
            expand(self.weights["centres"], senses), expand(self.weights["raw_widths"], senses)
        )

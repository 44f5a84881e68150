"""Rank direct hypernyms for a usage: shortlist with one matrix product, then score the boxes."""

from collections.abc import Sequence

import numpy

from spacy_senses.storage import Payload

from .geometry import Boxes, Geometry, unit
from .inventory import Inventory
from .mentions import Mention
from .tables import apply_network, expand
from .usage import Usage
from .wordnet import NO_SENSE

FEATURES = (
    "parent_cosine",
    "cosine",
    "inside",
    "around",
    "parent_share",
    "neighbour_share",
    "sibling_votes",
    "log_children",
    "is_leaf",
    "log_examples",
    "ends_the_word",
    "same_word",
)
NEIGHBOURS = 12
MIN_ENDING = 3


class HypernymRanker:
    def __init__(self, weights: Payload, geometry: Geometry, inventory: Inventory) -> None:
        self._weights, self._geometry, self._inventory = weights, geometry, inventory
        parents = inventory.parents
        self._children = numpy.bincount(parents[parents != NO_SENSE], minlength=len(parents))
        # A leaf that nobody uses is no hypernym, and leaving those out makes the product small.
        useful = (self._children > 0) | (weights["examples"] > 0)
        useful[list(inventory.withheld)] = False
        self._senses = numpy.flatnonzero(useful)
        self._directions = unit(expand(weights["centres"], self._senses))

    def rank(
        self, usages: numpy.ndarray, mentions: Sequence[Mention], count: int
    ) -> list[list[tuple[int, float]]]:
        ranked = []
        for senses, features in self.shortlists(usages, mentions):
            logits = apply_network(self._weights["hypernym_network"], features)
            scores = numpy.exp(logits - logits.max())
            best = numpy.argsort(-scores, kind="stable")[:count]
            shares = scores[best] / scores.sum()
            ranked.append(list(zip(senses[best].tolist(), shares.tolist(), strict=True)))
        return ranked

    def shortlists(
        self, usages: numpy.ndarray, mentions: Sequence[Mention], hidden: Sequence[int] = ()
    ) -> list[tuple[numpy.ndarray, numpy.ndarray]]:
        """Each usage's possible hypernyms and their FEATURES, as if `hidden[i]` did not exist."""
        usage = Usage.split(usages)
        pointers = unit(numpy.stack([usage.parent, usage.centre], axis=1))
        boxes, shortlists = usage.boxes, []
        for start in range(0, len(usages), 64):
            batch = pointers[start : start + 64]
            cosines = batch.reshape(-1, batch.shape[2]) @ self._directions.T
            for row, pair in enumerate(cosines.reshape(len(batch), 2, -1), start):
                hide = hidden[row] if len(hidden) else None
                if hide is not None:
                    pair[:, self._senses == hide] = -1
                shortlists.append(
                    self._shortlist(pair, pointers[row], boxes.take(row), mentions[row], hide)
                )
        return shortlists

    def _shortlist(
        self,
        cosines: numpy.ndarray,
        pointers: numpy.ndarray,
        box: Boxes,
        mention: Mention,
        hidden: int | None,
    ) -> tuple[numpy.ndarray, numpy.ndarray]:
        weights = self._weights
        nearest = numpy.argpartition(cosines, -NEIGHBOURS, axis=1)[:, -NEIGHBOURS:]
        logits = numpy.take_along_axis(cosines, nearest, 1) * weights["cosine_scale"]
        totals = numpy.logaddexp.reduce(logits, axis=1)
        uncles = self._inventory.parents[self._senses[nearest[1]]]
        endings = self._ending_senses(mention.word.key)
        senses = numpy.unique(
            numpy.concatenate([self._senses[nearest.ravel()], uncles.ravel(), endings])
        )
        senses = senses[(senses != NO_SENSE) & (senses != hidden)]

        centres = expand(weights["centres"], senses)
        boxes = Boxes.around(centres, expand(weights["raw_widths"], senses))
        inside, around = self._geometry.log_containments(box, boxes)
        parent_cosine, cosine = pointers @ unit(centres).T * weights["cosine_scale"]
        votes = (uncles == senses[:, None, None]).any(2) @ numpy.exp(logits[1] - totals[1])
        children = self._children[senses]
        if hidden is not None:
            children = children - numpy.isin(senses, self._inventory.parents[hidden])
        features = (
            parent_cosine,
            cosine,
            numpy.log1p(-inside.clip(None, 0)),
            numpy.log1p(-around.clip(None, 0)),
            parent_cosine - totals[0],
            cosine - totals[1],
            numpy.log(votes + 0.01),
            numpy.log1p(children),
            children == 0,
            numpy.log1p(weights["examples"][senses]),
            (senses[:, None] == endings).any(1),
            (senses[:, None] == mention.word.senses).any(1),
        )
        return senses, numpy.stack(features, axis=1, dtype="float32")

    def _ending_senses(self, key: str) -> numpy.ndarray:
        """The senses of the longest noun that ends the word: "phone" for "smartphones"."""
        inventory = self._inventory
        for start in range(max(2, len(key) - 30), len(key) - MIN_ENDING + 1):
            for ending in inventory.forms(key[start:]):
                if len(ending) >= MIN_ENDING and inventory.has_key(ending):
                    return inventory.lookup((ending,)).senses
        return numpy.zeros(0, "int64")

"""Train the bundled noun model: the projection that makes a usage, and every sense's box."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from typing import Any

import numpy
import torch
from spacy.training import Example
from torch import nn

from spacy_senses.errors import SensesError
from spacy_senses.storage import Payload
from spacy_senses.training.learner import Learner

from ..geometry import Boxes, Geometry, unit
from ..inventory import Inventory
from ..tables import compress
from ..usage import SCALARS, Usage
from ..wordnet import NO_SENSE
from . import losses
from .batches import NounBatch, gather, labelled_nouns
from .defaults import uncalibrated_weights
from .sense_network import GlossNetwork, SenseBoxes, StoredBoxes
from .sentences import NATURAL
from .withholding import read_inventory

COSINE_SCALE = 16.0
RANDOM_SENSES = 256
FREQUENCY_DAMPING = 0.3  # a label's weight is its sense's count to the minus this
PARENT_WEIGHT = 0.3
ALL_SENSES_WEIGHT = 0.5


@dataclass(frozen=True)
class Settings:
    glosses: str | None
    withheld: str | None
    dimensions: int
    prior_weight: float
    containment_weight: float
    novelty_weight: float


class BoxLearner(Learner):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.rng = numpy.random.default_rng(0)

    def build(
        self, get_examples: Callable[[], Iterable[Example]], width: int, weights: Payload
    ) -> None:
        settings = self.settings
        if weights:
            self.inventory = Inventory(weights["withheld"], weights["unlinked"])
            dimensions = weights["centres"]["values"].shape[1]
            start: nn.Module = StoredBoxes(weights)
        elif settings.glosses:
            self.inventory, dimensions = read_inventory(settings.withheld), settings.dimensions
            glosses = numpy.load(settings.glosses)
            start = GlossNetwork(glosses, self.inventory, dimensions)
        else:
            raise SensesError("Give the learner `glosses`, or start from `bundled = true`.")
        labels, natural = self._count_labels(get_examples())
        self.label_weights = numpy.maximum(labels, 1).astype("float32") ** -FREQUENCY_DAMPING
        self.label_weights *= labels.sum() / max((self.label_weights * labels).sum(), 1)
        self.boxes = SenseBoxes(start, len(labels), dimensions)
        self.projection = nn.Linear(width, 3 * dimensions + SCALARS)
        self.log_overlap_scale = nn.Parameter(torch.zeros(()))
        if weights:
            self.projection.weight.data = torch.tensor(weights["W"].T.copy())
            self.projection.bias.data = torch.tensor(weights["b"])
            self.log_overlap_scale.data.fill_(numpy.log(weights["overlap_scale"]))
        else:
            self.projection.weight.data[dimensions : 2 * dimensions] *= 0.2
            self.projection.bias.data[-SCALARS] = COSINE_SCALE / 2  # the logit for no sense
        self.fixed = weights or {
            **uncalibrated_weights(glosses),
            "geometry": asdict(Geometry()),
            "cosine_scale": COSINE_SCALE,
            "examples": natural.astype("int32"),
            "withheld": sorted(self.inventory.withheld),
            "unlinked": sorted(self.inventory.unlinked),
        }
        self.geometry = Geometry(**self.fixed["geometry"])

    def _count_labels(self, examples: Iterable[Example]) -> numpy.ndarray:
        """How often each sense is labelled: anywhere, and in running text."""
        counts = numpy.zeros((2, len(self.inventory.wordnet)), "int64")
        for doc in dict.fromkeys(example.reference for example in examples):
            senses = [sense for _, sense in labelled_nouns(doc, self.inventory)]
            for row in counts[: 2 if doc.user_data.get(NATURAL) else 1]:
                numpy.add.at(row, senses, 1)
        return counts

    def make_optimizers(self) -> list[Any]:
        offsets, scale = self.boxes.offsets.weight, self.log_overlap_scale
        dense = [p for p in self.parameters() if p is not offsets and p is not scale]
        groups = [{"params": dense}, {"params": [scale], "scale": 10.0, "weight_decay": 0.0}]
        return [torch.optim.AdamW(groups, fused=True), torch.optim.SparseAdam([offsets])]

    def loss(
        self, examples: list[Example], vectors: torch.Tensor, starts: list[int]
    ) -> torch.Tensor | None:
        batch = gather([example.reference for example in examples], starts, self.inventory)
        if batch is None:
            return None
        rows = self.projection(self._mean_vectors(vectors, batch.extents))
        proposed = Usage.split(rows[len(batch.gold) :])
        mention_loss = nn.functional.binary_cross_entropy_with_logits(
            proposed.is_multiword.where(self._tensor(batch.is_multiword), proposed.is_name_entry),
            self._tensor(batch.is_accepted),
            reduction="sum",
        )
        noun_losses = self._noun_losses(Usage.split(rows[: len(batch.gold)]), batch)
        return mention_loss + noun_losses @ self._tensor(self.label_weights[batch.gold])

    def _noun_losses(self, usage: Usage, batch: NounBatch) -> torch.Tensor:
        settings, gold = self.settings, batch.gold
        parents = self.inventory.parents[gold]
        contrasts, inside, around = self._contrasts(gold)
        noise = self.rng.integers(len(self.label_weights), size=RANDOM_SENSES)
        # Every sense that the batch needs goes through the sense network once.
        pool = numpy.concatenate([x.ravel() for x in (batch.candidates, parents, contrasts, noise)])
        pool = numpy.setdiff1d(numpy.union1d(pool, gold), [NO_SENSE, *self.inventory.withheld])
        centres, raw_widths = self.boxes(self._tensor(pool)).chunk(2, 1)
        boxes, query = Boxes.around(centres, raw_widths), usage.boxes

        def place(senses: numpy.ndarray) -> torch.Tensor:
            return self._tensor(pool.searchsorted(senses))

        cosines = COSINE_SCALE * unit(usage.centre) @ unit(centres).T
        pointers = COSINE_SCALE * unit(usage.parent) @ unit(centres).T
        is_parent = (parents[:, :, None] == pool).any(1)
        total = ALL_SENSES_WEIGHT * nn.functional.cross_entropy(
            cosines, place(gold), reduction="none"
        ) + PARENT_WEIGHT * losses.choice_loss(pointers, self._tensor(is_parent))

        listed, right = batch.candidates != NO_SENSE, batch.candidates == gold[:, None]
        owners, columns = map(self._tensor, numpy.nonzero(listed))
        chosen = place(batch.candidates[listed])
        blank = torch.full(listed.shape, losses.IMPOSSIBLE, device=self.device)
        overlap = self.geometry.log_overlap(query.take(owners), boxes.take(chosen))
        by_overlap = blank.index_put((owners, columns), overlap * self.log_overlap_scale.exp())
        by_cosine = blank.index_put((owners, columns), cosines[owners, chosen])
        # Running text is explained by how common a sense is first, so the boxes learn the rest.
        # A label's own use is left out of its count.
        prior = numpy.log1p((batch.counts - right).clip(0)) * batch.natural[:, None]
        prior, right = self._tensor(settings.prior_weight * prior), self._tensor(right)
        total = total + losses.choice_loss(by_overlap + prior, right) / 2
        total = total + losses.choice_loss(by_cosine + prior, right) / 2
        novelty = losses.novelty_loss(usage.no_sense, by_cosine, right)
        total = total + settings.novelty_weight * novelty

        outer, truths = boxes.take(place(contrasts)), (self._tensor(inside), self._tensor(around))
        for inner in (query, boxes.take(place(gold))):
            contained = losses.containment_loss(
                self.geometry, inner.take((slice(None), None)), outer, *truths
            )
            total = total + settings.containment_weight * contained.mean(1)
        return total

    def _contrasts(self, gold: numpy.ndarray) -> tuple[numpy.ndarray, ...]:
        """Senses to compare each label with, whether it lies inside each, and whether around.

        They are its hypernym, another ancestor, a neighbour in the taxonomy and its hypernym,
        and an ancestor of any other noun.
        """
        ancestors = self.inventory.ancestors
        above = ancestors[gold]
        depths = (above != NO_SENSE).sum(1)
        far = above[numpy.arange(len(gold)), self.rng.integers(depths.clip(1))]
        # WordNet lists senses depth first, so nearby rows are siblings and cousins.
        nearby = (gold + self.rng.integers(-20, 21, len(gold))).clip(0, len(ancestors) - 1)
        picks = [above[:, 0], far, nearby, ancestors[nearby, 0], self.rng.permutation(far)]
        others = numpy.column_stack(picks)
        unusable = (others == NO_SENSE) | numpy.isin(others, list(self.inventory.withheld))
        # A sense whose links are withheld is compared only with itself.
        others = numpy.where(unusable | (depths == 0)[:, None], gold[:, None], others)
        same = others == gold[:, None]
        inside = same | (others[:, :, None] == above[:, None]).any(2)
        around = same | (ancestors[others] == gold[:, None, None]).any(2)
        return others, inside, around

    def _mean_vectors(self, vectors: torch.Tensor, extents: numpy.ndarray) -> torch.Tensor:
        sizes = extents[:, 1] - extents[:, 0]
        owners = numpy.repeat(numpy.arange(len(sizes)), sizes)
        tokens = numpy.arange(len(owners)) + (extents[:, 1] - sizes.cumsum())[owners]
        totals = vectors.new_zeros(len(sizes), vectors.shape[1])
        totals = totals.index_add(0, self._tensor(owners), vectors[self._tensor(tokens)])
        return totals / self._tensor(sizes)[:, None]

    def _tensor(self, array: numpy.ndarray) -> torch.Tensor:
        return torch.from_numpy(numpy.ascontiguousarray(array)).to(self.device)

    def export(self) -> Payload:
        senses = torch.arange(len(self.label_weights), device=self.device)
        rows = torch.cat([self.boxes(chunk) for chunk in senses.split(8192)]).cpu().numpy()
        centres, raw_widths = numpy.split(rows, 2, axis=1)
        return {
            **self.fixed,
            "W": self.projection.weight.T.cpu().numpy().copy(),
            "b": self.projection.bias.cpu().numpy().copy(),
            "centres": compress(centres),
            "raw_widths": compress(raw_widths),
            "overlap_scale": self.log_overlap_scale.exp().item(),
        }

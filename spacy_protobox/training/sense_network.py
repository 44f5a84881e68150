"""Where a sense's box comes from during training."""

import numpy
import torch
from torch import nn

from spacy_senses.storage import Payload
from spacy_senses.training.precision import mixed_precision

from ..inventory import Inventory
from ..tables import expand
from ..wordnet import NO_SENSE

HIDDEN = 1024
PARENT_DROPOUT = 0.1  # so that a box finds its place from its own gloss too
OFFSET_SCALE = 3.0
ROW_MULTIPLE = 256  # a CPU compiles its bfloat16 kernels anew for each shape


class GlossNetwork(nn.Module):
    """A box from a sense's embedded gloss, and its hypernyms', hyponyms' and relatives'."""

    def __init__(self, glosses: numpy.ndarray, inventory: Inventory, dimensions: int) -> None:
        super().__init__()
        own = torch.tensor(glosses, dtype=torch.float32)
        own /= own.norm(dim=1).max() / own.shape[1] ** 0.5
        known = numpy.ones(len(own), bool)
        known[list(inventory.withheld)] = False
        own[~known] = 0
        children, columns = numpy.nonzero(inventory.parents != NO_SENSE)
        links = numpy.column_stack([children, inventory.parents[children, columns]])
        relatives = inventory.wordnet.relatives[known[inventory.wordnet.relatives].all(1)]
        below = numpy.concatenate([links[:, ::-1], relatives, relatives[:, ::-1]])
        above = inventory.ancestors[inventory.ancestors != NO_SENSE]
        size = torch.tensor(numpy.log1p(numpy.bincount(above, minlength=len(own)))).float()
        self.glosses = nn.Buffer(torch.stack([own, _means(own, links), _means(own, below)], 1))
        self.size = nn.Buffer(size[:, None])
        self.supersenses = nn.Buffer(torch.tensor(inventory.wordnet.supersenses).long())
        self.supersense = nn.Embedding(len(inventory.wordnet.supersense_names), 32)
        width = 3 * own.shape[1] + 33
        self.direct = nn.Linear(width, 2 * dimensions)
        self.deep = nn.Sequential(
            nn.Linear(width, HIDDEN), nn.GELU(), nn.Linear(HIDDEN, 2 * dimensions)
        )
        self.growth = nn.Parameter(torch.full((dimensions,), 0.3))

    def forward(self, senses: torch.Tensor) -> torch.Tensor:
        glosses = self.glosses[senses]
        if self.training:
            glosses[:, 1] *= torch.rand(len(senses), 1, device=senses.device) > PARENT_DROPOUT
        size, supersense = self.size[senses], self.supersense(self.supersenses[senses])
        features = torch.cat([glosses.flatten(1), supersense, size / 3], 1)
        features = nn.functional.pad(features, (0, 0, 0, -len(senses) % ROW_MULTIPLE))
        with mixed_precision(senses.device):
            rows = self.direct(features) + self.deep(features)
        centres, raw_widths = rows[: len(senses)].float().chunk(2, 1)
        return torch.cat([centres, 0.2 * raw_widths + size * self.growth], 1)


class StoredBoxes(nn.Module):
    """A trained model's boxes, to fine-tune from."""

    def __init__(self, weights: Payload) -> None:
        super().__init__()
        tables = [expand(weights[name], slice(None)) for name in ("centres", "raw_widths")]
        self.rows = nn.Buffer(torch.tensor(numpy.concatenate(tables, 1)))

    def forward(self, senses: torch.Tensor) -> torch.Tensor:
        return self.rows[senses]


class SenseBoxes(nn.Module):
    """A starting box, plus an offset of the sense's own that its examples train."""

    def __init__(self, start: nn.Module, senses: int, dimensions: int) -> None:
        super().__init__()
        self.start = start
        self.offsets = nn.Embedding.from_pretrained(
            torch.zeros(senses, 2 * dimensions), freeze=False, sparse=True
        )

    def forward(self, senses: torch.Tensor) -> torch.Tensor:
        """A row for each sense: its centre, then its raw widths."""
        return self.start(senses) + OFFSET_SCALE * self.offsets(senses)


def _means(rows: torch.Tensor, pairs: numpy.ndarray) -> torch.Tensor:
    """For each sense, the mean row of the senses that it is paired with."""
    owners, others = torch.tensor(pairs.T.copy()).long()
    totals = torch.zeros_like(rows).index_add(0, owners, rows[others])
    return totals / torch.bincount(owners, minlength=len(rows)).clamp(min=1)[:, None]

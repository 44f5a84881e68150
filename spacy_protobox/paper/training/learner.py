"""Train a prototypical network, then average each sense's usages into its prototype."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from pathlib import Path
from random import Random
from typing import Any

import numpy
import torch
from spacy.training import Example
from thinc.api import Model, get_torch_default_device
from torch import nn

from spacy_senses.errors import SensesError
from spacy_senses.storage import Payload
from spacy_senses.training.learner import Learner

from ...wordnet import load_wordnet
from ..head import similarities
from ..layers import project
from .batcher import episode_of
from .encoding import FrozenNounEncoder, NounEncoder, mean_rows
from .episodes import group_by_sense
from .instances import Instance, instances_of, read_instances
from .methods import Method
from .splits import Splits, root_of
from .thresholds import sense_thresholds

HIGHWAY_LAYERS = 2


@dataclass(frozen=True)
class Settings:
    dev: str
    method: Method
    dataset: str
    dimensions: int
    supports: int  # the most instances in a finished prototype
    cache: str | None


class PrototypeLearner(Learner):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings

    def start(
        self, get_examples: Callable[[], Iterable[Example]], tok2vec: Model, weights: Payload
    ) -> None:
        if "frozen" not in tok2vec.attrs:
            raise SensesError(
                "The paper's models read their episodes with an encoder of their own. Set the "
                'model\'s `tok2vec` to "spacy_senses.TransformerEncoder.v1".'
            )
        self.frozen, device = tok2vec.attrs["frozen"], get_torch_default_device()
        cache = Path(self.settings.cache) if self.settings.cache else None
        self.encoder = (
            FrozenNounEncoder(tok2vec, device, cache)
            if self.frozen
            else NounEncoder(tok2vec, device)
        )
        super().start(get_examples, tok2vec, weights)

    def build(
        self, get_examples: Callable[[], Iterable[Example]], width: int, weights: Payload
    ) -> None:
        self._read_data(instances_of(example.reference for example in get_examples()))
        method = self.settings.method
        # Without layers, MetricWSD would have nothing to train on a frozen encoder.
        layers = HIGHWAY_LAYERS if method.boxes or (method.loss and self.frozen) else 0
        self.highway = nn.ModuleList(nn.Linear(width, 2 * width) for _ in range(layers))
        for layer in self.highway:
            layer.bias.data[width:] = 1  # the gates start by keeping most of their input
        self.output = nn.Linear(width, 2 * self.settings.dimensions) if method.boxes else None

    def _read_data(self, instances: list[Instance]) -> None:
        settings, random = self.settings, Random(0)
        self.root = load_wordnet().rows[root_of(settings.dataset)]
        self.splits = Splits(instance.use for instance in instances)
        self.supports = {
            sense: random.sample(group, min(settings.supports, len(group)))
            for sense, group in sorted(group_by_sense(instances).items())
        }
        self.dev = [i for i in read_instances(Path(settings.dev)) if not self.splits.is_new(i.use)]
        if not self.dev:
            raise SensesError(
                f"No noun in {settings.dev} has a sense from the training data, so no threshold "
                "can be set. Give the learner a `dev` corpus of the same data set."
            )
        if self.frozen:
            self.encoder.encode(instances)  # far faster at once than episode by episode

    def make_optimizers(self) -> list[Any]:
        return super().make_optimizers() if len(self.highway) else []

    def update(self, examples: list[Example], tok2vec: Model) -> float:
        if (loss_of := self.settings.method.loss) is None:
            return 0.0
        total = 0.0
        for episode in map(episode_of, examples):
            vectors, backprop = self.encoder.begin_update(
                [*chain(*episode.supports), *episode.queries]
            )
            outputs = self._project(vectors)
            queries = outputs[-len(episode.queries) :]
            loss = loss_of(episode, queries, _prototypes(outputs, episode.supports))
            loss.backward()
            backprop()
            total += loss.item()
        return total

    def _project(self, vectors: torch.Tensor) -> torch.Tensor:
        highway = [(layer.weight, layer.bias) for layer in self.highway]
        return project(vectors, highway, self.output and (self.output.weight, self.output.bias))

    def export(self) -> Payload:
        groups, boxes = list(self.supports.values()), self.settings.method.boxes
        outputs = self._project(self.encoder.encode([*chain(*groups), *self.dev]))
        prototypes = _prototypes(outputs, groups).cpu().numpy()
        senses = numpy.array(list(self.supports))
        rows = senses.searchsorted([instance.use.sense for instance in self.dev])
        scores = similarities(outputs[-len(self.dev) :].cpu().numpy(), prototypes[rows], boxes)
        return {
            "boxes": boxes,
            "highway": [_arrays(layer) for layer in self.highway],
            "output": self.output and _arrays(self.output),
            "senses": senses,
            "prototypes": prototypes,
            "thresholds": sense_thresholds(scores, rows, len(senses), logarithmic=boxes),
            "novelty_threshold": 0.5,  # where the best margin over a threshold is zero
            "root": self.root,
            "withheld": numpy.setdiff1d(numpy.arange(len(load_wordnet())), senses).tolist(),
        }


def _prototypes(outputs: torch.Tensor, groups: Sequence[Sequence[Instance]]) -> torch.Tensor:
    """Equation 4. `outputs` begins with the groups' instances, in order."""
    return mean_rows(outputs, list(pairwise(accumulate(map(len, groups), initial=0))))


def _arrays(layer: nn.Linear) -> list[numpy.ndarray]:
    return [parameter.detach().cpu().numpy().copy() for parameter in (layer.weight, layer.bias)]

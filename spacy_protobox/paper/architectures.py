"""The registered functions of the paper's configs. Those for training import torch when called."""

from typing import Any

from spacy import registry
from thinc.api import Model

from spacy_senses.errors import SensesError
from spacy_senses.model import build_model

from .head import PrototypeHead
from .hypernyms import HypernymRule


@registry.architectures("spacy_protobox.Prototypes.v1")
def build_prototypes(tok2vec: Model, beta: float = 0.9, proper_hypernyms: bool = True) -> Model:
    if not 0 < beta < 1:
        raise SensesError(f"beta is {beta}, and it is a probability. Give a value between 0 and 1.")
    return build_model(tok2vec, PrototypeHead(HypernymRule(beta, proper_hypernyms)))


@registry.misc("spacy_protobox.PrototypeLearner.v1")
def make_learner(
    dev: str,
    method: str = "protobox",
    dataset: str = "entity",
    dimensions: int = 128,
    supports: int = 30,
    cache: str | None = None,
) -> Any:
    from .training.learner import PrototypeLearner, Settings
    from .training.methods import method_named

    return PrototypeLearner(
        Settings(dev, method_named(method), dataset, dimensions, supports, cache)
    )


@registry.batchers("spacy_protobox.Episodes.v1")
def make_batcher(
    method: str = "protobox",
    words: int = 32,
    senses: int = 128,
    supports: int = 5,
    queries: int = 64,
    seed: int = 0,
) -> Any:
    from .training.batcher import EpisodeBatcher
    from .training.episodes import Sizes
    from .training.methods import method_named

    return EpisodeBatcher(method_named(method), Sizes(words, senses, supports, queries), seed)

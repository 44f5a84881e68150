"""The registered functions that configs name. Those for training import torch only when called."""

from pathlib import Path
from typing import Any

from spacy import registry
from thinc.api import Model

from spacy_senses.model import build_model

from .box_head import BoxHead

BUNDLED = Path(__file__).parent / "data" / "model.bin"


@registry.architectures("spacy_protobox.Boxes.v1")
def build_boxes(tok2vec: Model, bundled: bool = False) -> Model:
    return build_model(tok2vec, BoxHead(BUNDLED if bundled else None))


@registry.misc("spacy_protobox.Learner.v1")
def make_learner(
    glosses: str | None = None,
    withheld: str | None = None,
    dimensions: int = 128,
    prior_weight: float = 0.7,
    containment_weight: float = 0.1,
    novelty_weight: float = 0.3,
) -> Any:
    from .training.learner import BoxLearner, Settings

    return BoxLearner(
        Settings(glosses, withheld, dimensions, prior_weight, containment_weight, novelty_weight)
    )

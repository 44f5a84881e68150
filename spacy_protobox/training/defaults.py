"""What a noun model uses until calibration has weighed its evidence."""

from collections.abc import Sequence

import numpy

from spacy_senses.storage import Payload

from .. import evidence, hypernyms
from ..geometry import unit
from ..tables import compress


def uncalibrated_weights(glosses: numpy.ndarray) -> Payload:
    return {
        "topics": topic_table(glosses),
        "sense_network": _linear(evidence.SENSE_FEATURES, overlap=0.5, cosine=0.5, log_count=0.6),
        "context_network": _linear(evidence.CONTEXT_FEATURES, alone=1, other_uses=1),
        "novelty_network": _linear(evidence.NOVELTY_FEATURES, bias=-3, margin=1),
        "hypernym_network": _linear(hypernyms.FEATURES, parent_cosine=1),
        "novelty_threshold": 0.5,
        "mention_threshold": 0.0,
    }


def topic_table(glosses: numpy.ndarray) -> Payload:
    return compress(unit(glosses.astype("float32")))


def _linear(features: Sequence[str], bias: float = 0.0, **weights: float) -> Payload:
    linear = numpy.array([weights.get(name, 0) for name in features], "float32")
    return {"linear": linear, "bias": bias}

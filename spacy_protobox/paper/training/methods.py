"""What sets ProtoBox and its two baselines apart."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import torch

from spacy_senses.errors import SensesError

from .episodes import Episode, EpisodeMaker
from .objectives import metric_loss, two_way_loss


@dataclass(frozen=True)
class Method:
    boxes: bool
    episodes: Callable[[EpisodeMaker], Iterator[Episode]]
    loss: Callable[[Episode, torch.Tensor, torch.Tensor], torch.Tensor] | None  # None: untrained


METHODS = {
    "bert_nn": Method(False, EpisodeMaker.by_word, None),
    "metric_wsd": Method(False, EpisodeMaker.by_word, metric_loss),
    "protobox": Method(True, EpisodeMaker.with_hypernyms, two_way_loss),
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise SensesError(f"There is no method {name!r}. Use one of {', '.join(METHODS)}.")
    return METHODS[name]

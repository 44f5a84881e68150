"""Fit the small networks of `tables.apply_network`."""

from collections.abc import Callable

import numpy
import torch

from spacy_senses.storage import Payload

from .losses import IMPOSSIBLE, choice_loss

DECAY = 3e-4


def fit_choice(
    features: numpy.ndarray, sizes: numpy.ndarray, right: numpy.ndarray, hidden: int = 0
) -> Payload:
    """The rows come in groups of `sizes`, and a softmax over each should pick its right rows."""
    owners = numpy.repeat(numpy.arange(len(sizes)), sizes)
    places = (
        torch.tensor(owners),
        torch.tensor(numpy.arange(len(owners)) - (sizes.cumsum() - sizes)[owners]),
    )
    blank = torch.full((len(sizes), int(sizes.max())), IMPOSSIBLE)
    truth = torch.zeros_like(blank, dtype=torch.bool).index_put(places, torch.tensor(right))
    return _fit(features, hidden, lambda x: choice_loss(blank.index_put(places, x), truth).mean())


def fit_binary(
    features: numpy.ndarray, truth: numpy.ndarray, base_rate: float, hidden: int = 0
) -> Payload:
    """Probabilities for a world in which `base_rate` of the cases are true."""
    target, share = torch.tensor(truth).float(), truth.mean()
    network = _fit(
        features, hidden, lambda x: torch.nn.functional.binary_cross_entropy_with_logits(x, target)
    )
    network["bias"] += float(numpy.log(base_rate / (1 - base_rate) * (1 - share) / share))
    return network


def _fit(
    features: numpy.ndarray, hidden: int, loss: Callable[[torch.Tensor], torch.Tensor]
) -> Payload:
    mean, spread = features.mean(0), features.std(0) + 1e-3
    inputs = torch.tensor((features - mean) / spread)
    random = torch.Generator().manual_seed(0)
    shapes = [(len(mean),), (), (len(mean), hidden), (hidden,), (hidden,)]
    parameters = [(0.1 * torch.randn(s, generator=random)).requires_grad_() for s in shapes]
    linear, bias, inner, inner_bias, output = parameters
    optimizer = torch.optim.LBFGS(parameters, max_iter=100, line_search_fn="strong_wolfe")

    def objective() -> torch.Tensor:
        optimizer.zero_grad()
        logits = inputs @ linear + bias + torch.tanh(inputs @ inner + inner_bias) @ output
        total = loss(logits) + DECAY * sum(p.square().sum() for p in (linear, inner, output))
        total.backward()
        return total

    optimizer.step(objective)
    linear, bias, inner, inner_bias, output = (p.detach().numpy() for p in parameters)
    network = {"linear": linear / spread, "bias": float(bias - mean / spread @ linear)}
    if hidden:
        network["hidden"] = inner / spread[:, None]
        network["hidden_bias"] = inner_bias - mean / spread @ inner
        network["output"] = output
    return network

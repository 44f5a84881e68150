"""The noun model's losses. Each gives one value for each row."""

import torch
from torch.nn.functional import softplus

from ..geometry import Boxes, Geometry

IMPOSSIBLE = -1e4


def choice_loss(logits: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    """Cross-entropy, and zero where no column is right."""
    loss = logits.logsumexp(1) - logits.masked_fill(~right, IMPOSSIBLE).logsumexp(1)
    return loss * right.any(1)


def novelty_loss(no_sense: torch.Tensor, logits: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    """A word's senses should beat `no_sense`, and lose to it once the right one is hidden."""
    present = softplus(no_sense - logits.logsumexp(1)) * right.any(1)
    hidden = softplus(logits.masked_fill(right, IMPOSSIBLE).logsumexp(1) - no_sense)
    return present + hidden


def containment_loss(
    geometry: Geometry, inner: Boxes, outer: Boxes, inside: torch.Tensor, around: torch.Tensor
) -> torch.Tensor:
    """The paper's two-way binary cross-entropy: is `inner` inside `outer`, and is it around it?"""
    log_inside, log_around = geometry.log_containments(inner, outer)
    return (cross_entropy(log_inside, inside) + cross_entropy(log_around, around)) / 2


def cross_entropy(log_p: torch.Tensor, truth: torch.Tensor) -> torch.Tensor:
    log_not_p = torch.log(-torch.expm1(log_p.clamp(max=-1e-4)))
    return -torch.where(truth, log_p, log_not_p)

"""An episode's loss, from the raw outputs of its queries and its prototypes."""

import numpy
import torch

from ...training.losses import IMPOSSIBLE, choice_loss, containment_loss
from ...wordnet import load_wordnet
from ..boxes import GEOMETRY, to_boxes
from .episodes import Episode


def two_way_loss(episode: Episode, queries: torch.Tensor, prototypes: torch.Tensor) -> torch.Tensor:
    """Equation 5 in both directions: a sense encloses itself and all that is under it."""
    asked = numpy.array([query.use.sense for query in episode.queries])
    offered = numpy.array([group[0].use.sense for group in episode.supports])
    truths = _is_under(asked, offered), _is_under(offered, asked).T
    inside, around = (torch.from_numpy(truth).to(queries.device) for truth in truths)
    pairs = to_boxes(queries[:, None]), to_boxes(prototypes)
    return containment_loss(GEOMETRY, *pairs, inside, around).mean()


def metric_loss(episode: Episode, queries: torch.Tensor, prototypes: torch.Tensor) -> torch.Tensor:
    """MetricWSD's: a softmax over the dot products with the senses of the query's own word."""
    uses = [group[0].use for group in episode.supports]
    own_word = [[use.lemma == query.use.lemma for use in uses] for query in episode.queries]
    right = [[use == query.use for use in uses] for query in episode.queries]
    masks = torch.tensor([own_word, right], device=queries.device)
    return choice_loss((queries @ prototypes.T).masked_fill(~masks[0], IMPOSSIBLE), masks[1]).mean()


def _is_under(lower: numpy.ndarray, upper: numpy.ndarray) -> numpy.ndarray:
    lineages = numpy.column_stack([lower, load_wordnet().ancestors[lower]])
    return (lineages[:, :, None] == upper).any(1)

"""The paper's measures, each with a 95% interval over the test instances."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy
from numpy.typing import ArrayLike

from .taxonomy import SeenTaxonomy

RESAMPLES = 2000
Z_95 = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def proportion(hits: ArrayLike) -> Estimate:
    """Wilson's interval, which holds for few instances and near 0 or 1. No instances give 0."""
    flags = numpy.asarray(hits, bool)
    if not (n := len(flags)):
        return Estimate(0.0, 0.0, 1.0)
    share, padding = float(flags.mean()), Z_95**2 / n
    centre = (share + padding / 2) / (1 + padding)
    spread = (padding * share * (1 - share) + padding**2 / 4) ** 0.5 / (1 + padding)
    return Estimate(share, max(centre - spread, 0.0), min(centre + spread, 1.0))


def bootstrap(statistic: Callable[..., float], *columns: ArrayLike) -> Estimate:
    """The percentile interval. The columns have a row for each instance, and stay paired."""
    arrays = [numpy.asarray(column) for column in columns]
    if not (n := len(arrays[0])):
        return Estimate(0.0, 0.0, 1.0)
    rng = numpy.random.default_rng(0)
    draws = (rng.integers(n, size=n) for _ in range(RESAMPLES))
    values = [statistic(*(array[rows] for array in arrays)) for rows in draws]
    low, high = numpy.percentile(values, [2.5, 97.5]).tolist()
    return Estimate(float(statistic(*arrays)), low, high)


def f1(predicted: numpy.ndarray, gold: numpy.ndarray) -> float:
    return 2 * (predicted & gold).sum() / max(predicted.sum() + gold.sum(), 1)


def new_sense_scores(predicted: ArrayLike, gold: ArrayLike) -> dict[str, Estimate]:
    """True stands for a new sense."""
    said, new = numpy.asarray(predicted, bool), numpy.asarray(gold, bool)
    return {
        "accuracy": proportion(said == new),
        "precision": proportion(new[said]),
        "recall": proportion(said[new]),
        "f1": bootstrap(f1, said, new),
    }


def hypernym_marks(
    rankings: Sequence[Sequence[int]], senses: Sequence[int], taxonomy: SeenTaxonomy
) -> dict[str, list[float]]:
    """Each instance's marks for a ranking of hypernyms. Any of its sense's parents is right."""
    marks: dict[str, list[float]] = {"accuracy": [], "mrr": [], "wu_palmer": []}
    for ranking, sense in zip(rankings, senses, strict=True):
        gold = taxonomy.parents(sense)
        marks["accuracy"].append(float(ranking[0] in gold))
        marks["mrr"].append(next((1 / r for r, s in enumerate(ranking, 1) if s in gold), 0.0))
        marks["wu_palmer"].append(max((taxonomy.wu_palmer(ranking[0], g) for g in gold), default=0))
    return marks


def hypernym_scores(marks: dict[str, list[float]]) -> dict[str, Estimate]:
    return {
        "accuracy": proportion(marks["accuracy"]),
        "mrr": bootstrap(numpy.mean, marks["mrr"]),
        "wu_palmer": bootstrap(numpy.mean, marks["wu_palmer"]),
    }

"""The three learners of the sequential model.

Each takes a binary matrix of instances by features, each instance's label, and each label's group.
A label competes only within its group, which is the paper's constraint during training. Each
returns weights, of features by labels, and a bias.
"""

from collections.abc import Callable
from typing import Any

import numpy
from sklearn.linear_model import Perceptron
from sklearn.naive_bayes import MultinomialNB

NEVER = -1e4  # the bias of a label without examples

Matrix = Any  # SciPy's CSR
Weights = tuple[numpy.ndarray, numpy.ndarray]


def naive_bayes(
    matrix: Matrix, labels: numpy.ndarray, groups: numpy.ndarray, seed: int, smoothing: float = 0.1
) -> Weights:
    """A label's counts come from its own examples alone, so `groups` change nothing."""
    model = MultinomialNB(alpha=smoothing).fit(matrix, labels)
    weights, bias = _blank(matrix, labels, groups)
    weights[:, model.classes_] = model.feature_log_prob_.T
    bias[model.classes_] = model.class_log_prior_
    return weights, bias


def perceptron(
    matrix: Matrix, labels: numpy.ndarray, groups: numpy.ndarray, seed: int, epochs: int = 10
) -> Weights:
    weights, bias = _blank(matrix, labels, groups)
    for group in numpy.unique(groups[labels]):
        rows = groups[labels] == group
        if len(set(labels[rows])) > 1:
            model = Perceptron(max_iter=epochs, tol=None, random_state=seed)
            model.fit(matrix[rows], labels[rows])
            # For two labels scikit-learn fits one unit, the second's. The first's is its mirror.
            signs = numpy.array([-1, 1]) if len(model.classes_) == 2 else 1
            weights[:, model.classes_] = model.coef_.T * signs
            bias[model.classes_] = model.intercept_ * signs
    return weights, bias


def winnow(
    matrix: Matrix,
    labels: numpy.ndarray,
    groups: numpy.ndarray,
    seed: int,
    promotion: float = 1.15,
    initial: float = 0.05,
    epochs: int = 5,
) -> Weights:
    """Each label has a threshold of 1, and gains a link to a feature on first seeing it."""
    weights, bias = _blank(matrix, labels, groups)
    rivals = (groups[:, None] == groups) & ~numpy.eye(len(groups), dtype=bool)
    active = numpy.split(matrix.indices, matrix.indptr[1:-1])
    random = numpy.random.default_rng(seed)
    for _ in range(epochs):
        for row in random.permutation(len(labels)):
            label, block = labels[row], weights[active[row]]
            block[block[:, label] == 0, label] = initial
            fires = block.sum(0) >= 1
            factors = numpy.where(fires & rivals[label], 1 / promotion, 1)
            factors[label] = 1 if fires[label] else promotion
            weights[active[row]] = block * factors
    return weights, bias - 1


def _blank(matrix: Matrix, labels: numpy.ndarray, groups: numpy.ndarray) -> Weights:
    bias = numpy.full(len(groups), NEVER, "float32")
    bias[labels] = 0
    return numpy.zeros((matrix.shape[1], len(groups)), "float32"), bias


ALGORITHMS: dict[str, Callable[..., Weights]] = {
    "naive_bayes": naive_bayes,
    "perceptron": perceptron,
    "winnow": winnow,
}

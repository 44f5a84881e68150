"""A linear model over string features. Naive Bayes, Perceptron and Winnow all train one."""

from collections.abc import Iterable, Sequence

import numpy

from spacy_senses.storage import Payload


class Linear:
    def __init__(
        self, features: Sequence[str], weights: numpy.ndarray, bias: numpy.ndarray
    ) -> None:
        """`weights` has a row for each feature, and a column for each label."""
        self._rows = {feature: row for row, feature in enumerate(features)}
        self._weights, self._bias = weights, bias

    def scores(self, features: Iterable[str]) -> numpy.ndarray:
        """Features that training did not keep count for nothing."""
        rows = [self._rows[feature] for feature in features if feature in self._rows]
        return self._weights[rows].sum(0) + self._bias

    def to_payload(self) -> Payload:
        return {"features": list(self._rows), "weights": self._weights, "bias": self._bias}

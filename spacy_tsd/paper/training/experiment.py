"""Train and test the sequential model under each of the paper's conditions."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy

from ...dictionary import Dictionary, form_of
from ..features import extract, row_of
from ..form_classifier import classify_form
from .algorithms import ALGORITHMS, Weights
from .instances import Instance, frequent_features, sense_groups, sense_numbers, to_matrix

Types = Literal["unknown", "classifier", "known"]
TYPES: tuple[Types, ...] = ("unknown", "classifier", "known")

GRIDS: dict[str, list[dict[str, float]]] = {
    "naive_bayes": [{"smoothing": value} for value in (0.01, 0.03, 0.1, 0.3, 1.0)],
    "perceptron": [{"epochs": value} for value in (3, 10, 20)],
    "winnow": [{"promotion": p, "initial": w} for p in (1.1, 1.3) for w in (0.02, 0.05)],
}


class Condition(NamedTuple):
    type_features: bool = True
    constrain_training: bool = True
    constrain_test: bool = True
    types: Types = "known"  # at test time; training always has the gold types
    without: tuple[str, ...] = ()  # rows of Table 2


def form_names(instance: Instance, types: Types) -> list[str | None]:
    """The type of each form in the instance's sentence."""
    sentence = instance.sentence
    if types == "classifier":
        return [classify_form(sentence, number) for number in range(len(sentence.forms))]
    return [form.form if types == "known" else None for form in sentence.forms]


class Experiment:
    def __init__(
        self, splits: dict[str, list[Instance]], dictionary: Dictionary, seed: int
    ) -> None:
        """`splits` are train, tuning and dev."""
        self._splits, self._dictionary, self._seed = splits, dictionary, seed
        self._groups = sense_groups(dictionary)
        self._labels = {name: sense_numbers(part, dictionary) for name, part in splits.items()}
        self._rows: dict[tuple[str, Types], list[list[str]]] = {}
        self._models: dict[str, tuple[list[str], Weights]] = {}

    def tune(self, algorithm: str, condition: Condition) -> dict[str, float]:
        """The settings that do best on the tuning split."""
        return max(
            GRIDS[algorithm], key=lambda s: self.hits(algorithm, s, condition, "tuning").sum()
        )

    def hits(
        self, algorithm: str, settings: dict[str, float], condition: Condition, split: str = "dev"
    ) -> numpy.ndarray:
        """Whether each instance gets its sense."""
        features, (weights, bias) = self._fit(algorithm, settings, condition)
        rows = self._features(split, condition.types if condition.type_features else "unknown")
        scores = to_matrix(rows, features) @ weights + bias
        if condition.constrain_test:
            scores[~self._allowed(split, condition.types)] = -numpy.inf
        return scores.argmax(1) == self._labels[split]

    def baseline_hits(self, types: Types) -> numpy.ndarray:
        """For the most frequent sense in training: of the form, or of all if that is unknown."""
        counts = numpy.bincount(self._labels["train"], minlength=len(self._groups))
        if types != "unknown":
            counts = numpy.where(self._allowed("dev", types), counts, -1)
        return counts.argmax(-1) == self._labels["dev"]

    def _fit(
        self, algorithm: str, settings: dict[str, float], condition: Condition
    ) -> tuple[list[str], Weights]:
        key = repr((algorithm, settings, condition._replace(constrain_test=True, types="known")))
        if key not in self._models:
            rows = self._features("train", "known" if condition.type_features else "unknown")
            features = [f for f in frequent_features(rows) if row_of(f) not in condition.without]
            groups = self._groups * condition.constrain_training
            arguments: Any = to_matrix(rows, features), self._labels["train"], groups, self._seed
            self._models[key] = features, ALGORITHMS[algorithm](*arguments, **settings)
        return self._models[key]

    def _features(self, split: str, types: Types) -> list[list[str]]:
        if (split, types) not in self._rows:
            self._rows[split, types] = [
                extract(instance.sentence.with_forms(form_names(instance, types)), instance.number)
                for instance in self._splits[split]
            ]
        return self._rows[split, types]

    def _allowed(self, split: str, types: Types) -> numpy.ndarray:
        names = [form_names(instance, types)[instance.number] for instance in self._splits[split]]
        forms = numpy.array([self._dictionary.forms[str(name)] for name in names])
        return forms[:, None] == self._groups


def classifier_hits(instances: Sequence[Instance]) -> numpy.ndarray:
    return numpy.array([classify_form(i.sentence, i.number) == form_of(i.sense) for i in instances])


def ceiling_without_type(instances: Sequence[Instance]) -> float:
    """Forms with the same words get the same answer, so only one of them can be right."""
    return len({(id(i.sentence), tuple(i.words)) for i in instances}) / len(instances)

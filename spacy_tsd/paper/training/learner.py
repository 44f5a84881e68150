"""Train the paper's head under `spacy train`: gather tagged examples, then fit them all at once."""

import inspect
from collections.abc import Callable, Iterable

import numpy
from sklearn.linear_model import LogisticRegression
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from spacy_senses.errors import SensesError
from spacy_senses.sentences import sentence_starts
from spacy_senses.storage import Payload

from ...dictionary import form_of, read_dictionary
from ...gold import Gold, get_gold
from ...rules import bundled_rules
from ..features import extract
from ..head import proposal_features
from ..linear import Linear
from .algorithms import ALGORITHMS
from .instances import (
    Instance,
    frequent_features,
    instances_of,
    sense_groups,
    sense_numbers,
    to_matrix,
)


class SequentialLearner:
    """Has the methods that a component calls on a `Learner`, and needs no torch."""

    def __init__(self, algorithm: str, settings: dict[str, float], seed: int) -> None:
        if algorithm not in ALGORITHMS:
            raise SensesError(f"'{algorithm}' is no algorithm. Use one of {list(ALGORITHMS)}.")
        self._algorithm, self._settings, self._seed = ALGORITHMS[algorithm], settings, seed
        parameters = inspect.signature(self._algorithm).parameters.values()
        known = [p.name for p in parameters if p.default is not p.empty]
        if unknown := sorted(set(settings) - set(known)):
            raise SensesError(f"{algorithm} has no settings {unknown}. Use {known}.")
        self._dictionary = read_dictionary()

    def start(
        self, get_examples: Callable[[], Iterable[Example]], tok2vec: Model, weights: Payload
    ) -> None:
        self._seen: set[str] = set()
        self._instances: list[Instance] = []
        self._proposals: list[tuple[list[str], bool]] = []
        self.has_changed = False

    def update(self, examples: list[Example], tok2vec: Model) -> float:
        """An example counts once, however many epochs bring it. There is no loss to report."""
        for example in examples:
            doc, gold = example.predicted, get_gold(example.reference)
            if gold is not None and gold.complete and doc.text not in self._seen:
                if not doc.has_annotation("TAG") or len(doc) != len(example.reference):
                    raise SensesError(
                        "The sequential model trains on tagged text with the corpus's tokens. "
                        "List a tagger in `annotating_components`, as configs/tense-paper.cfg does."
                    )
                self._seen.add(doc.text)
                self._add(doc, gold)
        return 0.0

    def step(self, learn_rate: float) -> None:
        pass

    def take_weights(self) -> Payload:
        self.has_changed = False
        return {
            "dictionary": self._dictionary.entries,
            "senses": self._fit_senses().to_payload(),
            "filter": self._fit_filter().to_payload(),
        }

    def _add(self, doc: Doc, gold: Gold) -> None:
        instances = instances_of(doc, gold, self._dictionary)
        if unknown := sorted({i.sense for i in instances} - set(self._dictionary.senses)):
            raise SensesError(f"The dictionary lacks the corpus's senses {unknown}. Correct them.")
        self._instances += instances
        tags = [token.tag_ for token in doc]
        right = {(form_of(sense), tuple(words)) for sense, words in gold.forms}
        self._proposals += [
            (proposal_features(doc, tags, p), (p.form, p.words) in right)
            for p in bundled_rules().propose(doc, sentence_starts(doc), tags, tags)
            if p.words[0] >= gold.start
        ]
        self.has_changed = True

    def _fit_senses(self) -> Linear:
        rows = [extract(instance.sentence, instance.number) for instance in self._instances]
        features = frequent_features(rows)
        if not features:
            raise SensesError("The corpus has too few tense labels to train on. Add some.")
        labels = sense_numbers(self._instances, self._dictionary)
        groups = sense_groups(self._dictionary)
        matrix = to_matrix(rows, features)
        return Linear(
            features, *self._algorithm(matrix, labels, groups, self._seed, **self._settings)
        )

    def _fit_filter(self) -> Linear:
        rows, right = [row for row, _ in self._proposals], [right for _, right in self._proposals]
        if len(set(right)) < 2:  # nothing to tell apart, so accept all
            return Linear([], numpy.zeros((0, 1), "float32"), numpy.ones(1, "float32"))
        features = frequent_features(rows)
        model = LogisticRegression(solver="liblinear", random_state=self._seed)
        model.fit(to_matrix(rows, features), right)
        return Linear(features, model.coef_.T.astype("float32"), model.intercept_)

"""The trained head: it accepts or rejects the rules' proposals, and scores their senses."""

from collections.abc import Collection, Sequence
from pathlib import Path

import numpy
from spacy import registry
from spacy.attrs import IS_SPACE
from thinc.api import Model

from spacy_senses.errors import ModelError
from spacy_senses.model import Head, Reading, build_model
from spacy_senses.storage import Payload

from .dictionary import Dictionary
from .features import describe, neighbours
from .rules import VOICES, Proposal

BUNDLED = Path(__file__).parent / "data" / "model.bin"
BLOCK = 4096  # rows at a time, which bounds memory for a very long Doc
EXCLUDED = -1e4  # added to the logits of other forms' senses
UNPROPOSED_PENALTY = 5.0  # on the logit of a form that the rules do not see in the given words


class TenseHead(Head):
    """A `selection.Judge`. `training/learner.py` computes the same functions in torch."""

    kind = "tense classifier"

    def load(self, weights: Payload) -> None:
        super().load(weights)
        self.dictionary = Dictionary(weights["dictionary"])
        self.threshold: float = weights["threshold"]
        self._parameters = weights["parameters"]
        self._exclusions = sense_exclusions(self.dictionary)

    def _encode(self, reading: Reading, groups: Sequence[Sequence[int]]) -> numpy.ndarray:
        """A state for each group of token indices."""
        layer = self._parameters
        blanks = reading.doc.to_array(IS_SPACE).cumsum().tolist()
        rows = numpy.array([describe(g, blanks[g[-1]] - blanks[g[0]]) for g in groups])
        states = layer["shapes"][rows[:, 2]]
        for start in range(0, len(rows), BLOCK):
            ends = reading.vectors[rows[start : start + BLOCK, :2]].astype("float32")
            states[start : start + BLOCK] += ends.reshape(len(ends), -1) @ layer["words"]
        return numpy.maximum(states, 0, out=states)

    def validity(self, reading: Reading, proposals: Sequence[Proposal]) -> numpy.ndarray:
        layer, forms = self._parameters, self.dictionary.forms
        groups: dict[tuple[int, ...], int] = {}  # rivals often have the same words
        rows = [groups.setdefault(p.words, len(groups)) for p in proposals]
        states = self._encode(reading, list(groups))[rows]
        kinds = numpy.array([kind_number(forms[p.form], p.voice) for p in proposals])
        return (states * layer["validity"][kinds]).sum(1) + layer["validity_bias"][kinds]

    def form_probabilities(
        self,
        reading: Reading,
        starts: list[int],
        words: tuple[int, ...],
        proposed: Collection[str],
        found: Sequence[Proposal],
    ) -> dict[str, float]:
        layer, forms = self._parameters, self.dictionary.forms
        logits = self._encode(reading, [words])[0] @ layer["form_output"] + layer["form_bias"]
        penalties = [UNPROPOSED_PENALTY * (name not in proposed) for name in forms]
        return dict(zip(forms, softmax(logits - penalties).tolist(), strict=True))

    def sense_probabilities(
        self, reading: Reading, starts: list[int], forms: Sequence[Proposal]
    ) -> numpy.ndarray:
        states = self._encode(reading, [form.words for form in forms])
        sentences = numpy.searchsorted(starts, [form.words[-1] for form in forms], side="right")
        layer = self._parameters
        numbers = numpy.array([self.dictionary.forms[form.form] for form in forms])
        known = numpy.zeros((len(states) + 1, states.shape[1]), "float32")
        known[:-1] = states + layer["forms"][numbers]
        around = known[neighbours(sentences)].reshape(len(states), -1)
        context = known[:-1] @ layer["own"] + around @ layer["around"]
        mixed = known[:-1] + numpy.maximum(context, 0)
        logits = (mixed @ layer["sense_output"] + layer["sense_bias"]) / self.weights["temperature"]
        return softmax(logits + self._exclusions[numbers])


def kind_number(form: int, voice: str) -> int:
    return form * len(VOICES) + VOICES.index(voice)


def sense_exclusions(dictionary: Dictionary) -> numpy.ndarray:
    exclusions = numpy.full((len(dictionary.forms), len(dictionary.senses)), EXCLUDED, "float32")
    for row, columns in zip(exclusions, dictionary.columns.values(), strict=True):
        row[columns] = 0
    return exclusions


def softmax(logits: numpy.ndarray) -> numpy.ndarray:
    exponentials = numpy.exp(logits - logits.max(-1, keepdims=True))
    return exponentials / exponentials.sum(-1, keepdims=True)


@registry.architectures("spacy_tsd.Classifier.v1")
def build_classifier(tok2vec: Model, bundled: bool = True) -> Model:
    """With `bundled`, start from the shipped weights; without, untrained."""
    return build_model(tok2vec, TenseHead(BUNDLED if bundled else None))


@registry.misc("spacy_tsd.Learner.v1")
def build_learner(dictionary: str | None = None, rare_sense_power: float = 0.4) -> object:
    """`dictionary` is a file like senses.yaml. A sense's loss is weighted by count ** -power."""
    try:
        from .training.learner import TenseLearner
    except ImportError as error:
        raise ModelError(
            "Training needs spacy-senses with its 'train' extra. Install it."
        ) from error
    return TenseLearner(Path(dictionary) if dictionary else None, rare_sense_power)

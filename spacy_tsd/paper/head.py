"""The paper's model as a head of `tense_sense`. It reads words and tags, and no vectors."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy
from spacy import registry
from spacy.tokens import Doc
from thinc.api import Model

from spacy_senses.errors import ModelError
from spacy_senses.model import Head, Reading, build_model
from spacy_senses.storage import Payload

from ..classifier import softmax
from ..dictionary import Dictionary
from ..rules import Proposal
from ..selection import CONTEXT_TOKENS, reading_order
from .features import extract
from .form_classifier import classify_form
from .linear import Linear
from .sentence import Marked, Sentence, cut_sentence


class PaperHead(Head):
    kind = "tense sequential model"
    threshold = 0.0

    def load(self, weights: Payload) -> None:
        super().load(weights)
        self.dictionary = Dictionary(weights["dictionary"])
        self._senses, self._filter = Linear(**weights["senses"]), Linear(**weights["filter"])

    def validity(self, reading: Reading, proposals: Sequence[Proposal]) -> numpy.ndarray:
        features = (proposal_features(reading.doc, reading.tags, p) for p in proposals)
        return numpy.concatenate(list(map(self._filter.scores, features)))

    def sense_probabilities(
        self, reading: Reading, starts: list[int], forms: Sequence[Proposal]
    ) -> numpy.ndarray:
        rows = numpy.zeros((len(forms), len(self.dictionary.senses)), "float32")
        for row, form, place in zip(rows, forms, _places(reading, starts, forms), strict=True):
            columns = self.dictionary.columns[form.form]
            row[columns] = softmax(self._senses.scores(extract(*place))[columns])
        return rows

    def form_probabilities(
        self,
        reading: Reading,
        starts: list[int],
        words: tuple[int, ...],
        proposed: Collection[str],
        found: Sequence[Proposal],
    ) -> dict[str, float]:
        given = Proposal("", words)
        others = [form for form in found if form.words != words]
        forms = sorted([given, *others], key=reading_order(self.dictionary))
        name = classify_form(*list(_places(reading, starts, forms))[forms.index(given)])
        return {form: float(form == name) for form in self.dictionary.forms}


def proposal_features(doc: Doc, tags: Sequence[str], proposal: Proposal) -> list[str]:
    """For rejecting the rules' false proposals. The paper is always given a form's words."""
    words = proposal.words
    first, head = words[0], words[-1]
    before, after = (tags[i] if 0 <= i < len(doc) else "none" for i in (first - 1, head + 1))
    own = " ".join(tags[i] for i in words)
    gap = min(head - first + 1 - len(words), 8)
    between = {tags[i] for i in range(first, head) if i not in words}
    values = [
        f"tags={own}",
        f"before={before} {own}",
        f"after={own} {after}",
        f"word_before={doc[first - 1].lower_ if first else ''}",
        f"word_after={doc[head + 1].lower_ if head + 1 < len(doc) else ''}",
        f"first={doc[first].lower_} {own}",
        f"head={doc[head].lower_} {len(words)}",
        f"gap={gap} {proposal.conjunct} {len(words)}",
        *(f"between={tag} {proposal.conjunct}" for tag in sorted(between)),
    ]
    return [*values, *(f"{proposal.form} {proposal.voice} {value}" for value in values)]


def _places(
    reading: Reading, starts: list[int], forms: Sequence[Proposal]
) -> Iterator[tuple[Sentence, int]]:
    """Each form's sentence, and its number there. A very long sentence is read in parts."""
    texts, bounds = [token.text for token in reading.doc], [*starts, len(reading.doc)]

    def extent(form: Proposal) -> tuple[int, int]:
        head = form.words[-1]
        following = bisect_right(starts, head)
        start = head - (head - bounds[following - 1]) % CONTEXT_TOKENS
        return start, min(start + CONTEXT_TOKENS, bounds[following])

    for (start, end), group in groupby(forms, extent):
        marked = [Marked(form.words, form.form) for form in group]
        sentence = cut_sentence(texts, reading.tags, start, end, marked)
        yield from ((sentence, number) for number in range(len(marked)))


def _no_vectors(model: Model, docs: Sequence[Doc], is_train: bool) -> tuple[Any, Callable]:
    return [numpy.zeros((len(doc), 0), "float32") for doc in docs], list


@registry.architectures("spacy_tsd.SequentialModel.v1")
def build_sequential_model() -> Model:
    """Needs a tagger earlier in the pipeline."""
    return build_model(Model("no-vectors", _no_vectors), PaperHead())


@registry.misc("spacy_tsd.SequentialLearner.v1")
def build_sequential_learner(
    algorithm: str = "naive_bayes", settings: dict[str, float] | None = None, seed: int = 0
) -> object:
    """`algorithm` is naive_bayes, perceptron or winnow, and `settings` are its arguments."""
    try:
        from .training.learner import SequentialLearner
    except ImportError as error:
        raise ModelError(
            "Training needs spacy-senses with its 'train' extra. Install it."
        ) from error
    return SequentialLearner(algorithm, settings or {}, seed)

"""Run every experiment of the paper, with the bundled model beside them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy
import spacy
from spacy.language import Language
from spacy.training import Example

from spacy_senses.training.reader import bare_copy
from spacy_senses.training.teacher_tags import TEACHER, add_tags

from ...dictionary import form_of, read_dictionary
from ...scorer import Tally, found_forms, gold_senses
from ...training.evaluate import Labelled, read_labelled
from ..features import LEXICAL, POS
from .algorithms import ALGORITHMS
from .experiment import (
    TYPES,
    Condition,
    Experiment,
    ceiling_without_type,
    classifier_hits,
    form_names,
)
from .instances import Instance, instances_of
from .intervals import Bootstrap, Estimate
from .learner import SequentialLearner

MAIN_ALGORITHM = "naive_bayes"  # the one that the paper reports

_FREE = Condition(constrain_training=False, constrain_test=False)
_BASES = {
    "known": Condition(),
    "classifier": Condition(types="classifier"),
    "unknown": Condition(type_features=False, constrain_test=False, types="unknown"),
    "no_types": Condition(type_features=False),
    "free": _FREE,
    "free_no_types": _FREE._replace(type_features=False),
}
_ABLATIONS = {
    "no_pos": (tuple(POS), ("known", "no_types", "free", "free_no_types")),
    "no_lexical": (tuple(LEXICAL), ("known", "free")),
    "no_conditional": (("conditional", "wish"), ("known", "free")),
}


class Results:
    """What each system got right on dev. A run's name is `system/condition[/ablation]`."""

    def __init__(self, corpus: Path, bundled: Language, seed: int) -> None:
        dictionary = read_dictionary()
        names = ("train", "tuning", "dev")
        labelled = {name: read_labelled(bundled, corpus / f"tense-{name}.spacy") for name in names}
        tagged = {name: _retagged(part) for name, part in labelled.items()}
        by_sentence = {
            name: [instances_of(doc, gold, dictionary) for doc, gold in part]
            for name, part in tagged.items()
        }
        splits = {name: [i for own in part for i in own] for name, part in by_sentence.items()}
        self.sizes = {name: (len(labelled[name]), len(splits[name])) for name in names}
        self.forms = numpy.array([form_of(instance.sense) for instance in splits["dev"]])
        self.ceiling = ceiling_without_type(splits["dev"])
        self.tuning_classifier = float(classifier_hits(splits["tuning"]).mean())
        self.hits = {"form_classifier": classifier_hits(splits["dev"])}
        self.settings: dict[str, dict[str, float]] = {}
        self._run_linear(Experiment(splits, dictionary, seed))
        self._run_bundled(bundled, labelled["dev"], by_sentence["dev"])
        sentences = [number for number, own in enumerate(by_sentence["dev"]) for _ in own]
        self._bootstrap = Bootstrap(sentences, seed)
        settings = self.settings[f"{MAIN_ALGORITHM}/known"]
        pipelines = {MAIN_ALGORITHM: _train_pipeline(tagged["train"], settings, seed)}
        self.raw_text = {
            name: _raw_text_scores(nlp, labelled["dev"], seed)
            for name, nlp in (pipelines | {"bundled": bundled}).items()
        }

    def accuracy(self, run: str) -> Estimate:
        return self._bootstrap.mean(self.hits[run])

    def gain(self, run: str, over: str, form: str | None = None) -> Estimate:
        chosen = numpy.ones(len(self.forms)) if form is None else 1.0 * (self.forms == form)
        return self._bootstrap.ratio((1.0 * self.hits[run] - self.hits[over]) * chosen, chosen)

    def _run_linear(self, experiment: Experiment) -> None:
        for types in TYPES:
            self.hits[f"baseline/{types}"] = experiment.baseline_hits(types)
        for algorithm in ALGORITHMS:
            for base, condition in _BASES.items():
                run = f"{algorithm}/{base}"
                settings = self.settings[run] = experiment.tune(algorithm, condition)
                self.hits[run] = experiment.hits(algorithm, settings, condition)
                for ablation, (rows, bases) in _ABLATIONS.items():
                    if base in bases:
                        ablated = condition._replace(without=rows)
                        self.hits[f"{run}/{ablation}"] = experiment.hits(
                            algorithm, settings, ablated
                        )

    def _run_bundled(
        self, nlp: Language, dev: Sequence[Labelled], by_sentence: list[list[Instance]]
    ) -> None:
        classify = nlp.get_pipe("tense_sense").classify  # type: ignore[attr-defined]
        hits: dict[str, list[bool]] = {types: [] for types in TYPES}
        for (reference, _), instances in zip(dev, by_sentence, strict=True):
            doc = bare_copy(reference)
            for instance in instances:
                for types in TYPES:
                    form = form_names(instance, types)[instance.number]
                    answer = classify([doc[i] for i in instance.words], form)[0][0]
                    hits[types].append(answer == instance.sense)
        self.hits |= {f"bundled/{types}": numpy.array(hits[types]) for types in TYPES}


def _retagged(labelled: Sequence[Labelled]) -> list[Labelled]:
    """The corpus's own tags were corrected from its labels, and would give answers away."""
    docs = list(add_tags(bare_copy(reference) for reference, _ in labelled))
    for doc, (reference, _) in zip(docs, labelled, strict=True):
        doc.user_data = reference.user_data
    return [(doc, gold) for doc, (_, gold) in zip(docs, labelled, strict=True)]


def _train_pipeline(tagged: Sequence[Labelled], settings: dict[str, float], seed: int) -> Language:
    nlp = spacy.load(TEACHER, enable=["tok2vec", "tagger"])
    config = {"model": {"@architectures": "spacy_tsd.SequentialModel.v1"}}
    pipe: Any = nlp.add_pipe("tense_sense", config=config)
    examples = [Example(doc, doc) for doc, _ in tagged]
    pipe.initialize(lambda: examples, learner=SequentialLearner(MAIN_ALGORITHM, settings, seed))
    pipe.update(examples)
    return nlp


def _raw_text_scores(nlp: Language, dev: Sequence[Labelled], seed: int) -> dict[str, Estimate]:
    tallies = [Tally() for _ in dev]
    docs = nlp.pipe(reference.text for reference, _ in dev)
    for tally, (reference, gold), doc in zip(tallies, dev, docs, strict=True):
        tally.add(gold_senses(reference, gold), found_forms(doc, reference[gold.start].idx))
    bootstrap, scores = Bootstrap(range(len(dev)), seed), {}
    for level in ("forms", "senses"):
        counts = [getattr(tally, level) for tally in tallies]
        right, wrong = numpy.array([(2 * c.tp, c.fp + c.fn) for c in counts]).T
        scores[level] = bootstrap.ratio(right, right + wrong)
    return scores

"""Weigh the noun model's evidence, and set its novelty threshold, on held-out SemCor."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy
from spacy.language import Language

from spacy_senses.storage import Payload
from spacy_senses.training.reader import read_docs

from ..box_head import BoxHead
from ..inventory import Inventory
from ..tables import apply_network, sigmoid
from ..wordnet import NO_SENSE
from .fitting import fit_binary, fit_choice
from .held_out import GoldNouns, Quiz, novelty_cases, quizzes, read_gold

SENTENCE_NOUNS = 5  # calibration also sees nouns in groups this small, as in a lone sentence
NOVEL_SHARE = 0.05  # how many usages are taken to be novel, before any evidence
FALSE_ALARMS = 0.03  # the share of held-out known usages that the threshold flags
SWAPPED_DOCS = 300


def calibrate(nlp: Language, corpus: Path) -> None:
    pipe: Any = nlp.get_pipe("protobox_sense")
    head = pipe.model.attrs["head"]
    documents = list(read_gold(pipe, read_docs(corpus / "semcor-dev.spacy", nlp)))
    swapped = read_docs(corpus / "semcor-dev-swapped.spacy", nlp)[:SWAPPED_DOCS]
    whole = [quiz for document in documents for quiz in quizzes(head, document)]
    short = [quiz for d in documents[::2] for quiz in quizzes(head, d, SENTENCE_NOUNS)]
    head.load(
        {
            **head.weights,
            **_fit_senses(whole, short),
            **_fit_novelty(whole),
            **_fit_hypernyms(head, [*documents, *read_gold(pipe, swapped)]),
        }
    )


def _fit_senses(whole: Sequence[Quiz], short: Sequence[Quiz]) -> Payload:
    def fit(some: Sequence[Quiz], features: list[numpy.ndarray]) -> Payload:
        sizes = numpy.concatenate([quiz.candidates.sizes for quiz in some])
        right = numpy.concatenate([quiz.right for quiz in some])
        return fit_choice(numpy.concatenate(features), sizes, right)

    alone = fit(whole, [quiz.evidence.for_senses() for quiz in whole])
    both = [*whole, *short]
    context = [q.evidence.for_context(apply_network(alone, q.evidence.for_senses())) for q in both]
    return {"sense_network": alone, "context_network": fit(both, context)}


def _fit_novelty(whole: Sequence[Quiz]) -> Payload:
    every, present, hidden = novelty_cases(whole)
    truth = numpy.repeat([False, True], len(present))
    network = fit_binary(numpy.concatenate([present, hidden]), truth, NOVEL_SHARE, hidden=4)
    threshold = numpy.quantile(sigmoid(apply_network(network, every)), 1 - FALSE_ALARMS)
    return {"novelty_network": network, "novelty_threshold": float(threshold)}


def _fit_hypernyms(head: BoxHead, documents: Sequence[GoldNouns]) -> Payload:
    """On senses that SemCor's training part lacks, and on words swapped in for others.

    Each usage's own sense is taken out of the taxonomy, as a new one would be.
    """
    features, right = [], []
    for document in documents:
        gold = numpy.array([senses[0] for senses in document.senses])
        _, first_uses = numpy.unique(gold, return_index=True)
        is_new = ~document.listed() | (head.weights["examples"][gold] == 0)
        nouns = document.take(first_uses[is_new[first_uses]].tolist())
        hidden = [senses[0] for senses in nouns.senses]
        shortlists = head.ranker.shortlists(nouns.usages, nouns.mentions, hidden)
        for sense, (shortlist, rows) in zip(hidden, shortlists, strict=True):
            features.append(rows)
            right.append(numpy.isin(shortlist, direct_hypernyms(sense, head.inventory)))
    sizes = numpy.array([len(rows) for rows in features])
    network = fit_choice(numpy.concatenate(features), sizes, numpy.concatenate(right), hidden=8)
    return {"hypernym_network": network}


def direct_hypernyms(sense: int, inventory: Inventory) -> list[int]:
    """The nearest that the inventory has, also for a sense that it withholds."""
    return [
        hypernym
        for parent in inventory.wordnet.parents[sense].tolist()
        if parent != NO_SENSE
        for hypernym in (
            direct_hypernyms(parent, inventory) if parent in inventory.withheld else [parent]
        )
    ]

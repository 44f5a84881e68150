"""Choose among rival proposals, and score the senses of those that remain."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy

from spacy_senses.model import Reading
from spacy_senses.sentences import sentence_starts

from .dictionary import Dictionary, form_of
from .rules import Proposal, bundled_rules

CONTEXT_TOKENS = 200  # no head looks at forms that are further apart


class Judge(Protocol):
    """What a head must answer. `starts` begin the sentences."""

    dictionary: Dictionary
    threshold: float  # on `validity`

    def validity(self, reading: Reading, proposals: Sequence[Proposal]) -> numpy.ndarray:
        """The logit that each proposal is right."""

    def sense_probabilities(
        self, reading: Reading, starts: list[int], forms: Sequence[Proposal]
    ) -> numpy.ndarray:
        """A row over all senses for each of a Doc's forms, which come in `reading_order`."""

    def form_probabilities(
        self,
        reading: Reading,
        starts: list[int],
        words: tuple[int, ...],
        proposed: Collection[str],
        found: Sequence[Proposal],
    ) -> dict[str, float]:
        """Which form `words` are. The rules `proposed` some, and `found` are the forms nearby."""


@dataclass
class Analysis:
    starts: list[int]  # of sentences
    proposals: list[Proposal]
    forms: list[Proposal]  # those that were accepted, in order of their heads
    probabilities: numpy.ndarray  # a row over all senses for each of `forms`


def analyse(reading: Reading, head: Judge) -> Analysis:
    starts = sentence_starts(reading.doc)
    proposals = bundled_rules().propose(reading.doc, starts, reading.tags, reading.own_tags)
    proposals = [p for p in proposals if p.form in head.dictionary.forms]
    forms = _select(proposals, head.validity(reading, proposals), head) if proposals else []
    rows = head.sense_probabilities(reading, starts, forms) if forms else numpy.zeros((0, 0))
    return Analysis(starts, proposals, forms, rows)


def classify(
    reading: Reading, head: Judge, words: tuple[int, ...], form: str | None
) -> list[tuple[str, float]]:
    """The senses of `form` for these words; with no form, every sense."""
    analysis = analyse(reading, head)
    near = [f for f in analysis.forms if abs(f.words[-1] - words[-1]) < CONTEXT_TOKENS]
    if form is None:
        proposed = {p.form for p in analysis.proposals if p.words == words}
        priors = head.form_probabilities(reading, analysis.starts, words, proposed, near)
    else:
        priors = {form: 1.0}
    rows = {
        name: prior * _score_among(Proposal(name, words), near, analysis.starts, reading, head)
        for name, prior in priors.items()
    }
    pairs = [
        (sense, float(rows[form_of(sense)][i]))
        for i, sense in enumerate(head.dictionary.senses)
        if form_of(sense) in priors
    ]
    return sorted(pairs, key=lambda pair: -pair[1])


def reading_order(dictionary: Dictionary) -> Callable[[Proposal], tuple[int, bool]]:
    """A sort key: by head, and a verb form before a construction."""
    return lambda form: (form.words[-1], form.form in dictionary.constructions)


def _select(proposals: Sequence[Proposal], validity: numpy.ndarray, head: Judge) -> list[Proposal]:
    """The likeliest first. A word is one group's head, or an auxiliary of coordinated groups."""
    constructions = head.dictionary.constructions
    likely = numpy.argsort(-validity, kind="stable")[: (validity > head.threshold).sum()]
    owners: dict[int, list[Proposal]] = {}
    triggers: set[int] = set()
    chosen = []
    for i in likely.tolist():
        proposal = proposals[i]
        words = proposal.words
        if proposal.form in constructions:
            if words[-1] not in triggers:
                triggers.add(words[-1])
                chosen.append(proposal)
        elif all(_may_share(proposal, other) for word in words for other in owners.get(word, ())):
            for word in words:
                owners.setdefault(word, []).append(proposal)
            chosen.append(proposal)
    return sorted(chosen, key=reading_order(head.dictionary))


def _may_share(one: Proposal, other: Proposal) -> bool:
    first, second = (one, other) if one.words[-1] < other.words[-1] else (other, one)
    apart = first.words[-1] not in second.words and second.words[-1] not in first.words
    return apart and second.conjunct and first.words[0] == second.words[0]


def _score_among(
    given: Proposal, found: Sequence[Proposal], starts: list[int], reading: Reading, head: Judge
) -> numpy.ndarray:
    """The given form's sense probabilities, beside the forms found around it."""
    place = reading_order(head.dictionary)

    def is_rival(form: Proposal) -> bool:
        overlaps = form.words[-1] in given.words or given.words[-1] in form.words
        return overlaps and place(form)[1] == place(given)[1]

    forms = sorted([given, *(form for form in found if not is_rival(form))], key=place)
    return head.sense_probabilities(reading, starts, forms)[forms.index(given)]

"""Choose among rival proposals, and score the senses of those that remain."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy

from spacy_senses.model import Reading
from spacy_senses.sentences import sentence_starts

from .classifier import TenseHead, softmax
from .dictionary import form_of
from .rules import Proposal, bundled_rules

UNPROPOSED_PENALTY = 5.0  # on the logit of a form that the rules do not see in the given words


@dataclass
class Analysis:
    starts: list[int]  # of sentences
    proposals: list[Proposal]
    forms: list[Proposal]  # those that were accepted, in order of their heads
    probabilities: numpy.ndarray  # a row over all senses for each of `forms`


def analyse(reading: Reading, head: TenseHead) -> Analysis:
    starts = sentence_starts(reading.doc)
    proposals = bundled_rules().propose(reading.doc, starts, reading.tags, reading.own_tags)
    proposals = [p for p in proposals if p.form in head.dictionary.forms]
    nothing = Analysis(starts, proposals, [], numpy.zeros((0, 0)))
    if not proposals:
        return nothing
    # Rivals often have the same words, and so the same state.
    groups: dict[tuple[int, ...], int] = {}
    rows = [groups.setdefault(p.words, len(groups)) for p in proposals]
    states = head.encode(reading.vectors, list(groups))[rows]
    chosen = _select(proposals, head.validity(states, proposals), head)
    if not chosen:
        return nothing
    forms = [proposals[i] for i in chosen]
    return Analysis(starts, proposals, forms, _probabilities(states[chosen], forms, starts, head))


def classify(
    reading: Reading, head: TenseHead, words: tuple[int, ...], form: str | None
) -> list[tuple[str, float]]:
    """The senses of `form` for these words; with no form, every sense."""
    dictionary = head.dictionary
    analysis = analyse(reading, head)
    if form is None:
        proposed = {p.form for p in analysis.proposals if p.words == words}
        penalties = [UNPROPOSED_PENALTY * (name not in proposed) for name in dictionary.forms]
        logits = head.form_logits(head.encode(reading.vectors, [words]))[0] - penalties
        priors = dict(zip(dictionary.forms, softmax(logits).tolist(), strict=True))
    else:
        priors = {form: 1.0}
    rows = {name: _score_among(Proposal(name, words), analysis, reading, head) for name in priors}
    pairs = [
        (sense, priors[form_of(sense)] * float(rows[form_of(sense)][i]))
        for i, sense in enumerate(dictionary.senses)
        if form_of(sense) in priors
    ]
    return sorted(pairs, key=lambda pair: -pair[1])


def _select(proposals: Sequence[Proposal], validity: numpy.ndarray, head: TenseHead) -> list[int]:
    """The likeliest first. A word may be several groups' auxiliary, or else one group's head."""
    constructions = head.dictionary.constructions
    likely = numpy.argsort(-validity, kind="stable")[: (validity > head.threshold).sum()]
    heads: set[int] = set()
    used: set[int] = set()
    triggers: set[int] = set()
    chosen = []
    for i in likely.tolist():
        form, words = proposals[i][:2]
        if form in constructions:
            if words[-1] not in triggers:
                triggers.add(words[-1])
                chosen.append((words[-1], True, i))
        elif words[-1] not in used and heads.isdisjoint(words):
            heads.add(words[-1])
            used.update(words)
            chosen.append((words[-1], False, i))
    return [i for _, _, i in sorted(chosen)]


def _score_among(
    given: Proposal, analysis: Analysis, reading: Reading, head: TenseHead
) -> numpy.ndarray:
    """The given form's sense probabilities, beside the forms found around it."""

    def place(form: Proposal) -> tuple[int, bool]:
        return form.words[-1], form.form in head.dictionary.constructions

    def is_rival(form: Proposal) -> bool:
        overlaps = form.words[-1] in given.words or given.words[-1] in form.words
        return overlaps and place(form)[1] == place(given)[1]

    forms = sorted([given, *(form for form in analysis.forms if not is_rival(form))], key=place)
    row = forms.index(given)
    near = forms[max(0, row - 3) : row + 4]
    states = head.encode(reading.vectors, [form.words for form in near])
    return _probabilities(states, near, analysis.starts, head)[near.index(given)]


def _probabilities(
    states: numpy.ndarray, forms: Sequence[Proposal], starts: list[int], head: TenseHead
) -> numpy.ndarray:
    sentences = numpy.searchsorted(starts, [form.words[-1] for form in forms], side="right")
    return head.sense_probabilities(states, [form.form for form in forms], sentences)

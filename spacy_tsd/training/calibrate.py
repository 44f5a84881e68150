"""Fit the tense head's rejection threshold and softmax temperature on held-out documents."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy
from spacy.language import Language
from spacy.tokens import Doc

from ..scorer import Tally, found_forms, gold_senses
from .evaluate import Labelled, read_labelled

THRESHOLDS = (0.0, -0.5, 0.5, -1.0, 1.0, -1.5, -2.0, -3.0)  # logits; the first wins a tie
TEMPERATURES = numpy.geomspace(0.25, 4, 81)


def calibrate(nlp: Language, corpus_dir: Path) -> None:
    """Change the weights of the pipeline's `tense_sense` in place."""
    references = read_labelled(nlp, corpus_dir / "tense-tuning.spacy")
    component: Any = nlp.get_pipe("tense_sense")
    head = component._head
    docs = list(nlp.pipe(reference.text for reference, _ in references))

    def annotate(threshold: float) -> list[Doc]:
        head.load({**head.weights, "threshold": threshold, "temperature": 1.0})
        return list(component.pipe(docs))

    threshold = max(THRESHOLDS, key=lambda value: _form_f(references, annotate(value)))
    temperature = _likeliest_temperature(references, annotate(threshold))
    head.load({**head.weights, "temperature": temperature})


def _form_f(references: Sequence[Labelled], docs: Sequence[Doc]) -> float:
    tally = Tally()
    for (reference, gold), doc in zip(references, docs, strict=True):
        tally.add(gold_senses(reference, gold), found_forms(doc, reference[gold.start].idx))
    return tally.forms.fscore


def _likeliest_temperature(references: Sequence[Labelled], docs: Sequence[Doc]) -> float:
    losses = 1e-9 * numpy.log(TEMPERATURES) ** 2  # with no evidence, leave the scores as they are
    for (reference, gold), doc in zip(references, docs, strict=True):
        senses = gold_senses(reference, gold)
        for key, span in found_forms(doc, reference[gold.start].idx).items():
            candidates = dict(span._.tense_candidates)
            if senses.get(key) in candidates:
                logits = numpy.log(numpy.maximum(list(candidates.values()), 1e-30))
                logits = logits[:, None] / TEMPERATURES
                losses += (
                    numpy.logaddexp.reduce(logits) - logits[list(candidates).index(senses[key])]
                )
    return float(TEMPERATURES[losses.argmin()])

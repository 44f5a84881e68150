"""Score predicted tense forms against a reference Doc's labels."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy import registry
from spacy.scorer import PRFScore
from spacy.tokens import Doc, Span
from spacy.training import Example

from .attributes import SPAN_GROUP
from .dictionary import form_of
from .gold import Gold, get_gold

SCORER = "spacy_tsd.Scorer.v1"

Key = tuple[int, str]  # the head's character offset, and the form


def gold_senses(reference: Doc, gold: Gold) -> dict[Key, str]:
    return {(reference[words[-1]].idx, form_of(sense)): sense for sense, words in gold.forms}


def found_forms(doc: Doc, first_char: int, shift: int = 0) -> dict[Key, Span]:
    """The forms whose head lies at or after `first_char`, once `shift` is added to its offset."""
    spans = doc.spans.get(SPAN_GROUP, ())
    found = {(span._.tense_head.idx + shift, span.label_): span for span in spans}
    return {key: span for key, span in found.items() if key[0] >= first_char}


class Tally:
    """F-scores for head and form, and for the sense too, which `<form>.other` is left out of."""

    def __init__(self) -> None:
        self.forms, self.senses = PRFScore(), PRFScore()

    def add(self, gold: dict[Key, str], found: dict[Key, Span]) -> None:
        self.forms.score_set(set(found), set(gold))
        unscored = {key for key, sense in gold.items() if sense.endswith(".other")}
        self.senses.score_set(
            {(key, span._.tense_sense) for key, span in found.items() if key not in unscored},
            {(key, sense) for key, sense in gold.items() if key not in unscored},
        )


def score_tenses(examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
    tally, labelled = Tally(), False
    for example in examples:
        reference = example.reference
        if (gold := get_gold(reference)) is not None and gold.complete:
            labelled = True
            found = found_forms(example.predicted, reference[gold.start].idx)
            tally.add(gold_senses(reference, gold), found)
    return {
        "tense_form_f": tally.forms.fscore if labelled else None,
        "tense_sense_f": tally.senses.fscore if labelled else None,
    }


@registry.scorers(SCORER)
def make_scorer() -> Callable[..., dict[str, float | None]]:
    return score_tenses

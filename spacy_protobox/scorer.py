"""Score noun senses against `doc.spans["senses"]` of the reference."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy import registry
from spacy.training import Example

from .attributes import SPANS


def score_senses(examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
    """A gold noun is answered by the predicted noun that holds its last character."""
    gold = answered = right = 0
    for example in examples:
        predicted = {
            character: span.label_
            for span in example.predicted.spans.get(SPANS, ())
            for character in range(span.start_char, span.end_char)
        }
        for span in example.reference.spans.get(SPANS, ()):
            answer = predicted.get(span.end_char - 1)
            gold += 1
            answered += bool(answer)
            right += answer == span.label_
    if not gold:
        return {"sense_p": None, "sense_r": None, "sense_f": None}
    return {
        "sense_p": right / max(answered, 1),
        "sense_r": right / gold,
        "sense_f": 2 * right / (answered + gold),
    }


@registry.scorers("spacy_protobox.Scorer.v1")
def make_scorer() -> Callable[..., dict[str, float | None]]:
    return score_senses

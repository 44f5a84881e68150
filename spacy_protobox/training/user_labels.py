"""Check a user's noun labels, and put them on a Doc for fine-tuning."""

from spacy.tokens import Doc, Span

from spacy_senses.errors import SensesError
from spacy_senses.training.user_labels import Label, locate

from ..attributes import SPANS
from ..inventory import Inventory, Word
from ..mentions import propose
from .sentences import NATURAL

SENSES_SHOWN = 12


def label_nouns(doc: Doc, labels: list[Label], inventory: Inventory) -> Doc:
    spans: list[Span] = []
    for label in labels:
        span, sense = _span_of(doc, label), label["sense"]
        word = _word_of(span, inventory)
        if sense not in word.names:
            raise SensesError(
                f"{sense!r} is no WordNet sense of {span.text!r}, which has "
                f"{', '.join(word.names[:SENSES_SHOWN])}{', ...' * (len(word) > SENSES_SHOWN)}."
            )
        if any(other.start < span.end and span.start < other.end for other in spans):
            raise SensesError(f"{span.text!r} has two labels. Keep one.")
        spans.append(Span(doc, span.start, span.end, sense, kb_id=word.key))
    doc.spans[SPANS] = spans
    doc.user_data[NATURAL] = True
    return doc


def _span_of(doc: Doc, label: Label) -> Span:
    if "start" not in label:
        return locate(doc, label.get("text"))
    span = locate(doc, [label["start"], label.get("end")])
    if label.get("text", span.text) != span.text:
        raise SensesError(f"the offsets of {label['text']!r} hold {span.text!r}. Correct them.")
    return span


def _word_of(span: Span, inventory: Inventory) -> Word:
    for mention in propose([token.text for token in span], ["NNS"] * len(span), inventory):
        if mention.end - mention.start == len(span) and len(mention.word):
            return mention.word
    raise SensesError(
        f"WordNet has no noun {span.text!r}. Drop the label, and teach the word with add_sense "
        "after fine-tuning."
    )

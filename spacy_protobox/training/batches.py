"""Gather a batch's noun labels into arrays."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy
from spacy.tokens import Doc, Span

from ..attributes import SPANS
from ..inventory import Inventory, Word
from ..mentions import Kind
from ..wordnet import NO_SENSE, spelling_key
from .sentences import ACCEPTED, NATURAL, REJECTED


@dataclass
class NounBatch:
    extents: numpy.ndarray  # the labelled nouns' tokens in the batch, then the proposed mentions'
    gold: numpy.ndarray
    natural: numpy.ndarray
    candidates: numpy.ndarray  # a padded row of senses for each noun
    counts: numpy.ndarray
    is_multiword: numpy.ndarray  # for each proposed mention
    is_accepted: numpy.ndarray


def labelled_nouns(doc: Doc, inventory: Inventory) -> Iterator[tuple[Span, int]]:
    for span in doc.spans.get(SPANS, ()):
        if (sense := inventory.row(span.label_.partition("|")[0])) not in inventory.withheld:
            yield span, sense


def candidates_of(span: Span, inventory: Inventory) -> Word:
    """Those of the word as written, where that is a form of the labelled lemma."""
    lemma, forms = spelling_key(span.kb_id_), inventory.forms(spelling_key(span.text))
    return inventory.lookup(forms if lemma in forms else (lemma,))


def gather(docs: list[Doc], starts: list[int], inventory: Inventory) -> NounBatch | None:
    nouns, words, mentions = [], [], []
    for doc, at in zip(docs, starts, strict=True):
        natural = bool(doc.user_data.get(NATURAL))
        for span, sense in labelled_nouns(doc, inventory):
            nouns.append((at + span.start, at + span.end, sense, natural))
            words.append(candidates_of(span, inventory))
        for group in (ACCEPTED, REJECTED):
            mentions += [
                (at + s.start, at + s.end, s.label_ == Kind.MULTIWORD.name, group == ACCEPTED)
                for s in doc.spans.get(group, ())
            ]
    if not nouns:
        return None
    shape = len(words), max(1, *map(len, words))
    candidates, counts = numpy.full(shape, NO_SENSE), numpy.zeros(shape, "float32")
    for row, word in enumerate(words):
        candidates[row, : len(word)], counts[row, : len(word)] = word.senses, word.counts
    table = numpy.array(nouns + mentions)
    labelled, proposed = table[: len(nouns)], table[len(nouns) :]
    return NounBatch(
        extents=table[:, :2],
        gold=labelled[:, 2],
        natural=labelled[:, 3].astype(bool),
        candidates=candidates,
        counts=counts,
        is_multiword=proposed[:, 2].astype(bool),
        is_accepted=proposed[:, 3].astype("float32"),
    )

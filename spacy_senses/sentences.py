"""Sentence boundaries: the Doc's if it has them, else our own, which are never written."""

import numpy
from spacy.attrs import IS_SPACE, SENT_START
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

_SENTENCIZER = Sentencizer()


def sentence_starts(doc: Doc) -> list[int]:
    """The index of each sentence's first token."""
    if not len(doc):
        return []
    if doc.has_annotation("SENT_START"):
        starts = doc.to_array(SENT_START) == 1
    else:
        starts = numpy.array(_SENTENCIZER.predict([doc])[0])
        for i in numpy.flatnonzero(doc.to_array(IS_SPACE)[:-1]).tolist():
            starts[i + 1] |= starts[i] or doc[i].text.count("\n") > 1
            starts[i] = False
    starts[0] = True
    return numpy.flatnonzero(starts).tolist()

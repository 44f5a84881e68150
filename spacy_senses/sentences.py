"""Sentence boundaries: the Doc's if it has them, else our own, which are never written."""

import numpy
from spacy.attrs import SENT_START
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

_STOPS = frozenset(Sentencizer.default_punct_chars)


def sentence_starts(doc: Doc) -> list[int]:
    """The index of each sentence's first token."""
    if not len(doc):
        return []
    if doc.has_annotation("SENT_START"):
        return [0, *(numpy.flatnonzero(doc.to_array(SENT_START)[1:] == 1) + 1).tolist()]
    # Not spaCy's Sentencizer, whose answer depends on which whitespace follows a full stop.
    starts = [0]
    has_words = after_stop = after_space = after_blank_line = False
    for token in doc:
        text = token.text
        if token.is_space:
            after_space, after_blank_line = True, has_words and text.count("\n") > 1
            continue
        opens = text not in _STOPS and (after_space or not token.is_punct)
        if after_blank_line or (after_stop and opens):
            starts.append(token.i)
            after_stop = after_blank_line = False
        has_words, after_stop = True, after_stop or text in _STOPS
        after_space = bool(token.whitespace_)
    return starts

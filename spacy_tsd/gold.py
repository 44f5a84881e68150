"""The labels that a reference Doc carries, as plain values that a DocBin can store."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc

_KEY = "tense_gold"


class Gold(NamedTuple):
    start: int  # the first labelled token: those before it are context
    forms: Sequence[tuple[str, Sequence[int]]]  # a sense id, and its words with the head last
    # What the rules propose: form, words, voice, and whether it is right.
    proposals: Sequence[tuple[str, Sequence[int], str, bool]] = ()
    complete: bool = True  # False if only some of the sentence's forms are labelled


def set_gold(doc: Doc, gold: Gold) -> None:
    doc.user_data[_KEY] = tuple(gold)


def get_gold(doc: Doc) -> Gold | None:
    stored = doc.user_data.get(_KEY)
    return None if stored is None else Gold(*stored)

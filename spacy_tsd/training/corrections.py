"""Correct a teacher's part-of-speech tags where the tense labels know better."""

from collections.abc import Sequence

from spacy.tokens import Doc

from spacy_senses.words import plain

from ..dictionary import Dictionary, form_of
from ..gold import Gold

_FINITE = ("VBD", "VBP", "VBZ")
_DO = ("do", "does", "did")


def corrected_tags(doc: Doc, gold: Gold, dictionary: Dictionary) -> list[str]:
    """An empty tag means that the teacher is wrong, and the labels do not say what is right."""
    tags = [token.tag_ for token in doc]
    if gold.complete:
        tags[gold.start :] = ["" if tag in _FINITE else tag for tag in tags[gold.start :]]
    for sense, words in gold.forms:
        if form_of(sense) not in dictionary.constructions:
            spellings = [plain(doc[i].text).lower() for i in words]
            for place, i in enumerate(words):
                tags[i] = (
                    _later_tag(sense, spellings, place) if place else _first_tag(sense, spellings)
                )
    return tags


def _first_tag(sense: str, words: Sequence[str]) -> str:
    if sense.startswith(("future", "would")):
        return "MD"
    if sense.startswith(("past", "used_to")) or words[0] in ("was", "were"):
        return "VBD"
    if sense == "present_simple.imperative":
        return "VB"
    return "VBZ" if words[0].endswith(("s", "th")) and not words[0].endswith("ss") else "VBP"


def _later_tag(sense: str, words: Sequence[str], place: int) -> str:
    word, previous = words[place], words[place - 1]
    if word in ("to", "na"):
        return "TO"
    after_modal = place == 1 and sense.startswith(("future", "would"))
    if after_modal or previous in ("to", "na", "gonna", *_DO):
        return "VB"
    return "VBG" if word.endswith(("ing", "in'", "in")) or word in ("gon", "gonna") else "VBN"

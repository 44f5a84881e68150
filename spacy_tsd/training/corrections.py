"""Correct a teacher's part-of-speech tags where Brown's tags or the tense labels know better."""

from collections.abc import Mapping, Sequence

from spacy.tokens import Doc

from spacy_senses.words import plain

from ..dictionary import Dictionary, form_of
from ..gold import Gold

_FINITE = ("VBD", "VBP", "VBZ")
_DO = ("do", "does", "did")
_SAME_IN_BROWN = ("NN", "NNS", "JJ", "VB", "VBD", "VBN", "VBZ")  # but its VB covers VBP too


def corrected_tags(
    doc: Doc, gold: Gold, dictionary: Dictionary, brown_tags: Mapping[int, str]
) -> list[str]:
    """An empty tag means that the teacher is wrong, and the labels do not say what is right."""
    first = doc[gold.start].idx
    tags = [_with_brown(token.tag_, brown_tags.get(token.idx - first, "")) for token in doc]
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


def _with_brown(tag: str, brown: str) -> str:
    """Brown decides only whether a word is a finite or base verb: elsewhere its scheme differs."""
    if brown not in _SAME_IN_BROWN or {tag, brown}.isdisjoint(("VB", *_FINITE)):
        return tag
    if brown == "VB":
        return tag if tag in ("VB", "VBP") else ""
    return brown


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
    dropped_g = word.endswith(("in'", "in")) and sense.split(".")[0].endswith(("ive", "going_to"))
    return "VBG" if word.endswith("ing") or dropped_g or word in ("gon", "gonna") else "VBN"

"""The part-of-speech tags that a Doc already has, as Penn Treebank tags."""

from spacy.glossary import GLOSSARY
from spacy.tokens import Doc

_PENN_OPEN_CLASSES = {"NN", "NNS", "NNP", "NNPS", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "JJ"}
_PENN_BY_POS = {"NOUN": "NN", "PROPN": "NNP", "VERB": "VB", "AUX": "VB", "ADJ": "JJ", "ADV": "RB"}
_POS_BY_INITIAL = {"N": ("NOUN", "PROPN"), "V": ("VERB", "AUX"), "M": ("AUX",), "J": ("ADJ",)}


def given_tags(doc: Doc, own: list[str] | None) -> list[str]:
    """The Doc's tag for each token, and the tag in `own` where it has none.

    A token with only a universal part of speech keeps that class, and `own` adds the detail.
    """
    if own is not None and not (doc.has_annotation("TAG") or doc.has_annotation("POS")):
        return own
    return [
        _penn_tag(token.tag_, token.pos_, guess)
        for token, guess in zip(doc, own or ["XX"] * len(doc), strict=True)
    ]


def _penn_tag(tag: str, pos: str, guess: str) -> str:
    if tag in _PENN_BY_POS:
        tag, pos = "", tag
    if tag in GLOSSARY:
        return tag
    if not pos:
        return guess
    if pos in ("NOUN", "PROPN"):
        return _PENN_BY_POS[pos] + "S" * (guess in ("NNS", "NNPS"))
    if pos in _POS_BY_INITIAL.get(guess[0], ()):
        return guess
    return _PENN_BY_POS.get(pos, "XX" if guess in _PENN_OPEN_CLASSES else guess)

"""Read SemCor's nouns, and which of its names and multiwords are WordNet's."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any
from xml.etree import ElementTree

from spacy_senses.training.corpora import is_held_out, open_corpus

from ..inventory import Inventory
from ..mentions import Kind, Mention, propose
from ..wordnet import load_wordnet, spelling_key
from .sentences import Sentence

_CLASSES = {"1": "N", "2": "V", "3": "J", "5": "J"}
_QUOTES = {"``": '"', "''": '"', "`": "'"}
_NAME_SUPERSENSES = {
    "location": ("noun.location", "noun.object"),
    "group": ("noun.location", "noun.group"),
    "other": ("noun.location", "noun.group", "noun.object", "noun.time", "noun.communication"),
}


def files(held_out: bool) -> list[str]:
    """The fully tagged documents. SemCor's br-a01 is Brown's ca01."""
    return [
        file
        for file in open_corpus("semcor").fileids()
        if (match := re.search(r"brown[12]/.*br-(\w+)\.xml", file))
        and is_held_out(f"c{match[1]}") == held_out
    ]


@cache
def senses_by_key() -> dict[str, str]:
    wordnet = load_wordnet()
    return {
        key: wordnet.names[sense]
        for key, sense in zip(wordnet.entry_keys, wordnet.entry_senses.tolist(), strict=True)
    }


def read(file: str) -> list[Sentence]:
    """Names that SemCor calls a person, group or location have no label, only the class NNP."""
    return [sentence for sentence, _ in read_with_names(file)]


@cache
def uses(held_out: bool) -> list[tuple[str, str]]:
    """The lemma and the first sense of each labelled noun."""
    return [
        (spelling_key(label.lemma), label.sense.partition("|")[0])
        for file in files(held_out)
        for sentence in read(file)
        for label in sentence.labels
    ]


def read_with_names(file: str) -> Iterator[tuple[Sentence, dict[range, str]]]:
    with open_corpus("semcor").open(file) as stream:
        root = ElementTree.fromstring(stream.read())
    for element in root.iter("s"):
        sentence, names = Sentence(), {}
        for word in element:
            text = (word.text or "").replace("_", " ")
            places = sentence.add(_QUOTES.get(text, text), _senses(word), word.get("lemma", ""))
            if word.get("pn"):
                names[places] = word.attrib["pn"]
                sentence.classes |= {i: "NNP" for i in places if sentence.words[i].istitle()}
            elif len(places) == 1 and word.get("lexsn", " ")[0] in _CLASSES:
                sentence.classes[places[0]] = _CLASSES[word.attrib["lexsn"][0]]
        if sentence.words:
            yield sentence, names


def _senses(word: Any) -> str:
    if word.get("pn"):
        return ""
    keys = [f"{word.get('lemma')}%{sense}" for sense in word.get("lexsn", "").split(";")]
    return "|".join(senses_by_key()[key] for key in keys if key in senses_by_key())


def mark_mentions(sentence: Sentence, names: dict[range, str], inventory: Inventory) -> None:
    """Sort the names and multiwords that the lexicon proposes by what SemCor made of them."""
    labels = {(label.start, label.end): label.sense for label in sentence.labels}
    inside = {i for start, end in labels for i in range(start, end)}
    for mention in propose(sentence.words, [tag or "XX" for tag in sentence.tags], inventory):
        extent, places = (mention.start, mention.end), range(mention.start, mention.end)
        if mention.kind is Kind.COMMON:
            continue
        if extent in labels:
            verdict: bool | None = True
        elif places in names:
            verdict = _is_listed_name(mention, names[places], inventory)
        elif any(places.start in name for name in names):
            verdict = False if mention.kind is Kind.NAME else None
        elif any(start <= places.start and places.stop <= end for start, end in labels):
            verdict = None  # part of a longer noun, which wins anyway
        elif mention.kind is Kind.MULTIWORD:
            verdict = False
        else:
            verdict = None if places.start in inside else False
        if verdict is not None:
            group = sentence.accepted if verdict else sentence.rejected
            group.append((*extent, mention.kind.name))


def _is_listed_name(mention: Mention, kind: str, inventory: Inventory) -> bool:
    """SemCor calls El Paso just a location, though WordNet lists it. A surname is anyone's."""
    wordnet = inventory.wordnet
    listed = {
        wordnet.supersense_names[wordnet.supersenses[sense]]
        for sense in mention.word.senses[mention.word.capitalised]
    }
    if kind == "person":
        return mention.kind is Kind.MULTIWORD and "noun.person" in listed
    return not listed.isdisjoint(_NAME_SUPERSENSES[kind])

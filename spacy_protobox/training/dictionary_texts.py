"""Labelled sentences from WordNet's own glosses and examples, and from our model-written ones."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy_senses.errors import SensesError
from spacy_senses.training.corpora import open_corpus

from ..inventory import Inventory
from ..wordnet import NO_SENSE, spelling_key
from .semcor import senses_by_key
from .sentences import Label, Sentence

WRITTEN_HEADER = "# spacy-senses noun examples, format version 1"
_MARKED = re.compile(r"([^][]*)\[([^][]+)\]([^][]*)")
_RELATIONS = (
    "hypernyms",
    "instance_hypernyms",
    "hyponyms",
    "part_holonyms",
    "part_meronyms",
    "member_holonyms",
    "substance_holonyms",
    "substance_meronyms",
    "topic_domains",
)


def noun_synsets(inventory: Inventory, limit: int = 0) -> Iterator[tuple[int, Any]]:
    reader = open_corpus("wordnet")
    for sense, offset in enumerate(inventory.wordnet.offsets[: limit or None].tolist()):
        if sense not in inventory.withheld:
            yield sense, reader.synset_from_pos_and_offset("n", offset)


def glosses(sense: int, synset: Any, inventory: Inventory) -> Iterator[Sentence]:
    """ "lemma: gloss", for the first lemma and each ambiguous one.

    A word of the gloss that names one of the synset's relatives is labelled as that relative.
    """
    relatives = [other for relation in _RELATIONS for other in getattr(synset, relation)()]
    rows = [inventory.row(other.name()) for other in relatives]
    rows += [row for row in inventory.ancestors[sense, :3].tolist() if row != NO_SENSE]
    related = {
        spelling_key(lemma): row
        for row in reversed(rows)
        if row not in inventory.withheld
        for lemma in inventory.info(row).lemmas
    }
    for rank, lemma in enumerate(synset.lemma_names()):
        if rank == 0 or len(inventory.lookup_lemma(lemma)) > 1:
            sentence = Sentence()
            sentence.add(lemma.replace("_", " "), synset.name(), lemma)
            gloss = sentence.add(f": {synset.definition()}")
            if rank == 0:
                sentence.labels += _find(sentence.words, gloss.start, related, inventory)
            del sentence.words[max(48, sentence.labels[-1].end) :]
            yield sentence


def examples(sense: int, synset: Any, inventory: Inventory) -> Iterator[Sentence]:
    lemmas = {spelling_key(lemma): sense for lemma in synset.lemma_names()}
    for text in synset.examples():
        sentence = Sentence()
        sentence.add(text)
        sentence.labels = _find(sentence.words, 0, lemmas, inventory)[:1]
        if sentence.labels:
            sentence.classes = {s: "N" for s, end, *_ in sentence.labels if end == s + 1}
            yield sentence


def verb_examples(limit: int = 0) -> Iterator[Sentence]:
    """These have no nouns labelled. They show the tagger verbs that look like nouns."""
    reader = open_corpus("wordnet")
    for number, synset in enumerate(reader.all_synsets("v")):
        if limit and number >= limit:
            return
        forms = {lemma + ending for lemma in synset.lemma_names() for ending in ("", "s", "es")}
        for text in synset.examples():
            sentence = Sentence()
            sentence.add(text[:1].upper() + text[1:] + "." * text[-1:].isalpha())
            places = [i for i, word in enumerate(sentence.words) if word.lower() in forms]
            if len(places) == 1:
                sentence.classes = {places[0]: "V"}
                yield sentence


def written(path: Path, inventory: Inventory) -> Iterator[Sentence]:
    """Each line is a sense key and its sentences, between tabs, with the noun in brackets."""
    header, *lines = path.read_text("utf-8-sig").splitlines()
    if header != WRITTEN_HEADER:
        raise SensesError(f"{path}:1: the first line must be {WRITTEN_HEADER!r}.")
    for number, line in enumerate(lines, 2):
        if not line.strip() or line.startswith("#"):
            continue
        key, *texts = line.split("\t")
        matches = [_MARKED.fullmatch(text) for text in texts]
        if key not in senses_by_key() or not all(matches):
            raise SensesError(
                f"{path}:{number}: give a sense key, and one [noun] in each sentence."
            )
        if inventory.row(senses_by_key()[key]) in inventory.withheld:
            continue
        for match in filter(None, matches):
            sentence = Sentence()
            sentence.add(match[1])
            places = sentence.add(match[2], senses_by_key()[key], key.partition("%")[0])
            sentence.add(match[3])
            sentence.classes = dict.fromkeys(places[-1:], "N")
            yield sentence


def _find(
    words: list[str], start: int, senses: dict[str, int], inventory: Inventory
) -> list[Label]:
    labels = []
    keys = [spelling_key(word) for word in words]
    while start < len(words):
        for end in range(min(start + 3, len(words)), start, -1):
            forms = inventory.forms("_".join(filter(None, keys[start:end])))
            lemma = next((form for form in forms if form in senses), None)
            if lemma and keys[start] and keys[end - 1]:
                labels.append(Label(start, end, inventory.names[senses[lemma]], lemma))
                start = end - 1
                break
        start += 1
    return labels

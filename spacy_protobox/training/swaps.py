"""Copies of labelled sentences in which some nouns are other words with the same meaning.

A synonym gives a rare lemma the examples of a common one. An unrelated noun stands for a new
sense of a known word, and a made-up word for one that WordNet lacks.
"""

import random
from collections.abc import Iterator, Sequence

from ..inventory import Inventory
from .sentences import Sentence

SYNONYM_RATE, UNRELATED_RATE, MADE_UP_RATE = 0.2, 0.1, 0.05


def swapped(sentences: Sequence[Sentence], inventory: Inventory) -> Iterator[Sentence]:
    rng = random.Random(0)
    nouns = [label.lemma for s in sentences for label in s.labels if label.lemma.isalpha()]
    for sentence in sentences:
        copy = Sentence(list(sentence.words))
        for label in sentence.labels:
            word = sentence.words[label.start]
            if label.end - label.start == 1 and word.islower() and "|" not in label.sense:
                lemmas = inventory.info(inventory.row(label.sense)).lemmas
                synonyms = [x for x in lemmas if x.isalpha() and x.islower() and x != label.lemma]
                if lemma := _replacement(synonyms, nouns, rng):
                    copy.words[label.start] = lemma if word == label.lemma else _plural(lemma)
                    if label.start and copy.words[label.start - 1] in ("a", "an"):
                        copy.words[label.start - 1] = "an" if lemma[0] in "aeiou" else "a"
                    label = label._replace(lemma=lemma)
            copy.labels.append(label)
        yield copy


def _replacement(synonyms: list[str], nouns: list[str], rng: random.Random) -> str | None:
    draw = rng.random()
    if draw < MADE_UP_RATE:
        return rng.choice(nouns)[: rng.randint(1, 4)] + rng.choice(nouns)[-rng.randint(2, 4) :]
    if draw < MADE_UP_RATE + UNRELATED_RATE:
        return rng.choice(nouns)
    if draw < MADE_UP_RATE + UNRELATED_RATE + SYNONYM_RATE and synonyms:
        return rng.choice(synonyms)
    return None


def _plural(noun: str) -> str:
    if noun.endswith(("s", "x", "ch", "sh")):
        return noun + "es"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + "s"

"""Turn labelled Docs into the paper's instances, and their features into matrices."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy
from scipy.sparse import csr_matrix
from spacy.tokens import Doc

from ...dictionary import Dictionary, form_of
from ...gold import Gold
from ..sentence import Marked, Sentence, cut_sentence

MIN_COUNT = 2  # of a feature in training, or it is dropped


class Instance(NamedTuple):
    sentence: Sentence
    number: int  # among the sentence's forms
    sense: str
    words: Sequence[int]  # in the Doc


def instances_of(tagged: Doc, gold: Gold, dictionary: Dictionary) -> list[Instance]:
    """A form with the sense `other` is no instance, but is context for the rest."""
    forms = sorted(gold.forms, key=lambda f: (f[1][-1], form_of(f[0]) in dictionary.constructions))
    sentence = cut_sentence(
        [token.text for token in tagged],
        [token.tag_ for token in tagged],
        gold.start,
        len(tagged),
        [Marked(words, form_of(sense)) for sense, words in forms],
    )
    return [
        Instance(sentence, number, sense, words)
        for number, (sense, words) in enumerate(forms)
        if not sense.endswith(".other")
    ]


def frequent_features(rows: Iterable[Sequence[str]]) -> list[str]:
    counts = Counter(feature for row in rows for feature in row)
    return sorted(feature for feature, count in counts.items() if count >= MIN_COUNT)


def to_matrix(rows: Sequence[Sequence[str]], features: Sequence[str]) -> csr_matrix:
    columns = {feature: i for i, feature in enumerate(features)}
    active = [[columns[feature] for feature in row if feature in columns] for row in rows]
    indices = numpy.array([i for row in active for i in row], "int32")
    bounds = numpy.cumsum([0, *map(len, active)], dtype="int32")
    return csr_matrix((numpy.ones(len(indices)), indices, bounds), (len(rows), len(features)))


def sense_numbers(instances: Iterable[Instance], dictionary: Dictionary) -> numpy.ndarray:
    numbers = {sense: i for i, sense in enumerate(dictionary.senses)}
    return numpy.array([numbers[instance.sense] for instance in instances])


def sense_groups(dictionary: Dictionary) -> numpy.ndarray:
    """The number of each sense's form."""
    return numpy.array([dictionary.forms[form_of(sense)] for sense in dictionary.senses])

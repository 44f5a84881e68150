"""A labelled noun with its sentence: the paper's unit of data."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_senses.errors import SensesError
from spacy_senses.sentences import sentence_starts
from spacy_senses.training.reader import read_docs

from ...attributes import SPANS
from ...training.sentences import english
from ...wordnet import load_wordnet, spelling_key
from .splits import Use


class Instance(NamedTuple):
    words: tuple[str, ...]
    start: int
    end: int
    use: Use


def instances_of(docs: Iterable[Doc]) -> list[Instance]:
    rows, instances = load_wordnet().rows, []
    for doc in docs:
        starts, words = sentence_starts(doc), [token.text for token in doc]
        sentences = [tuple(words[a:b]) for a, b in pairwise([*starts, len(doc)])]
        for noun in doc.spans.get(SPANS, ()):
            number = bisect_right(starts, noun.start) - 1
            use = Use(spelling_key(noun.kb_id_), rows[noun.label_.partition("|")[0]])
            at = starts[number]
            instances.append(Instance(sentences[number], noun.start - at, noun.end - at, use))
    return instances


def read_instances(path: Path) -> list[Instance]:
    if not path.is_file():
        raise SensesError(
            f"{path} does not exist. Write the paper's corpus first, with "
            "`python -m spacy_protobox.paper.training.convert`."
        )
    return instances_of(read_docs(path, english()))

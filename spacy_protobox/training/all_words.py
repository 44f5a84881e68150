"""The test set: the nouns of Raganato, Camacho-Collados and Navigli's ALL."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_senses.formats.raganato import read_raganato

from .semcor import senses_by_key


class GoldNoun(NamedTuple):
    span: Span
    lemma: str
    keys: list[str]

    @property
    def senses(self) -> list[str]:
        return [senses_by_key()[key] for key in self.keys]


def read_all_words(folder: Path, vocab: Vocab) -> Iterator[tuple[Doc, list[GoldNoun]]]:
    lines = (folder / "ALL.gold.key.txt").read_text("utf-8").splitlines()
    keys = {instance: keys for instance, *keys in map(str.split, lines)}
    for doc, instances in read_raganato(folder / "ALL.data.xml", vocab):
        yield doc, [GoldNoun(span, lemma, keys[instance]) for instance, span, lemma in instances]

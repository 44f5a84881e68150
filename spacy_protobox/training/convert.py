"""Write the noun corpora as DocBins."""

import random
from collections.abc import Sequence
from pathlib import Path

import typer
from spacy.tokens import Doc

from spacy_senses.training.teacher_tags import add_tags

from ..inventory import Inventory
from . import dictionary_texts, semcor
from .sentences import (
    NATURAL,
    SOURCE,
    Sentence,
    english,
    pack,
    pack_unrelated,
    write_docs,
)
from .swaps import swapped
from .withholding import read_inventory

PASSAGE_SENTENCES = 8


def tag(sentences: Sequence[Sentence], inventory: Inventory) -> None:
    """The teacher's tags, corrected by the word classes that the labels give."""
    docs = add_tags(Doc(english().vocab, words=sentence.words) for sentence in sentences)
    for sentence, doc in zip(sentences, docs, strict=True):
        sentence.tags = [token.tag_ for token in doc]
        for i, known in sentence.classes.items():
            if not sentence.tags[i].startswith(known):
                sentence.tags[i] = _correct(sentence, i, known, inventory)


def _correct(sentence: Sentence, i: int, known: str, inventory: Inventory) -> str:
    word, guess = sentence.words[i].lower(), sentence.tags[i]
    ends_in_s = word.endswith("s") and not word.endswith(("ss", "us", "is"))
    if known == "N":
        if guess in ("CD", "PRP"):
            return guess
        return "NNS" if any(map(inventory.has_key, inventory.forms(word)[1:])) else "NN"
    if known == "J":
        return "JJ" if guess in ("NN", "NNS") else guess
    if known == "NNP":
        return "NNP" if guess in ("NN", "NNS", "JJ") else guess
    if guess == "MD" or word.endswith("ing"):
        return "MD" if guess == "MD" else "VBG"
    if ends_in_s:
        return "VBZ"
    starts_clause = i == 0 or sentence.tags[i - 1] in ("TO", "MD", "``")
    return "VB" if starts_clause and not word.endswith("ed") else ""


def convert_semcor(output: Path, inventory: Inventory, limit: int) -> None:
    for name, held_out in (("semcor-train", False), ("semcor-dev", True)):
        docs, everything = [], []
        for file in semcor.files(held_out)[: 2 if limit else None]:
            pairs = list(semcor.read_with_names(file))[: limit or None]
            sentences = [sentence for sentence, _ in pairs]
            tag(sentences, inventory)
            for sentence, names in pairs:
                semcor.mark_mentions(sentence, names, inventory)
            size = len(sentences) if held_out else PASSAGE_SENTENCES
            docs += pack(sentences, size, **{NATURAL: True, SOURCE: file})
            everything += sentences
        write_docs(docs, output / f"{name}.spacy")
        copies = list(swapped(everything, inventory))
        write_docs(pack(copies, PASSAGE_SENTENCES), output / f"{name}-swapped.spacy")


def convert_dictionary(output: Path, written: Path, inventory: Inventory, limit: int) -> None:
    glosses: list[Sentence] = []
    examples = list(dictionary_texts.verb_examples(limit))
    for sense, synset in dictionary_texts.noun_synsets(inventory, limit):
        glosses += dictionary_texts.glosses(sense, synset, inventory)
        examples += dictionary_texts.examples(sense, synset, inventory)
    ours = list(dictionary_texts.written(written, inventory))[: limit or None]
    tag(examples + ours, inventory)
    copies = list(swapped(ours, inventory))
    corpora = {"glosses": glosses, "examples": examples, "written": ours, "written-swapped": copies}
    for name, sentences in corpora.items():
        random.Random(0).shuffle(sentences)
        write_docs(pack_unrelated(sentences), output / f"{name}.spacy")


def main(
    output: Path,
    written: Path = Path("corpus/nouns/examples.tsv"),
    withheld: Path | None = None,
    limit: int = 0,
) -> None:
    """With --limit, only that many sentences of each source: for smoke tests."""
    inventory = read_inventory(withheld)
    convert_semcor(output, inventory, limit)
    convert_dictionary(output, written, inventory, limit)


if __name__ == "__main__":
    typer.run(main)

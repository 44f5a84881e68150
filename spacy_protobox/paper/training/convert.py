"""Write the three data sets as DocBins: `<folder>/<data set>/<train, dev or test>.spacy`."""

from collections.abc import Iterator
from pathlib import Path

import typer

from spacy_senses.errors import SensesError
from spacy_senses.formats.raganato import read_raganato

from ...training import semcor
from ...training.sentences import Label, Sentence, english, pack_unrelated, write_docs
from ...wordnet import load_wordnet
from .splits import DATASETS, root_of, senses_under

EVALUATION_SETS = {"dev": "semeval2007", "test": "ALL"}
NAME_SENSES = {"person": "person.n.01", "group": "group.n.01", "location": "location.n.01"}


def semcor_sentences() -> Iterator[Sentence]:
    """Names count as uses of "person", "group" and "location", as in the paper's copy of SemCor."""
    for file in sorted(semcor.files(held_out=False) + semcor.files(held_out=True)):
        for sentence, names in semcor.read_with_names(file):
            labels = [
                label._replace(sense=label.sense.partition("|")[0]) for label in sentence.labels
            ]
            labels += [
                Label(places.start, places.stop, NAME_SENSES[kind], kind)
                for places, kind in names.items()
                if places and kind in NAME_SENSES
            ]
            yield Sentence(sentence.words, sorted(labels))


def raganato_sentences(folder: Path, name: str) -> Iterator[Sentence]:
    text, keys = folder / f"{name}.data.xml", folder / f"{name}.gold.key.txt"
    if not (text.is_file() and keys.is_file()):
        raise SensesError(f"{text} or {keys} is missing. Run: spacy project run fetch")
    first_keys = dict(line.split()[:2] for line in keys.read_text("utf8").splitlines())
    for doc, instances in read_raganato(text, english().vocab):
        for span in doc.sents:
            labels = []
            for id, noun, _ in instances:
                if span.start <= noun.start < span.end:
                    key, start = first_keys[id], noun.start - span.start
                    sense, lemma = semcor.senses_by_key()[key], key.partition("%")[0]
                    labels.append(Label(start, start + len(noun), sense, lemma))
            yield Sentence([token.text for token in span], labels)


def restrict(sentences: list[Sentence], dataset: str) -> list[Sentence]:
    rows, kept = load_wordnet().rows, senses_under(root_of(dataset))
    narrowed = [
        Sentence(sentence.words, [label for label in sentence.labels if rows[label.sense] in kept])
        for sentence in sentences
    ]
    return [sentence for sentence in narrowed if sentence.labels]


def convert(
    folder: Path = Path("work/protobox-paper/corpus"), wsd: Path = Path("assets/wsd")
) -> None:
    parts = {part: list(raganato_sentences(wsd, name)) for part, name in EVALUATION_SETS.items()}
    parts["train"] = list(semcor_sentences())
    for dataset in DATASETS:
        for part, sentences in parts.items():
            docs = pack_unrelated(restrict(sentences, dataset))
            write_docs(docs, folder / dataset / f"{part}.spacy")


if __name__ == "__main__":
    typer.run(convert)

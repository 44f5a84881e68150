"""Measure what fine-tuning gains on a genre, and loses on other text. The models saw neither."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import srsly
import typer
from finetune import bundled_pipeline, finetune
from spacy.language import Language

from spacy_protobox.training.sentences import SOURCE
from spacy_protobox.training.user_labels import label_nouns
from spacy_senses.errors import SensesError
from spacy_senses.training.reader import read_docs
from spacy_senses.training.user_labels import Converter
from spacy_tsd.training.convert import is_for_tuning
from spacy_tsd.training.labels import read_records, rebuild
from spacy_tsd.training.user_labels import label_tenses

FOLDS = 4
GENERAL_SENTENCES = 600
NOUN_GENRE = re.compile(r"br-e\d")  # Brown's skills and hobbies
TENSE_GENRE = ("fiction", "ficlets", "mystery", "adventure", "romance", "science_fiction")


class Sentence(NamedTuple):
    document: str
    in_genre: bool
    text: str
    labels: list[dict[str, Any]]


def noun_sentences(nlp: Language, corpus: Path) -> Iterator[Sentence]:
    for doc in read_docs(corpus / "semcor-dev.spacy", nlp):
        source = doc.user_data[SOURCE]
        for sentence in doc.sents:
            at = sentence.start_char
            labels = [
                {"start": span.start_char - at, "end": span.end_char - at, "sense": span.label_}
                for span in doc.spans["senses"]
                if sentence.start <= span.start < sentence.end
            ]
            yield Sentence(source, bool(NOUN_GENRE.search(source)), sentence.text, labels)


def tense_sentences(records: Path) -> Iterator[Sentence]:
    for record in filter(is_for_tuning, read_records(records)):
        sentence = rebuild(record)
        labels = [{"sense": s, "words": list(map(list, words))} for s, words in sentence.forms]
        in_genre = record["genre"] in TENSE_GENRE
        yield Sentence(record["source"]["file"], in_genre, sentence.text, labels)


def with_valid_labels(sentence: Sentence, nlp: Language, convert: Converter) -> Sentence:
    """A user would have been told to drop the others."""

    def is_valid(label: dict[str, Any]) -> bool:
        try:
            convert(doc, [label])
        except SensesError:
            return False
        return True

    doc = nlp.make_doc(sentence.text)
    return sentence._replace(labels=list(filter(is_valid, sentence.labels)))


def marks(nlp: Language, field: str, sentences: Sequence[Sentence]) -> list[bool]:
    """For each label, whether the pipeline gives it, from the sentence's raw text."""
    right = []
    for sentence, doc in zip(sentences, nlp.pipe(s.text for s in sentences), strict=True):
        if field == "nouns":
            found = {(token.idx + len(token), token._.sense) for token in doc}
            right += [(label["end"], label["sense"]) in found for label in sentence.labels]
        else:
            heads = [(span._.tense_head, span._.tense_sense) for span in doc.spans["tenses"]]
            found = {(head.idx + len(head), sense) for head, sense in heads}
            right += [(label["words"][-1][1], label["sense"]) in found for label in sentence.labels]
    return right


def tuned_on(field: str, sentences: Sequence[Sentence]) -> Language:
    with TemporaryDirectory() as folder:
        path = Path(folder, "labels.jsonl")
        srsly.write_jsonl(path, ({"text": s.text, field: s.labels} for s in sentences))
        return finetune([path])


def cross_validate(field: str, genre: list[Sentence], folds: list[int]) -> list[bool]:
    right = []
    for fold in sorted(set(folds)):
        nlp = tuned_on(field, [s for s, own in zip(genre, folds, strict=True) if own != fold])
        right += marks(nlp, field, [s for s, own in zip(genre, folds, strict=True) if own == fold])
    return right


def measure(nlp: Language, field: str, sentences: list[Sentence]) -> dict[str, Any]:
    genre = [s for s in sentences if s.in_genre]
    general = [s for s in sentences if not s.in_genre]
    general = general[:: max(1, len(general) // GENERAL_SENTENCES)]
    documents = sorted({s.document for s in genre})
    by_sentence = [number % FOLDS for number in range(len(genre))]
    by_document = [documents.index(s.document) % FOLDS for s in genre]
    genre_before, general_before = marks(nlp, field, genre), marks(nlp, field, general)
    return {
        "genre": {
            "documents": len(documents),
            "sentences": len(genre),
            "labels": len(genre_before),
            "before": fmean(genre_before),
            "after_same_documents": fmean(cross_validate(field, genre, by_sentence)),
            "after_other_documents": fmean(cross_validate(field, genre, by_document)),
        },
        "general": {
            "labels": len(general_before),
            "before": fmean(general_before),
            "after": fmean(marks(tuned_on(field, genre), field, general)),
        },
    }


def load(nlp: Any, corpus: Path, tense_records: Path) -> dict[str, list[Sentence]]:
    inventory = nlp.get_pipe("protobox_sense").model.attrs["head"].inventory
    tenses = nlp.get_pipe("tense_sense")
    dictionary = tenses.model.attrs["head"].dictionary
    return {
        "nouns": [
            with_valid_labels(s, nlp, lambda doc, labels: label_nouns(doc, labels, inventory))
            for s in noun_sentences(nlp, corpus)
        ],
        "tenses": [
            with_valid_labels(s, nlp, lambda d, labels: label_tenses(d, labels, dictionary, tenses))
            for s in tense_sentences(tense_records)
        ],
    }


def main(corpus: Path, output: Path, tenses: Path = Path("corpus/tense/train.jsonl")) -> None:
    nlp = bundled_pipeline()
    results = {field: measure(nlp, field, s) for field, s in load(nlp, corpus, tenses).items()}
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, results)
    print(srsly.json_dumps(results, indent=2))


if __name__ == "__main__":
    typer.run(main)

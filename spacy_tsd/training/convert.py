"""Turn corpus/tense into DocBins for training, tuning and reporting."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import spacy
import typer
from spacy.tokens import Doc, DocBin

from spacy_senses.errors import SensesError
from spacy_senses.sentences import sentence_starts
from spacy_senses.training.corpora import is_held_out
from spacy_senses.training.teacher_tags import add_tags

from ..dictionary import Dictionary, form_of, read_dictionary
from ..gold import Gold, set_gold
from ..rules import bundled_rules
from .corrections import corrected_tags
from .labels import Sentence, read_records, read_written, rebuild

WRITTEN = ("written.jsonl", "written-contrasts.jsonl")


def convert(output: Path, limit: int | None = None, corpus: Path = Path("corpus/tense")) -> None:
    """Write tense-train, tense-tuning and tense-dev. LIMIT caps the sentences from each source."""
    dictionary = read_dictionary()
    records = read_records(corpus / "train.jsonl")
    records = [record for record in records if not is_held_out(record["source"]["file"])]
    parts = {
        "train": [record for record in records if not is_for_tuning(record)],
        "tuning": [record for record in records if is_for_tuning(record)],
        "dev": read_records(corpus / "dev.jsonl"),
    }
    output.mkdir(parents=True, exist_ok=True)
    for name, part in parts.items():
        docs = list(labelled_docs([rebuild(record) for record in part[:limit]], dictionary))
        if name == "train":
            uncertain = read_records(corpus / "train-uncertain.jsonl")[:limit]
            docs += labelled_docs([rebuild(record) for record in uncertain], dictionary)
            for file in WRITTEN:
                docs += labelled_docs(read_written(corpus / file)[:limit], dictionary)
            docs += list(example_docs(dictionary))[:limit]
        path = output / f"tense-{name}.spacy"
        DocBin(["ORTH", "TAG", "SENT_START"], store_user_data=True, docs=docs).to_disk(path)
        print(f"{path}: {len(docs)} sentences")


def labelled_docs(sentences: Sequence[Sentence], dictionary: Dictionary) -> Iterator[Doc]:
    texts = (f"{s.before} {s.text}" if s.before else s.text for s in sentences)
    for sentence, doc in zip(sentences, _tagged(texts), strict=True):
        offset = len(doc.text) - len(sentence.text)
        start = _token_at(doc, offset, offset + 1)
        forms = [
            (sense, [_token_at(doc, offset + first, offset + last) for first, last in words])
            for sense, words in sentence.forms
        ]
        yield _label(doc, Gold(start, forms), dictionary, sentence.brown_tags)


def example_docs(dictionary: Dictionary) -> Iterator[Doc]:
    """The dictionary's examples, each labelled on its first trigger or last longest group."""
    docs = _tagged(info.example for info in dictionary.info.values())
    for sense, doc in zip(dictionary.senses, docs, strict=True):
        tags = [token.tag_ for token in doc]
        proposals = bundled_rules().propose(doc, [0], tags, tags)
        auxiliaries = {i for proposal in proposals for i in proposal.words[:-1]}
        groups = [p.words for p in proposals if p.form == form_of(sense)]
        if form_of(sense) in dictionary.constructions:
            groups.sort(reverse=True)
        else:
            groups = [words for words in groups if tags[words[-1]].startswith("VB")]
            groups.sort(key=lambda words: (len(words), words[0] not in auxiliaries, words[-1]))
        for words in groups[-1:]:
            yield _label(doc, Gold(0, [(sense, words)], complete=False), dictionary, {})


def is_for_tuning(record: dict[str, Any]) -> bool:
    return zlib.crc32(record["source"]["file"].encode()) % 10 == 3


def _tagged(texts: Iterable[str]) -> Iterator[Doc]:
    return add_tags(spacy.blank("en").pipe(texts))


def _token_at(doc: Doc, start: int, end: int) -> int:
    span = doc.char_span(start, end, alignment_mode="expand")
    if not span:
        raise SensesError(f"No word lies at {start}:{end} in '{doc.text}'. Correct the label.")
    return span[-1].i


def _label(tagged: Doc, gold: Gold, dictionary: Dictionary, brown_tags: Mapping[int, str]) -> Doc:
    doc = Doc(
        tagged.vocab,
        words=[token.text for token in tagged],
        spaces=[bool(token.whitespace_) for token in tagged],
        sent_starts=[token.i in (0, gold.start) for token in tagged],
    )
    tags = corrected_tags(tagged, gold, dictionary, brown_tags)
    for token, tag in zip(doc, tags, strict=True):
        token.tag_ = tag
    if gold.complete:
        # The teacher's mistakes give the false proposals that the classifier learns to reject.
        teacher_tags = [token.tag_ for token in tagged]
        right = {(form_of(sense), tuple(words)) for sense, words in gold.forms}
        proposals = [
            (p.form, p.words, p.voice, (p.form, p.words) in right)
            for p in bundled_rules().propose(doc, sentence_starts(doc), teacher_tags, tags)
            if p.words[0] >= gold.start
        ]
        gold = gold._replace(proposals=proposals)
    set_gold(doc, gold)
    return doc


if __name__ == "__main__":
    typer.run(convert)

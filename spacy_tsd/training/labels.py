"""Read corpus/tense. Its MASC and Brown sentences are not stored, so rebuild them from NLTK."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import srsly

from spacy_senses.errors import SensesError
from spacy_senses.training.corpora import open_corpus

FORMAT_VERSION = 1
_BROWN_QUOTES = {"``": '"', "''": '"'}


@dataclass
class Sentence:
    text: str
    forms: list[tuple[str, list[tuple[int, int]]]]  # a sense id, and its words' offsets in `text`
    before: str = ""
    # Brown's own tags, by offset in `text`. Those of `before` have negative offsets.
    brown_tags: dict[int, str] = field(default_factory=dict)


def read_records(path: Path) -> list[dict[str, Any]]:
    """Records that refer to NLTK's sentences. The first line gives the format version."""
    header, *records = _read_lines(path)
    if header.get("format_version") != FORMAT_VERSION:
        raise SensesError(
            f"{path} is not in format version {FORMAT_VERSION}. Use the corpus of this release."
        )
    return records


def rebuild(record: dict[str, Any]) -> Sentence:
    source = record["source"]
    text, starts = _join(source, source["sentence"], record["text"])
    before, tags = "", _brown_tags(source, source["sentence"], starts)
    if record["before"]:
        before, earlier = _join(source, source["sentence"] - 1, record["before"])
        tags |= _brown_tags(source, source["sentence"] - 1, [i - len(before) - 1 for i in earlier])
    forms = [
        (form["sense"], [(starts[i] + start, starts[i] + end) for i, start, end in form["words"]])
        for form in record["forms"]
    ]
    return Sentence(text, forms, before, tags)


def read_written(path: Path) -> list[Sentence]:
    """Records that hold their own text."""
    return [
        Sentence(
            record["text"],
            [(form["sense"], list(map(tuple, form["words"]))) for form in record["forms"]],
            record.get("before", ""),
        )
        for record in _read_lines(path)
    ]


def text_hash(text: str) -> str:
    """Ignores spacing and quote marks."""
    return hashlib.sha256(re.sub(r"""[\s"'`‘’“”]""", "", text).encode()).hexdigest()[:12]


def _read_lines(path: Path) -> list[Any]:
    if not path.exists():
        raise SensesError(f"{path} is missing. Run this from the root of the repository.")
    return list(srsly.read_jsonl(path))


def _join(source: dict[str, Any], number: int, stored: dict[str, Any]) -> tuple[str, list[int]]:
    """A sentence's text, and the offset of each of NLTK's tokens in it."""
    sentences = _sentences(source["corpus"], source["file"])
    tokens = sentences[number] if number < len(sentences) else []
    if text_hash("".join(tokens)) != stored["hash"]:
        raise SensesError(
            f"Sentence {number} of {source['file']} in NLTK's {source['corpus']} is not the one "
            "that was labelled. Delete that corpus and run: spacy project run fetch"
        )
    joined = set(stored["joined"])
    pieces = [token + " " * (i not in joined) for i, token in enumerate(tokens)]
    return "".join(pieces).rstrip(), [0, *accumulate(map(len, pieces))]


def _brown_tags(source: dict[str, Any], number: int, starts: list[int]) -> dict[int, str]:
    if source["corpus"] != "brown":  # MASC's tags come from a tagger
        return {}
    tagged = _tagged_brown(source["file"])[number]
    return {start: tag for start, (_, tag) in zip(starts, tagged, strict=False)}


@lru_cache(maxsize=1)
def _tagged_brown(file: str) -> list[list[tuple[str, str]]]:
    return list(open_corpus("brown").tagged_sents(file))


@lru_cache(maxsize=1)  # records are in order of their source
def _sentences(corpus: str, file: str) -> list[list[str]]:
    quotes = _BROWN_QUOTES if corpus == "brown" else {}
    return [[quotes.get(word, word) for word in words] for words in open_corpus(corpus).sents(file)]

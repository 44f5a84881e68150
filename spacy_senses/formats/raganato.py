"""The XML of Raganato, Camacho-Collados and Navigli's (2017) evaluation framework."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ..errors import SensesError

Instance = tuple[str, Span, str]  # its id, its words and its lemma


@dataclass
class MarkedText:
    """One <text> element."""

    id: str
    words: list[str] = field(default_factory=list)
    sent_starts: list[bool] = field(default_factory=list)
    nouns: list[tuple[str, int, int, str]] = field(default_factory=list)  # id, start, end, lemma

    def to_doc(self, vocab: Vocab) -> tuple[Doc, list[Instance]]:
        doc = Doc(vocab, words=self.words, sent_starts=list(self.sent_starts))
        return doc, [(id, doc[start:end], lemma) for id, start, end, lemma in self.nouns]


def read_raganato(path: str | Path, vocab: Vocab) -> Iterator[tuple[Doc, list[Instance]]]:
    """A Doc for each <text>, and its marked nouns."""
    with open(path, "rb") as stream:
        for text in read_marked_texts(stream, str(path)):
            yield text.to_doc(vocab)


def read_marked_texts(stream: IO[bytes], name: str) -> Iterator[MarkedText]:
    count = 0
    try:
        for _, element in ElementTree.iterparse(stream):
            if element.tag == "text":
                count += 1
                yield _marked_text(element, element.get("id", str(count)), name)
                element.clear()
    except (ElementTree.ParseError, LookupError) as error:  # LookupError: an unknown encoding
        raise SensesError(f"{name} is not well-formed XML ({error}). Mend it there.") from error
    if not count:
        raise SensesError(f"{name} has no <text> element. Give a Raganato *.data.xml file.")


def _marked_text(element: ElementTree.Element, id: str, name: str) -> MarkedText:
    text = MarkedText(id)
    for sentence in element.iter("sentence"):
        first = len(text.words)
        for token in sentence:
            start = len(text.words)
            text.words += (token.text or "").split()
            if token.tag == "instance" and token.get("pos") == "NOUN":
                instance, lemma = token.get("id"), token.get("lemma")
                if not (instance and lemma and len(text.words) > start):
                    raise SensesError(
                        f"{name}: an <instance> in sentence {sentence.get('id', '')} of text {id} "
                        "lacks its id, its lemma or its words. Give it all three."
                    )
                text.nouns.append((instance, start, len(text.words), lemma))
        text.sent_starts += [i == first for i in range(first, len(text.words))]
    return text

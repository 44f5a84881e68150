"""The XML of Raganato, Camacho-Collados and Navigli's (2017) evaluation framework."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import BinaryIO
from xml.etree import ElementTree

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ..errors import SensesError
from .pieces import Document, Piece, Source, check_uncut_size

Instance = tuple[str, Span, str]  # its id, its words and its lemma


@dataclass
class MarkedText:
    """One <text> element."""

    id: str
    words: list[str] = field(default_factory=list)
    sent_starts: list[bool] = field(default_factory=list)
    nouns: list[tuple[str, int, int, str]] = field(default_factory=list)  # id, start, end, lemma

    @cached_property
    def text(self) -> str:
        return "".join(f"{word} " for word in self.words)

    def to_doc(self, nlp: Language) -> Doc:
        return self.in_vocab(nlp.vocab)

    def in_vocab(self, vocab: Vocab) -> Doc:
        spaces = [True] * len(self.words)
        return Doc(vocab, words=self.words, spaces=spaces, sent_starts=list(self.sent_starts))

    def instances(self, doc: Doc) -> list[Instance]:
        return [(id, doc[start:end], lemma) for id, start, end, lemma in self.nouns]


def read_raganato(path: str | Path, vocab: Vocab) -> Iterator[tuple[Doc, list[Instance]]]:
    """A Doc for each <text>, and its marked nouns."""
    with open(path, "rb") as stream:
        for element in _text_elements(stream, str(path)):
            text = _marked_text(element, str(path))
            doc = text.in_vocab(vocab)
            yield doc, text.instances(doc)


def read(stream: BinaryIO, source: Source) -> Iterator[Piece]:
    for element in _text_elements(stream, source.name):
        try:
            text = _marked_text(element, source.name)
        except SensesError as error:
            source.reject(error)
        else:
            yield Piece(Document(source.name, text.id, dict(element.attrib)), text)


def _text_elements(stream: BinaryIO, name: str) -> Iterator[ElementTree.Element]:
    count = 0
    try:
        for _, element in ElementTree.iterparse(stream):
            if element.tag == "text":
                count += 1
                element.attrib.setdefault("id", str(count))
                yield element
                element.clear()
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise SensesError(
            f"{name} is not well-formed XML ({error}). Mend it there, and check that its first "
            "line declares the right encoding."
        ) from error
    if not count:
        raise SensesError(f"{name} has no <text> element. Give a Raganato *.data.xml file.")


def _marked_text(element: ElementTree.Element, name: str) -> MarkedText:
    text = MarkedText(element.attrib["id"])
    for sentence in element.iter("sentence"):
        first = len(text.words)
        for token in sentence:
            start = len(text.words)
            text.words += (token.text or "").split()
            if token.tag == "instance" and token.get("pos") == "NOUN":
                instance, lemma = token.get("id"), token.get("lemma")
                if not (instance and lemma and len(text.words) > start):
                    raise SensesError(
                        f"{name}: an <instance> in sentence {sentence.get('id', '')} of text "
                        f"{text.id} lacks its id, its lemma or its words. Give it all three."
                    )
                text.nouns.append((instance, start, len(text.words), lemma))
        text.sent_starts += [i == first for i in range(first, len(text.words))]
    check_uncut_size(len(text.words), f"{name}: text {text.id}")
    return text

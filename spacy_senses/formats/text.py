"""Plain text of any length."""

import io
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from tempfile import TemporaryFile
from typing import BinaryIO, TextIO

from spacy.language import Language
from spacy.tokens import Doc

from .decoding import SURROGATE, check_decoded, decoded
from .pieces import PIECE_WORDS, Document, Piece, Source, pieces_of

MAX_PIECE_CHARS = 500_000
# spaCy's tokenizer takes quadratic time on a run of symbols, so a longer one is cut.
_WORD_AND_GAP = re.compile(r"(\S{1,1000})(\s*)")
_ACCENT = re.compile("[\u0300-\u036f]")
_SENTENCE_END = re.compile(r"""[.!?]["'’”)\]]*$""")


@dataclass
class PlainText:
    text: str

    def to_doc(self, nlp: Language) -> Doc:
        # spaCy splits no full stop or hyphen from a decomposed accent, so a letter stands in.
        stand_in, accents = _ACCENT.subn("e", self.text)
        doc = nlp.make_doc(stand_in)
        if not accents:
            return doc
        words = [self.text[token.idx : token.idx + len(token)] for token in doc]
        return Doc(nlp.vocab, words, [bool(token.whitespace_) for token in doc])


def read(stream: BinaryIO, source: Source) -> Iterator[Piece]:
    """The file is one document. It is decoded twice, so that a bad byte rejects all of it."""
    if not stream.seekable():
        with TemporaryFile() as copy:
            shutil.copyfileobj(stream, copy)
            copy.seek(0)
            yield from read(copy, source)
        return
    start = stream.tell()
    with decoded(stream, source) as text:
        line = 1
        while block := text.read(MAX_PIECE_CHARS):
            check_decoded(block, line, source)
            line += block.count("\n")
    stream.seek(start)
    with decoded(stream, source) as text:
        yield from pieces_of(Document(source.name), _cut(text))


def read_string(text: str, document: Document) -> Iterator[Piece]:
    # A Doc cannot hold half a surrogate pair, which is what a truncated emoji leaves in JSON.
    return pieces_of(document, _cut(io.StringIO(SURROGATE.sub("\ufffd", text), newline="")))


def _cut(stream: TextIO) -> Iterator[PlainText]:
    ahead = stream.read(MAX_PIECE_CHARS)
    while True:
        end = _first_piece_end(ahead)
        yield PlainText(ahead[:end])
        if not (ahead := ahead[end:] + stream.read(end)):
            return


def _first_piece_end(text: str) -> int:
    """Counts words, never characters, so that line ends and wrapping do not move the cut."""
    words = []
    for word in islice(_WORD_AND_GAP.finditer(text), 2 * PIECE_WORDS + 1):
        if not word[2]:  # the end of the text, or the middle of a long run
            return word.end()
        words.append(word)
    if len(words) <= 2 * PIECE_WORDS:
        return len(text)
    return max(words[PIECE_WORDS - 1 :], key=_break_strength).end()


def _break_strength(word: re.Match[str]) -> int:
    return 2 if word[2].count("\n") > 1 else bool(_SENTENCE_END.search(word[1]))

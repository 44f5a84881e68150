"""CoNLL-U. A file's own lines are kept, and only their MISC column changes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, groupby, islice, pairwise
from typing import BinaryIO
from urllib.parse import quote

from conllu.exceptions import ParseException
from conllu.parser import parse_comment_line, parse_id_value
from spacy.language import Language
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.tokens import Doc, Token

from ..errors import SensesError
from ..sentences import sentence_starts
from .decoding import check_decoded, numbered_lines
from .escaping import one_line
from .pieces import (
    MAX_UNCUT_TOKENS,
    PIECE_WORDS,
    Document,
    Piece,
    Source,
    check_uncut_size,
    pieces_of,
)

_OUR_KEYS = ("Sense=", "SenseScore=", "Novel=", "TenseSense=")
_SENTENCE_KEYS = ("text", "sent_id", "newpar", "newpar id", "newdoc", "newdoc id")
_NEWDOC = re.compile(r"#\s*newdoc\b")
_HEADER = re.compile(r"#(?!\s*(text|sent_id)\b)[^\ud800-\udfff]*$")
_RESERVED = re.compile(r"[|=,%\s]")


@dataclass
class Word:
    line: int  # its index among the sentence's lines
    form: str
    lemma: str
    pos: str
    tag: str
    space: bool


@dataclass
class Sentence:
    lines: list[str]
    comments: dict[str, str | None] = field(default_factory=dict)
    words: list[Word] = field(default_factory=list)


@dataclass
class Sentences:
    sentences: list[Sentence]

    @cached_property
    def words(self) -> list[Word]:
        return [word for sentence in self.sentences for word in sentence.words]

    @cached_property
    def text(self) -> str:
        return "".join(word.form + " " * word.space for word in self.words)

    def to_doc(self, nlp: Language) -> Doc:
        return Doc(
            nlp.vocab,
            words=[word.form for word in self.words],
            spaces=[word.space for word in self.words],
            lemmas=[word.lemma for word in self.words],
            pos=[word.pos for word in self.words],
            tags=[word.tag for word in self.words],
            sent_starts=[i == 0 for each in self.sentences for i in range(len(each.words))],
        )


def read(stream: BinaryIO, source: Source) -> Iterator[Piece]:
    """`# newdoc` starts a document, and the comments beside it are the document's fields."""
    document, count = Document(source.name), 0

    def document_of(sentence: Sentence) -> tuple[int, Document]:
        nonlocal document, count
        comments = sentence.comments
        if "newdoc" in comments or "newdoc id" in comments:
            count += 1
            fields = {key: value for key, value in comments.items() if key not in _SENTENCE_KEYS}
            document = Document(source.name, comments.get("newdoc id") or str(count), fields)
        return count, document

    for (_, owner), sentences in groupby(_sentences(stream, source), document_of):
        yield from pieces_of(owner, _cut(sentences))


def lines_of(piece: Piece, doc: Doc) -> str:
    """The piece in CoNLL-U, given its annotated Doc."""
    misc = _misc_by_token(doc)
    if isinstance(piece.content, Sentences):
        # By character, as a pipeline may have merged tokens.
        owners = [token.i for token in doc for _ in token.text_with_ws]
        starts = accumulate((len(w.form) + w.space for w in piece.content.words), initial=0)
        blocks = []
        for sentence in piece.content.sentences:
            lines = list(sentence.lines)
            for word in sentence.words:
                lines[word.line] = _with_misc(lines[word.line], misc[owners[next(starts)]])
            blocks.append(lines)
    else:
        blocks = list(_new_sentences(piece, doc, misc))
    return "".join("\n".join(lines) + "\n\n" for lines in blocks)


def _sentences(stream: BinaryIO, source: Source) -> Iterator[Sentence]:
    header: list[tuple[int, str]] = []  # of a document whose first sentence was skipped
    lines = numbered_lines(stream, source)
    for has_text, group in groupby(lines, lambda numbered: bool(numbered[1].strip())):
        if not has_text:
            continue
        block = list(islice(group, MAX_UNCUT_TOKENS + 1))
        if not _starts_document(block):
            block = header + block
        try:
            sentence, header = _parse(block, source), []
        except SensesError as error:
            source.reject(error)
            if _starts_document(block):
                header = [(number, line) for number, line in block if _HEADER.match(line)]
        else:
            yield sentence


def _starts_document(block: list[tuple[int, str]]) -> bool:
    return any(_NEWDOC.match(line) for _, line in block)


def _parse(block: list[tuple[int, str]], source: Source) -> Sentence:
    check_uncut_size(len(block), f"{source.name}, line {block[0][0]}: the sentence")
    sentence = Sentence([])
    joined_until, space_after_joined = 0, True  # of a multiword token, such as "don't"
    for index, (number, line) in enumerate(block):
        where = f"{source.name}, line {number}"
        check_decoded(line, number, source)
        sentence.lines.append(line)
        if line.startswith("#"):
            sentence.comments.update(parse_comment_line(line))
            continue
        id, form, lemma, pos, tag, misc = _columns(line, where)
        space = "SpaceAfter=No" not in misc.strip().split("|")
        if isinstance(id, int):
            if id <= joined_until:
                space = id == joined_until and space_after_joined
            sentence.words.append(Word(index, form, lemma, pos, tag, space))
        elif id[1] == "-":
            joined_until, space_after_joined = id[2], space
    return sentence


def _columns(line: str, where: str) -> tuple[int | tuple[int, str, int], str, str, str, str, str]:
    columns = line.split("\t")
    if len(columns) != 10:
        raise SensesError(
            f"{where}: {len(columns)} columns. CoNLL-U has 10, with tabs between, and _ for none."
        )
    try:
        id = parse_id_value(columns[0])
    except (ParseException, ValueError):
        id = None
    if id is None or not columns[1]:
        raise SensesError(f"{where}: give an ID, such as 1, 1-2 or 1.1, and then a word.")
    lemma, pos, tag = ("" if value == "_" else value for value in columns[2:5])
    if pos not in UNIVERSAL_TAGS:
        raise SensesError(f"{where}: {pos!r} is not a universal tag. Put it in column 5, XPOS.")
    return id, columns[1], lemma, pos, tag, columns[9]


def _cut(sentences: Iterable[Sentence]) -> Iterator[Sentences]:
    piece: list[Sentence] = []
    size = 0
    for sentence in sentences:
        piece.append(sentence)
        if (size := size + len(sentence.lines)) >= PIECE_WORDS:
            yield Sentences(piece)
            piece, size = [], 0
    if piece:
        yield Sentences(piece)


def _misc_by_token(doc: Doc) -> dict[int, list[str]]:
    misc: dict[int, list[str]] = defaultdict(list)
    for span in doc.spans.get("senses", []):
        for token in span:
            if token._.sense is not None:
                misc[token.i].append(f"Sense={_escaped(token._.sense)}")
                misc[token.i].append(f"SenseScore={token._.sense_score:.4f}")
            if token._.is_novel:
                misc[token.i].append("Novel=Yes")
    tenses = defaultdict(list)
    for span in doc.spans.get("tenses", []):
        for token in span._.tense_tokens:
            tenses[token.i].append(_escaped(span._.tense_sense))
    for i, senses in tenses.items():
        misc[i].append(f"TenseSense={','.join(senses)}")
    return misc


def _with_misc(line: str, ours: list[str]) -> str:
    columns, _, misc = line.rpartition("\t")
    theirs = [
        item
        for item in misc.strip().split("|")
        if item not in ("", "_") and not item.startswith(_OUR_KEYS)
    ]
    return f"{columns}\t{'|'.join(theirs + ours) or '_'}"


def _new_sentences(piece: Piece, doc: Doc, misc: dict[int, list[str]]) -> Iterator[list[str]]:
    header = [f"# newdoc id = {one_line(piece.document.name)}"] if piece.start == 0 else []
    for start, end in pairwise([*sentence_starts(doc), len(doc)]):
        if tokens := [token for token in doc[start:end] if not token.is_space]:
            rows = [
                _with_misc(_new_line(id, token, piece.start), misc[token.i])
                for id, token in enumerate(tokens, 1)
            ]
            yield [*header, f"# text = {one_line(doc[start:end].text)}", *rows]
            header = []


def _new_line(id: int, token: Token, offset: int) -> str:
    start = offset + token.idx
    misc = f"TokenRange={start}:{start + len(token)}"
    if not token.whitespace_ and token.i + 1 < len(token.doc) and not token.nbor().is_space:
        misc = f"SpaceAfter=No|{misc}"
    known = [one_line(value) or "_" for value in (token.text, token.lemma_, token.pos_, token.tag_)]
    return "\t".join([str(id), *known, "_", "_", "_", "_", misc])


def _escaped(value: str) -> str:
    return _RESERVED.sub(lambda found: quote(found[0]), value)

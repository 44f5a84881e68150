"""JSON Lines: an object for each document. Our annotations go under one key of their own."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO

from pydantic import TypeAdapter, ValidationError

from ..errors import SensesError
from .annotations import Annotations
from .decoding import check_decoded, numbered_lines
from .pieces import Document, Piece, Source
from .text import PlainText, read_string

KEY = "spacy_senses"
FORMAT_VERSION = 1
MAX_NESTING = 100
SPOOL_CHARS = 2**20


class _Stored(Annotations):
    format_version: int
    file: str
    record: str | None


_STORED = TypeAdapter(_Stored)


@dataclass
class AnnotatedText(PlainText):
    """A document from our own output, which need not be annotated again."""

    annotations: Annotations


def read(stream: BinaryIO, source: Source, *, reuse: bool = False) -> Iterator[Piece]:
    """With `reuse`, a record that we wrote keeps its annotations and the name of its file."""
    for number, line in numbered_lines(stream, source):
        if not line.strip():
            continue
        where = f"{source.name}, line {number}"
        try:
            check_decoded(line, number, source)
            fields = _parse(line, where)
            text = _take_text(fields, source.text_field, where)
            stored = fields.pop(KEY, None)
            if reuse and stored is not None:
                yield _stored_piece(stored, text, fields, where)
            else:
                yield from read_string(text, Document(source.name, str(number), fields))
        except SensesError as error:
            source.reject(error)


def write(results: Iterable[tuple[Piece, Annotations]], text_field: str) -> Iterator[str]:
    """A document's parts wait in files until its last piece, so that its size costs no memory."""
    results = iter(results)
    for piece, annotations in results:
        document = piece.document
        with _spool() as text, _spool() as nouns, _spool() as tenses:
            while True:
                text.write(json.dumps(piece.content.text)[1:-1])
                for spool, items in (nouns, annotations["nouns"]), (tenses, annotations["tenses"]):
                    if items:
                        spool.write(", " * bool(spool.tell()) + json.dumps(items)[1:-1])
                if piece.is_last:
                    break
                piece, annotations = next(results)
            fields = {key: value for key, value in document.fields.items() if key != text_field}
            yield json.dumps({**fields, text_field: ""})[:-2]
            yield from _unspool(text)
            yield f'", "{KEY}": {json.dumps(origin(document))[:-1]}, "nouns": ['
            yield from _unspool(nouns)
            yield '], "tenses": ['
            yield from _unspool(tenses)
            yield "]}}\n"


def origin(document: Document) -> dict[str, Any]:
    return {"format_version": FORMAT_VERSION, "file": document.file, "record": document.record}


def check_version(stored: Any, where: str) -> None:
    version = stored.get("format_version") if isinstance(stored, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise SensesError(
            f"{where}: the annotations have format version {version}, and this release reads up "
            f"to {FORMAT_VERSION}. Upgrade spacy-senses."
        )


def _parse(line: str, where: str) -> dict[str, Any]:
    too_deep = SensesError(f"{where}: nested over {MAX_NESTING} deep, the limit. Flatten it.")
    try:
        record = json.loads(line)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        cause = str(error).replace("line 1 column", "column").partition(" (char")[0]
        raise SensesError(
            f"{where}: not valid JSON ({cause}). Give one whole object on each line."
        ) from error
    if not isinstance(record, dict):
        raise SensesError(f'{where}: not a JSON object. Give one like {{"text": "..."}} a line.')
    level: list[Any] = [record]
    for _ in range(MAX_NESTING):
        values = (v for item in level for v in (item.values() if type(item) is dict else item))
        if not (level := [value for value in values if isinstance(value, dict | list)]):
            return record
    raise too_deep


def _take_text(fields: dict[str, Any], name: str, where: str) -> str:
    if not isinstance(text := fields.pop(name, None), str):
        raise SensesError(
            f'{where}: no string under "{name}". Add one, or name the field with --text-field.'
        )
    return text


def _stored_piece(stored: Any, text: str, fields: dict[str, Any], where: str) -> Piece:
    check_version(stored, where)
    try:
        valid = _STORED.validate_python(stored)
    except ValidationError as error:
        raise SensesError(
            f'{where}: "{KEY}" is not as we wrote it. Run `annotate` on this file again.'
        ) from error
    content = AnnotatedText(text, {"nouns": valid["nouns"], "tenses": valid["tenses"]})
    return Piece(Document(valid["file"], valid["record"], fields), content)


def _spool() -> "SpooledTemporaryFile[str]":
    return SpooledTemporaryFile(SPOOL_CHARS, "w+", encoding="ascii")


def _unspool(spool: "SpooledTemporaryFile[str]") -> Iterator[str]:
    spool.seek(0)
    return iter(lambda: spool.read(SPOOL_CHARS), "")

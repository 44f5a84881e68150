"""spaCy's DocBin. Each Doc that we write records which document it is a piece of."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import BinaryIO

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..errors import SensesError
from .jsonl import KEY, check_version, origin
from .pieces import Document, Piece, Source, check_uncut_size, pieces_of


@dataclass
class StoredDoc:
    text: str
    data: bytes  # a DocBin of one Doc

    def to_doc(self, nlp: Language) -> Doc:
        return next(DocBin().from_bytes(self.data).get_docs(nlp.vocab))


def read(stream: BinaryIO, source: Source) -> Iterator[Piece]:
    for document, pairs in groupby(_stored_docs(stream, source), lambda pair: pair[0]):
        yield from pieces_of(document, (stored for _, stored in pairs))


def bytes_of(piece: Piece, doc: Doc) -> bytes:
    # As JSON, since msgpack cannot hold every value that a JSON record can.
    record = {**origin(piece.document), "start": piece.start, "fields": piece.document.fields}
    doc.user_data[KEY] = json.dumps(record)
    return _alone(doc)


def write(results: Iterable[tuple[Piece, bytes]]) -> Iterator[bytes]:
    merged = DocBin(store_user_data=True)
    for _, data in results:
        merged.merge(DocBin(store_user_data=True).from_bytes(data))
    yield merged.to_bytes()


def _stored_docs(stream: BinaryIO, source: Source) -> Iterator[tuple[Document, StoredDoc]]:
    document = Document(source.name, "1")
    for number, doc in enumerate(_docs(stream, source), 1):
        where = f"{source.name}, Doc {number}"
        try:
            check_uncut_size(len(doc), where)
            ours = json.loads(doc.user_data.get(KEY, "{}"))
            check_version(ours, where)
        except SensesError as error:
            source.reject(error)
            continue
        if not ours.get("start"):
            theirs = {k: v for k, v in doc.user_data.items() if _is_field(k, v)}
            document = Document(source.name, str(number), theirs | ours.get("fields", {}))
        yield document, StoredDoc(doc.text, _alone(doc))


def _is_field(key: object, value: object) -> bool:
    return isinstance(key, str) and key != KEY and isinstance(value, str | int | float)


def _docs(stream: BinaryIO, source: Source) -> Iterator[Doc]:
    try:
        yield from DocBin().from_bytes(stream.read()).get_docs(Vocab())
    except (ValueError, KeyError, TypeError) as error:
        raise SensesError(
            f"{source.name} is damaged, or is not a DocBin. Save it again with DocBin.to_disk."
        ) from error


def _alone(doc: Doc) -> bytes:
    return DocBin(store_user_data=True, docs=[doc]).to_bytes()

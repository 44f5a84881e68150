"""The files, folders and standard input that a command was given, as one stream of pieces."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import BinaryIO

from ..errors import SensesError
from ..formats import conllu, docbin, jsonl, raganato, text
from ..formats.pieces import Document, Piece, Source
from .output import WORK_SUFFIX

STDIN = Path("-")


class InputFormat(StrEnum):
    text = "text"
    jsonl = "jsonl"
    conllu = "conllu"
    docbin = "docbin"
    xml = "xml"


_BY_SUFFIX = {
    **dict.fromkeys(["", ".txt", ".text", ".md"], InputFormat.text),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], InputFormat.jsonl),
    ".conllu": InputFormat.conllu,
    ".spacy": InputFormat.docbin,
    ".xml": InputFormat.xml,
}


@dataclass
class Corpus:
    files: list[Path]
    literal: str | None  # text from the command line, which comes before the files
    format: InputFormat | None  # else by each file's suffix
    encoding: str
    text_field: str
    reject: Callable[[SensesError], None]
    reuse_annotations: bool = False
    _bytes_done: int = field(default=0, init=False)

    @property
    def size(self) -> int | None:
        """In bytes, if that can be known."""
        if all(path != STDIN and path.is_file() for path in self.files):
            return sum(path.stat().st_size for path in self.files)
        return None

    def __iter__(self) -> Iterator[Piece]:
        if self.literal is not None:
            yield from text.read_string(self.literal, Document(""))
        for path in self.files:
            try:
                yield from self._read(path)
            except SensesError as error:
                self.reject(error)

    def _read(self, path: Path) -> Iterator[Piece]:
        source = Source(str(path), self.encoding, self.text_field, self.reject)
        reader = self._reader(self.format or _BY_SUFFIX.get(path.suffix.lower(), InputFormat.text))
        try:
            opened = nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb")
        except OSError as error:
            raise SensesError(f"{path} cannot be read: {error.strerror}.") from error
        with opened as stream:
            before = self._bytes_done
            for piece in reader(stream, source):
                if stream.seekable():
                    self._bytes_done = before + stream.tell()
                else:
                    self._bytes_done += len(piece.content.text)
                piece.bytes_read = self._bytes_done
                yield piece

    def _reader(self, format: InputFormat) -> Callable[[BinaryIO, Source], Iterator[Piece]]:
        if format is InputFormat.jsonl:
            return partial(jsonl.read, reuse=self.reuse_annotations)
        modules = {"text": text, "conllu": conllu, "docbin": docbin, "xml": raganato}
        return modules[format].read


def find_files(paths: Sequence[Path], any_suffix: bool) -> tuple[list[Path], list[Path]]:
    """The files to read, and those in folders that are passed over for their suffix."""
    files: list[Path] = []
    passed_over: list[Path] = []
    for path in paths:
        if path != STDIN and not path.exists():
            raise SensesError(
                f"{path} does not exist. To annotate the words themselves, use --text."
            )
        if path == STDIN or not path.is_dir():
            files.append(path)
            continue
        before = len(files)
        for file in sorted(_files_under(path)):
            (files if any_suffix or file.suffix.lower() in _BY_SUFFIX else passed_over).append(file)
        if len(files) == before:
            suffixes = ", ".join(filter(None, _BY_SUFFIX))
            raise SensesError(
                f"{path} has no files that end in {suffixes}. To read others, give --input-format."
            )
    return files, passed_over


def _files_under(folder: Path) -> Iterator[Path]:
    seen = set()  # a link may lead back to a folder above it
    for parent, folders, names in os.walk(folder, onerror=_raise, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(f for f in folders if f[0] != "." and not f.endswith(WORK_SUFFIX))
        yield from (Path(parent, name) for name in names if not name.startswith("."))


def _raise(error: OSError) -> None:
    raise error

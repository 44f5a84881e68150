"""Apply a task to every piece of a corpus, in order, with the help of a journal."""

import hashlib
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import partial
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..errors import SensesError
from ..formats.pieces import Piece
from .journal import Journal
from .pipeline import PipelineSpec, current_pipeline

BATCH_CHARS = 30_000
BATCH_PIECES = 500

# A module's own function, so that it pickles. It gives a result for each piece, made of what
# msgpack can store. Tuples come back from the journal as lists.
Task = Callable[[Language, Sequence[Piece]], list[Any]]
# Like `map`.
Engine = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
_Batch = tuple[int, list[Piece]]


def run(
    task: Task,
    pieces: Iterable[Piece],
    spec: PipelineSpec,
    engine: Engine = map,
    journal: Journal | None = None,
) -> Generator[tuple[Piece, Any], None, None]:
    """Each piece with its result. Bad input is raised after the results that precede it."""
    errors: list[SensesError] = []
    batches: Iterator[_Batch] = enumerate(_batches(_until_error(pieces, errors)))
    for number, batch in batches:
        if journal is None or (results := journal.get(number, _digest(batch))) is None:
            rest = chain([(number, batch)], batches)
            yield from _compute(partial(_apply, task, spec), rest, engine, journal)
            break
        yield from zip(batch, results, strict=True)
    if errors:
        raise errors[0]


def settings_of(task: Task, spec: PipelineSpec) -> str:
    """A digest of all that decides the results, besides the input."""
    digest = hashlib.sha256(pickle.dumps(task))
    files = [spec.senses] if spec.senses else []
    if folder := current_pipeline(spec).path:
        files += sorted(file for file in Path(folder).rglob("*") if file.is_file())
    for file in files:
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return f"{version('spacy-senses')} {digest.hexdigest()}"


def _compute(
    function: Callable[[list[Piece]], list[Any]],
    batches: Iterable[_Batch],
    engine: Engine,
    journal: Journal | None,
) -> Iterator[tuple[Piece, Any]]:
    sent: deque[_Batch] = deque()

    def send() -> Iterator[list[Piece]]:
        for number, batch in batches:
            sent.append((number, batch))
            yield batch

    for results in engine(function, send()):
        number, batch = sent.popleft()
        if journal is not None:
            journal.put(number, _digest(batch), results)
        yield from zip(batch, results, strict=True)


def _apply(task: Task, spec: PipelineSpec, batch: list[Piece]) -> list[Any]:
    return task(current_pipeline(spec), batch)


def _until_error(pieces: Iterable[Piece], errors: list[SensesError]) -> Iterator[Piece]:
    try:
        yield from pieces
    except SensesError as error:
        errors.append(error)


def _batches(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    batch: list[Piece] = []
    size = 0
    for piece in pieces:
        batch.append(piece)
        size += len(piece.content.text)
        if size >= BATCH_CHARS or len(batch) >= BATCH_PIECES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _digest(batch: list[Piece]) -> bytes:
    return hashlib.sha256(repr(batch).encode()).digest()

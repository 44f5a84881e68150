"""What every reader yields: documents, in pieces that are small enough to annotate at once."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import SensesError

PIECE_WORDS = 5_000  # enough for a topic, and for a word's other uses
MAX_UNCUT_TOKENS = 500_000


@dataclass(frozen=True)
class Document:
    file: str
    record: str | None = None  # which one, in a file that holds several
    fields: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.file if self.record is None else f"{self.file}:{self.record}"


class Content(Protocol):
    """Plain data, so that it can travel to a worker."""

    @property
    def text(self) -> str: ...

    def to_doc(self, nlp: Language) -> Doc:
        """An unannotated Doc whose text is `text`."""


@dataclass
class Piece:
    document: Document
    content: Content
    start: int = 0  # where the content's text begins in the document's
    is_last: bool = True
    bytes_read: int = field(default=0, repr=False)  # of the whole corpus, for the progress bar


@dataclass(frozen=True)
class Source:
    """What a reader needs besides the bytes."""

    name: str
    encoding: str
    text_field: str
    reject: Callable[[SensesError], None]  # raises, unless bad records are to be skipped


def pieces_of(document: Document, contents: Iterable[Content]) -> Iterator[Piece]:
    held: Content | None = None
    start = 0
    for content in contents:
        if held is not None:
            yield Piece(document, held, start, is_last=False)
            start += len(held.text)
        held = content
    if held is not None:
        yield Piece(document, held, start)


def check_uncut_size(tokens: int, where: str) -> None:
    if tokens > MAX_UNCUT_TOKENS:
        raise SensesError(f"{where} has over {MAX_UNCUT_TOKENS:,} tokens, the limit. Split it.")

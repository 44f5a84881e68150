"""Turn bytes into text, and say where they do not decode."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, TextIO

from ..errors import SensesError
from .pieces import Source

MAX_LINE_CHARS = 200_000_000
SURROGATE = re.compile("[\ud800-\udfff]")


@contextmanager
def decoded(stream: BinaryIO, source: Source) -> Iterator[TextIO]:
    """Line ends stay as they are. Bad bytes become surrogates, for `check_decoded` to find."""
    text = io.TextIOWrapper(stream, source.encoding, errors="surrogateescape", newline="")
    try:
        yield text
    except UnicodeError as error:
        raise _undecodable(source.name, source) from error
    finally:
        if not stream.closed:
            text.detach()


def check_decoded(text: str, line: int, source: Source) -> None:
    """`line` is the number of the text's first line."""
    if found := SURROGATE.search(text):
        line += text.count("\n", 0, found.start())
        raise _undecodable(f"{source.name}, line {line}", source)


def numbered_lines(stream: BinaryIO, source: Source) -> Iterator[tuple[int, str]]:
    """Lines without their ends, and without the byte-order marks that joined files keep."""
    with decoded(stream, source) as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARS + 1), ""), 1):
            if len(line) > MAX_LINE_CHARS:
                raise SensesError(
                    f"{source.name}, line {number}: over {MAX_LINE_CHARS:,} characters, the "
                    "limit for a line. Split the record, or save its text as a text file."
                )
            yield number, line.removeprefix("\ufeff").rstrip("\r\n")


def _undecodable(where: str, source: Source) -> SensesError:
    encoding = source.encoding.removesuffix("-sig")
    return SensesError(
        f"{where}: these bytes are not {encoding} text. Name the file's encoding with "
        "--encoding, such as cp1252 or utf-16."
    )

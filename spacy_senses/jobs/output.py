"""Write a command's result so that a file under its final name is always whole."""

import os
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path
from stat import S_ISREG

from ..errors import SensesError
from ..formats.escaping import show_controls

WORK_SUFFIX = ".partial"

Chunks = Iterable[str | bytes]


def work_folder(output: Path) -> Path:
    """Holds the unfinished output, and what is needed to resume."""
    return Path(f"{output.resolve()}{WORK_SUFFIX}")


def check_output(path: Path | None, inputs: Iterable[Path], overwrite: bool) -> None:
    """`None` is standard output, which a shell may have pointed at a file."""
    if path is None:
        try:
            target = os.fstat(sys.stdout.fileno())
        except OSError:  # replaced by an object that has no file
            return
    elif not path.resolve().parent.is_dir():
        raise SensesError(f"The folder of {path} does not exist. Create it first.")
    elif not path.exists():
        return
    elif not path.is_file():
        raise SensesError(f"{path} is not an ordinary file. Name a file to write.")
    else:
        target = path.stat()
    if S_ISREG(target.st_mode):
        for file in inputs:
            if file.exists() and os.path.samestat(file.stat(), target):
                raise SensesError(f"{file} is an input too. Write the output somewhere else.")
    if path is not None and not overwrite:
        raise SensesError(f"{path} already exists. Name another file, or add --overwrite.")


def write_stdout(chunks: Chunks) -> None:
    stdout = sys.stdout
    is_terminal = stdout.isatty()
    with redirect_stdout(sys.stderr):  # Ray prints its warnings, and a user's component may too
        for chunk in chunks:
            if is_terminal and isinstance(chunk, str):
                chunk = show_controls(chunk)
            stdout.buffer.write(_encoded(chunk))
            stdout.buffer.flush()


def write_file(chunks: Chunks, path: Path, draft: Path | None = None) -> None:
    """Writes `draft`, by default beside `path`, and renames it once it is whole."""
    draft = draft or Path(f"{path.resolve()}.{os.getpid()}{WORK_SUFFIX}")
    try:
        with draft.open("wb") as stream:
            stream.writelines(map(_encoded, chunks))
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path.resolve())
    finally:
        draft.unlink(missing_ok=True)


def _encoded(chunk: str | bytes) -> bytes:
    # A file's name can hold bytes that are not text.
    return chunk.encode(errors="backslashreplace") if isinstance(chunk, str) else chunk

"""The results of a run so far, from which a later run can go on."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import srsly

from ..errors import SensesError

FORMAT_VERSION = 1
_RESTART = "To start again, give --overwrite without --resume."


class Journal:
    """Each batch's results, under its number and a digest of its input."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def get(self, number: int, digest: bytes) -> list[Any] | None:
        query = "SELECT results FROM batches WHERE number = ? AND digest = ?"
        row = self._database.execute(query, (number, digest)).fetchone()
        results: Any = row and srsly.msgpack_loads(zlib.decompress(row[0]))
        return results

    def put(self, number: int, digest: bytes, results: list[Any]) -> None:
        data = zlib.compress(srsly.msgpack_dumps(results), level=1)
        self._database.execute("REPLACE INTO batches VALUES (?, ?, ?)", (number, digest, data))


@contextmanager
def open_journal(folder: Path, settings: str, resume: bool, overwrite: bool) -> Iterator[Journal]:
    """Removes `folder` if the block succeeds. `settings` is all that the results depend on."""
    folder.mkdir(exist_ok=True)
    path = folder / "journal.sqlite"
    is_worth_keeping = True
    try:
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database:
            _prepare(database, folder, settings, resume, overwrite)
            try:
                yield Journal(database)
            except BaseException:
                is_worth_keeping = _has_batches(database)
                raise
            is_worth_keeping = False
    except sqlite3.Error as error:
        raise _explained(error, folder) from error
    finally:
        if not is_worth_keeping:
            path.unlink()
            if not any(folder.iterdir()):
                folder.rmdir()


def _prepare(
    database: sqlite3.Connection, folder: Path, settings: str, resume: bool, overwrite: bool
) -> None:
    # The lock lasts as long as the connection, which keeps a second run off this output.
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    database.execute("BEGIN EXCLUSIVE")
    database.execute("CREATE TABLE IF NOT EXISTS run (format_version, settings)")
    database.execute(
        "CREATE TABLE IF NOT EXISTS batches (number INTEGER PRIMARY KEY, digest, results)"
    )
    ours = FORMAT_VERSION, settings
    if _has_batches(database):
        if resume and database.execute("SELECT * FROM run").fetchone() != ours:
            raise SensesError(
                f"The run in {folder} had another format, model, senses file or release of "
                f"spacy-senses. Resume it with those. {_RESTART}"
            )
        if not resume and not overwrite:
            raise SensesError(
                f"{folder} holds an unfinished run. Add --resume to go on. {_RESTART}"
            )
    if not resume:
        database.execute("DELETE FROM batches")
    database.execute("DELETE FROM run")
    database.execute("INSERT INTO run VALUES (?, ?)", ours)
    database.execute("COMMIT")


def _has_batches(database: sqlite3.Connection) -> bool:
    return database.execute("SELECT 1 FROM batches").fetchone() is not None


def _explained(error: sqlite3.Error, folder: Path) -> SensesError:
    if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
        return SensesError(f"Another run is writing to {folder}. Wait for it, or stop it.")
    if isinstance(error, sqlite3.OperationalError):
        return SensesError(f"{folder} cannot be written: {error}. Make room, then add --resume.")
    return SensesError(f"The run in {folder} is damaged: {error}. Delete it, and start again.")

"""How a command ends: its exit status, and a message in place of a traceback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import SensesError
from ..formats.escaping import show_controls

FAILED = 1
SKIPPED = 3  # 2 is for a command line that does not parse
INTERRUPTED = 130
PIPE_CLOSED = 141


def tell(message: str) -> None:
    from tqdm import tqdm

    tqdm.write(f"spacy-senses: {show_controls(message)}", file=sys.stderr)


@contextmanager
def exit_status() -> Iterator[None]:
    try:
        yield
    except SensesError as error:
        tell(str(error))
        sys.exit(FAILED)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        _drop_unwritten_output()
        sys.exit(PIPE_CLOSED)
    except OSError as error:
        _drop_unwritten_output()
        tell(f"{error.filename or 'Cannot go on'}: {error.strerror or error}.")
        sys.exit(FAILED)


def _drop_unwritten_output() -> None:
    """Python would try it again on the way out, and report that failure too."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

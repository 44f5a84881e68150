"""The `spacy-senses` command."""

from collections.abc import Sequence

from .status import exit_status


def main(args: Sequence[str] | None = None) -> None:
    with exit_status():
        from .app import app  # here, as spaCy loads slowly enough for Ctrl-C to land in it

        app(args, prog_name="spacy-senses")

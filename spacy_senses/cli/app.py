"""The list of commands."""

import inspect
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

import typer

from .annotate import annotate
from .concordance import concordance
from .discover import discover
from .status import exit_status
from .summary import summary

app = typer.Typer(
    help="WordNet senses for the nouns of English text, and meanings for its tenses.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _add_command(function: Callable[..., None]) -> None:
    """Each parameter before `*` is a dataclass of options, which commands share that way."""
    parameters = inspect.signature(function).parameters.values()
    own = [p for p in parameters if p.kind is p.KEYWORD_ONLY]
    groups = [p.annotation for p in parameters if p not in own]
    shared = [p for group in groups for p in inspect.signature(group).parameters.values()]

    @wraps(function)
    def command(**values: Any) -> None:
        with exit_status():
            built = [
                group(**{f.name: values.pop(f.name) for f in fields(group)}) for group in groups
            ]
            function(*built, **values)

    options = [p.replace(kind=p.KEYWORD_ONLY) for p in own + shared]
    command.__signature__ = inspect.Signature(options)  # type: ignore[attr-defined]
    command.__annotations__ = {p.name: p.annotation for p in options}
    app.command()(command)


for _function in annotate, concordance, summary, discover:
    _add_command(_function)

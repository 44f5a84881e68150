"""Register extension attributes without taking over another package's."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Span, Token

from .errors import ModelError, SensesError


def is_ours(target: type[Token] | type[Span], name: str, getter: Callable[..., Any]) -> bool:
    return target.has_extension(name) and target.get_extension(name)[2] is getter


def register(
    target: type[Token] | type[Span],
    name: str,
    getter: Callable[..., Any],
    setter: Callable[..., None] | None = None,
    *,
    quiet: bool = False,
) -> None:
    """`getter` must be the same object on every call: it is how we know the name is ours.

    On import, pass `quiet`: a clash must not break pipelines that never use our components.
    """
    if not target.has_extension(name):
        target.set_extension(name, getter=getter, setter=setter)
    elif not quiet and not is_ours(target, name, getter):
        raise SensesError(
            f"{target.__name__}._.{name} is already registered by other code, and spacy-senses "
            f'needs it. Rename that one, or call {target.__name__}.remove_extension("{name}").'
        )


def check_doc_version(stored: int, readable: int) -> None:
    if stored > readable:
        raise ModelError("This Doc was annotated by a later release. Upgrade spacy-senses.")

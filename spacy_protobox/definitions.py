"""A user's description of a sense, and the YAML file that lists such descriptions."""

import re
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import srsly

from spacy_senses.errors import SensesError

from .wordnet import spelling_key

FORMAT_VERSION = 1
_NAME = re.compile(r"[\w.:'/+#-]+")
_QUOTE_IT = "In YAML, put quotes around a number, or text that has a colon."


@dataclass(frozen=True)
class Definition:
    name: str
    lemmas: tuple[str, ...]
    examples: tuple[str, ...]
    gloss: str
    hypernym: str
    source: str  # how errors name it

    def error(self, problem: str) -> SensesError:
        return SensesError(f"{self.source}: {problem}")


_KEYS = [field.name for field in fields(Definition) if field.name != "source"]


def define(entry: dict[str, Any], place: str = "") -> Definition:
    """Check an entry's own fields. What depends on the pipeline is checked in teaching."""
    name = entry.get("name")
    source = f"{place}sense {name!r}" if isinstance(name, str) else f"{place}a sense"
    if unknown := [key for key in entry if key not in _KEYS]:
        raise SensesError(f"{source}: {unknown[0]!r} is no field. Use {', '.join(_KEYS)}.")

    def texts(key: str, many: bool = False) -> list[str]:
        value = entry.get(key)
        values: list[Any] = list(value) if many and isinstance(value, list | tuple) else [value]
        if value is not None and not all(isinstance(text, str) for text in values):
            kind = "a list of texts" if many else "text"
            raise SensesError(f"{source}: `{key}` must be {kind}. {_QUOTE_IT}")
        return [] if value is None else [" ".join(text.split()) for text in values]

    definition = Definition(
        name=_unquoted("".join(texts("name"))),
        lemmas=tuple(dict.fromkeys(map(_unquoted, texts("lemmas", many=True)))),
        examples=tuple(texts("examples", many=True)),
        gloss="".join(texts("gloss")),
        hypernym=_unquoted("".join(texts("hypernym"))),
        source=source,
    )
    if not _NAME.fullmatch(definition.name):
        raise definition.error('give a name without spaces or quotes, like "thread.discussion".')
    if not definition.lemmas or not all(map(spelling_key, definition.lemmas)):
        raise definition.error('give `lemmas`, the words that have this sense, like ["thread"].')
    if not definition.examples and not definition.gloss:
        raise definition.error("give `examples`, a `gloss`, or both.")
    return definition


def read_definitions(path: Path) -> list[Definition]:
    content = _read_yaml(path)
    version = content.get("format_version") if isinstance(content, dict) else None
    if not isinstance(version, int):
        raise SensesError(f"{path} is no senses file. Begin it with `format_version: 1`.")
    if version > FORMAT_VERSION:
        raise SensesError(
            f"{path} has format version {version}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade spacy-senses."
        )
    entries = content.get("senses") or []
    if set(content) != {"format_version", "senses"} or not isinstance(entries, list):
        raise SensesError(f"{path}: give `format_version` and a list `senses`, and nothing else.")
    definitions = []
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict):
            raise SensesError(f"{path}, entry {number}: give the fields {', '.join(_KEYS)}.")
        definitions.append(define(entry, f"{path}, entry {number}, "))
    return definitions


def _read_yaml(path: Path) -> Any:
    try:
        return srsly.yaml_loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise SensesError(
            f"The senses file {path} does not open: {error.strerror}. Check its path."
        ) from error
    except UnicodeError as error:
        raise SensesError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except ValueError as error:
        raise SensesError(f"{path} does not parse. {_QUOTE_IT} {error}") from error


def _unquoted(text: str) -> str:
    """An editor may have curled the quotes, and then YAML takes them for part of the value."""
    return text[1:-1] if text[:1] + text[-1:] in ("“”", "‘’") else text

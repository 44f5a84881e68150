"""Read a user's labelled sentences. Each component checks its own labels."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..errors import SensesError
from ..formats import jsonl
from ..formats.decoding import SURROGATE, check_decoded, numbered_lines
from ..formats.pieces import Source
from ..words import plain

FORMAT_VERSION = 1
MAX_CHARS = 10_000
MAX_ERRORS_SHOWN = 20

Label = dict[str, Any]
# Checks a sentence's labels of one kind, and gives the Doc to train on.
Converter = Callable[[Doc, list[Label]], Doc]


def read_labels(
    paths: Sequence[Path], encoding: str, nlp: Language, converters: dict[str, Converter]
) -> dict[str, list[Doc]]:
    """The training Docs for each field of `converters`. One error lists all the bad lines."""
    docs: dict[str, list[Doc]] = {field: [] for field in converters}
    errors: list[SensesError] = []
    for path in paths:
        source = Source(str(path), encoding, "text", errors.append)
        with path.open("rb") as stream:
            for number, line in numbered_lines(stream, source):
                check_decoded(line, number, source)
                try:
                    for field, doc in _convert(line, nlp, converters).items():
                        docs[field].append(doc)
                except SensesError as error:
                    errors.append(SensesError(f"{path}, line {number}: {error}"))
    if errors:
        shown = "\n".join(map(str, errors[:MAX_ERRORS_SHOWN]))
        raise SensesError(f"{len(errors)} line(s) to correct before training:\n{shown}")
    if not any(docs.values()):
        raise SensesError(f"There are no labels in {', '.join(map(str, paths))}. Add some.")
    return docs


def _convert(line: str, nlp: Language, converters: dict[str, Converter]) -> dict[str, Doc]:
    if not line.strip():
        return {}
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise SensesError(
            f"this is not JSON ({error}). Put one object on a line, with straight quotes."
        ) from error
    if not isinstance(record, dict):
        raise SensesError('give an object, such as {"text": "...", "nouns": [...]}.')
    fields = record.get(jsonl.KEY, record)  # corrected output of `annotate` will do too
    if not isinstance(fields, dict) or fields.get("format_version", 1) != FORMAT_VERSION:
        raise SensesError(f"this is not format version {FORMAT_VERSION}. Upgrade spacy-senses.")
    text = record.get("text")
    if not isinstance(text, str) or not 0 < len(text) <= MAX_CHARS or SURROGATE.search(text):
        raise SensesError(f"give `text`: a sentence or a few, of up to {MAX_CHARS:,} characters.")
    if not any(field in fields for field in converters):
        raise SensesError(f"give a list of labels under {' or '.join(converters)}.")
    docs = {}
    for field, convert in converters.items():
        labels = fields.get(field) or []
        if not isinstance(labels, list) or not all(map(_is_label, labels)):
            raise SensesError(f"`{field}` must be a list of objects, each with a `sense`.")
        if labels := [label for label in labels if label["sense"] is not None]:
            docs[field] = convert(nlp.make_doc(text), labels)
    return docs


def _is_label(label: Any) -> bool:
    return isinstance(label, dict) and isinstance(label.get("sense", 0), str | None)


def locate(doc: Doc, place: Any) -> Span:
    """`place` is `[start, end]` in characters, or words that occur just once."""
    if isinstance(place, str) and (wanted := _spelling(place)):
        found = [span for i in range(len(doc)) if (span := _spelt_from(doc, i, wanted))]
        if len(found) != 1:
            raise SensesError(
                f"{place!r} occurs {len(found)} times in the text. Give words that occur once, "
                "or their offsets."
            )
        return found[0]
    if not isinstance(place, list) or [type(offset) for offset in place] != [int, int]:
        raise SensesError(f"{place!r} is no place in the text. Give words, or two offsets.")
    start, end = place
    span = doc.char_span(start, end) if 0 <= start < end <= len(doc.text) else None
    if span is None or not span.text.strip():
        raise SensesError(
            f"the offsets {start} and {end} hold {doc.text[start:end]!r}, not whole words. Count "
            "characters from 0, and end after the last one."
        )
    return span


def _spelt_from(doc: Doc, start: int, wanted: str) -> Span | None:
    spelt = ""
    for token in doc[start:]:
        spelt += _spelling(token.text)
        if spelt == wanted:
            return doc[start : token.i + 1]
        if not spelt or not wanted.startswith(spelt):
            break
    return None


def _spelling(text: str) -> str:
    return "".join(plain(text).split())

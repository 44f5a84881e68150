"""Check a user's tense labels and added senses, and put the labels on a Doc for fine-tuning."""

import re
from copy import deepcopy
from pathlib import Path
from typing import Any

import srsly
from spacy.tokens import Doc

from spacy_senses.errors import SensesError
from spacy_senses.training.user_labels import Label, locate

from ..dictionary import Dictionary, form_of
from ..gold import Gold, get_gold, set_gold
from ..selection import analyse

_TIMES = ("past", "present", "future", "general", "until_now", "future_in_past", "any")
_REALITIES = ("actual", "open", "unreal")
_SHAPE = (
    'Write each as `<form>.<name>: {gloss: "...", example: "...", time: ..., reality: ...}`, '
    f"with a time from {', '.join(_TIMES)}, and a reality from {', '.join(_REALITIES)}."
)


def with_added_senses(dictionary: Dictionary, path: Path) -> Dictionary:
    try:
        added = srsly.yaml_loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise SensesError(f"{path} is not YAML in UTF-8. {error}") from error
    if not isinstance(added, dict) or added.pop("format_version", None) != 1:
        raise SensesError(f"{path} must hold `format_version: 1`, then the new senses. {_SHAPE}")
    entries = deepcopy(dictionary.entries)
    for sense, fields in added.items():
        form, _, name = str(sense).partition(".")
        if form not in entries:
            raise SensesError(f"{path}, {sense!r}: begin with one of {', '.join(entries)}.")
        if sense in dictionary.info or name == "other":
            raise SensesError(f"{path}, {sense!r}: that name is taken. Choose another.")
        if not re.fullmatch(r"\w+", name) or not _is_complete(fields):
            raise SensesError(f"{path}, {sense!r}: this is no tense sense. {_SHAPE}")
        entries[form]["senses"][name] = fields
    return Dictionary(entries)


def _is_complete(fields: Any) -> bool:
    return (
        isinstance(fields, dict)
        and all(isinstance(fields.get(key), str) for key in ("gloss", "example"))
        and fields.get("time") in _TIMES
        and fields.get("reality") in _REALITIES
    )


def label_tenses(doc: Doc, labels: list[Label], dictionary: Dictionary, pipe: Any) -> Doc:
    """Forms that the user left out keep the sense that `pipe` gives them, as a rehearsal."""
    given = [(label["sense"], _words_of(doc, label, dictionary)) for label in labels]

    def place(form: str, words: tuple[int, ...]) -> tuple[int, bool]:
        return words[-1], form in dictionary.constructions

    forms = {place(form_of(sense), words): (sense, words) for sense, words in given}
    if len(forms) < len(given):
        raise SensesError("one verb has two labels. Keep one, besides that of a construction.")
    (reading,) = pipe.model.predict([doc])
    head = pipe.model.attrs["head"]
    analysis = analyse(reading, head)
    proposed = {(p.form, p.words) for p in analysis.proposals}
    for sense, words in given:
        if (form_of(sense), words) not in proposed:
            seen = [f"{p.form} {[doc[i].text for i in p.words]}" for p in analysis.forms]
            raise SensesError(
                f"the rules find no {form_of(sense)} in {[doc[i].text for i in words]}. Correct "
                f"the label or drop it. The model finds: {'; '.join(seen) or 'nothing'}."
            )
    for form, row in zip(analysis.forms, analysis.probabilities, strict=True):
        rivals = {place(form.form, form.words[: i + 1]) for i in range(len(form.words))}
        if not any(place(form_of(sense), words) in rivals for sense, words in given):
            sense = head.dictionary.senses[row.argmax()]
            forms[place(form.form, form.words)] = sense, form.words
    right = {(form_of(sense), words) for sense, words in forms.values()}
    proposals = [(p.form, p.words, p.voice, (p.form, p.words) in right) for p in analysis.proposals]
    set_gold(doc, Gold(0, list(forms.values()), proposals))
    return doc


def _words_of(doc: Doc, label: Label, dictionary: Dictionary) -> tuple[int, ...]:
    sense, words = label["sense"], label.get("words")
    if (form := form_of(sense)) not in dictionary.forms:
        raise SensesError(f"{sense!r} names no form. Use one of {', '.join(dictionary.forms)}.")
    if sense not in dictionary.info:
        senses = ", ".join(dictionary.senses[dictionary.columns[form]])
        raise SensesError(f"{sense!r} is unknown. Use one of {senses}, or add it as a new sense.")
    if not isinstance(words, list) or not words:
        raise SensesError(f'give the `words` of {sense!r} as a list, such as ["has", "left"].')
    return tuple(sorted({token.i for place in words for token in locate(doc, place)}))


def check_added_are_used(added: set[str], docs: list[Doc]) -> None:
    used = {sense for gold in filter(None, map(get_gold, docs)) for sense, _ in gold.forms}
    if unused := sorted(added - used):
        raise SensesError(f"No label uses the new sense {unused[0]!r}. Label some, or remove it.")

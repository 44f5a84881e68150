"""The sense dictionary: each form, and the meanings that it can carry."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import srsly

from spacy_senses.errors import SensesError

BUNDLED_DICTIONARY = Path(__file__).parent / "senses.yaml"
VERB, CONSTRUCTION = "verb", "construction"
_SENSE_FIELDS = ("gloss", "example", "time", "reality")


@dataclass(frozen=True)
class TenseInfo:
    """A sense's entry in the dictionary."""

    form: str
    layer: str
    gloss: str
    example: str
    time: str
    reality: str


class Dictionary:
    """Numbers the forms and senses of `entries`, which is shaped like senses.yaml."""

    def __init__(self, entries: dict[str, Any]) -> None:
        self.entries = entries
        self.forms = {form: number for number, form in enumerate(entries)}
        self.constructions = {form for form in entries if entries[form]["layer"] == CONSTRUCTION}
        self.info: dict[str, TenseInfo] = {}
        self.columns: dict[str, slice] = {}  # where each form's senses lie among all of them
        for form, entry in entries.items():
            start = len(self.info)
            for name, sense in entry["senses"].items():
                fields = (sense[field] for field in _SENSE_FIELDS)
                self.info[f"{form}.{name}"] = TenseInfo(form, entry["layer"], *fields)
            self.columns[form] = slice(start, len(self.info))
        self.senses = tuple(self.info)


def read_dictionary(path: Path = BUNDLED_DICTIONARY) -> Dictionary:
    if not path.is_file():
        raise SensesError(f"The tense dictionary {path} is missing. Check its path.")
    entries: Any = srsly.read_yaml(path)
    try:
        return Dictionary(entries)
    except (KeyError, TypeError, AttributeError) as error:
        raise SensesError(
            f"{path} is not a tense dictionary ({error!r}). Each form needs `layer` and `senses`, "
            f"and each sense needs {', '.join(_SENSE_FIELDS)}."
        ) from error


def form_of(sense: str) -> str:
    return sense.partition(".")[0]

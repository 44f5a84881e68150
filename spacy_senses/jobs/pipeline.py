"""Load the pipeline that a command asks for, and run it on pieces."""

import gc
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import SensesError
from ..formats.pieces import Piece

NOUNS, TENSES = COMPONENTS = ("protobox_sense", "tense_sense")
MAX_NEW_STRINGS = 100_000
_TAGGERS = ("tagger", "morphologizer", "attribute_ruler")


@dataclass(frozen=True)
class PipelineSpec:
    model: str | None = None
    senses: Path | None = None

    def load(self) -> Language:
        if self.model is None:
            nlp = spacy.blank("en")
            nlp.add_pipe(NOUNS, config={"senses": str(self.senses)} if self.senses else {})
            nlp.add_pipe(TENSES)
            return nlp
        try:
            nlp = spacy.load(self.model)
        except SensesError:
            raise
        except (OSError, ValueError) as error:
            raise SensesError(
                f"--model {self.model} does not load. Give the folder of a saved pipeline, or "
                f"an installed one's name. spaCy says: {error}"
            ) from error
        if not names_of(nlp, COMPONENTS):
            raise SensesError(
                f"--model {self.model} has neither {NOUNS} nor {TENSES}. Add them with "
                "nlp.add_pipe, save the pipeline with nlp.to_disk, and name that folder."
            )
        if self.senses:
            component(nlp, NOUNS, needed_by="--senses").load_senses(self.senses)
        return nlp


_loaded: dict[PipelineSpec, tuple[Language, int]] = {}


def current_pipeline(spec: PipelineSpec) -> Language:
    """This process's pipeline. Do not keep it between batches.

    A vocabulary never forgets a word, so the pipeline is loaded afresh once it has met many.
    spaCy's memory zones would do too, but they turn off the tokenizer's cache, and crash the
    process if any component of a user's keeps something made inside one.
    """
    if spec not in _loaded or len(_loaded[spec][0].vocab.strings) > _loaded[spec][1]:
        if _loaded:
            _loaded.clear()
            gc.collect()
        nlp = spec.load()
        _loaded[spec] = nlp, len(nlp.vocab.strings) + MAX_NEW_STRINGS
    return _loaded[spec][0]


def names_of(nlp: Language, factories: Sequence[str]) -> list[str]:
    return [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory in factories]


def component(nlp: Language, factory: str, needed_by: str) -> Any:
    if not (names := names_of(nlp, [factory])):
        raise SensesError(f"{needed_by} needs {factory}. Give --model a pipeline that has it.")
    return nlp.get_pipe(names[0])


def annotate(nlp: Language, pieces: Sequence[Piece], without: Sequence[str] = ()) -> Iterator[Doc]:
    """A Doc for each piece. Tags that came with the input stand. `without` names factories."""
    docs = (piece.content.to_doc(nlp) for piece in pieces)
    for is_tagged, group in groupby(docs, _is_tagged):
        skipped = [*without, *(_TAGGERS if is_tagged else ())]
        yield from nlp.pipe(group, disable=names_of(nlp, skipped))


def _is_tagged(doc: Doc) -> bool:
    return doc.has_annotation("TAG") or doc.has_annotation("POS")

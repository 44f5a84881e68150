"""Read several DocBins as one training corpus."""

from collections.abc import Iterator
from pathlib import Path

from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from ..errors import SensesError

# Set in `user_data` when a Doc only packs sentences, which are no context for each other.
UNRELATED = "unrelated_sentences"


def read_docs(path: Path | str, nlp: Language) -> list[Doc]:
    if not Path(path).is_file():
        raise SensesError(f"{path} does not exist. Run `spacy project run convert` first.")
    return list(DocBin(store_user_data=True).from_disk(path).get_docs(nlp.vocab))


def bare_copy(reference: Doc) -> Doc:
    """The same tokens and sentences, with no labels."""
    doc = Doc(
        reference.vocab,
        words=[token.text for token in reference],
        spaces=[bool(token.whitespace_) for token in reference],
    )
    doc.from_array([SENT_START], reference.to_array([SENT_START]))  # type: ignore[arg-type]
    if reference.user_data.get(UNRELATED):
        doc.user_data[UNRELATED] = True
    return doc


class MixedCorpus:
    """An epoch holds each file's Docs as many times as `repeats` says."""

    def __init__(self, folder: str, repeats: dict[str, int], limit: int) -> None:
        self._folder, self._repeats, self._limit = Path(folder), repeats, limit
        self._examples: list[Example] = []

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if not self._examples:
            for name, repeats in self._repeats.items():
                docs = read_docs(self._folder / f"{name}.spacy", nlp) if repeats else []
                docs = docs[:: max(1, len(docs) // self._limit)] if self._limit else docs
                self._examples += [Example(bare_copy(doc), doc) for doc in docs] * repeats
        return iter(self._examples)

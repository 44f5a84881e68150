"""What the paper's model sees: a tagged sentence, with its concrete forms marked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from spacy_senses.words import plain


class Marked(NamedTuple):
    words: Sequence[int]  # head last
    form: str | None = None  # the paper's "type", if it is known


@dataclass(frozen=True)
class Sentence:
    texts: Sequence[str]
    tags: Sequence[str]
    forms: Sequence[Marked]  # in order of their heads

    def lower(self, i: int) -> str:
        return plain(self.texts[i]).lower()

    def find(self, *words: str) -> list[int]:
        return [i for i in range(len(self.texts)) if self.lower(i) in words]

    def with_forms(self, names: Sequence[str | None]) -> "Sentence":
        marked = [Marked(old.words, name) for old, name in zip(self.forms, names, strict=True)]
        return replace(self, forms=marked)


def cut_sentence(
    texts: Sequence[str], tags: Sequence[str], start: int, end: int, forms: Sequence[Marked]
) -> Sentence:
    """The part `start:end` of a Doc, widened to hold all of `forms`, without whitespace."""
    own = {i for form in forms for i in form.words}
    kept = sorted(own.union(i for i in range(start, end) if texts[i].strip()))
    place = {token: i for i, token in enumerate(kept)}
    return Sentence(
        [texts[i] for i in kept],
        [tags[i] for i in kept],
        [Marked([place[i] for i in words], name) for words, name in forms],
    )

"""Sort words into the classes of rules.yaml. A word's classes are the bits of one integer."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from spacy_senses.errors import SensesError
from spacy_senses.words import plain

# The tokenizer leaves some contractions whole: DON'T, and those with an unusual apostrophe.
_FUSED = re.compile(r"(\w+)(n't)|\w+('(?:m|s|re|ve|ll|d))")


class WordClasses:
    def __init__(self, definitions: dict[str, dict[str, str]], marks: Iterable[str]) -> None:
        names = dict.fromkeys(["boundary", *definitions, *marks])
        self.bits = {name: 1 << i for i, name in enumerate(names)}
        self._by: dict[str, dict[str, int]] = {"words": {}, "tags": {}, "endings": {}}
        self._derived: list[tuple[int, str]] = []
        for name, definition in definitions.items():
            self._define(name, definition)
        self.of = lru_cache(maxsize=2**15)(self._classify)
        self._derive = cache(self._add_derived)

    def passes(self, word: int, test: str) -> bool:
        """Whether a word's classes satisfy a test such as `verb&!auxiliary|noun`."""
        options = [[self._has(word, term) for term in part.split("&")] for part in test.split("|")]
        return any(map(all, options))

    def _has(self, word: int, term: str) -> bool:
        if (bit := self.bits.get(term.removeprefix("!"))) is None:
            raise SensesError(f"The rules use the class '{term}'. Define it under `classes`.")
        return bool(word & bit) != term.startswith("!")

    def _define(self, name: str, definition: dict[str, Any]) -> None:
        for key, value in definition.items():
            if key == "is":
                self.passes(0, value)
                self._derived.append((self.bits[name], value))
            elif key in self._by:
                for item in value.split():
                    self._by[key][item] = self._by[key].get(item, 0) | self.bits[name]
            else:
                raise SensesError(
                    f"The class '{name}' has the key '{key}'. Use words, tags, endings or is."
                )

    def _classify(self, text: str, tag: str, other_tag: str) -> int:
        word = plain(text).lower()
        fused = _FUSED.fullmatch(word)
        bits = self._by["tags"].get(tag, 0) | self._by["tags"].get(other_tag, 0)
        for part in fused.groups() if fused else [word]:
            bits |= self._by["words"].get(part, 0)
        for ending, ending_bits in self._by["endings"].items():
            if word.endswith(ending):
                bits |= ending_bits
        return self._derive(bits)

    def _add_derived(self, bits: int) -> int:
        for bit, test in self._derived:
            if self.passes(bits, test):
                bits |= bit
        return bits

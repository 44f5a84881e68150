"""Compile the notation of rules.yaml to spaCy Matcher patterns, and run them on word classes.

The Matcher never sees the user's Doc. It reads a shadow Doc with one lexeme for each combination
of classes, whose flags say which steps it satisfies. So no step calls back into Python, and the
private vocabulary does not grow with the text.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from spacy.matcher import Matcher
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_senses.errors import SensesError

from .word_classes import WordClasses

_STEP = re.compile(r"(?P<open>\[)?(?P<test>[\w!&|]+)(?(open)\]|(?P<operator>[?*+])?)")
_FLAGS = 63  # all that a lexeme has


class Patterns:
    def __init__(self, patterns: Iterable[str], classes: WordClasses) -> None:
        self._classes = classes
        self._vocab = Vocab()
        self._matcher = Matcher(self._vocab, validate=False)
        self._flags: dict[str, int] = {}
        self._rules: dict[int, tuple[int, tuple[int, ...]]] = {}
        self._lexeme = cache(self._add_lexeme)
        for number, pattern in enumerate(patterns):
            self._add(number, pattern)

    def __call__(self, words: Sequence[int]) -> Iterator[tuple[int, int, int, tuple[int, ...]]]:
        """Each match's pattern number, start and end, and the places of its bracketed steps.

        A place counts from the start, or from the end if it is negative.
        """
        shadow = Doc(self._vocab, words=list(map(self._lexeme, words)))
        for key, start, end in self._matcher(shadow):
            number, places = self._rules[key]
            yield number, start, end, places

    def _add(self, number: int, pattern: str) -> None:
        steps = [step for step in map(_STEP.fullmatch, pattern.split()) if step]
        if not steps or len(steps) < len(pattern.split()):
            raise SensesError(f"The rule '{pattern}' is malformed. See the notation in rules.yaml.")
        operators = [step["operator"] for step in steps]
        places = []
        for i in (i for i, step in enumerate(steps) if step["open"]):
            if any(operators[:i]) and any(operators[i:]):
                raise SensesError(
                    f"The rule '{pattern}' has ?, * or + on both sides of a bracketed step. "
                    "Split it into rules that have them on one side."
                )
            places.append(i - len(steps) if any(operators[:i]) else i)
        tokens: list = [
            {self._flag(step["test"]): True, **({"OP": operator} if operator else {})}
            for step, operator in zip(steps, operators, strict=True)
        ]
        key = self._vocab.strings.add(f"rule {number}")
        self._matcher.add(key, [tokens])
        self._rules[key] = number, tuple(places)

    def _flag(self, test: str) -> int:
        self._classes.passes(0, test)  # reports an unknown class now, not on some later text
        flag = self._flags.setdefault(test, len(self._flags) + 1)
        if flag > _FLAGS:
            raise SensesError(f"The rules have over {_FLAGS} different steps. Reuse some of them.")
        return flag

    def _add_lexeme(self, word: int) -> str:
        lexeme = self._vocab[f"{word:x}"]
        for test, flag in self._flags.items():
            lexeme.set_flag(flag, self._classes.passes(word, test))  # type: ignore[attr-defined]
        return lexeme.text

"""Cut a Doc into the windows of wordpieces that the encoder reads."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise
from typing import cast

import numpy
from spacy.tokens import Doc
from tokenizers import Tokenizer

from .sentences import sentence_starts
from .words import plain

CONTEXT_PIECES = 96  # neighbouring sentences share a window up to this size
MAX_PIECES = 126  # a longer sentence is read in overlapping windows
OVERLAP_PIECES = 20
MAX_WORD_PIECES = 8  # so that an address or a run of symbols cannot crowd out its context
CASES = 3  # lower, Title and UPPER: the tokenizer drops case, so token types carry it
# spaCy leaves this stop on its word, which would then be taken for punctuation.
_STOP_AFTER_ACCENT = re.compile("(?<=[\u0300-\u036f])[.]$")


@dataclass
class Window:
    ids: numpy.ndarray
    cases: numpy.ndarray
    tokens: numpy.ndarray  # the tokens that take their vector from this window
    bounds: numpy.ndarray  # tokens[i] is ids[bounds[i]:bounds[i + 1]]

    def pool(self, states: numpy.ndarray) -> numpy.ndarray:
        """The mean of each token's wordpiece vectors."""
        first, sizes = self.bounds[:-1], numpy.diff(self.bounds)
        pooled = states[first]
        for row in numpy.flatnonzero(sizes > 1).tolist():
            pooled[row] = states[first[row] : first[row] + sizes[row]].sum(0) / int(sizes[row])
        return pooled


class Windower:
    def __init__(self, tokenizer_json: str) -> None:
        self._tokenizer = Tokenizer.from_str(tokenizer_json)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._start, self._end = self._tokenizer.encode("").ids
        self._unknown = cast(int, self._tokenizer.token_to_id(self._tokenizer.model.unk_token))
        self._pieces = lru_cache(maxsize=2**15)(self._split_word)

    def __call__(self, doc: Doc, context: int = CONTEXT_PIECES) -> list[Window]:
        """Windows that cover every token but whitespace exactly once."""
        if not len(doc):
            return []
        pieces, token_cases = zip(*[self._pieces(token.text) for token in doc], strict=True)
        sizes = numpy.fromiter(map(len, pieces), dtype="int64", count=len(doc))
        offsets = numpy.concatenate([[0], sizes.cumsum()])
        ids = list(chain.from_iterable(pieces))
        cases = numpy.repeat(token_cases, sizes).tolist()
        if len(ids) <= context:
            sentences = [0, len(ids)]
        else:
            sentences = [*offsets[sentence_starts(doc)].tolist(), len(ids)]
        windows = []
        for left, start, end, right in _extents(sentences, context):
            first, last = offsets[:-1].searchsorted([start, end])
            tokens = first + numpy.flatnonzero(sizes[first:last])
            if len(tokens):
                windows.append(
                    Window(
                        ids=numpy.array([self._start, *ids[left:right], self._end], "int64"),
                        cases=numpy.array([0, *cases[left:right], 0], "int64"),
                        tokens=tokens,
                        bounds=numpy.append(offsets[tokens], offsets[last]) - left + 1,
                    )
                )
        return windows

    def _split_word(self, text: str) -> tuple[tuple[int, ...], int]:
        word = (
            plain(_STOP_AFTER_ACCENT.sub("", text)).encode(errors="replace").decode()
        )  # lone surrogates
        if not word.strip():
            return (), 0
        ids = self._tokenizer.encode(word[:100], add_special_tokens=False).ids
        case = 2 if len(word) > 1 and word.isupper() else int(word[0].isupper())
        return tuple(ids[:MAX_WORD_PIECES] or [self._unknown]), case


def _extents(sentences: list[int], context: int) -> Iterator[tuple[int, int, int, int]]:
    """Each window's pieces `left:right`, and the part `start:end` that it answers for."""
    cuts = [0]
    for start, end in pairwise(sentences):
        if end - cuts[-1] > context and start > cuts[-1]:
            cuts.append(start)
    for start, end in pairwise([*cuts, sentences[-1]]):
        step = MAX_PIECES if end - start <= MAX_PIECES else MAX_PIECES - 2 * OVERLAP_PIECES
        for inner in range(start, end, step):
            stop = min(inner + step, end)
            yield max(start, inner - OVERLAP_PIECES), inner, stop, min(end, stop + OVERLAP_PIECES)

"""What the classifier is told about a form, besides its words' vectors. Shared with training."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy

_GAP_SIZES = (1, 2, 3, 5, 8, 13)  # how many tokens inside a form are not its own
_MAX_WORDS = 4
SHAPES = _MAX_WORDS * (len(_GAP_SIZES) + 1)
NEIGHBOURS = (-1, 1, 2)  # the sentence's other forms that inform a sense, in order of their heads


def describe(words: Sequence[int], blanks: int = 0) -> tuple[int, int, int]:
    """A form's head, its first word, and the number of its shape.

    `blanks` counts the whitespace tokens inside it: a line break must not change the shape.
    """
    gap = bisect_right(_GAP_SIZES, words[-1] - words[0] + 1 - len(words) - blanks)
    return words[-1], words[0], gap * _MAX_WORDS + min(len(words), _MAX_WORDS) - 1


def neighbours(sentences: numpy.ndarray) -> numpy.ndarray:
    """Each form's neighbours' rows, given its sentence's number. `len(sentences)` means none."""
    rows = numpy.arange(len(sentences))[:, None] + NEIGHBOURS
    padded = numpy.concatenate([sentences, [-1] * max(NEIGHBOURS)])  # row -1 reads padding too
    return numpy.where(padded[rows] == sentences[:, None], rows, len(sentences))

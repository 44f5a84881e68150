"""The boxes of senses and usages, for users to inspect and compare."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy
from spacy.tokens import Doc, Span, Token

from spacy_senses.errors import SensesError
from spacy_senses.model import Reading

from .attributes import SPANS
from .geometry import Boxes, Geometry
from .inventory import Inventory
from .judgement import NounHead
from .mentions import given_mention

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Target = str | Token | Span


@dataclass(frozen=True, eq=False)
class Box:
    """An interval from `low` to `high` in each dimension."""

    name: str
    low: numpy.ndarray = field(repr=False)
    high: numpy.ndarray = field(repr=False)
    _geometry: Geometry = field(repr=False)

    def contains(self, other: "Box") -> float:
        """P(self | other): the share of the other box's volume that lies inside this one."""
        inside, _ = self._geometry.log_containments(_corners(other), _corners(self))
        return float(numpy.exp(inside))

    def overlap(self, other: "Box") -> float:
        """The harmonic mean of the two containments."""
        return float(numpy.exp(self._geometry.log_overlap(_corners(self), _corners(other))))

    def plot(self, other: "Box", *more: "Box") -> "Figure":
        """This box against each of the others, a panel for each."""
        from .box_plot import plot

        return plot(self, [other, *more])


def boxes_of(
    targets: Iterable[Target],
    head: NounHead,
    inventory: Inventory,
    read: Callable[[Sequence[Doc]], list[Reading]],
) -> list[Box]:
    targets = [target if isinstance(target, str) else _span_of(target) for target in targets]
    docs = list(dict.fromkeys(target.doc for target in targets if isinstance(target, Span)))
    readings = dict(zip(docs, read(docs), strict=True))
    boxes = []
    for target in targets:
        if isinstance(target, Span):
            mention = given_mention(target, inventory.lookup_lemma(target.text))
            corners = head.usage_boxes(head.usages(readings[target.doc].vectors, [mention]))
        elif (taught := inventory.row(target) - len(inventory.wordnet)) >= 0:
            corners = head.usage_boxes(inventory.taught[taught].prototype[None])
        else:
            corners = head.sense_boxes(numpy.array([inventory.row(target)]))
        boxes.append(Box(str(target), *corners.take(0), head.geometry))
    return boxes


def _span_of(target: Token | Span) -> Span:
    """A token of a multiword noun stands for the whole noun."""
    if not isinstance(target, Token | Span) or not target.text.strip():
        raise SensesError(
            f"{target!r} has no box. Give a sense's name, or a Token or Span that holds a word."
        )
    if isinstance(target, Span):
        return target
    nouns = (span for span in target.doc.spans.get(SPANS, ()) if span.start <= target.i < span.end)
    return next(nouns, target.doc[target.i : target.i + 1])


def _corners(box: Box) -> Boxes:
    if not isinstance(box, Box):
        raise SensesError(f"{box!r} is no box. Get one from the component, with `box(...)`.")
    return Boxes(box.low.astype("float64"), box.high.astype("float64"))

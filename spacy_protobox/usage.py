"""The parts of a usage: the columns that the bundled model's projection gives for a mention."""

from typing import NamedTuple

from .geometry import Array, Boxes

SCALARS = 3


class Usage(NamedTuple):
    centre: Array
    raw_width: Array
    parent: Array  # points at the centre of its direct hypernym
    no_sense: Array  # the logit that a known sense must beat
    is_name_entry: Array  # the logit that a name is the one WordNet lists
    is_multiword: Array  # the logit that these words make one noun

    @classmethod
    def split(cls, rows: Array) -> "Usage":
        size = (rows.shape[1] - SCALARS) // 3
        vectors = (rows[:, part * size : (part + 1) * size] for part in range(3))
        return cls(*vectors, *(rows[:, 3 * size + i] for i in range(SCALARS)))

    @property
    def boxes(self) -> Boxes:
        return Boxes.around(self.centre, self.raw_width)

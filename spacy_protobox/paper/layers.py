"""The layers after the encoder, on NumPy arrays and torch tensors alike."""

from collections.abc import Sequence

import numpy

from .. import tables
from ..geometry import Array

Linear = Sequence[Array]  # a weight, with a row for each output, and a bias


def project(vectors: Array, highway: Sequence[Linear], output: Linear | None) -> Array:
    """A highway layer's outputs are a candidate vector, then the gate that keeps the old one."""
    width = vectors.shape[1]
    for weight, bias in highway:
        both = vectors @ weight.T + bias
        keep = sigmoid(both[:, width:])
        vectors = keep * vectors + (1 - keep) * both[:, :width].clip(0, None)
    return vectors if output is None else vectors @ output[0].T + output[1]


def sigmoid(x: Array) -> Array:
    return tables.sigmoid(x) if isinstance(x, numpy.ndarray) else x.sigmoid()

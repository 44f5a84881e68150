"""Gumbel boxes: volume, intersection and containment, on NumPy arrays and torch tensors alike.

A box is a pair of corners whose last axis is the dimension. Other axes broadcast.
"""

import sys
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy

Array = Any  # numpy.ndarray or torch.Tensor
_FLAT = 30.0  # exp(-30) is lost in float32 sums, and smaller values are slow denormals


class Boxes(NamedTuple):
    low: Array
    high: Array

    @classmethod
    def around(cls, centres: Array, raw_widths: Array) -> "Boxes":
        """Any real `raw_widths` give boxes with positive sides."""
        half = softplus(raw_widths)
        return cls(centres - half, centres + half)

    def take(self, rows: Any) -> "Boxes":
        return Boxes(self.low[rows], self.high[rows])


@dataclass(frozen=True)
class Geometry:
    """How softly corners meet, and how softly a side's length stays above zero."""

    intersection_temperature: float = 0.002
    volume_temperature: float = 1.0

    def intersect(self, a: Boxes, b: Boxes) -> Boxes:
        return Boxes(self._soft_maximum(a.low, b.low), -self._soft_maximum(-a.high, -b.high))

    def log_volume(self, boxes: Boxes) -> Array:
        return self._log_sides(boxes).sum(-1)

    def log_containments(self, a: Boxes, b: Boxes) -> tuple[Array, Array]:
        """log P(b | a) and log P(a | b): the share of `a` inside `b`, and of `b` inside `a`."""
        shared = self._log_sides(self.intersect(a, b))
        return (shared - self._log_sides(a)).sum(-1), (shared - self._log_sides(b)).sum(-1)

    def log_overlap(self, a: Boxes, b: Boxes) -> Array:
        return log_harmonic_mean(*self.log_containments(a, b))

    def _soft_maximum(self, a: Array, b: Array) -> Array:
        xp, temperature = _namespace(a), self.intersection_temperature
        gap = (abs(a - b) / temperature).clip(None, _FLAT)
        return xp.maximum(a, b) + temperature * xp.log1p(xp.exp(-gap))

    def _log_sides(self, boxes: Boxes) -> Array:
        sides = boxes.high - boxes.low - 2 * numpy.euler_gamma * self.intersection_temperature
        scaled = sides / self.volume_temperature
        # Far below zero, log(softplus(x)) is x. Adding it back keeps distant boxes' gradients.
        near = scaled.clip(-_FLAT, None)
        logs = _namespace(near).log(softplus(near) * self.volume_temperature)
        return logs + (scaled - near)


def log_harmonic_mean(log_p: Array, log_q: Array) -> Array:
    return 0.6931471805599453 - _namespace(log_p).logaddexp(-log_p, -log_q)


def softplus(x: Array) -> Array:
    xp, near = _namespace(x), x.clip(None, _FLAT)
    return xp.log1p(xp.exp(near)) + (x - near)


def unit(vectors: Array) -> Array:
    return vectors / ((vectors * vectors).sum(-1)[..., None] + 1e-12) ** 0.5


def _namespace(array: Array) -> Any:
    return numpy if isinstance(array, numpy.ndarray | numpy.generic) else sys.modules["torch"]

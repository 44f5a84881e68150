"""Draw boxes as the ProtoBox paper does: an interval for each dimension."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from spacy_senses.errors import SensesError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from .box import Box

BLUE, ORANGE = "#0072b2", "#e69f00"  # colour-blind readers can tell these apart
NAME_CHARS = 40


def plot(box: "Box", others: Sequence["Box"]) -> "Figure":
    try:
        from matplotlib import rc_context
        from matplotlib.figure import Figure
    except ImportError as error:
        raise SensesError(
            "Box plots need Matplotlib. Install spacy-senses with its `plot` extra."
        ) from error

    shares = [(box.contains(other), other.contains(box)) for other in others]
    dimensions, name = range(len(box.low)), _label(box)
    with rc_context({"text.parse_math": False}):  # a dollar sign in a name is a dollar sign
        figure = Figure(figsize=(10, 0.5 + 2.7 * len(others)), layout="constrained")
        panels = figure.subplots(len(others), sharex=True, sharey=True, squeeze=False)[:, 0]
        for axes, other, (around, inside) in zip(panels, others, shares, strict=True):
            other_name = _label(other)
            bars = [
                axes.bar(dimensions, other.high - other.low, 0.9, other.low, color=ORANGE),
                axes.bar(dimensions, box.high - box.low, 0.4, box.low, color=BLUE),
            ]
            axes.legend(bars[::-1], [name, other_name], ncols=2, loc="upper right", frameon=False)
            axes.set_title(
                f"P({name} | {other_name}) = {around:.3g}\nP({other_name} | {name}) = {inside:.3g}",
                loc="left",
                fontsize="medium",
            )
            axes.use_sticky_edges = False
            axes.margins(x=0.01, y=0.18)
            axes.set_ylabel("interval")
        panels[-1].set_xlabel("dimension")
    return figure


def _label(box: "Box") -> str:
    name = "".join(filter(str.isprintable, " ".join(box.name.split())))
    return name if len(name) <= NAME_CHARS else f"{name[: NAME_CHARS - 1]}…"

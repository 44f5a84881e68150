"""A summary as stacked bars."""

import io
from collections import Counter
from pathlib import Path

from ..errors import SensesError
from ..formats.escaping import printable
from .summary import Tally

SUFFIXES = (".png", ".svg", ".pdf")
MAX_GROUPS = 40
# Okabe and Ito's palette, which colour-blind readers can tell apart. Grey is for the rest.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442")


def check_plot(path: Path) -> None:
    """Before the corpus is read, which can take hours."""
    if path.suffix.lower() not in SUFFIXES:
        raise SensesError(f"--plot {path}: end the name with one of {', '.join(SUFFIXES)}.")
    try:
        import matplotlib  # noqa: F401
    except ImportError as error:
        raise SensesError(
            "--plot needs Matplotlib. Install spacy-senses with its `plot` extra."
        ) from error


def plot(tallies: list[Tally], suffix: str) -> bytes:
    """The share of each of the commonest senses, in each of the largest groups."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    sizes: Counter[str] = Counter()
    senses: Counter[str] = Counter()
    uses: Counter[tuple[str, str]] = Counter()
    for tally in tallies:
        sense = tally.sense or f"{tally.item} (no sense)"
        sizes[tally.group] += tally.uses
        senses[sense] += tally.uses
        uses[tally.group, sense] += tally.uses
    largest = dict(sizes.most_common(MAX_GROUPS))
    groups = [group for group in sizes if group in largest]

    with rc_context({"text.parse_math": False}):  # a dollar sign in a name is a dollar sign
        figure = Figure(figsize=(9, 2 + 0.32 * len(groups)), layout="constrained")
        axes = figure.subplots()
        rows, drawn = range(len(groups)), [0.0] * len(groups)
        for (sense, _), colour in zip(senses.most_common(), COLOURS, strict=False):
            shares = [100 * uses[group, sense] / sizes[group] for group in groups]
            axes.barh(rows, shares, left=drawn, color=colour, label=_label(sense))
            drawn = [left + share for left, share in zip(drawn, shares, strict=True)]
        if len(senses) > len(COLOURS):
            axes.barh(rows, [100 - left for left in drawn], left=drawn, color="#bbb", label="other")
        axes.set_yticks(rows, [f"{_label(group)} ({sizes[group]:,})" for group in groups])
        axes.set(xlim=(0, 100), xlabel="% of the group's hits")
        axes.invert_yaxis()
        if len(sizes) > len(groups):
            axes.set_title(f"The largest {len(groups)} of {len(sizes):,} groups")
        if senses:
            figure.legend(loc="outside lower center", ncols=2, frameon=False)
        image = io.BytesIO()
        figure.savefig(image, format=suffix.removeprefix(".").lower(), dpi=130)
    return image.getvalue()


def _label(name: str) -> str:
    name = printable(name).encode(errors="replace").decode()
    return name if len(name) <= 50 else f"…{name[-49:]}"

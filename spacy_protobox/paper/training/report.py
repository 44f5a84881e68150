"""The paper's tables, with our figures beside its own, as Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from pathlib import Path
from typing import Any

from spacy_senses.errors import SensesError

from . import claims
from .metrics import Estimate, hypernym_scores, new_sense_scores, proportion
from .plan import MAIN_RUNS, METHOD_TITLES, PUBLISHED, RUNS, SWEEP_RUNS, Results, Run
from .splits import DATASETS

COUNT_TITLES = {
    "senses": "1: senses",
    "words": "1: words",
    "instances": "1: instances",
    "wsd": "2: WSD",
    "wsd_rare": "2: WSD, rare senses",
    "new": "3: new sense",
    "not_new": "3: not new",
    "hypernym": "4: hypernyms",
}

Row = Sequence[object]


def write_report(page: Path, name: str, results: Results) -> None:
    """Replace what lies between the page's markers for the config `name`."""
    if not results:
        raise SensesError("There are no results to report. Run the experiments first.")
    begin, end = f"<!-- begin {name} -->", f"<!-- end {name} -->"
    text = page.read_text("utf8")
    if not (block := re.search(f"{re.escape(begin)}(.*?){re.escape(end)}", text, re.DOTALL)):
        raise SensesError(f"{page} has no place for these tables. Add the lines {begin} and {end}.")
    page.write_text(f"{text[: block.start(1)]}\n{render(results)}\n{text[block.end(1) :]}", "utf8")


def render(results: Results) -> str:
    named = ["Data set", "Model"]
    leads = [f"Lead over {METHOD_TITLES[baseline]}" for baseline in claims.BASELINES]
    tables = [
        ("Claims", ["ProtoBox is", "Data set", *leads, "Verdict"], _claims),
        ("Tables 1 to 4: counts", ["Table", "Part", *_paired(*DATASETS)], _counts),
        ("Table 5: WSD accuracy", named + _paired("All senses", "Rare senses"), _wsd),
        ("Table 6: new senses", named + _paired("Accuracy", "Precision", "Recall", "F1"), _novelty),
        ("Table 7: hypernyms", named + _paired("Accuracy", "MRR", "Wu-Palmer"), _hypernyms),
        ("Table 8: dimensions", ["Dimensions", *_paired("All senses", "Rare senses")], _sweep),
        ("Appendix: containment", ["Data set", "Probability", *_paired("Here")], _containments),
        ("Runs", ["Run", "Epochs", "Episodes", "Loss", "Epoch kept", "Minutes"], _runs),
    ]
    parts = [
        f"### {title}\n\n{_table(header, rows)}"
        for title, header, make_rows in tables
        if (rows := list(make_rows(results)))
    ]
    hardware = "; ".join(sorted({result["hardware"] for result in results.values()}))
    parts.append(f"Hardware: {hardware}.")
    if missing := [run.name for run in RUNS if run not in results]:
        parts.append(f"Not run: {', '.join(missing)}.")
    return "\n" + "\n\n".join(parts) + "\n"


def _claims(results: Results) -> Iterator[Row]:
    for claim, dataset, leads, verdict in claims.findings(results):
        yield claim, dataset, *(_estimate(lead, "+") for lead in leads), f"**{verdict}**"


def _counts(results: Results) -> Iterator[Row]:
    counts = {run.dataset: result["counts"] for run, result in _tested(results)}
    for key, title in COUNT_TITLES.items() if counts else ():
        for part, published in PUBLISHED["entity"]["counts"].items():
            if key in published:
                cells = [
                    f"{source[part][key]:,}" if source else ""
                    for dataset in DATASETS
                    for source in (counts.get(dataset), PUBLISHED[dataset]["counts"])
                ]
                yield title, part, *cells


def _wsd(results: Results) -> Iterator[Row]:
    for run, result in _tested(results):
        published = PUBLISHED[run.dataset]["wsd"][run.method]
        yield *_names(run), *_beside(_accuracies(result["wsd"]), published)


def _novelty(results: Results) -> Iterator[Row]:
    for run, result in _tested(results):
        scores = new_sense_scores(**result["new_sense"]).values()
        yield *_names(run), *_beside(scores, PUBLISHED[run.dataset]["new_sense"][run.method])


def _hypernyms(results: Results) -> Iterator[Row]:
    for run, result in _tested(results):
        dataset, model = _names(run)
        for rule, marks in result["hypernyms"].items():
            published = PUBLISHED[dataset]["hypernyms"][run.method].get(rule)
            title = model if rule == "nearest" else f"{model}, β {rule}"
            yield dataset, title, *_beside(hypernym_scores(marks).values(), published)
        if run.method == "protobox":
            yield dataset, "Constant", *_beside(hypernym_scores(result["constant"]).values(), None)


def _sweep(results: Results) -> Iterator[Row]:
    for run in filter(results.__contains__, SWEEP_RUNS):
        result, published = results[run], PUBLISHED["sweep"][run.sweep_dimensions]
        marks = result["history"][result["chosen_epoch"] - 1]["dev"]
        yield run.sweep_dimensions, *_beside(_accuracies(marks), published)


def _containments(results: Results) -> Iterator[Row]:
    for run, result in _tested(results):
        for pair, published in PUBLISHED[run.dataset]["containments"].items():
            if pair in result["containments"]:
                title = "P({})".format(pair.replace("|", r"\|"))
                yield run.dataset, title, f"{result['containments'][pair]:.3g}", f"{published:.3g}"


def _runs(results: Results) -> Iterator[Row]:
    for run, result in results.items():
        first, last = result["history"][0], result["history"][-1]
        epochs = f"{last['epochs']}{', the last cut short' * last['cut_short']}"
        loss = "" if last["loss"] is None else f"{first['loss']:.3f} → {last['loss']:.3f}"
        minutes = f"{result['seconds'] / 60:.1f}"
        yield run.name, epochs, f"{last['episodes']:,}", loss, result["chosen_epoch"], minutes


def _tested(results: Results) -> list[tuple[Run, dict[str, Any]]]:
    return [(run, results[run]) for run in MAIN_RUNS if run in results]


def _names(run: Run) -> tuple[str, str]:
    return run.dataset, METHOD_TITLES[run.method]


def _accuracies(marks: dict[str, list[bool]]) -> list[Estimate]:
    return [proportion(marks["right"]), proportion(list(compress(marks["right"], marks["rare"])))]


def _paired(*titles: str) -> list[str]:
    return [cell for title in titles for cell in (title, "Paper")]


def _beside(estimates: Iterable[Estimate], published: list[float] | None) -> Iterator[str]:
    for column, estimate in enumerate(estimates):
        yield _estimate(estimate)
        yield _number(published[column], 3) if published else ""


def _estimate(estimate: Estimate, sign: str = "") -> str:
    value, low, high = estimate
    return f"{_number(value, 3, sign)} ({_number(low, 2, sign)}, {_number(high, 2, sign)})"


def _number(value: float, digits: int, sign: str = "") -> str:
    return f"{value:{sign}.{digits}f}".replace("0.", ".")


def _table(header: Row, rows: list[Row]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)

"""Write the results as Markdown, beside the figures that the paper prints."""

import os
import platform
import re
from collections.abc import Iterable, Sequence

from spacy_senses.errors import SensesError

from .algorithms import ALGORITHMS
from .claims import FAILS, HOLDS, MIN_FORM_COUNT, OPEN, form_gains, judge_claims, judge_gain
from .experiment import TYPES
from .intervals import Estimate
from .measure import MAIN_ALGORITHM, Results

_NAMES = {
    "baseline": "Most frequent sense",
    "naive_bayes": "Naive Bayes",
    "perceptron": "Perceptron",
    "winnow": "Winnow",
    "bundled": "Bundled neural model",
}
_PAPER_FORM_GAINS = {"present_perfect": "+4.0", "past_perfect": "+30.6", "present_simple": "+29.1"}
_TABLE_4 = [
    ("Constrained, type features, all", "known", "57.9"),
    ("Constrained, type features, no POS", "known/no_pos", "57.7"),
    ("Constrained, no type features, all", "no_types", "57.2"),
    ("Constrained, no type features, no POS", "no_types/no_pos", "55.4"),
    ("Unconstrained, type features, all", "free", "53.0"),
    ("Unconstrained, type features, no POS", "free/no_pos", "50.1"),
    ("Unconstrained, no type features, all", "free_no_types", "48.0"),
    ("Unconstrained, no type features, no POS", "free_no_types/no_pos", "42.6"),
]
_ABLATIONS = [
    ("No constraint", "free", "known", "-4.9"),
    ("No constraint in training, TypeUnknown", "free_no_types", "unknown", "-9.2"),
    ("No lexical features, constrained", "known/no_lexical", "known", "0.0"),
    ("No lexical features, unconstrained", "free/no_lexical", "free", "-0.5"),
    ("No conditional and wish features, constrained", "known/no_conditional", "known", "-4.0"),
    ("No conditional and wish features, unconstrained", "free/no_conditional", "free", "-1.4"),
]


def render(results: Results, seed: int, seconds: float) -> dict[str, str]:
    """The text for each of the page's markers."""
    return {
        "run": _run(results, seed, seconds),
        "table-3": _table_3(results),
        "form-classifier": _form_classifier(results),
        "raw-text": _raw_text(results),
        "forms": _forms(results),
        "table-4": _table_4(results),
        "ablations": _ablations(results),
        "claims": _claims(results),
        "settings": _settings(results),
    }


def fill(page: str, sections: dict[str, str]) -> str:
    """Replace what lies between `<!-- name -->` and `<!-- /name -->`."""
    for name, text in sections.items():
        match = re.search(f"<!-- {name} -->\n(.*?)<!-- /{name} -->", page, re.DOTALL)
        if match is None:
            raise SensesError(f"The page lacks the lines <!-- {name} --> and <!-- /{name} -->.")
        page = f"{page[: match.start(1)]}{text}\n{page[match.end(1) :]}"
    return page


def _run(results: Results, seed: int, seconds: float) -> str:
    paper = {"train": "2,100 / 3,183", "tuning": "300 / 498", "dev": "600 / 1,021"}
    rows = [(name, f"{n:,} / {forms:,}", paper[name]) for name, (n, forms) in results.sizes.items()]
    return (
        _table(("Split", "Sentences / instances", "The paper's"), rows)
        + f"\n\nWith seed {seed}, the run took {seconds / 60:.1f} minutes of processor time on an "
        f"{platform.machine()} machine with {os.cpu_count()} cores and no use of a GPU."
    )


def _table_3(results: Results) -> str:
    rows = [
        ["Paper: most frequent sense", "13.5", "42.9", "46.7"],
        ["Paper: Naive Bayes", "49.7", "58.8", "62.0"],
    ]
    for system, name in _NAMES.items():
        rows.append([name, *(_show(results.accuracy(f"{system}/{types}")) for types in TYPES)])
    return _table(("Accuracy", "TypeUnknown", "TypeClassifier", "TypeKnown"), rows)


def _form_classifier(results: Results) -> str:
    return (
        f"The form classifier scores {_show(results.accuracy('form_classifier'))} on dev "
        f"and {100 * results.tuning_classifier:.1f} on the tuning split. The paper's scores 91.6 "
        f"and 94.1. Without the gold type, no system can exceed {100 * results.ceiling:.1f} on dev."
    )


def _raw_text(results: Results) -> str:
    rows = [
        (_NAMES[system], _show(scores["forms"]), _show(scores["senses"]))
        for system, scores in results.raw_text.items()
    ]
    return _table(("F1", "Head word and form", "With the sense"), rows)


def _forms(results: Results) -> str:
    rows, verdicts = [], {}
    for form, gain in form_gains(results).items():
        chosen = results.forms == form
        systems = ("baseline", MAIN_ALGORITHM, "bundled")
        scores = [f"{100 * results.hits[f'{s}/known'][chosen].mean():.1f}" for s in systems]
        shown = f"{100 * gain.value:+.1f}"
        if chosen.sum() >= MIN_FORM_COUNT:
            shown, verdicts[form] = _show(gain, "+"), judge_gain(gain)
        paper = _PAPER_FORM_GAINS.get(form, "")
        rows.append((form, str(chosen.sum()), *scores[:2], shown, paper, scores[2]))
    header = ("Form", "Instances", "Baseline", "Naive Bayes", "Gain", "Paper's gain", "Bundled")
    holds, fails, open_ = (list(verdicts.values()).count(v) for v in (HOLDS, FAILS, OPEN))
    return (
        f"{_table(header, rows)}\n\nThe paper reports a gain for every form. Of the "
        f"{len(verdicts)} forms with {MIN_FORM_COUNT} instances or more, that holds here for "
        f"{holds}, does not hold for {fails}, and is not shown for {open_}."
    )


def _table_4(results: Results) -> str:
    rows = [
        (name, paper, *(_show(results.accuracy(f"{a}/{run}")) for a in ALGORITHMS))
        for name, run, paper in _TABLE_4
    ]
    return _table(("Accuracy", "Paper", *(_NAMES[a] for a in ALGORITHMS)), rows)


def _ablations(results: Results) -> str:
    rows = [
        (name, paper, *(_show(results.gain(f"{a}/{run}", f"{a}/{over}"), "+") for a in ALGORITHMS))
        for name, run, over, paper in _ABLATIONS
    ]
    return _table(("Change in accuracy", "Paper", *(_NAMES[a] for a in ALGORITHMS)), rows)


def _claims(results: Results) -> str:
    rows = [
        (text, "" if paper is None else f"{paper:+.1f}", _show(gain, "+"), verdict)
        for text, paper, gain, verdict in judge_claims(results)
    ]
    return _table(("Claim", "Paper's difference", "Ours", "Verdict"), rows)


def _settings(results: Results) -> str:
    def show(run: str) -> str:
        return ", ".join(f"{name} {value}" for name, value in results.settings[run].items())

    rows = [(_NAMES[a], *(show(f"{a}/{types}") for types in TYPES)) for a in ALGORITHMS]
    return _table(("Tuned settings", "TypeUnknown", "TypeClassifier", "TypeKnown"), rows)


def _show(estimate: Estimate, sign: str = "") -> str:
    value, low, high = (f"{100 * part:{sign}.1f}" for part in estimate)
    return f"{value} ({low} to {high})"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))

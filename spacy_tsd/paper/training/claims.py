"""Test each of the paper's claims against the measured differences."""

from typing import NamedTuple

from .intervals import Estimate
from .measure import MAIN_ALGORITHM, Results

NEGLIGIBLE = 0.02
MIN_FORM_COUNT = 10  # fewer instances give no useful interval
HOLDS, FAILS, OPEN = "Holds", "Does not hold", "Not shown"

_MAIN = MAIN_ALGORITHM
# The claim, the paper's gain in points, and the two runs whose difference tests it.
_GAINS = [
    ("The model beats the baseline: TypeUnknown", 36.2, f"{_MAIN}/unknown", "baseline/unknown"),
    ("The same: TypeClassifier", 15.9, f"{_MAIN}/classifier", "baseline/classifier"),
    ("The same: TypeKnown", 15.3, f"{_MAIN}/known", "baseline/known"),
    ("Classified types beat none", 9.1, f"{_MAIN}/classifier", f"{_MAIN}/unknown"),
    ("Gold types beat classified ones", 3.2, f"{_MAIN}/known", f"{_MAIN}/classifier"),
    ("The constraint helps, with type features", 4.9, f"{_MAIN}/known", f"{_MAIN}/free"),
    ("The same, without them", 9.2, f"{_MAIN}/no_types", f"{_MAIN}/free_no_types"),
    ("The constraint helps in training alone", 9.2, f"{_MAIN}/unknown", f"{_MAIN}/free_no_types"),
    ("Type features help the unconstrained model", 5.0, f"{_MAIN}/free", f"{_MAIN}/free_no_types"),
    (
        "POS features help with neither constraint nor types",
        5.4,
        f"{_MAIN}/free_no_types",
        f"{_MAIN}/free_no_types/no_pos",
    ),
    ("Conditional and wish features help", 4.0, f"{_MAIN}/known", f"{_MAIN}/known/no_conditional"),
    ("Naive Bayes beats Perceptron", None, f"{_MAIN}/known", "perceptron/known"),
]
_NO_EFFECTS = [
    (
        "POS features hardly matter with constraint and types",
        0.2,
        f"{_MAIN}/known",
        f"{_MAIN}/known/no_pos",
    ),
    ("Lexical features hardly matter", 0.0, f"{_MAIN}/known", f"{_MAIN}/known/no_lexical"),
    (
        "Type features hardly matter under the constraint",
        0.7,
        f"{_MAIN}/known",
        f"{_MAIN}/no_types",
    ),
    ("Tuned Winnow is close to Naive Bayes", None, f"{_MAIN}/known", "winnow/known"),
]


class Claim(NamedTuple):
    text: str
    paper: float | None
    gain: Estimate
    verdict: str


def judge_claims(results: Results) -> list[Claim]:
    return [
        Claim(text, paper, gain := results.gain(run, over), judge(gain))
        for claims, judge in ((_GAINS, judge_gain), (_NO_EFFECTS, judge_no_effect))
        for text, paper, run, over in claims
    ]


def judge_gain(gain: Estimate) -> str:
    return HOLDS if gain.low > 0 else FAILS if gain.high <= 0 else OPEN


def judge_no_effect(gain: Estimate) -> str:
    if gain.low >= -NEGLIGIBLE and gain.high <= NEGLIGIBLE:
        return HOLDS
    return FAILS if gain.low > NEGLIGIBLE or gain.high < -NEGLIGIBLE else OPEN


def form_gains(results: Results) -> dict[str, Estimate]:
    forms = sorted(set(results.forms.tolist()))
    return {form: results.gain(f"{_MAIN}/known", "baseline/known", form) for form in forms}

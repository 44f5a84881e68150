"""Test the paper's claims, by paired intervals for ProtoBox's lead over each baseline."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from .metrics import Estimate, bootstrap, f1
from .plan import METHOD_TITLES, PUBLISHED, Results, Run
from .splits import DATASETS

BASELINES = ("bert_nn", "metric_wsd")
HYPERNYM_MEASURES = {"accuracy": "accuracy", "mrr": "MRR", "wu_palmer": "Wu-Palmer"}


class Finding(NamedTuple):
    claim: str
    dataset: str
    leads: list[Estimate]  # over each of BASELINES
    verdict: str


def findings(results: Results) -> Iterator[Finding]:
    """For each data set on which all three methods ran."""
    ran = {
        dataset: (results[Run(dataset, "protobox")], [results[Run(dataset, b)] for b in BASELINES])
        for dataset in DATASETS
        if all(Run(dataset, method) in results for method in METHOD_TITLES)
    }
    for measure, title in HYPERNYM_MEASURES.items():
        for dataset, (boxes, baselines) in ran.items():
            beta = papers_best_beta(dataset)
            own = boxes["hypernyms"][beta][measure]
            leads = [_mean_lead(own, b["hypernyms"]["nearest"][measure]) for b in baselines]
            claim = f"Better hypernym {title} (β {beta})"
            yield Finding(claim, dataset, leads, verdict_on_better(leads))
    for dataset, (boxes, baselines) in ran.items():
        leads = [_mean_lead(boxes["wsd"]["right"], b["wsd"]["right"]) for b in baselines]
        yield Finding("No worse at WSD", dataset, leads, verdict_on_no_worse(leads))
    for dataset, (boxes, baselines) in ran.items():
        leads = [_f1_lead(boxes["new_sense"], b["new_sense"]) for b in baselines]
        yield Finding("No worse at new-sense F1", dataset, leads, verdict_on_no_worse(leads))


def papers_best_beta(dataset: str) -> str:
    """The β with the paper's best accuracy, so that none is picked on our own test marks."""
    published = PUBLISHED[dataset]["hypernyms"]["protobox"]
    return max(published, key=lambda beta: published[beta][0])


def verdict_on_better(leads: list[Estimate]) -> str:
    if all(lead.low > 0 for lead in leads):
        return "holds"
    if any(lead.high < 0 for lead in leads):
        return "fails"
    return "ahead, within noise" if all(lead.value > 0 for lead in leads) else "not shown"


def verdict_on_no_worse(leads: list[Estimate]) -> str:
    return "fails" if any(lead.high < 0 for lead in leads) else "holds"


def _mean_lead(own: list[float], other: list[float]) -> Estimate:
    return bootstrap(lambda a, b: a.mean() - b.mean(), own, other)


def _f1_lead(own: dict[str, Any], other: dict[str, Any]) -> Estimate:
    columns = own["predicted"], other["predicted"], own["gold"]
    return bootstrap(lambda a, b, gold: f1(a, gold) - f1(b, gold), *columns)

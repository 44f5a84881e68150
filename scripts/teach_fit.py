"""Fit the WEIGHTS of spacy_protobox/rivalry.py, on the tuning half of the new senses."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy
import spacy
import typer
from new_senses import NewSense, Use, planted, present_day
from sklearn.linear_model import LogisticRegression
from spacy.language import Language
from teach_evaluate import LESSONS, bundled_nouns, taught

from spacy_protobox import rivalry
from spacy_protobox.judgement import Candidates
from spacy_protobox.mentions import given_mention

OLD_USES_LOST = 0.07  # at most, by the bundled model on present-day senses, with three examples


class Case(NamedTuple):
    features: list[float]
    to_beat: float  # the log probability of the best known sense
    is_new: bool
    weight: float
    has_three_examples: bool


def cases(nlp: Language, senses: Sequence[NewSense]) -> Iterator[Case]:
    nouns: Any = nlp.get_pipe("protobox_sense")
    docs = {use.text: nlp.make_doc(use.text) for s in senses for use in s.new + s.old}
    readings = dict(zip(docs, nouns.model.predict(list(docs.values())), strict=True))

    def evidence(sense: NewSense, use: Use) -> tuple[list[float], float]:
        head, inventory = nouns._head, nouns._inventory
        span = docs[use.text].char_span(use.end - 1, use.end, alignment_mode="expand")
        span = span.doc[span.end - 1 - sense.lemma.count("_") : span.end]
        mention = given_mention(span, inventory.lookup_lemma(sense.lemma))
        usages, candidates = (
            head.usages(readings[use.text].vectors, [mention]),
            Candidates([mention]),
        )
        known = rivalry.judge_known(head, usages, candidates, inventory)
        features = rivalry.taught_features(head, usages, candidates, inventory, known)
        row = [name for name in mention.word.names if name in names].index(sense.name)
        return [features[name][row] for name in rivalry.WEIGHTS], numpy.log(
            known.probabilities.max()
        )

    names = {sense.name for sense in senses}
    for lesson in LESSONS.values():
        with taught(nouns, senses, *lesson):
            for sense in senses:
                for uses in sense.new, sense.old:
                    labels = uses is sense.new, 1 / len(uses) / len(senses), lesson == (3, False)
                    yield from (Case(*evidence(sense, use), *labels) for use in uses)


def safe_bias(some: list[Case], weights: numpy.ndarray) -> float:
    """The most that can be added to every logit, before too many old uses are lost."""
    old = [case for case in some if case.has_three_examples and not case.is_new]
    gaps = [case.to_beat - weights @ case.features for case in old]
    shares = [case.weight for case in old]
    return numpy.quantile(gaps, OLD_USES_LOST, weights=shares, method="inverted_cdf")


def main(withheld: Path | None = None, corpus: Path = Path("work/corpus")) -> None:
    """Without --withheld, on the present-day senses alone."""
    sets = [list(cases(bundled_nouns(), present_day(tuning=True)))]
    if withheld:
        nlp = spacy.load(withheld / "pipeline")
        sets.append(list(cases(nlp, list(planted(nlp, withheld, corpus, tuning=True)))))
    features, _, is_new, shares, _ = zip(*(case for some in sets for case in some), strict=True)
    regression = LogisticRegression(C=3000, fit_intercept=False, max_iter=1000)
    weights = regression.fit(features, is_new, sample_weight=shares).coef_[0]
    weights[list(rivalry.WEIGHTS).index("bias")] += safe_bias(sets[0], weights)
    print("WEIGHTS =", dict(zip(rivalry.WEIGHTS, weights.round(2).tolist(), strict=True)))


if __name__ == "__main__":
    typer.run(main)

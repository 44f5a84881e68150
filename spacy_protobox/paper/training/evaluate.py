"""Give a head the paper's three tasks. The results are marks for each instance, ready for JSON."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy

from ...wordnet import load_wordnet
from ..boxes import GEOMETRY
from ..head import PrototypeHead
from ..hypernyms import HypernymRule
from .metrics import hypernym_marks
from .splits import Splits, Use
from .taxonomy import SeenTaxonomy

BETAS = (0.5, 0.7, 0.9)
RANKED = 10
APPENDIX_SENSES = ("animal", "dog", "cat", "building", "house", "hotel")

Marks = dict[str, Any]


def count_tasks(splits: Splits, uses: Sequence[Use]) -> dict[str, int]:
    wsd, known_words = splits.wsd(uses), splits.new_sense(uses)
    new = sum(splits.is_new(uses[row]) for row in known_words)
    return {
        "wsd": len(wsd),
        "wsd_rare": sum(splits.is_rare(uses[row]) for row in wsd),
        "new": new,
        "not_new": len(known_words) - new,
        "hypernym": len(splits.hypernym(uses)),
    }


def rule_name(rule: HypernymRule) -> str:
    return f"{rule.beta}" if rule.proper else f"{rule.beta} as printed"


@dataclass
class Exam:
    """A word's candidates are the senses that it had in training."""

    head: PrototypeHead
    splits: Splits
    uses: Sequence[Use]
    usages: numpy.ndarray

    def wsd(self) -> Marks:
        marks: Marks = {"right": [], "rare": []}
        for row in self.splits.wsd(self.uses):
            use, (scores, _) = self.uses[row], self._compare(row)
            marks["right"].append(self.splits.senses_of[use.lemma][scores.argmax()] == use.sense)
            marks["rare"].append(self.splits.is_rare(use))
        return marks

    def new_sense(self) -> Marks:
        rows = self.splits.new_sense(self.uses)
        return {
            "predicted": [bool((self._compare(row)[1] < 0).all()) for row in rows],
            "gold": [self.splits.is_new(self.uses[row]) for row in rows],
        }

    def hypernyms(self) -> Marks:
        """By the name of each rule. The baselines follow none, and go under "nearest"."""
        if not self.head.weights["boxes"]:
            return {"nearest": self.hypernyms_by(HypernymRule())}
        rules = [HypernymRule(beta, proper) for proper in (True, False) for beta in BETAS]
        return {rule_name(rule): self.hypernyms_by(rule) for rule in rules}

    def hypernyms_by(self, rule: HypernymRule) -> Marks:
        rows = self.splits.hypernym(self.uses)
        ranked = [self.head.rank_hypernyms(self.usages[row], rule, RANKED) for row in rows]
        root = load_wordnet().names[self.head.weights["root"]]
        return hypernym_marks(
            [[sense for sense, _ in pairs] for pairs in ranked],
            [self.uses[row].sense for row in rows],
            SeenTaxonomy(self.splits.seen_senses, root),
        )

    def _compare(self, row: int) -> tuple[numpy.ndarray, numpy.ndarray]:
        senses = numpy.array(self.splits.senses_of[self.uses[row].lemma])
        return self.head.compare(self.usages[row], senses)


def constant_hypernym(splits: Splits, uses: Sequence[Use], root: str) -> Marks:
    """The marks for always giving one ranking: the senses with most children in training."""
    taxonomy = SeenTaxonomy(splits.seen_senses, root)
    children = Counter(p for sense in sorted(taxonomy.senses) for p in taxonomy.parents(sense))
    ranking = [sense for sense, _ in children.most_common(RANKED)]
    senses = [uses[row].sense for row in splits.hypernym(uses)]
    return hypernym_marks([ranking] * len(senses), senses, taxonomy)


def containments(head: PrototypeHead) -> dict[str, float]:
    """P(outer | inner), under "outer | inner", for the appendix's senses that the head has."""
    rows = {name: load_wordnet().rows[f"{name}.n.01"] for name in APPENDIX_SENSES}
    seen = [name for name, row in rows.items() if row in head.weights["senses"]]
    boxes = {name: head.sense_boxes(numpy.array([rows[name]])) for name in seen}
    return {
        f"{outer} | {inner}": math.exp(GEOMETRY.log_containments(boxes[inner], boxes[outer])[0][0])
        for outer, inner in permutations(seen, 2)
    }

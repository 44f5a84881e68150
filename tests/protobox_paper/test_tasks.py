"""The splits, the pruned taxonomy and the measures, on cases small enough to do on paper."""

import pytest

from spacy_protobox.paper.training import metrics
from spacy_protobox.paper.training.splits import Splits, Use
from spacy_protobox.paper.training.taxonomy import SeenTaxonomy
from spacy_protobox.wordnet import load_wordnet


def rows(*names):
    return [load_wordnet().rows[f"{name}.n.01"] for name in names]


def test_what_training_saw_decides_each_task():
    splits = Splits([Use("bank", 1)] * 11 + [Use("bank", 2)] * 10 + [Use("dog", 3)])
    uses = [Use(*use) for use in [("bank", 1), ("bank", 2), ("bank", 9), ("dog", 3), ("dog", 2)]]
    uses += [Use("hound", 3), Use("cat", 8)]
    assert splits.wsd(uses) == [0, 1]
    assert [splits.is_rare(use) for use in uses[:2]] == [False, True]
    assert splits.new_sense(uses) == [0, 1, 2, 3, 4]
    assert [splits.is_new(use) for use in uses[:5]] == [False, False, True, False, True]
    assert splits.hypernym(uses) == [2, 6]


@pytest.fixture(scope="module")
def taxonomy():
    seen = rows("animal", "carnivore", "dog", "cat", "person")
    return SeenTaxonomy(seen, "living_thing.n.01")


def test_parents_skip_unseen_senses(taxonomy):
    poodle, dog, carnivore, person = rows("poodle", "dog", "carnivore", "person")
    assert taxonomy.parents(poodle) == {dog}
    # A dog is also a domestic animal, but "animal" is above "carnivore".
    assert taxonomy.parents(dog) == {carnivore}
    assert taxonomy.parents(person) == {taxonomy.root}
    assert taxonomy.lineage(dog) == set(rows("dog", "carnivore", "animal", "living_thing"))


def test_hypernym_marks(taxonomy):
    # Depths: living thing 1, animal and person 2, carnivore 3, dog and cat 4.
    rankings = [rows("dog", "cat"), rows("cat", "animal", "dog"), rows("person", "cat")]
    marks = metrics.hypernym_marks(rankings, rows("poodle") * 3, taxonomy)
    assert marks == {"accuracy": [1, 0, 0], "mrr": [1, 1 / 3, 0], "wu_palmer": [1, 6 / 8, 2 / 6]}


def test_new_sense_scores():
    scores = metrics.new_sense_scores([1, 1, 1, 0, 0, 0], [1, 0, 0, 1, 0, 0])
    values = {name: estimate.value for name, estimate in scores.items()}
    assert values == pytest.approx({"accuracy": 0.5, "precision": 1 / 3, "recall": 0.5, "f1": 0.4})


def test_wilson_interval_matches_scipy():
    from scipy.stats import binomtest

    for hits, count in [(0, 32), (5, 32), (168, 190)]:
        estimate = metrics.proportion([i < hits for i in range(count)])
        assert estimate[1:] == pytest.approx(
            binomtest(hits, count).proportion_ci(method="wilson"), abs=1e-6
        )


def test_bootstrap_is_near_the_normal_interval_and_keeps_pairs():
    values = [0.0, 1.0] * 200  # standard error 0.025
    assert metrics.bootstrap(lambda v: v.mean(), values) == pytest.approx(
        (0.5, 0.451, 0.549), abs=0.006
    )
    assert metrics.bootstrap(lambda a, b: (a - b).mean(), values, values) == (0, 0, 0)

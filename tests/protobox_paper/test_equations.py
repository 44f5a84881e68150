"""The paper's equations, against plain-Python arithmetic on small cases."""

import math

import numpy
import pytest
import torch

from spacy_protobox.geometry import Boxes
from spacy_protobox.paper.boxes import GEOMETRY, to_boxes
from spacy_protobox.paper.head import PrototypeHead, similarities
from spacy_protobox.paper.hypernyms import BoxRanker, HypernymRule
from spacy_protobox.paper.layers import project
from spacy_protobox.paper.training.episodes import Episode
from spacy_protobox.paper.training.evaluate import Exam
from spacy_protobox.paper.training.instances import Instance
from spacy_protobox.paper.training.objectives import metric_loss, two_way_loss
from spacy_protobox.paper.training.splits import Splits, Use
from spacy_protobox.paper.training.thresholds import sense_thresholds
from spacy_protobox.wordnet import load_wordnet

GUMBEL, SHARPNESS, EULER = 0.00036, 1.2471, 0.5772156649


def intervals(output):
    half = len(output) // 2
    offsets = [math.log(1 + math.exp(10 * offset)) / 10 for offset in output[half:]]
    pairs = zip(output[:half], offsets, strict=True)
    return [(1 / (1 + math.exp(o - c)), 1 / (1 + math.exp(-c - o))) for c, o in pairs]


def volume(sides):
    widths = [high - low - 2 * EULER * GUMBEL for low, high in sides]
    return math.prod(math.log(1 + math.exp(SHARPNESS * width)) / SHARPNESS for width in widths)


def soft_max(a, b):
    top = max(a, b)
    return top + GUMBEL * math.log(math.exp((a - top) / GUMBEL) + math.exp((b - top) / GUMBEL))


def share_inside(inner, outer):
    pairs = zip(intervals(inner), intervals(outer), strict=True)
    shared = [(soft_max(a[0], b[0]), -soft_max(-a[1], -b[1])) for a, b in pairs]
    return volume(shared) / volume(intervals(inner))


def instance(lemma, sense):
    return Instance((lemma,), 0, 1, Use(lemma, load_wordnet().rows[sense]))


WIDE, NARROW, ASIDE = [0.0, 0.1, 2.0, 1.5], [0.3, -0.2, 0.2, 0.4], [2.0, -0.2, 0.1, 0.4]


@pytest.mark.parametrize("array", [numpy.array, torch.tensor])
@pytest.mark.parametrize("a, b", [(NARROW, WIDE), (NARROW, ASIDE), (WIDE, WIDE)])
def test_equation_1(array, a, b):
    logs = GEOMETRY.log_containments(to_boxes(array(a)), to_boxes(array(b)))
    expected = share_inside(a, b), share_inside(b, a)
    assert [math.exp(log) for log in logs] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("array", [numpy.array, torch.tensor])
def test_equation_2s_highway_layer(array):
    # The candidate is (relu(-1), relu(3)), and the gates keep 1/2 and 3/4 of the input.
    weight = array([[-1.0, 0.0], [1.0, 1.0], [0.0, 0.0], [0.0, 0.0]])
    highway = weight, array([0.0, 0.0, 0.0, math.log(3)])
    output = array([[2.0, 0.0], [1.0, 1.0]]), array([0.0, 1.0])
    assert project(array([[1.0, 2.0]]), [highway], output)[0].tolist() == pytest.approx([1, 3.75])


def test_equation_5_takes_hypernyms_as_positives_in_both_directions():
    names = ["dog.n.01", "animal.n.01", "poodle.n.01", "cat.n.01"]
    prototypes = [[0.2, -0.1, 0.3, 0.3], WIDE, [0.3, -0.2, 0.1, 0.1], ASIDE]
    episode = Episode([[instance("x", name)] for name in names], [instance("dog", "dog.n.01")])
    inside = [share_inside(NARROW, prototype) for prototype in prototypes]
    around = [share_inside(prototype, NARROW) for prototype in prototypes]
    likelihoods = [inside[0], inside[1], 1 - inside[2], 1 - inside[3]]
    likelihoods += [around[0], 1 - around[1], around[2], 1 - around[3]]
    loss = two_way_loss(episode, torch.tensor([NARROW]), torch.tensor(prototypes))
    assert loss.item() == pytest.approx(-sum(map(math.log, likelihoods)) / 8, rel=1e-4)


def test_metric_wsd_chooses_among_the_words_own_senses():
    senses = [("bank", "bank.n.01"), ("bank", "bank.n.03"), ("dog", "dog.n.01")]
    episode = Episode([[instance(*sense)] for sense in senses], [instance(*senses[1])])
    loss = metric_loss(episode, torch.tensor([[1.0, 2]]), torch.tensor([[1.0, 0], [0, 1], [9, 9]]))
    assert loss.item() == pytest.approx(-math.log(math.e**2 / (math.e + math.e**2)))


def test_equation_6():
    p, q = share_inside(NARROW, WIDE), share_inside(WIDE, NARROW)
    score = similarities(numpy.array(NARROW), numpy.array(WIDE), boxes=True)
    assert math.exp(score) == pytest.approx(2 * p * q / (p + q))


def test_equation_7():
    scores, rows = numpy.array([0.2, 0.4, 0.9]), numpy.array([0, 0, 2])
    assert sense_thresholds(scores, rows, 3, False) == pytest.approx([0.3, 0.6, 0.9])
    logs = sense_thresholds(numpy.log(scores), rows, 3, True)
    assert numpy.exp(logs) == pytest.approx([0.3, 0.6, 0.9])


def test_a_sense_is_new_only_if_every_threshold_is_missed():
    head = PrototypeHead(HypernymRule())
    tables = {"senses": [1, 2], "prototypes": [[1.0, 0], [0, 1]], "thresholds": [0.8, 0.3]}
    head.load({"boxes": False, **{name: numpy.array(table) for name, table in tables.items()}})
    uses = [Use("bank", 1), Use("bank", 2), Use("bank", 3)]
    usages = numpy.array([[0.9, 0.0], [0.7, 0.4], [0.7, 0.2]])
    exam = Exam(head, Splits(uses[:2]), uses, usages)
    assert exam.new_sense() == {"predicted": [False, False, True], "gold": [False, False, True]}
    assert exam.wsd()["right"] == [True, False]


def cubes(*sides):
    """Boxes with one interval in all 40 dimensions."""
    low, high = numpy.array(sides).T
    return Boxes(numpy.tile(low[:, None], 40), numpy.tile(high[:, None], 40))


ROOT, SIBLING, PARENT, NEARLY, GRANDPARENT, FAR = range(6)
RANKER = BoxRanker(
    numpy.arange(6),
    cubes((0, 1), (0.399, 0.501), (0.3, 0.6), (0.41, 0.6), (0.2, 0.7), (0.8, 0.9)),
    ROOT,
)


@pytest.mark.parametrize(
    "usage, rule, expected",
    [
        ((0.4, 0.5), HypernymRule(0.9, proper=False), SIBLING),
        ((0.4, 0.5), HypernymRule(0.9), PARENT),  # the sibling lies almost inside the usage
        ((0.4, 0.5), HypernymRule(0.5), NEARLY),  # it misses a tenth of each side: P is 0.70
        ((0.25, 0.5), HypernymRule(0.9), GRANDPARENT),
        ((-1, 2), HypernymRule(0.5), ROOT),  # nothing encloses it
    ],
)
def test_equations_8_and_9(usage, rule, expected):
    assert RANKER.rank(cubes(usage).take(0), rule, 1) == [(expected, 1.0)]


def test_equation_9_compares_volumes_and_not_their_logarithms():
    # Volumes 0.4, 0.62 and 0.25: the second is nearer the first in ratio, the third in difference.
    lows, highs = numpy.zeros((3, 1)), numpy.array([[0.4], [0.62], [0.25]])
    boxes = Boxes(lows, highs)
    ranker = BoxRanker(numpy.array([1, 2]), boxes.take([1, 2]), ROOT)
    assert ranker.rank(boxes.take(0), HypernymRule(0.5, proper=False), 1) == [(2, 1.0)]


def test_other_hypernyms_follow_by_similarity_to_the_first():
    ranking = RANKER.rank(cubes((0.4, 0.5)).take(0), HypernymRule(0.9), 4)
    # Their sides differ from the parent's by 0.11, 0.2 and 0.198, and larger sides count for less.
    assert [sense for sense, _ in ranking] == [PARENT, NEARLY, GRANDPARENT, SIBLING]

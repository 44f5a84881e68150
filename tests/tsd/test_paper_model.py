"""The paper's features, rules and equations, against cases worked out by hand."""

from math import log

import numpy
import pytest
from scipy.sparse import csr_matrix

from spacy_senses.errors import SensesError
from spacy_tsd.dictionary import read_dictionary
from spacy_tsd.paper.features import REPORTING_WORDS, ROWS, TIME_WORDS, extract, row_of
from spacy_tsd.paper.form_classifier import classify_form
from spacy_tsd.paper.linear import Linear
from spacy_tsd.paper.sentence import Marked, Sentence, cut_sentence
from spacy_tsd.paper.training import claims
from spacy_tsd.paper.training.algorithms import NEVER, naive_bayes, perceptron, winnow
from spacy_tsd.paper.training.experiment import Condition, Experiment
from spacy_tsd.paper.training.instances import Instance
from spacy_tsd.paper.training.intervals import Bootstrap, Estimate
from spacy_tsd.paper.training.tables import fill


def sentence(tagged, *forms):
    texts, tags = zip(*(item.rsplit("/", 1) for item in tagged.split()), strict=True)
    return Sentence(texts, tags, [Marked(*form) for form in forms])


CONDITIONAL = sentence(
    "If/IN Ann/NNP calls/VBZ and/CC soon/RB ,/, then/RB at/IN six/CD we/PRP will/MD be/VB "
    "leaving/VBG !/.",
    ([0], "real_conditional"),
    ([2], "present_simple"),
    ([10, 11, 12], "future_progressive"),
)
WISH = sentence(
    "I/PRP wish/VBP he/PRP said/VBD it/PRP and/CC left/VBD", ([1], "wish"), ([3], "x"), ([6], "x")
)


def by_row(features):
    rows = {}
    for feature in features:
        rows.setdefault(row_of(feature), set()).add(feature.partition(":")[2])
    return rows


def test_every_feature_of_a_main_clause():
    assert by_row(extract(CONDITIONAL, 2)) == {
        "form_words": {"auxiliary=will", "auxiliary=be", "content=leaving"},
        "form_type": {"type=future_progressive"},
        "other_forms": {
            "content=if",
            "content=calls",
            "type=real_conditional",
            "type=present_simple",
        },
        "position": {"from_start=8", "from_end=3", "person=1"},
        "conditional": {
            *("if_before", "if_first", "forms_between=1"),
            *("condition_content=calls", "condition_type=present_simple"),
            *("condition_across=,", "condition_across=then"),
        },
        "punctuation": {"end=!", "comma_before=5"},
        "time": {"soon"},
        "be": {"inside"},
        "verb_tag": {"VBG"},
        "other_verb_tags": {"IN", "VBZ"},
        "nearby_tags": {"-2=CD", "-1=PRP", "+1=.", "+2=none"},
        "conjunction": {"before", "before=5"},
        "preposition": {"before", "before=3"},
    }


def test_features_of_a_condition_and_a_wish():
    condition, wished = by_row(extract(CONDITIONAL, 1)), by_row(extract(WISH, 2))
    assert condition["position"] == {"from_start=2", "from_end=8", "first_three", "person=1"}
    assert {"main_content=leaving", "forms_between=0"} <= condition["conditional"]
    assert condition["conjunction"] == {"after", "after=1"}
    assert wished["wish"] == {"before", "forms_between=1"}
    assert wished["reported_speech"] == {"said"} and "last_three" in wished["position"]
    assert {*condition, *wished, "be"} == set(ROWS)
    assert (len(TIME_WORDS), len(REPORTING_WORDS)) == (16, 14)


def test_unknown_types_leave_no_trace_in_the_features():
    untyped = CONDITIONAL.with_forms([None] * 3)
    assert extract(untyped, 2) == [f for f in extract(CONDITIONAL, 2) if "type=" not in f]


def test_a_sentence_is_cut_without_its_whitespace():
    cut = cut_sentence(["No", "It", "is", "\n", "set"], list("abcde"), 1, 5, [Marked([2, 4])])
    assert cut == Sentence(["It", "is", "set"], list("bce"), [Marked([1, 2])])


@pytest.mark.parametrize(
    ("tagged", "form"),
    [
        ("had/VBD been/VBN seen/VBN", "past_perfect"),
        ("had/VBD been/VBN seeing/VBG", "past_perfect_progressive"),
        ("had/VBD", "past_simple"),
        ("is/VBZ being/VBG seen/VBN", "present_progressive"),
        ("is/VBZ seen/VBN", "present_simple"),
        ("did/VBD see/VB", "past_simple"),
        ("’d/MD see/VB", "would"),
        ("'d/VBD seen/VBN", "past_perfect"),
        ("'s/VBZ seen/VBN", "present_perfect"),
        ("wo/MD have/VB", "future_simple"),
        ("will/MD have/VB been/VBN seeing/VBG", "future_perfect_progressive"),
        ("was/VBD going/VBG to/TO see/VB", "going_to"),
        ("are/VBP to/TO be/VB used/VBN", "be_to"),
        ("used/VBD to/TO see/VB", "used_to"),
        ("unless/IN", "real_conditional"),
    ],
)
def test_the_form_classifier(tagged, form):
    assert classify_form(sentence(tagged, (range(len(tagged.split())),)), 0) == form


def test_a_past_condition_with_would_is_hypothetical():
    marked = sentence("if/IN it/PRP fell/VBD I/PRP would/MD run/VB", ([0],), ([2],), ([4, 5],))
    assert classify_form(marked, 0) == "hypothetical_conditional"


def train(algorithm, rows, labels, groups, **settings):
    matrix = csr_matrix(numpy.array(rows, "float64"))
    return algorithm(matrix, numpy.array(labels), numpy.array(groups), 0, **settings)


def test_naive_bayes_multiplies_smoothed_frequencies():
    # Label 0 has the counts 2, 1, 0, and label 1 has 0, 1, 1. Label 2 has no examples.
    fitted = train(naive_bayes, [[1, 1, 0], [1, 0, 0], [0, 1, 1]], [0, 0, 1], [0] * 3, smoothing=1)
    scores = Linear(["a", "b", "c"], *fitted).scores(["a", "c", "unseen"])
    assert scores == pytest.approx([log(2 / 3 * 3 / 6 * 1 / 6), log(1 / 3 * 1 / 5 * 2 / 5), NEVER])


def test_the_perceptron_adds_its_mistakes_within_each_group():
    # Each example is one mistake, in any order. The other group's would add weights of -1.
    weights, bias = train(perceptron, numpy.eye(4), [0, 1, 2, 3], [0, 0, 1, 1], epochs=1)
    assert weights.tolist() == [[1, -1, 0, 0], [-1, 1, 0, 0], [0, 0, 1, -1], [0, 0, -1, 1]]
    assert bias == pytest.approx([0] * 4)


def test_winnow_promotes_until_the_threshold():
    # Two links of 0.1 sum to 0.2, 0.4 and 0.8, which are mistakes, and then to 1.6.
    weights, bias = train(winnow, [[1, 1, 0]], [0], [0], promotion=2, initial=0.1, epochs=9)
    assert weights[:, 0] == pytest.approx([0.8, 0.8, 0]) and bias.tolist() == [-1]


@pytest.mark.parametrize(("groups", "shared"), [([0, 1], 1.0), ([0, 0], 0.5)])
def test_winnow_demotes_only_rivals(groups, shared):
    # The shared feature alone fires each label, so a rival's example halves it, once.
    rows = [[1, 1, 0], [1, 0, 1]]
    weights, _ = train(winnow, rows, [0, 1], groups, promotion=2, initial=1, epochs=3)
    assert weights.tolist() == [[shared, shared], [1, 0], [0, 1]]


def test_the_constraint_and_the_baseline():
    def instance(word, sense):
        return Instance(sentence(f"{word}/VB", ([0], sense.partition(".")[0])), 0, sense, [0])

    seen = [instance("put", "past_simple.event")] * 5 + [instance("go", "would.hedge")] * 2
    dev = [instance("put", "would.hedge"), instance("put", "past_simple.event")]
    experiment = Experiment({"train": seen, "dev": dev}, read_dictionary(), 0)
    constrained = Condition(type_features=False)
    free = constrained._replace(constrain_test=False)
    assert experiment.hits("naive_bayes", {}, constrained).tolist() == [True, True]
    assert experiment.hits("naive_bayes", {}, free).tolist() == [False, True]
    assert experiment.baseline_hits("known").tolist() == [True, True]
    assert experiment.baseline_hits("unknown").tolist() == [False, True]


def test_the_bootstrap_matches_the_normal_interval_and_keeps_sentences_whole():
    hits = numpy.arange(400) % 2  # the standard error is 0.5 / 20
    assert Bootstrap(range(400), 0).mean(hits) == pytest.approx((0.5, 0.451, 0.549), abs=0.005)
    assert Bootstrap(numpy.arange(400) // 2, 0).mean(hits) == (0.5, 0.5, 0.5)


@pytest.mark.parametrize(
    ("low", "high", "gain", "no_effect"),
    [
        (0.03, 0.09, claims.HOLDS, claims.FAILS),
        (-0.01, 0.01, claims.OPEN, claims.HOLDS),
        (-0.05, 0.0, claims.FAILS, claims.OPEN),
    ],
)
def test_verdicts_follow_the_interval(low, high, gain, no_effect):
    estimate = Estimate((low + high) / 2, low, high)
    assert (claims.judge_gain(estimate), claims.judge_no_effect(estimate)) == (gain, no_effect)


def test_only_the_text_between_markers_is_rewritten():
    page = "a\n<!-- x -->\nold\n<!-- /x -->\nb"
    assert fill(page, {"x": r"\1"}) == page.replace("old", r"\1")
    with pytest.raises(SensesError, match="<!-- y -->"):
        fill(page, {"y": ""})

"""The rules alone, on sentences built with known tags."""

import time

import pytest
import srsly
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_senses.errors import SensesError
from spacy_tsd.dictionary import read_dictionary
from spacy_tsd.rules import BUNDLED_RULES, Proposal, Rules, bundled_rules

quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)

# Each form's auxiliaries, and the inflection of what follows them.
AUXILIARIES = {
    "present_simple": ("does/VBZ", "VB"),
    "past_simple": ("did/VBD", "VB"),
    "present_progressive": ("is/VBZ", "VBG"),
    "past_progressive": ("was/VBD", "VBG"),
    "present_perfect": ("has/VBZ", "VBN"),
    "past_perfect": ("had/VBD", "VBN"),
    "present_perfect_progressive": ("has/VBZ been/VBN", "VBG"),
    "past_perfect_progressive": ("had/VBD been/VBN", "VBG"),
    "future_simple": ("will/MD", "VB"),
    "future_progressive": ("will/MD be/VB", "VBG"),
    "future_perfect": ("will/MD have/VB", "VBN"),
    "future_perfect_progressive": ("will/MD have/VB been/VBN", "VBG"),
    "would": ("would/MD have/VB", "VBN"),
    "going_to": ("is/VBZ going/VBG to/TO", "VB"),
    "be_to": ("is/VBZ to/TO", "VB"),
    "used_to": ("did/VBD use/VB to/TO", "VB"),
}
TAKE = {"VB": "take/VB", "VBG": "taking/VBG", "VBN": "taken/VBN"}
HIDE = {"VB": "hide/VB", "VBG": "hiding/VBG", "VBN": "hidden/VBN"}
BE = {"VB": "be/VB", "VBG": "being/VBG", "VBN": "been/VBN"}


def propose(tagged, starts=(0,), rules=None):
    words, tags = zip(*(item.rsplit("/", 1) for item in tagged), strict=True)
    return (rules or bundled_rules()).propose(Doc(Vocab(), words=list(words)), starts, tags, tags)


@quick
@given(
    form=st.sampled_from(list(AUXILIARIES)),
    subject=st.sampled_from(["she/PRP", "the/DT old/JJ man/NN 's/POS dog/NN"]),
    filler=st.sampled_from([[], ["really/RB"], ["\n/_SP"], [",/,", "alas/UH", ",/,"]]),
    negator=st.sampled_from([[], ["not/RB"], ["n’t/RB"], ["NEVER/RB"]]),
    question=st.booleans(),
    passive=st.booleans(),
)
def test_any_verb_group_is_proposed(form, subject, filler, negator, question, passive):
    auxiliaries, inflection = AUXILIARIES[form]
    passive = passive and not form.endswith("t_simple")
    first, *rest = auxiliaries.split()
    rest += [BE[inflection], TAKE["VBN"]] if passive else [TAKE[inflection]]
    subject = subject.split()
    lead = [first, *negator, *subject] if question else [*subject, first, *negator]
    tagged = [*lead, *filler, *rest, "./."]
    words = (lead.index(first), *range(len(lead) + len(filler), len(tagged) - 1))
    assert Proposal(form, words, "passive" if passive else "active", bool(negator)) in propose(
        tagged
    )


@pytest.mark.parametrize("form", AUXILIARIES)
@pytest.mark.parametrize(("conjunction", "negated"), [("or/CC", True), ("but/CC", False)])
def test_a_conjunct_shares_auxiliaries(form, conjunction, negated):
    auxiliaries, inflection = AUXILIARIES[form]
    first, *rest = auxiliaries.split()
    tagged = ["he/PRP", first, "not/RB", *rest, TAKE[inflection], "it/PRP", conjunction]
    words = (1, *range(3, 3 + len(rest)), len(tagged))
    expected = Proposal(form, words, "active", negated, conjunct=True)
    assert expected in propose([*tagged, HIDE[inflection]])


@pytest.mark.parametrize(
    ("tagged", "expected"),
    [
        ("I/PRP DON'T/VBP CARE/VB", Proposal("present_simple", (1, 2), "active", True)),
        ("Iʼm/VBP leaving/VBG", Proposal("present_progressive", (0, 1))),
        ("it/PRP is/VBZ not/RB only/RB red/JJ", Proposal("present_simple", (1,))),
        ("we/PRP chose/VBD not/RB to/TO go/VB", Proposal("past_simple", (1,))),
        ("he/PRP got/VBD fired/VBN", Proposal("past_simple", (1,), "passive")),
        (
            "I/PRP did/VBD n't/RB know/VB it/PRP fit/VBD",
            Proposal("reported_speech", (3,), "active", True),
        ),
        ("the/DT phone/NN rings/NNS ./.", Proposal("present_simple", (2,))),
        ("Book/NN early/RB", Proposal("present_simple", (0,))),
        ("nurses/NNS vote/NN today/NN", Proposal("present_simple", (1,))),
        ("the/DT bell/NNP rang/NNP", Proposal("past_simple", (2,))),
        ("it/PRP did/VBD not/RB matter/NN", Proposal("past_simple", (1, 3), "active", True)),
        ("it/PRP has/VBZ all/DT but/CC gone/VBN", Proposal("present_perfect", (1, 4))),
        ("as/RB long/RB as/IN it/PRP lasts/VBZ", Proposal("real_conditional", (1,))),
    ],
)
def test_particular_cases(tagged, expected):
    assert expected in propose(tagged.split())


WORDS = (
    "is/VBZ has/VBZ 'd/MD 's/POS to/TO been/VBN take/VB taken/VBN not/RB and/CC ,/, it/PRP if/IN"
)


@quick
@given(st.lists(st.sampled_from([*WORDS.split(), " /_SP"]), min_size=2, max_size=30), st.data())
def test_sentences_are_read_apart(tagged, data):
    cut = data.draw(st.integers(1, len(tagged) - 1))
    second = [p._replace(words=tuple(i + cut for i in p.words)) for p in propose(tagged[cut:])]
    together = propose(tagged, starts=(0, cut))
    assert set(together) == {*propose(tagged[:cut]), *second}
    assert not any(tagged[i] == " /_SP" for p in together for i in p.words)


@pytest.mark.parametrize(
    "run",
    ["not/RB", "is/VBZ", "to/TO", "'s/POS", "and/CC taken/VBN", ",/, it/PRP", "been/VBN", "did/NN"],
)
def test_time_is_linear_without_a_full_stop(run):
    def seconds(repeats):
        start = time.process_time()
        propose(["has/VBZ", *run.split() * repeats, "taken/VBN"])
        return time.process_time() - start

    assert min(seconds(4000), seconds(4000)) < 30 * seconds(400) + 0.05


def test_the_rules_cover_the_dictionary():
    assert bundled_rules().forms == set(read_dictionary().forms)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("[auxiliary] [vreb]", "class 'vreb'"),
        ("[auxiliary] verb", "2 of its steps"),
        ("[auxiliary] (verb) [verb]", "malformed"),
        ("noun? [auxiliary] adverb* [verb]", "both sides"),
    ],
)
def test_a_mistake_in_the_table_is_explained(rule, message):
    table = srsly.read_yaml(BUNDLED_RULES)
    table["links"].append(rule)
    with pytest.raises(SensesError, match=message):
        Rules(table)

"""Which words are nouns, and under which lemma. The first cases are faults of similar tools."""

import pytest
from spacy.tokens import Doc


@pytest.fixture(params=["both", "both_behind_small"])
def nlp(request):
    return request.getfixturevalue(request.param)


def word(doc, text):
    return next(token for token in doc if token.text == text)


@pytest.mark.parametrize(
    ("text", "noun", "sense"),
    [
        ("The shop sells wine, beer and spirits.", "spirits", "liquor.n.01"),
        ("Three mice ran under the stove.", "mice", "mouse.n.01"),
        ("The grand jury met on Friday.", "grand jury", "grand_jury.n.01"),
        ("His brother-in-law phoned.", "brother-in-law", "brother-in-law.n.01"),
        ("Both of her brothers-in-law phoned.", "brothers-in-law", "brother-in-law.n.01"),
        ("He painted the black box red and the white house blue.", "house", "house.n.01"),
        ("\\" * 600 + " We sat on the river bank.", "bank", "bank.n.01"),
        ("\\ " * 600 + "We fished from the muddy bank of the river.", "bank", "bank.n.01"),
        ("The bank approved our loan.", "bank", "depository_financial_institution.n.01"),
        ("She has Parkinson’s disease.", "Parkinson’s disease", "paralysis_agitans.n.01"),
        (
            "They met in a cafe\N{COMBINING ACUTE ACCENT} today.",
            "cafe\N{COMBINING ACUTE ACCENT}",
            "cafe.n.01",
        ),
        ("They flew from France to New Zealand.", "France", "france.n.01"),
    ],
    ids=lambda value: value[-30:],
)
def test_the_noun_has_its_sense_on_every_token(nlp, text, noun, sense):
    doc = nlp(text)
    (span,) = [span for span in doc.spans["senses"] if span.text == noun]
    assert span.label_ == sense
    assert [token._.sense for token in span] == [sense] * len(span)


def test_a_full_stop_that_spacy_leaves_on_a_decomposed_accent(both):
    assert both("They met in a cafe\N{COMBINING ACUTE ACCENT}.")[4]._.sense == "cafe.n.01"


def test_a_plural_that_is_also_an_entry(nlp):
    token = nlp("The customs of the village surprised the visitors.")[1]
    assert token._.sense in ("custom.n.01", "custom.n.02")
    assert "customs.n.01" in dict(token._.sense_candidates)


def test_a_multiwords_parts_are_not_lemmatised(nlp):
    assert "armored_car" in word(nlp("We hired two armored cars."), "cars")._.sense_info.lemmas


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Please book a table.", "book"),
        ("Ms Baker chaired the meeting.", "Baker"),
        ("We spoke to Mr. Carpenter about it.", "Carpenter"),
        ("Zorblax Quinlan arrived late.", "Zorblax"),
        ("Something is wrong.", "Something"),
        ("the of and", "of"),
    ],
)
def test_what_is_no_noun_has_no_values(nlp, text, other):
    token = word(nlp(text), other)
    for name in ("sense", "sense_score", "sense_candidates", "sense_info", "is_novel", "hypernyms"):
        assert token._.get(name) is None


def test_a_word_outside_wordnet(nlp):
    doc = nlp("He recorded a vlog about his trip.")
    token = doc[3]
    assert (token._.sense, token._.is_novel, token._.novelty) == (None, True, 1.0)
    assert len(token._.hypernyms) == 10
    assert (doc.spans["senses"][0].text, doc.spans["senses"][0].label_) == ("vlog", "")


def test_a_new_sense_of_a_known_word(nlp):
    new = nlp("The stream froze, so viewers left angry comments in the chat.")[1]
    known = nlp("We crossed the stream.")[3]
    assert new._.novelty > known._.novelty
    assert new._.is_novel and new._.sense and not known._.is_novel


@pytest.mark.parametrize("column", ["tags", "pos"])
def test_given_tags_decide(both, column):
    labels = {"tags": ["VB", "DT", "VB"], "pos": ["VERB", "DET", "VERB"]}[column]
    assert not both(Doc(both.vocab, ["Book", "a", "table"], **{column: labels})).spans["senses"]
    labels[0] = {"tags": "NN", "pos": "NOUN"}[column]
    assert both(Doc(both.vocab, ["Book", "a", "table"], **{column: labels}))[0]._.sense

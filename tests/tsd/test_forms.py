"""What the bundled model finds in raw text."""

import pytest


def words(span):
    return " ".join(token.text for token in span._.tense_tokens)


def only(doc, head):
    (span,) = [span for span in doc.spans["tenses"] if span._.tense_head.text == head]
    return span


@pytest.mark.parametrize(
    ("text", "own_words", "answer", "voice", "negated"),
    [
        ("The ferry will leave soon.", "will leave", "future_simple", "active", False),
        (
            "By May she will have been teaching for ten years.",
            "will have been teaching",
            "future_perfect_progressive.duration",
            "active",
            False,
        ),
        ("She'd put it away before we came.", "'d put", "past_perfect.earlier", "active", False),
        ("Tom's got a cold.", "'s got", "present_perfect.have_got", "active", False),
        ("He's taken the keys.", "'s taken", "present_perfect", "active", False),
        ("They’ve not replied.", "’ve replied", "present_perfect", "active", True),
        ("Does this printer work?", "Does work", "present_simple", "active", False),
        ("The council backs reforms.", "backs", "present_simple", "active", False),
        ("I'm going to bed.", "'m going", "present_progressive", "active", False),
        ("We have washed and dried the cups.", "have dried", "present_perfect", "active", False),
        (
            "The roof is being repaired.",
            "is being repaired",
            "present_progressive",
            "passive",
            False,
        ),
        ("Last week they hit the target.", "hit", "past_simple.event", "active", False),
        ("Email the landlord today.", "Email", "present_simple.imperative", "active", False),
        (
            "If he were here, he'd help.",
            "If",
            "hypothetical_conditional.unreal_present",
            "active",
            False,
        ),
        ("Here is the plan we have adopted.", "have adopted", "present_perfect", "active", False),
        ("Here is the plan we have adopted.", "is", "present_simple", "active", False),
    ],
)
def test_faults_reported_in_similar_tools(nlp, text, own_words, answer, voice, negated):
    span = only(nlp(text), own_words.split()[-1])
    assert answer in (span.label_, span._.tense_sense)
    assert (words(span), span._.tense_voice, span._.tense_negated) == (own_words, voice, negated)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Has she not already given up?", ["present_perfect: Has given"]),
        ("The wall was being built.", ["past_progressive: was being built"]),
        ("He got fired.", ["past_simple: got"]),
        ("She wants to go.", ["present_simple: wants"]),
        ("He keeps talking.", ["present_simple: keeps"]),
        ("She is tired.", ["present_simple: is"]),
        ("Yes, I have.", ["present_perfect: have"]),
        ("Thank you.", ["present_simple: Thank"]),
        ("You should have called.", []),
        ("She is going to Rome.", ["present_progressive: is going"]),
        ("Was I going to be replaced?", ["going_to: Was going to be replaced"]),
        ("It's gonna rain.", ["going_to: 's gon na rain"]),
        ("The aim is to win.", ["present_simple: is"]),
        ("The mayor is to open the bridge on Friday.", ["be_to: is to open"]),
        ("This knife is used to cut bread.", ["present_simple: is used"]),
        ("We used to live there.", ["used_to: used to live"]),
        ("I wish you luck.", ["present_simple: wish"]),
        ("I wonder if it works.", ["present_simple: wonder", "present_simple: works"]),
        ("She says that it works.", ["present_simple: says", "present_simple: works"]),
        ("They have\n  finally\n  left.", ["present_perfect: have left"]),
    ],
)
def test_labelling_guidelines(nlp, text, expected):
    doc = nlp(text)
    assert [f"{span.label_}: {words(span)}" for span in doc.spans["tenses"]] == expected


@pytest.mark.parametrize(
    ("text", "form", "trigger", "extent"),
    [
        ("The guard told us to wait outside.", "reported_speech", "told", "told us to wait"),
        (
            "He had said that it might rain.",
            "reported_speech",
            "said",
            "had said that it might rain",
        ),
        ("If it snows, we can ski today.", "real_conditional", "If", "If it snows, we can ski"),
        (
            "We will stay unless it rains hard.",
            "real_conditional",
            "unless",
            "will stay unless it rains",
        ),
        (
            "Had I known, I would have come.",
            "hypothetical_conditional",
            "Had",
            "Had I known, I would have come",
        ),
        ("I wish I could swim well.", "wish", "wish", "wish I could swim"),
        ("If only we had asked her.", "wish", "only", "only we had asked"),
    ],
)
def test_a_construction_runs_over_its_verbs(nlp, text, form, trigger, extent):
    doc = nlp(text)
    found = [(s._.tense_head.text, s.text) for s in doc.spans["tenses"] if s.label_ == form]
    assert found == [(trigger, extent)]

import dataclasses

import pytest
import spacy
from spacy.tokens import Doc, Span

from spacy_senses.errors import ModelError, SensesError

TEXT = "She has not finished the report, and we will not wait."


def test_attributes_agree_with_each_other(blank):
    doc = blank(TEXT)
    assert [span.text for span in doc.spans["tenses"]] == ["has not finished", "will not wait"]
    span = doc.spans["tenses"][0]
    senses, scores = zip(*span._.tense_candidates, strict=True)
    assert (senses[0], scores[0]) == (span._.tense_sense, span._.tense_score)
    assert len(senses) == 7 and all(sense.startswith("present_perfect.") for sense in senses)
    assert sum(scores) == pytest.approx(1) and list(scores) == sorted(scores, reverse=True)
    assert (span._.tense_info.form, span._.tense_info.layer) == ("present_perfect", "verb")
    assert span._.tense_tokens == [doc[1], doc[3]] and span._.tense_head == doc[3]
    with pytest.raises(dataclasses.FrozenInstanceError):
        span._.tense_info.gloss = ""


def test_getters_go_by_extent_and_label(blank):
    doc = blank(TEXT)
    assert doc[1:4]._.tense_sense == doc.spans["tenses"][0]._.tense_sense is not None
    assert doc[1:3]._.tense_sense is None
    assert Span(doc, 1, 4, label="EVENT")._.tense_tokens is None


def test_values_follow_docs_that_are_joined(blank):
    doc = Doc.from_docs([blank("Good morning."), blank(TEXT)])
    assert [span._.tense_head.text for span in doc.spans["tenses"]] == ["finished", "wait"]


def test_a_second_run_clears_the_first(blank):
    doc = blank(TEXT)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:])
    assert not any(key[2] == 4 for key in blank(doc).user_data)


def test_tags_and_sentences_stay_private(blank):
    doc = blank("It rained. We stayed in.")
    assert not doc.has_annotation("TAG") and not doc.has_annotation("SENT_START")


@pytest.mark.parametrize("text", ["", " \n ", "the of and", "\\" * 700])
def test_text_without_forms_has_an_empty_group(blank, text):
    doc = blank(text)
    assert len(doc.spans["tenses"]) == 0


def test_classify_with_the_form_agrees_with_the_pipeline(blank):
    doc = blank(TEXT)
    for span in doc.spans["tenses"]:
        pairs = blank.get_pipe("tense_sense").classify(span._.tense_tokens, span.label_)
        assert dict(pairs) == pytest.approx(dict(span._.tense_candidates), abs=1e-4)


def test_classify_without_the_form_ranks_every_sense(blank):
    doc = blank.make_doc(TEXT)
    pairs = blank.get_pipe("tense_sense").classify([doc[1], doc[3]])
    assert len(pairs) == 111 and sum(dict(pairs).values()) == pytest.approx(1, abs=1e-4)
    assert pairs[0][0].startswith("present_perfect.")
    assert "tenses" not in doc.spans


def test_classify_explains_bad_arguments(blank):
    classify, doc = blank.get_pipe("tense_sense").classify, blank(TEXT)
    for tokens in ([], "has finished", [doc[1], blank(TEXT)[3]]):
        with pytest.raises(SensesError, match="tokens of one Doc"):
            classify(tokens)
    with pytest.raises(SensesError, match="present_perfect"):
        classify(doc[1:4], "perfect")


def test_an_untrained_component_says_so():
    nlp = spacy.blank("en")
    nlp.add_pipe("tense_sense", config={"model": {"bundled": False}})
    with pytest.raises(ModelError, match="not been trained"):
        nlp(TEXT)

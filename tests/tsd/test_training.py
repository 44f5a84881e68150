from pathlib import Path

import pytest
import spacy
import srsly
from spacy.tokens import DocBin
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from spacy_senses.errors import SensesError
from spacy_senses.training.corpora import is_held_out
from spacy_tsd.dictionary import BUNDLED_DICTIONARY, read_dictionary
from spacy_tsd.gold import get_gold
from spacy_tsd.training.calibrate import calibrate
from spacy_tsd.training.convert import is_for_tuning, labelled_docs
from spacy_tsd.training.document import render
from spacy_tsd.training.evaluate import evaluate
from spacy_tsd.training.labels import Sentence, read_records, read_written, rebuild

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def references():
    sentences = read_written(ROOT / "corpus/tense/written.jsonl")[::60]
    return list(labelled_docs(sentences, read_dictionary()))


def start_training(references, bundled, **settings):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    pipe = nlp.add_pipe("tense_sense", config={"model": {"bundled": bundled}})
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in references]
    learner = spacy.registry.misc.get("spacy_tsd.Learner.v1")(**settings)
    pipe.initialize(lambda: examples, learner=learner)
    return nlp, pipe, examples


def test_a_new_head_learns_its_examples(references):
    nlp, pipe, examples = start_training(references, bundled=False)
    optimizer = Adam(0.003)
    losses = [pipe.update(examples, sgd=optimizer)["tense_sense"] for _ in range(60)]
    assert losses[-1] < losses[0] / 10
    assert nlp.evaluate(examples)["tense_sense_f"] > 0.85


def test_docs_without_tense_labels_give_no_loss_or_score(references):
    nlp, pipe, _ = start_training(references, bundled=True)
    examples = [Example(nlp.make_doc("It rained."), nlp.make_doc("It rained."))]
    assert pipe.update(examples) == {"tense_sense": 0.0}
    assert nlp.evaluate(examples)["tense_form_f"] is None


def test_fine_tuning_keeps_what_was_learnt_and_adds_senses(references, blank, tmp_path):
    entries = srsly.read_yaml(BUNDLED_DICTIONARY)
    new = {"time": "past", "reality": "open", "gloss": "A curse", "example": "I wish he were ill."}
    entries["wish"]["senses"]["curse"] = new
    srsly.write_yaml(tmp_path / "senses.yaml", entries)
    nlp, pipe, _ = start_training(references, True, dictionary=str(tmp_path / "senses.yaml"))
    text = "She has finished the report."
    tuned, bundled = nlp(text), blank(text)
    assert dict(tuned[1:3]._.tense_candidates) == pytest.approx(
        dict(bundled[1:3]._.tense_candidates), abs=1e-5
    )
    assert "wish.curse" in dict(pipe.classify(nlp(new["example"])[1:2], "wish"))


def test_a_sense_outside_the_dictionary_is_reported():
    docs = labelled_docs(
        [Sentence("It fell.", [("past_simple.oops", [(3, 7)])])], read_dictionary()
    )
    with pytest.raises(SensesError, match="past_simple.oops"):
        start_training(list(docs), bundled=False)


def test_conversion_corrects_tags_and_marks_the_labelled_sentence():
    forms = [("present_simple.headline", [(6, 11)])]
    (doc,) = labelled_docs([Sentence("Union backs cuts", forms, "News came.")], read_dictionary())
    gold = get_gold(doc)
    assert [sentence.start for sentence in doc.sents] == [0, gold.start] == [0, 3]
    assert doc[4].tag_ == "VBZ"
    assert [words for _, words, _, right in gold.proposals if right] == [(4,)]


def test_browns_tags_correct_the_teacher_on_verbs_only():
    def tags(brown):
        sentence = Sentence("It fell.", [("past_simple.event", [(3, 7)])], "Big dogs bark.", brown)
        (doc,) = labelled_docs([sentence], read_dictionary())
        return [token.tag_ for token in doc[:3]]

    assert tags({-15: "NN", -11: "VBZ", -6: "VBD"}) == [tags({})[0], "VBZ", "VBD"]
    record = next(r for r in read_records(ROOT / "corpus/tense/train.jsonl") if r["before"])
    sentence = rebuild(record)
    assert sentence.brown_tags[-2] == sentence.brown_tags[len(sentence.text) - 1] == "."


def test_added_sentences_come_from_training_documents():
    records = read_records(ROOT / "corpus/tense/train-uncertain.jsonl")
    assert records and not any(
        is_held_out(r["source"]["file"]) or is_for_tuning(r) for r in records
    )


def test_calibration_softens_scores_that_are_often_wrong(references, tmp_path):
    nlp, pipe, examples = start_training(references[::2], bundled=False)
    optimizer = Adam(0.003)
    for _ in range(20):
        pipe.update(examples, sgd=optimizer)
    path = tmp_path / "tense-tuning.spacy"
    DocBin(store_user_data=True, docs=references[1::2]).to_disk(path)
    before = evaluate(nlp, path)["with_preceding_sentence"]
    calibrate(nlp, tmp_path)
    after = srsly.json_loads(srsly.json_dumps(evaluate(nlp, path)))["with_preceding_sentence"]
    assert after["calibration_error"] < before["calibration_error"]
    assert after["form_f"] >= before["form_f"]


def test_text_that_differs_from_what_was_labelled_is_reported():
    record = read_records(ROOT / "corpus/tense/train.jsonl")[0]
    assert rebuild(record).text
    record["source"]["sentence"] += 1
    with pytest.raises(SensesError, match="not the one that was labelled"):
        rebuild(record)


def test_the_dictionary_page_is_current():
    assert (ROOT / "docs/tense-dictionary.md").read_text() == render(read_dictionary())

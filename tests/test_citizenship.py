"""The same answers, however spaCy runs, moves or stores the components and their Docs."""

import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_senses.encoder import Encoder

TEXTS = [
    "We are meeting at the bank tomorrow.",
    "",
    "If she had known about the vlog, she would have told the grand jury.",
    "They are waiting at the old station.",
    " \n\n ",
    "The river rose. " * 30 + "Has the council repaired the bridges?",
    "Café owners don’t like rain 🌧.",
]


@pytest.fixture(scope="module")
def expected(both, answers):
    found = [answers(both(text)) for text in TEXTS]
    assert found[0][1] and found[0][2]
    return found


def run_python(code, *args):
    done = subprocess.run([sys.executable, "-c", code, *map(str, args)], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


@pytest.mark.parametrize("batch_size", [1, 3, 1000])
def test_any_batch_size_and_neighbours(both, answers, expected, batch_size):
    docs = both.pipe(TEXTS[::-1] + TEXTS, batch_size=batch_size)
    assert [answers(doc) for doc in docs] == expected[::-1] + expected


def test_threads(both, answers, expected):
    with ThreadPoolExecutor(4) as pool:
        assert [answers(doc) for doc in pool.map(both, TEXTS * 3)] == expected * 3


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes(both, method):
    code = """
import json, multiprocessing, sys, spacy
multiprocessing.set_start_method(sys.argv[1])
nlp = spacy.blank("en"); nlp.add_pipe("protobox_sense"); nlp.add_pipe("tense_sense")
nlp("The parent has an open session.")
docs = nlp.pipe(json.loads(sys.argv[2]), n_process=2, batch_size=2)
print(json.dumps([[[t._.sense_candidates for t in d],
                   [s._.tense_candidates for s in d.spans["tenses"]]] for d in docs]))
"""
    here = [
        [[t._.sense_candidates for t in d], [s._.tense_candidates for s in d.spans["tenses"]]]
        for d in both.pipe(TEXTS)
    ]
    assert run_python(code, method, json.dumps(TEXTS)) == json.loads(json.dumps(here))


def test_pickle(both, answers, expected):
    copy = pickle.loads(pickle.dumps(both))
    assert [answers(doc) for doc in copy.pipe(TEXTS)] == expected


def test_saving_loading_and_sourcing(both, answers, expected, tmp_path):
    both.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    sourced = spacy.blank("en")
    for name in loaded.pipe_names:
        sourced.add_pipe(name, source=loaded)
    for nlp in (loaded, sourced):
        assert [answers(doc) for doc in nlp.pipe(TEXTS)] == expected
    eager = spacy.load(tmp_path, config={"components.protobox_sense.novelty_threshold": 0.0})
    assert eager("The dog barked.")[1]._.is_novel


def test_a_docbin_in_a_new_process(both, tmp_path):
    doc = both(TEXTS[2])
    DocBin(store_user_data=True, docs=[doc]).to_disk(tmp_path / "docs.spacy")
    code = """
import json, sys, spacy
stored = spacy.tokens.DocBin(store_user_data=True).from_disk(sys.argv[1])
(doc,) = stored.get_docs(spacy.blank("en").vocab)
print(json.dumps([[[t._.hypernyms, t._.sense_info and t._.sense_info.gloss] for t in doc],
                  [[s._.tense_sense, s._.tense_info.time] for s in doc.spans["tenses"]]]))
"""
    here = [
        [[t._.hypernyms, t._.sense_info and t._.sense_info.gloss] for t in doc],
        [[s._.tense_sense, s._.tense_info.time] for s in doc.spans["tenses"]],
    ]
    assert run_python(code, tmp_path / "docs.spacy") == json.loads(json.dumps(here))


def test_json_and_merged_docs(both):
    first, second = both(TEXTS[0]), both(TEXTS[3])
    exported = first.to_json(underscore=["sense", "hypernyms"])
    assert [item["value"] for item in exported["underscore_token"]["sense"]][0] == first[5]._.sense
    merged = Doc.from_docs([first, second])
    assert merged[len(first) + 6]._.sense_info == second[6]._.sense_info is not None


def test_running_twice(both, answers, expected):
    assert [answers(both(both(text))) for text in TEXTS] == expected


def test_a_second_run_drops_what_no_longer_holds(both):
    doc = both("The dog barked.")
    doc[1].tag_ = "VB"
    assert both(doc)[1]._.sense is None and not doc.spans["senses"]


def test_own_tags_and_sentences_stay_private(both):
    doc = both("The dog barked. It was hungry.")
    assert not any(doc.has_annotation(name) for name in ("TAG", "POS", "SENT_START"))


def test_given_tags_and_sentences_are_kept(both_behind_small):
    text = "The dog barked. It was hungry."
    before = both_behind_small(text, disable=["protobox_sense", "tense_sense"])
    columns = ["TAG", "POS", "SENT_START", "LEMMA", "DEP"]
    assert (both_behind_small(text).to_array(columns) == before.to_array(columns)).all()


def test_one_encoder_pass_serves_both(both, monkeypatch):
    encoded, encode = [], Encoder._encode

    def counting(self, docs, gpu):
        encoded.extend(docs)
        return encode(self, docs, gpu)

    monkeypatch.setattr(Encoder, "_encode", counting)
    nlp = spacy.blank("en")
    nlp.add_pipe("tense_sense", source=pickle.loads(pickle.dumps(both)))
    nlp.add_pipe("protobox_sense")
    assert list(nlp.pipe(TEXTS, batch_size=2)) == encoded


def test_training_another_component_leaves_the_bundled_ones_alone(answers, expected):
    nlp = spacy.blank("en")
    for name in ("protobox_sense", "tense_sense", "textcat"):
        nlp.add_pipe(name)
    examples = [Example.from_dict(nlp.make_doc(TEXTS[0]), {"cats": {"a": 1, "b": 0}})]
    nlp.update(examples, sgd=nlp.initialize(lambda: examples))
    assert answers(nlp(TEXTS[0])) == expected[0]


def test_thousands_of_words_without_a_full_stop(both):
    doc = both("the dog has chased a cat and " * 700)
    assert all(token._.sense for token in doc if token.text in ("dog", "cat"))
    assert sum(span.text == "has chased" for span in doc.spans["tenses"]) == 700


def test_wrapping_and_odd_spaces_change_nothing(both):
    text = "The grand jury has not met. If the bank had failed, we would have lost the house. " * 8

    def decisions(doc):
        nouns = [span[0]._.sense_candidates for span in doc.spans["senses"]]
        return nouns, [span._.tense_candidates for span in doc.spans["tenses"]]

    for space in ("\r\n", "\N{NO-BREAK SPACE}", "  "):
        assert decisions(both(text.replace(" ", space))) == decisions(both(text))


WORDS = st.sampled_from(
    ["if", "had", "bank", "'s", "-", "not", "going to", "dogs", "\\" * 700, "."]
)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(WORDS | st.text(max_size=8), max_size=15).map(" ".join))
def test_any_text(both, text):
    doc = both(text)
    assert doc.text == text
    for span in doc.spans["senses"]:
        scores = [score for _, score in span[0]._.sense_candidates]
        assert not scores or sum(scores) == pytest.approx(1)
        assert 0 <= span[0]._.novelty <= 1
    for span in doc.spans["tenses"]:
        assert sum(score for _, score in span._.tense_candidates) == pytest.approx(1)

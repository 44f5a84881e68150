import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_senses.errors import SensesError

THREAD = "thread.discussion"
EXAMPLES = [
    "She replied to the thread.",
    "The moderators locked that thread.",
    "This thread has 200 comments.",
]
NEW_USE = "Users posted angry replies in both threads"
OLD_USE = "She sewed the button on with black thread"


@pytest.fixture
def taught(nlp, nouns):
    nouns.add_sense(THREAD, ["thread"], examples=EXAMPLES, gloss=None, hypernym=None)
    return nlp


def test_a_taught_sense_competes_with_the_known_ones(taught):
    new, old = taught(NEW_USE)[-1], taught(OLD_USE)[-1]
    assert (new._.sense, new._.is_novel) == (THREAD, False)
    assert old._.sense == "thread.n.01"
    for token in new, old:
        probabilities = dict(token._.sense_candidates)
        assert {THREAD, "thread.n.01"} < set(probabilities)
        assert sum(probabilities.values()) == pytest.approx(1)


def test_other_words_and_other_pipelines_are_untouched(taught):
    other = spacy.blank("en")
    other.add_pipe("protobox_sense")
    assert THREAD not in dict(other(NEW_USE)[-1]._.sense_candidates)
    ours, theirs = taught(NEW_USE)[3], other(NEW_USE)[3]
    assert dict(ours._.sense_candidates) == pytest.approx(dict(theirs._.sense_candidates))
    assert ours._.novelty == pytest.approx(theirs._.novelty)


def test_a_gloss_alone_teaches(nlp, nouns):
    nouns.add_sense("tablet.pc", ["tablet"], gloss="a flat portable computer with a touch screen")
    assert nlp("I installed the software on my tablet")[-1]._.sense == "tablet.pc"
    assert nlp("The doctor told her to swallow one tablet")[-1]._.sense != "tablet.pc"


def test_the_hypernym_is_given_or_predicted(nlp, nouns):
    given = nouns.add_sense(THREAD, ["thread"], EXAMPLES, "a chain of posts", "discussion.n.02")
    assert given.ancestors == ("discussion.n.02", *nouns.sense_info("discussion.n.02").ancestors)
    assert (given.key, given.offset, given.supersense) == (None, None, "noun.communication")
    token = nlp(NEW_USE)[-1]
    assert token._.sense_info == given and token._.hypernyms[0][0] == "discussion.n.02"
    predicted = nouns.add_sense("dog.hybrid", ["cockapoo"], ["Our cockapoo barks at other dogs."])
    assert "animal.n.01" in predicted.ancestors


@pytest.mark.parametrize(
    ("lemmas", "example", "text", "found"),
    [
        (["vlog"], "She films a vlog.", "I watch her vlogs.", "vlogs"),
        (["pull request"], "Review my pull request.", "Two pull requests wait.", "pull requests"),
        (["e-bike"], "He rode an e-bike.", "The shop sells e-bikes.", "e-bikes"),
        (["Kubernetes"], "It runs on Kubernetes.", "We moved to Kubernetes.", "Kubernetes"),
        (["Slack"], "Message me on Slack.", "We chat on Slack all day.", "Slack"),
        (["proof of work"], "Send a proof of work.", "Send proofs of work.", "proofs of work"),
        (["emoji", "emojim"], "The emoji broke.", "Both emojim broke.", "emojim"),
    ],
)
def test_new_words_names_multiwords_and_plurals(nlp, nouns, lemmas, example, text, found):
    nouns.add_sense("mine", lemmas, [example])
    doc = nlp(text)
    (span,) = [span for span in doc.spans["senses"] if span.label_ == "mine"]
    assert span.text == found and span[-1]._.is_novel is False


def test_two_senses_of_a_new_word(nlp, nouns):
    nouns.add_sense("zorp.food", ["zorp"], ["We ate zorp with rice.", "Fry the zorp in butter."])
    nouns.add_sense("zorp.person", ["zorp"], ["The zorp shook my hand.", "She married a zorp."])
    assert nlp("For dinner he cooked a spicy zorp")[-1]._.sense == "zorp.food"
    assert nlp("The letter was written by an angry zorp")[-1]._.sense == "zorp.person"


def test_merged_and_sliced_docs_keep_taught_senses(nlp, nouns, recwarn):
    taught = nouns.add_sense(THREAD, ["thread"], EXAMPLES)
    merged = Doc.from_docs([nlp("The dog barked."), nlp(NEW_USE)])
    assert merged[-1]._.sense_info == taught
    assert merged[4:].as_doc(copy_user_data=True)[-1]._.sense_info == taught
    assert not recwarn


def test_listing_and_removing(nlp, nouns):
    before = nlp(NEW_USE)[-1]._.sense_candidates
    nouns.add_sense(THREAD, ["thread"], EXAMPLES)
    nouns.add_sense("subthread", ["subthread"], gloss="a branch of a thread", hypernym=THREAD)
    assert [sense.name for sense in nouns.taught_senses] == [THREAD, "subthread"]
    assert THREAD in [sense.name for sense in nouns.senses_of("threads")]
    for name, message in (THREAD, "hypernym of 'subthread'"), ("thread.n.01", "no taught sense"):
        with pytest.raises(SensesError, match=message):
            nouns.remove_sense(name)
    nouns.remove_sense("subthread")
    nouns.remove_sense(THREAD)
    assert nouns.taught_senses == [] and nlp(NEW_USE)[-1]._.sense_candidates == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": THREAD}, f"'{THREAD}'.*taken"),
        ({"name": "dog.n.01"}, "'dog.n.01'.*taken"),
        ({"name": "a b"}, "without spaces"),
        ({"hypernym": "nothing.n.99"}, "'vlog.video'.*'nothing.n.99' is unknown"),
        ({"hypernym": "vlog.video"}, "is unknown"),
        ({"examples": ["A vlog.", "A vlogger."]}, "'vlog.video'.*'A vlogger.' lacks the word"),
        ({"examples": [""]}, "lacks the word"),
        ({"examples": []}, "`examples`, a `gloss`"),
        ({"examples": [3]}, "list of texts"),
        ({"lemmas": []}, "give `lemmas`"),
    ],
)
def test_a_bad_sense_changes_nothing(taught, nouns, change, message):
    good = {"name": "vlog.video", "lemmas": ["vlog"], "examples": ["She films a vlog."]}
    with pytest.raises(SensesError, match=message):
        nouns.add_sense(**good | change)
    assert [sense.name for sense in nouns.taught_senses] == [THREAD]
    assert taught("She films a vlog")[-1]._.sense is None


def test_taught_senses_survive_pickle_processes_and_docbin(taught):
    token = taught(NEW_USE)[-1]
    docs = [pickle.loads(pickle.dumps(taught))(NEW_USE), *taught.pipe([NEW_USE] * 2, n_process=2)]
    stored = DocBin(docs=[token.doc], store_user_data=True).to_bytes()
    docs += DocBin().from_bytes(stored).get_docs(spacy.blank("en").vocab)
    for doc in docs:
        assert doc[-1]._.sense_candidates == token._.sense_candidates
        assert doc[-1]._.sense_info == token._.sense_info


def test_a_new_process_loads_and_teaches_without_torch(taught):
    taught.to_disk("saved")
    script = f"""
import sys
sys.modules["torch"] = sys.modules["spacy_transformers"] = None
import spacy_protobox.component, spacy
spacy.util.registry._entry_point_factories.get_all = dict  # spacy-transformers has some too
nlp = spacy.load("saved")
nlp.get_pipe("protobox_sense").add_sense("vlog.video", ["vlog"], gloss="a video diary")
print(nlp({NEW_USE!r})[-1]._.sense, nlp("I watch her vlog")[-1]._.sense)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == [THREAD, "vlog.video"], done.stderr


@pytest.mark.parametrize("tag", ["NN", "NNS", "NNP", "NNPS"])
def test_any_noun_tag_will_do(nlp, nouns, tag):
    nouns.add_sense("vlog.video", ["vlog"], ["I watch her vlog."])
    doc = nlp(Doc(nlp.vocab, ["I", "watch", "Vlogs"], tags=["PRP", "VBP", tag]))
    assert doc[2]._.sense == "vlog.video"

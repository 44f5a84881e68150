"""What users stored must open in every later release. `stored/N` holds format version N.

The saved pipeline has the tiny encoder of test_workflow.py, so its answers are stable, not right.
"""

import shutil

import pytest
import spacy
import srsly
from spacy.tokens import Doc, DocBin

from spacy_senses.cli import main


@pytest.fixture(params=["1"])
def stored(root, request):
    return root / "tests" / "stored" / request.param


def test_a_saved_pipeline_answers_as_it_did(stored, tmp_path):
    shutil.unpack_archive(stored / "pipeline.tar.xz", tmp_path, filter="data")
    nlp, expected = spacy.load(tmp_path / "pipeline"), srsly.read_json(stored / "pipeline.json")
    doc = nlp(Doc(nlp.vocab, expected["words"], tags=expected["tags"]))
    for token, candidates in zip(doc, expected["nouns"], strict=True):
        assert dict(token._.sense_candidates or ()) == pytest.approx(candidates, abs=0.01)
    tenses = nlp.get_pipe("tense_sense").classify(list(doc[2:4]), "present_perfect")
    assert dict(tenses) == pytest.approx(expected["tenses"], abs=0.01)
    (taught,) = nlp.get_pipe("protobox_sense").taught_senses
    assert (taught.name, taught.ancestors[0]) == ("vlog.video_blog", "broadcast.n.02")


def test_a_docbin_keeps_every_attribute(stored, both, answers):
    (doc,) = DocBin().from_disk(stored / "docs.spacy").get_docs(both.vocab)
    assert srsly.json_loads(srsly.json_dumps(answers(doc))) == srsly.read_json(stored / "docs.json")


def test_a_senses_file_is_taught(stored):
    nlp = spacy.blank("en")
    nlp.add_pipe("protobox_sense", config={"senses": str(stored / "senses.yaml")})
    assert nlp("They watched his new vlog")[-1]._.sense == "vlog.video_blog"


def test_annotated_jsonl_is_searched_as_it_stands(stored, capsys):
    with pytest.raises(SystemExit):
        main(["concordance", str(stored / "annotated.jsonl"), "--lemma", "vlog"])
    assert "vlog.video_blog" in capsys.readouterr().out

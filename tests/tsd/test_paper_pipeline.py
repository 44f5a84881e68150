"""The paper's model as a pipeline, and its reproduction on a slice of the corpus."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.cli.train import train
from spacy.tokens import DocBin

from spacy_senses.errors import ModelError, SensesError
from spacy_tsd.dictionary import read_dictionary
from spacy_tsd.paper.training.learner import SequentialLearner
from spacy_tsd.paper.training.reproduce import reproduce
from spacy_tsd.training.convert import labelled_docs
from spacy_tsd.training.labels import read_written

ROOT = Path(__file__).parents[2]
TEXT = "She has not finished the report, and we waited."


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    sentences = read_written(ROOT / "corpus/tense/written.jsonl")
    parts = {"train": sentences[::6], "tuning": sentences[1::120], "dev": sentences[2::60]}
    for name, part in parts.items():
        docs = labelled_docs(part, read_dictionary())
        DocBin(store_user_data=True, docs=docs).to_disk(folder / f"tense-{name}.spacy")
    return folder


@pytest.fixture(scope="module")
def saved(corpus):
    train(ROOT / "configs/tense-paper.cfg", corpus, overrides={"paths.corpus": str(corpus)})
    return corpus / "model-best"


@pytest.fixture(scope="module")
def trained(saved):
    return spacy.load(saved)


def test_the_trained_pipeline_gives_the_usual_attributes(trained):
    doc = trained(TEXT)
    first, second = doc.spans["tenses"]
    assert (first.label_, second.label_) == ("present_perfect", "past_simple")
    assert first._.tense_negated and first._.tense_tokens == [doc[1], doc[3]]
    candidates = dict(first._.tense_candidates)
    assert len(candidates) == 7 and sum(candidates.values()) == pytest.approx(1)
    classify = trained.get_pipe("tense_sense").classify
    assert dict(classify(first._.tense_tokens, first.label_)) == pytest.approx(candidates)
    among_all = dict(classify(first._.tense_tokens))
    assert {sense: among_all[sense] for sense in candidates} == pytest.approx(candidates, abs=1e-6)


@pytest.mark.parametrize(
    ("text", "count"), [("", 0), (" \n", 0), ("she has finished the report and " * 150, 150)]
)
def test_empty_and_endless_text(trained, text, count):
    assert len(trained(text).spans["tenses"]) == count


def test_running_it_needs_no_training_library(saved):
    script = f"""
import importlib.metadata as metadata, sys
sys.modules.update(dict.fromkeys(["sklearn", "scipy", "torch", "nltk"]))
installed = metadata.distributions
metadata.distributions = lambda: (d for d in installed() if "transformers" not in d.name)
import spacy
assert len(spacy.load({str(saved)!r})({TEXT!r}).spans["tenses"]) == 2
assert not [name for name in sys.modules if name.startswith("spacy_tsd") and "train" in name]
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_mistakes_are_explained(trained):
    with pytest.raises(ModelError, match="Add a 'tagger'"):
        trained.get_pipe("tense_sense")(trained.make_doc(TEXT))
    with pytest.raises(SensesError, match="winnow"):
        SequentialLearner("forest", {}, 0)
    with pytest.raises(SensesError, match="smoothing"):
        SequentialLearner("naive_bayes", {"epochs": 2}, 0)


def test_the_reproduction_writes_its_figures_into_the_page(corpus, tmp_path):
    page = tmp_path / "page.md"
    marked = re.compile(r"(<!-- [\w-]+ -->\n).*?(<!-- /)", re.DOTALL)
    page.write_text(marked.sub(r"\1STALE\n\2", (ROOT / "docs/tense-paper.md").read_text()))
    reproduce(corpus, tmp_path / "figures.json", page)
    accuracy = srsly.read_json(tmp_path / "figures.json")["accuracy"]
    assert accuracy["naive_bayes/known"]["value"] > accuracy["baseline/unknown"]["value"] + 0.2
    assert "STALE" not in page.read_text()
    assert f"| Winnow | {100 * accuracy['winnow/unknown']['value']:.1f} (" in page.read_text()

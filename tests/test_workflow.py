"""A short form of `spacy project run train`, in a copy of the project with a tiny encoder."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from tokenizers import Tokenizer
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from spacy_protobox.wordnet import KIND, WordNet, load_wordnet
from spacy_senses import storage
from spacy_senses.encoder import open_bundled_encoder
from spacy_senses.training.corpora import LOCAL_DATA

SOURCES = [
    "project.yml",
    "configs",
    "corpus",
    "scripts",
    "spacy_senses",
    "spacy_protobox",
    "spacy_tsd",
]
WIDTH = 32
SHORT_FORM = {
    "components.tok2vec.model.name": "tiny",
    "components.tok2vec.model.width": WIDTH,
    "corpora.train.limit": 2,  # so few Docs that both spans of 20 steps see them all
    "training.max_steps": 41,
    "training.eval_frequency": 20,
    "training.batcher.size": 600,
    "training.optimizer.learn_rate.warmup_steps": 2,
    "training.optimizer.learn_rate.initial_rate": 0.01,
    "initialize.components.protobox_sense.learner.dimensions": 8,
}


def save_tiny_encoder(folder):
    tokenizer = Tokenizer.from_str(open_bundled_encoder().payload["tokenizer"])
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]").save_pretrained(folder)
    sizes = {"hidden_size": WIDTH, "intermediate_size": WIDTH, "num_attention_heads": 2}
    BertModel(BertConfig(num_hidden_layers=1, **sizes)).save_pretrained(folder)


def run(project, *args):
    env = os.environ | {"SPACY_SENSES_NLTK_DATA": str(LOCAL_DATA), "PYTHONPATH": str(project)}
    done = subprocess.run(
        [sys.executable, "-m", *args], cwd=project, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_project(project, name):
    variables = ["--vars.limit=30", "--vars.gloss_encoder=tiny"]
    return run(project, "spacy", "project", "run", name, ".", *variables)


@pytest.fixture(scope="module")
def project(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    for name in SOURCES:
        if (root / name).is_dir():
            shutil.copytree(root / name, folder / name, ignore=shutil.ignore_patterns("*.bin"))
        else:
            shutil.copy(root / name, folder)
    save_tiny_encoder(folder / "tiny")
    config = folder / "configs" / "bundled.cfg"
    spacy.util.load_config(config, SHORT_FORM).to_disk(config, interpolate=False)
    (folder / "train.log").write_text(run_project(folder, "train"))
    return folder


def test_each_heads_loss_falls(project):
    rows = re.findall(r"^ *\d+ +(?:20|40) +(.*)", (project / "train.log").read_text(), re.MULTILINE)
    early, late = ([float(loss) for loss in row.split()[1:4]] for row in rows)
    assert all(after < before for before, after in zip(early, late, strict=True))


def test_it_rebuilds_the_bundled_files_from_nothing(project, root):
    for package in ("spacy_senses", "spacy_protobox", "spacy_tsd"):
        assert sorted(os.listdir(project / package / "data")) == sorted(
            os.listdir(root / package / "data")
        )
    tables = Path("spacy_protobox/data/wordnet.bin")
    rebuilt = WordNet(storage.read(KIND, project / tables))
    assert rebuilt.entry_keys == load_wordnet().entry_keys
    assert rebuilt.names == load_wordnet().names


def test_finished_steps_are_skipped(project):
    assert run_project(project, "train").count("nothing changed") == 6


@pytest.mark.parametrize("path", ["work/trained/model-last", "work/pipeline"])
def test_the_result_loads_and_answers(project, path):
    nlp = spacy.load(project / path)
    doc = nlp.make_doc("The jury has met")
    for token, tag in zip(doc, ["DT", "NN", "VBZ", "VBN"], strict=True):
        token.tag_ = tag
    assert nlp(doc)[1]._.sense.startswith("jury.n.")
    assert len(nlp.get_pipe("tense_sense").classify(list(doc[2:]), "present_perfect")) == 7


def test_it_packages_installs_and_loads(project):
    run_project(project, "package")
    (wheel,) = project.glob("packages/*/dist/*.whl")
    run(project, "pip", "install", "--no-deps", "--target", ".", str(wheel))
    metadata = next(project.glob("en_senses-*.dist-info/METADATA")).read_text()
    assert re.search(r"Requires-Dist: spacy.senses", metadata)
    assert "tense_sense" in run(project, "spacy", "info", "en_senses")
    assert spacy.load(next(project.glob("en_senses/en_senses-*")))("Dogs bark.").spans.keys() == {
        "senses",
        "tenses",
    }

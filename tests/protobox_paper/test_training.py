"""Both configs, end to end, on a toy corpus with a toy encoder."""

from pathlib import Path

import numpy
import pytest
import spacy
import torch
from spacy.cli.train import train
from spacy.training.initialize import init_nlp
from transformers import BertConfig, BertModel, BertTokenizerFast
from typer.testing import CliRunner

from spacy_protobox.paper.training import claims
from spacy_protobox.paper.training.instances import read_instances
from spacy_protobox.paper.training.metrics import Estimate
from spacy_protobox.paper.training.plan import Run
from spacy_protobox.paper.training.reproduce import app, read_results
from spacy_protobox.training.sentences import Sentence, pack_unrelated, write_docs
from spacy_senses.errors import SensesError

CONFIGS = Path(__file__).parents[2] / "configs"
FINE_TUNED, FROZEN = CONFIGS / "protobox-paper.cfg", CONFIGS / "protobox-paper-cpu.cfg"
SEEN = [
    ("The", "dog", "barked", "dog.n.01"),
    ("That", "dog", "lied", "cad.n.01"),
    ("The", "cat", "purred", "cat.n.01"),
    ("An", "animal", "ate", "animal.n.01"),
    ("A", "person", "spoke", "person.n.01"),
]
UNSEEN = [("The", "poodle", "barked", "poodle.n.01"), ("That", "cat", "spoke", "guy.n.01")]
ENDINGS = ["today", "again", "there", "once", "twice", "loudly", "outside", "later"]


def sentences(uses, endings):
    for before, noun, verb, sense in uses:
        for ending in endings:
            sentence = Sentence([before])
            sentence.add(noun, sense, noun)
            sentence.add(f"{verb} {ending} .")
            yield sentence


@pytest.fixture(scope="module")
def overrides(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    parts = {"train": (SEEN, ENDINGS), "dev": (SEEN, ENDINGS[:2]), "test": (SEEN + UNSEEN, ["now"])}
    for part, content in parts.items():
        docs = pack_unrelated(list(sentences(*content)))
        write_docs(docs, folder / "living_thing" / f"{part}.spacy")
    words = {word.lower() for use in SEEN + UNSEEN for word in use[:3]} | {*ENDINGS, "."}
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(words)]
    BertTokenizerFast(vocab={p: i for i, p in enumerate(pieces)}).save_pretrained(folder / "bert")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(pieces), num_hidden_layers=1, initializer_range=0.2, **sizes)
    BertModel(config).save_pretrained(folder / "bert")
    return {
        "paths.corpus": str(folder),
        "paths.cache": str(folder / "vectors"),
        "paper.dataset": "living_thing",
        "paper.dimensions": 32,
        "components.protobox_sense.model.tok2vec.name": str(folder / "bert"),
        "components.protobox_sense.model.tok2vec.width": 32,
        "training.optimizer.learn_rate": 0.005,
    }


@pytest.fixture(scope="module")
def trained(overrides, tmp_path_factory):
    output = tmp_path_factory.mktemp("trained")
    train(FINE_TUNED, output, overrides={**overrides, "training.max_epochs": 120})
    return spacy.load(output / "model-last")


def test_a_trained_pipeline_gives_the_usual_attributes(trained):
    barked, lied = (trained(text)[1] for text in ("The dog barked today.", "That dog lied again."))
    assert (barked._.sense, lied._.sense) == ("dog.n.01", "cad.n.01")
    assert dict(barked._.sense_candidates).keys() == {"dog.n.01", "cad.n.01"}
    assert sum(dict(barked._.sense_candidates).values()) == pytest.approx(1)
    assert barked._.is_novel == (barked._.novelty > 0.5)
    unseen = trained("The poodle barked today.")[1]
    assert unseen._.is_novel and unseen._.hypernyms


def test_a_hypernyms_box_comes_to_enclose_its_hyponyms(trained):
    pipe = trained.get_pipe("protobox_sense")
    animal, dog, person = (pipe.box(f"{name}.n.01") for name in ("animal", "dog", "person"))
    assert animal.contains(dog) > 0.8
    assert max(dog.contains(animal), person.contains(dog)) < 0.2
    with pytest.raises(SensesError, match="oak.n.01 was not in this model's training data"):
        pipe.box("oak.n.01")


def test_a_prototype_is_the_mean_of_the_usages_that_the_pipeline_sees(overrides):
    for _ in ("computed", "read from the cache"):
        nlp = init_nlp(spacy.util.load_config(FROZEN, overrides))
        pipe = nlp.get_pipe("protobox_sense")
        texts = [f"The cat purred {ending} ." for ending in ENDINGS]
        vectors = [reading.vectors[1] for reading in pipe.model.predict(list(nlp.pipe(texts)))]
        expected = pipe._head.usage_boxes(pipe._head.project(numpy.array(vectors)).mean(0))
        assert pipe.box("cat.n.01").low == pytest.approx(expected.low, abs=0.005)


def test_instances_keep_their_own_sentences(overrides):
    instances = read_instances(Path(overrides["paths.corpus"], "living_thing", "train.spacy"))
    assert [i.words for i in instances] == [tuple(s.words) for s in sentences(SEEN, ENDINGS)]
    assert all(i.words[i.start : i.end] == (i.use.lemma,) for i in instances)


def reproduce(overrides, output, *options):
    settings = [f"--{name}={value}" for name, value in overrides.items()]
    runs = [f"--only=living_thing-{method}" for method in ("bert_nn", "metric_wsd", "protobox")]
    arguments = [str(FROZEN), str(output), *settings, *runs, *options]
    CliRunner().invoke(app, arguments, catch_exceptions=False)
    return read_results(output)


def test_the_command_repeats_itself_resumes_and_writes_the_tables(overrides, tmp_path):
    page = tmp_path / "page.md"
    page.write_text("a\n<!-- begin protobox-paper-cpu -->old<!-- end protobox-paper-cpu -->\nz")
    first = reproduce(overrides, tmp_path / "first", f"--page={page}")
    text = page.read_text()
    assert text.startswith("a\n") and text.endswith("\nz") and "-->old" not in text
    assert "| 1: instances | train | 40 | 15,838 |" in text
    assert "Not run: artifact-bert_nn" in text
    for method in ("metric_wsd", "protobox"):
        history = first[Run("living_thing", method)]["history"]
        assert history[-1]["loss"] < history[0]["loss"] / 2

    assert reproduce(overrides, tmp_path / "first") == first
    cut = reproduce(overrides, tmp_path / "second", "--minutes=0")
    assert cut[Run("living_thing", "protobox")]["history"][-1]["episodes"] == 1
    for run, result in reproduce(overrides, tmp_path / "second").items():
        assert {**result, "seconds": 0} == {**first[run], "seconds": 0}


@pytest.mark.parametrize(
    "setting, value, message",
    [
        ("paper.method", "boxes", "no method 'boxes'"),
        ("components.protobox_sense.model.beta", 1.5, "between 0 and 1"),
        ("initialize.components.protobox_sense.learner.dev", "none.spacy", "does not exist"),
    ],
)
def test_bad_settings_are_named(overrides, setting, value, message):
    with pytest.raises(SensesError, match=message):
        init_nlp(spacy.util.load_config(FROZEN, {**overrides, setting: value}))


def test_verdicts_need_an_interval_that_excludes_zero():
    ahead, unsure, behind = Estimate(2, 1, 3), Estimate(1, -1, 3), Estimate(-2, -3, -1)
    pairs = [[ahead, ahead], [ahead, unsure], [ahead, Estimate(-1, -3, 1)], [ahead, behind]]
    better = ["holds", "ahead, within noise", "not shown", "fails"]
    assert list(map(claims.verdict_on_better, pairs)) == better
    assert list(map(claims.verdict_on_no_worse, pairs)) == ["holds", "holds", "holds", "fails"]

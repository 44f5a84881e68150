"""The public names. Programs are written against them, so add to these lists and never remove."""

import dataclasses
import hashlib
import inspect
import json
import re
from importlib.metadata import distribution

import pytest
import typer
from spacy.tokens import Span, Token

import spacy_senses
from spacy_protobox.wordnet import load_wordnet
from spacy_senses.cli import main
from spacy_senses.cli.app import app
from spacy_senses.errors import ModelError, SensesError

TEXT = "She has filmed a vlog by the river. We watched the vlog."
METHODS = {
    "protobox_sense": {
        "add_sense": "name lemmas examples? gloss? hypernym?",
        "box": "target",
        "boxes": "targets",
        "disambiguate": "doc targets",
        "load_senses": "path",
        "remove_sense": "name",
        "sense_info": "name",
        "senses_of": "word",
    },
    "tense_sense": {"classify": "tokens form?"},
}
JOB_FLAGS = """--text --input-format --encoding --text-field --skip-bad --model --senses --output -o
    --overwrite --resume --processes --engine --ray-address --format"""
FILTER_FLAGS = "--lemma --sense --hypernym --novel --form --tense-sense --time"
COMMANDS = {
    "annotate": ("", "table jsonl csv html conllu docbin key"),
    "concordance": (FILTER_FLAGS, "table csv"),
    "summary": (f"{FILTER_FLAGS} --by --plot", "table csv"),
    "discover": ("--top --min-count --write-senses", "table jsonl html"),
}


def missing(names, present):
    return set(names.split()) - set(present)


def assert_takes(function, arguments):
    """These come first, and `?` marks a default. Any later argument must have one too."""
    parameters = inspect.signature(function).parameters.values()
    actual = [p.name + "?" * (p.default is not p.empty) for p in parameters]
    expected = arguments.split()
    assert actual[: len(expected)] == expected
    assert all(name.endswith("?") for name in actual[len(expected) :])


@pytest.fixture
def run(capsysbinary):
    def run(*arguments):
        with pytest.raises(SystemExit):
            main(list(arguments))
        return [stream.decode("utf-8-sig") for stream in capsysbinary.readouterr()]

    return run


@pytest.fixture
def output(run):
    return lambda command, kind: run(command, "--text", TEXT, "--format", kind)[0]


def test_attributes(both):
    on_tokens = """sense sense_score sense_candidates sense_info sense_candidate_infos novelty
        is_novel hypernyms"""
    on_spans = """tense_sense tense_score tense_candidates tense_info tense_tokens tense_head
        tense_voice tense_negated"""
    assert all(map(Token.has_extension, on_tokens.split()))
    assert all(map(Span.has_extension, on_spans.split()))
    doc = both(TEXT)
    noun, form = doc.spans["senses"][1][0]._.sense_info, doc.spans["tenses"][0]._.tense_info
    assert not missing(
        "name key offset gloss lemmas supersense ancestors", dataclasses.asdict(noun)
    )
    assert not missing("form layer gloss example time reality", dataclasses.asdict(form))


def test_functions(both):
    for name, methods in METHODS.items():
        for method, arguments in methods.items():
            assert_takes(getattr(both.get_pipe(name), method), arguments)
    nouns = both.get_pipe("protobox_sense")
    assert not missing("taught_senses novelty_threshold", dir(nouns))
    assert not missing("name low high contains overlap plot", dir(nouns.box("dog.n.01")))
    assert_takes(spacy_senses.render, "docs")
    assert issubclass(ModelError, SensesError) and issubclass(SensesError, ValueError)


def test_config_keys(both):
    nouns, tenses = map(both.get_pipe_config, both.pipe_names)
    assert not missing("novelty_threshold n_hypernyms senses model scorer", nouns)
    assert not missing("model scorer", tenses)
    assert not missing("bundled tok2vec", set(nouns["model"]) & set(tenses["model"]))
    registered = """protobox_sense tense_sense spacy_senses.OnnxEncoder.v1
        spacy_senses.TransformerEncoder.v1 spacy_senses.MixedCorpus.v1 spacy_protobox.Boxes.v1
        spacy_protobox.Learner.v1 spacy_protobox.Scorer.v1 spacy_protobox.Prototypes.v1
        spacy_protobox.PrototypeLearner.v1 spacy_protobox.Episodes.v1 spacy_tsd.Classifier.v1
        spacy_tsd.Learner.v1 spacy_tsd.Scorer.v1 spacy_tsd.SequentialModel.v1
        spacy_tsd.SequentialLearner.v1"""
    assert not missing(registered, distribution("spacy-senses").entry_points.names)


def test_sense_ids(both, root):
    tenses = both.get_pipe("tense_sense").classify(both.make_doc("It rains")[1:])
    assert not missing((root / "tests/stored/tense-senses.txt").read_text(), dict(tenses))
    # Stored models refer to WordNet's senses by their place.
    digest = hashlib.sha256(" ".join(load_wordnet().names).encode()).hexdigest()
    assert digest[:16] == "b0c33d03384e989b"


@pytest.mark.parametrize("name", COMMANDS)
def test_flags(name, run):
    flags, formats = COMMANDS[name]
    parameters = typer.main.get_command(app).commands[name].params
    assert not missing(f"{JOB_FLAGS} {flags}", [flag for p in parameters for flag in p.opts])
    for flag, values in ("--format", formats), ("--input-format", "text jsonl conllu docbin xml"):
        _, refusal = run(name, flag, "?")
        assert not missing(values, re.findall(r"'(\w+)'", refusal))


def test_jsonl_fields(output):
    ours = json.loads(output("annotate", "jsonl"))["spacy_senses"]
    assert not missing("format_version file record nouns tenses", ours)
    noun = "start end text lemma sense score key gloss novelty is_novel candidates hypernyms"
    form = "start end text words head form sense score gloss time reality voice negated candidates"
    assert not missing(noun, ours["nouns"][0]) and not missing(form, ours["tenses"][0])
    group = json.loads(output("discover", "jsonl"))
    assert not missing("word count novelty examples nearest_sense hypernyms", group)


@pytest.mark.parametrize(
    ("command", "columns"),
    [
        (
            "annotate",
            "file,record,start,end,kind,left,text,right,item,sense,score,novel,time,gloss",
        ),
        ("summary", "group,kind,item,sense,uses,share,novel"),
    ],
)
def test_csv_columns(command, columns, output):
    assert output(command, "csv").replace('"', "").startswith(columns)


def test_conllu_keys(output):
    misc = output("annotate", "conllu")
    assert all(f"{key}=" in misc for key in ["Sense", "SenseScore", "Novel", "TenseSense"])

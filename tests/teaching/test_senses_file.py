import unicodedata
from pathlib import Path

import pytest
import spacy

from spacy_senses.errors import SensesError

FILE = """\
format_version: 1
senses:
  - name: vlog.video
    lemmas: [vlog]
    hypernym: "diary.n.01"
    examples:
      - She didn't film the café for her vlog.
  - name: pull_request
    lemmas: [pull request]
    gloss: a proposed change to a program
"""
NAMES = ["vlog.video", "pull_request"]


def save(content, name="senses.yaml"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def names(nlp):
    return [sense.name for sense in nlp.get_pipe("protobox_sense").taught_senses]


def test_a_saved_pipeline_needs_no_file_and_removed_senses_stay_removed():
    nlp = spacy.blank("en")
    nouns = nlp.add_pipe("protobox_sense", config={"senses": save(FILE)})
    assert nlp("I watch her vlog")[-1]._.sense == "vlog.video"
    nouns.remove_sense("pull_request")
    nlp.to_disk("saved")
    assert names(spacy.load("saved")) == ["vlog.video"]
    Path("senses.yaml").unlink()
    assert spacy.load("saved")("I watch her vlog")[-1]._.sense == "vlog.video"
    other = save("{format_version: 1, senses: [{name: app, lemmas: app, gloss: a program}]}", "b")
    config = {"components.protobox_sense.senses": other}
    assert names(spacy.load("saved", config=config)) == ["vlog.video", "app"]


def test_a_missing_file_in_the_config_is_reported():
    nlp = spacy.blank("en")
    nlp.add_pipe("protobox_sense", config={"senses": "gone.yaml"})
    with pytest.raises(SensesError, match="gone.yaml does not open"):
        nlp("A dog.")


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + FILE,
        FILE.replace("\n", "\r\n"),
        FILE.replace("\n", "\n\n"),
        FILE.replace("'", "’").replace('"diary.n.01"', "“diary.n.01”"),
        FILE.replace("her vlog", "her\u00a0vlog").replace("pull request", "pull\u00a0request"),
        FILE.replace("for her", "for\n        her"),
        unicodedata.normalize("NFD", FILE),
    ],
    ids=["bom", "crlf", "blank", "curly", "nbsp", "wrapped", "decomposed"],
)
def test_files_as_people_save_them(nlp, nouns, variant):
    def load(content):
        nouns.load_senses(save(content))
        loaded = nouns.taught_senses, [box.low.tolist() for box in nouns.boxes(NAMES)]
        for name in NAMES:
            nouns.remove_sense(name)
        return loaded

    assert load(variant) == load(FILE)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (FILE.replace("pull_request", "vlog.video"), "entry 2, sense 'vlog.video'.*taken"),
        (FILE + "    hypernym: change.n.99\n", "entry 2, sense 'pull_request'.*unknown"),
        (FILE + "    examples: [Pull it.]\n", "entry 2, sense 'pull_request'.*lacks the word"),
        (FILE + "    examples: [{Note: a pull request}]\n", "entry 2.*put quotes"),
        (FILE + "    example: A pull request.\n", "entry 2.*'example' is no field"),
        (FILE + "  - just text\n", "entry 3"),
        (FILE.replace("version: 1", "version: 2"), "Upgrade"),
        (FILE.replace("format_version: 1\n", ""), "format_version: 1"),
        (FILE.replace("senses:", "sense:"), "a list `senses`"),
        (FILE.replace("[vlog]", "[vlog"), "does not parse"),
        (FILE.encode("cp1252"), "Save it as UTF-8"),
        ("", "no senses file"),
    ],
)
def test_a_bad_file_names_its_entry_and_teaches_nothing(nlp, nouns, content, message):
    with pytest.raises(SensesError, match=f"senses.yaml.*{message}"):
        nouns.load_senses(save(content))
    assert names(nlp) == []

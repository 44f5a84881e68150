import pytest
import spacy

from spacy_senses.cli import main


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def _shared_nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("protobox_sense")
    return nlp


@pytest.fixture
def nlp(_shared_nlp):
    """It forgets what each test taught it."""
    yield _shared_nlp
    nouns = _shared_nlp.get_pipe("protobox_sense")
    for sense in reversed(nouns.taught_senses):
        nouns.remove_sense(sense.name)


@pytest.fixture
def nouns(nlp):
    return nlp.get_pipe("protobox_sense")


@pytest.fixture
def cli(capsysbinary):
    """Runs a command line in this process, and gives its output and its messages."""

    def run(words, status=0):
        with pytest.raises(SystemExit) as exit:
            main(words.split())
        out, err = (data.decode() for data in capsysbinary.readouterr())
        assert exit.value.code == status, err
        return out, err

    return run

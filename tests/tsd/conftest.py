import pytest
import spacy


@pytest.fixture(scope="session")
def blank():
    nlp = spacy.blank("en")
    nlp.add_pipe("tense_sense")
    return nlp


@pytest.fixture(scope="session")
def small():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("tense_sense")
    return nlp


@pytest.fixture(params=["blank", "small"])
def nlp(request):
    return request.getfixturevalue(request.param)

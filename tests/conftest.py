from pathlib import Path

import pytest
import spacy


def add_both(nlp):
    nlp.add_pipe("protobox_sense")
    nlp.add_pipe("tense_sense")
    return nlp


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def both():
    return add_both(spacy.blank("en"))


@pytest.fixture(scope="session")
def both_behind_small():
    return add_both(spacy.load("en_core_web_sm"))


@pytest.fixture(scope="session")
def answers():
    """Everything that the components say about a Doc, as plain values."""

    def read(doc):
        nouns = [
            [t.i, t._.sense, t._.sense_score, t._.sense_candidates, t._.novelty, t._.is_novel]
            + [t._.hypernyms, t._.sense_info and t._.sense_info.key]
            for t in doc
        ]
        tenses = [
            [s.start, s.end, s.label_, s._.tense_sense, s._.tense_candidates, s._.tense_voice]
            + [[t.i for t in s._.tense_tokens], s._.tense_negated, s._.tense_info.gloss]
            for s in doc.spans["tenses"]
        ]
        return [nouns, [(s.start, s.end, s.label_) for s in doc.spans["senses"]], tenses]

    return read

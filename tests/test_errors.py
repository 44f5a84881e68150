"""Each error names its cause and its fix."""

import pytest
import spacy
import srsly
from spacy.tokens import Token

from spacy_protobox import architectures
from spacy_senses import encoder
from spacy_tsd import classifier

COMPONENTS = ["protobox_sense", "tense_sense"]


@pytest.mark.parametrize("name", COMPONENTS)
def test_another_language(name):
    with pytest.raises(ValueError, match="English only.*'de'.*English pipeline"):
        spacy.blank("de").add_pipe(name)


@pytest.mark.parametrize("name", COMPONENTS)
def test_an_untrained_component(name):
    nlp = spacy.blank("en")
    nlp.add_pipe(name, config={"model": {"bundled": False}})
    with pytest.raises(ValueError, match="not been trained.*spacy train"):
        nlp("The dog barked.")


@pytest.mark.parametrize("name", COMPONENTS)
def test_a_listener_with_no_encoder(name):
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": 384, "upstream": "*"}
    nlp = spacy.blank("en")
    nlp.add_pipe(name, config={"model": {"tok2vec": listener}})
    with pytest.raises(ValueError, match="encoder that has not run"):
        nlp("The dog barked.")


@pytest.mark.parametrize(
    "config", [{"novelty_threshold": 1.5}, {"n_hypernyms": -1}, {"novelty_threshold": "high"}]
)
def test_a_bad_config_value(config):
    with pytest.raises(ValueError, match=next(iter(config))):
        spacy.blank("en").add_pipe("protobox_sense", config=config)


@pytest.mark.parametrize(
    ("module", "name"),
    [(encoder, "tense_sense"), (architectures, "protobox_sense"), (classifier, "tense_sense")],
)
def test_missing_and_damaged_weights(module, name, tmp_path, monkeypatch):
    data = module.BUNDLED.read_bytes()
    path = tmp_path / "model.bin"
    monkeypatch.setattr(module, "BUNDLED", path)
    with pytest.raises(ValueError, match="model.bin is missing. Reinstall"):
        spacy.blank("en").add_pipe(name)
    flipped = bytearray(data)
    flipped[len(data) // 2] ^= 1
    for damaged in (b"", data[: len(data) // 2], flipped, b"\x05"):
        path.write_bytes(damaged)
        with pytest.raises(ValueError, match="model.bin is damaged. Reinstall"):
            spacy.blank("en").add_pipe(name)


def test_a_file_from_a_later_release(both):
    pipe = both.get_pipe("tense_sense")
    later = srsly.msgpack_loads(pipe.to_bytes()) | {"format_version": 99}
    with pytest.raises(ValueError, match="version 99.*Upgrade"):
        pipe.from_bytes(srsly.msgpack_dumps(later))


def test_another_packages_extension(both, monkeypatch):
    monkeypatch.setitem(
        spacy.tokens.underscore.Underscore.token_extensions, "sense", (0, *[None] * 3)
    )
    assert Token.get_extension("sense")[0] == 0
    with pytest.raises(ValueError, match=r"Token._.sense is already registered.*Rename"):
        spacy.blank("en").add_pipe("protobox_sense")

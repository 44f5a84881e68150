"""Turn a pipeline from `spacy train` into one that needs no torch."""

from typing import Any

import numpy
import spacy
from spacy.language import Language
from thinc.api import to_numpy

from .. import storage
from ..encoder import KIND, open_encoder
from ..pipe import SensePipe
from .graph import build_graph
from .quantise import parameter_names, quantise

_ONNX_ENCODER = {"@architectures": "spacy_senses.OnnxEncoder.v1", "bundled": False}
_CONFIG_KEYS = (
    "vocab_size",
    "hidden_size",
    "num_hidden_layers",
    "num_attention_heads",
    "intermediate_size",
    "max_position_embeddings",
    "type_vocab_size",
    "layer_norm_eps",
)


def pack_encoder(shim: Any, tagger: storage.Payload) -> bytes:
    config = {key: getattr(shim.transformer.config, key) for key in _CONFIG_KEYS}
    weights = quantise(shim.transformer)
    return storage.pack(
        KIND,
        {
            "config": config,
            "graph": build_graph(config, weights),
            "weights": weights,
            "parameter_names": parameter_names(config["num_hidden_layers"]),
            "tokenizer": shim.tokenizer_json,
            "tagger": tagger,
        },
    )


def _tagger_weights(tagger: Any) -> storage.Payload:
    softmax = tagger.model.get_ref("softmax")
    return {
        "labels": list(tagger.labels),
        "W": numpy.ascontiguousarray(to_numpy(softmax.get_param("W")).T),
        "b": to_numpy(softmax.get_param("b")),
    }


def export(trained: Language) -> Language:
    """The trained components, each with the int8 form of the encoder that it listened to."""
    tok2vec: Any = trained.get_pipe("tok2vec")
    tagger = _tagger_weights(trained.get_pipe("tagger"))
    encoder = open_encoder(pack_encoder(tok2vec.model.shims[0], tagger))
    nlp = spacy.blank("en")
    for name, pipe in trained.pipeline:
        if isinstance(pipe, SensePipe):
            config = trained.config.interpolate()["components"][name]
            config["model"]["tok2vec"] = _ONNX_ENCODER
            config["model"]["bundled"] = False
            model = nlp.add_pipe(config.pop("factory"), name, config=config).model  # type: ignore[attr-defined]
            model.get_ref("tok2vec").attrs["encoder"] = encoder
            model.attrs["head"].from_bytes(pipe.model.attrs["head"].to_bytes())
    return nlp

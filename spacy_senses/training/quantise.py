"""Turn a trained BERT into int8 weights, and those weights back into a trainable BERT."""

from typing import Any

import numpy
import torch
from spacy_transformers.data_classes import HFObjects
from tokenizers import Tokenizer
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from ..gpu import dequantise
from ..storage import Payload

WEIGHT_LEVELS = 63  # 7 bits: AVX2 adds pairs of products in 16 bits, and 8 could saturate
_MATRICES = {
    "qkv": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "attended": ("attention.output.dense",),
    "hidden": ("intermediate.dense",),
    "output": ("output.dense",),
}
_NORMS = {"attended": "attention.output.LayerNorm", "output": "output.LayerNorm"}


def parameter_names(layers: int) -> dict[str, list[str]]:
    """For each tensor of the graph, the torch parameters that it joins."""
    names = {
        "words": ["embeddings.word_embeddings.weight"],
        "positions": ["embeddings.position_embeddings.weight"],
        "cases": ["embeddings.token_type_embeddings.weight"],
        "embeddings.gain": ["embeddings.LayerNorm.weight"],
        "embeddings.shift": ["embeddings.LayerNorm.bias"],
    }
    for layer in range(layers):
        prefix = f"encoder.layer.{layer}"
        for name, modules in _MATRICES.items():
            names[f"{layer}.{name}"] = [f"{prefix}.{module}.weight" for module in modules]
            names[f"{layer}.{name}.bias"] = [f"{prefix}.{module}.bias" for module in modules]
        for name, module in _NORMS.items():
            names[f"{layer}.{name}.gain"] = [f"{prefix}.{module}.weight"]
            names[f"{layer}.{name}.shift"] = [f"{prefix}.{module}.bias"]
    return names


def quantise(transformer: Any) -> dict[str, numpy.ndarray]:
    state = transformer.state_dict()
    weights = {}
    for name, parts in parameter_names(transformer.config.num_hidden_layers).items():
        weight = torch.cat([state[part] for part in parts]).float().cpu().numpy()
        if name == "words":
            scale = numpy.abs(weight).max(1, keepdims=True) / 127
        elif _is_matrix(name):
            weight = weight.T
            scale = numpy.abs(weight).max(0) / WEIGHT_LEVELS
        else:
            weights[name] = weight
            continue
        scale = numpy.maximum(scale, 1e-12)
        weights[name] = numpy.ascontiguousarray(numpy.rint(weight / scale), dtype="int8")
        weights[f"{name}.scale"] = scale
    return weights


def restore_transformer(payload: Payload) -> HFObjects:
    transformer = BertModel(BertConfig(**payload["config"]))
    state = transformer.state_dict()
    for name, weight in dequantise(payload["weights"]).items():
        parts = payload["parameter_names"][name]
        pieces = numpy.split(weight.T if _is_matrix(name) else weight, len(parts))
        for part, piece in zip(parts, pieces, strict=True):
            state[part].copy_(torch.tensor(piece))
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=Tokenizer.from_str(payload["tokenizer"]))
    return HFObjects(tokenizer, transformer, None)


def _is_matrix(name: str) -> bool:
    return name.rpartition(".")[2] in _MATRICES

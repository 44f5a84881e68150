"""Small pieces of the stored model: int8 tables, and the networks that calibration fits."""

import numpy

from spacy_senses.storage import Payload


def compress(rows: numpy.ndarray) -> Payload:
    """A byte for each value, with a range for each row."""
    low, high = rows.min(1, keepdims=True), rows.max(1, keepdims=True)
    shift, scale = (high + low) / 2, numpy.maximum((high - low) / 254, 1e-8)
    values = numpy.rint((rows - shift) / scale).astype("int8")
    return {"values": values, "scale": scale.astype("float32"), "shift": shift.astype("float32")}


def expand(table: Payload, rows: numpy.ndarray | slice) -> numpy.ndarray:
    return table["values"][rows] * table["scale"][rows] + table["shift"][rows]


def apply_network(network: Payload, features: numpy.ndarray) -> numpy.ndarray:
    """One logit for each row: a linear term, plus a tanh layer if the network has one."""
    logits = features @ network["linear"] + network["bias"]
    if "hidden" in network:
        hidden = numpy.tanh(features @ network["hidden"] + network["hidden_bias"])
        logits += hidden @ network["output"]
    return logits


def sigmoid(logits: numpy.ndarray) -> numpy.ndarray:
    return 1 / (1 + numpy.exp(-logits.clip(-30, 30)))

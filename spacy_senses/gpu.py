"""The shipped encoder's weights on CuPy: ONNX Runtime has no int8 kernels for a GPU."""

from typing import Any

import numpy

from .storage import Payload


def dequantise(weights: Payload) -> dict[str, numpy.ndarray]:
    """float32 weights by the graph's tensor names."""
    return {
        name: weight.astype("float32") * weights.get(f"{name}.scale", 1)
        for name, weight in weights.items()
        if not name.endswith(".scale")
    }


class GpuTransformer:
    """BERT's forward pass, called like an ONNX Runtime session."""

    def __init__(self, payload: Payload) -> None:
        import cupy
        from cupyx.scipy.special import erf, softmax

        self._xp, self._erf, self._softmax = cupy, erf, softmax
        self._config = payload["config"]
        self._weights = {k: cupy.asarray(w) for k, w in dequantise(payload["weights"]).items()}

    def run(self, _outputs: None, inputs: dict[str, numpy.ndarray]) -> list[numpy.ndarray]:
        ids, cases = (self._xp.asarray(inputs[name]) for name in ("piece_ids", "case_ids"))
        weights, heads = self._weights, self._config["num_attention_heads"]
        states = weights["words"][ids] + weights["cases"][cases]
        states = self._norm("embeddings", states + weights["positions"][: ids.shape[1]])
        for layer in range(self._config["num_hidden_layers"]):
            qkv = self._linear(f"{layer}.qkv", states).reshape(*ids.shape, 3, heads, -1)
            query, key, value = qkv.transpose(2, 0, 3, 1, 4)
            attention = self._softmax(query @ key.swapaxes(2, 3) / key.shape[3] ** 0.5, axis=-1)
            attended = (attention @ value).swapaxes(1, 2).reshape(states.shape)
            states = states + self._linear(f"{layer}.attended", attended)
            states = self._norm(f"{layer}.attended", states)
            hidden = self._linear(f"{layer}.hidden", states)
            hidden *= (1 + self._erf(hidden / 2**0.5)) / 2
            states = states + self._linear(f"{layer}.output", hidden)
            states = self._norm(f"{layer}.output", states)
        return [states.get()]

    def _linear(self, name: str, x: Any) -> Any:
        return x @ self._weights[name] + self._weights[f"{name}.bias"]

    def _norm(self, name: str, x: Any) -> Any:
        x = x - x.mean(-1, keepdims=True)
        x /= self._xp.sqrt((x * x).mean(-1, keepdims=True) + self._config["layer_norm_eps"])
        return x * self._weights[f"{name}.gain"] + self._weights[f"{name}.shift"]

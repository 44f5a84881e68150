"""BERT as an ONNX graph whose int8 activations have a scale for each token.

ONNX Runtime's stock quantisation takes one scale for a whole batch, which would make an
answer depend on its neighbours. The weights stay outside the graph, under its tensor names.
"""

from typing import Any

import numpy
import onnx
from onnx import TensorProto, helper, numpy_helper

_RUNTIME_OPERATORS = {
    "MatMulIntegerToFloat",
    "MultiHeadAttention",
    "SkipLayerNormalization",
    "BiasGelu",
}
_CONSTANTS = {
    "one": numpy.array(1, "float32"),
    "levels": numpy.array(1 / 127, "float32"),
    "tiny": numpy.array(1e-12, "float32"),
    "zero_point": numpy.array(128, "uint8"),
    "zero": numpy.array([0], "int64"),
    "last_axis": numpy.array([-1], "int64"),
}


class _Builder:
    def __init__(self, config: dict[str, Any]) -> None:
        self.config = config
        self.nodes: list[Any] = []

    def add(self, operator: str, *inputs: str, outputs: int = 1, **attributes: Any) -> Any:
        names = [f"{operator}.{len(self.nodes)}.{i}" for i in range(outputs)]
        domain = "com.microsoft" if operator in _RUNTIME_OPERATORS else ""
        self.nodes.append(helper.make_node(operator, inputs, names, domain=domain, **attributes))
        return names[0] if outputs == 1 else names

    def embed(self) -> str:
        words = self.add("Cast", self.add("Gather", "words", "piece_ids"), to=TensorProto.FLOAT)
        words = self.add("Mul", words, self.add("Gather", "words.scale", "piece_ids"))
        length = self.add("Shape", "piece_ids", start=1)
        positions = self.add("Slice", "positions", "zero", length)
        marks = self.add("Add", self.add("Gather", "cases", "case_ids"), positions)
        return self.add_and_norm("embeddings", words, marks)

    def product(self, name: str, x: str) -> str:
        largest = self.add("ReduceMax", self.add("Abs", x), "last_axis")
        scale = self.add("Add", self.add("Mul", largest, "levels"), "tiny")
        scaled = self.add("Mul", x, self.add("Reciprocal", scale))
        quantised = self.add("QuantizeLinear", scaled, "one", "zero_point")
        inputs = quantised, name, "one", f"{name}.scale", "zero_point"
        return self.add("Mul", self.add("MatMulIntegerToFloat", *inputs), scale)

    def add_and_norm(self, name: str, x: str, skip: str, *bias: str) -> str:
        inputs = x, skip, f"{name}.gain", f"{name}.shift", *bias
        return self.add("SkipLayerNormalization", *inputs, epsilon=self.config["layer_norm_eps"])

    def layer(self, i: int, x: str) -> str:
        qkv = self.add("Split", self.product(f"{i}.qkv", x), outputs=3, axis=-1, num_outputs=3)
        heads = self.config["num_attention_heads"]
        attended = self.add("MultiHeadAttention", *qkv, f"{i}.qkv.bias", num_heads=heads)
        attended = self.product(f"{i}.attended", attended)
        x = self.add_and_norm(f"{i}.attended", attended, x, f"{i}.attended.bias")
        hidden = self.add("BiasGelu", self.product(f"{i}.hidden", x), f"{i}.hidden.bias")
        output = self.product(f"{i}.output", hidden)
        return self.add_and_norm(f"{i}.output", output, x, f"{i}.output.bias")


def build_graph(config: dict[str, Any], weights: dict[str, numpy.ndarray]) -> bytes:
    builder = _Builder(config)
    states = builder.embed()
    for layer in range(config["num_hidden_layers"]):
        states = builder.layer(layer, states)
    graph = helper.make_graph(
        builder.nodes,
        "encoder",
        [
            helper.make_tensor_value_info(name, TensorProto.INT64, ["windows", "pieces"])
            for name in ("piece_ids", "case_ids")
        ],
        [helper.make_tensor_value_info(states, TensorProto.FLOAT, None)],
        [numpy_helper.from_array(value, name) for name, value in _CONSTANTS.items()]
        + [_placeholder(name, weight) for name, weight in weights.items()],
    )
    opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()


def _placeholder(name: str, weight: numpy.ndarray) -> onnx.TensorProto:
    data_type = helper.np_dtype_to_tensor_dtype(weight.dtype)
    tensor = TensorProto(
        name=name, dims=weight.shape, data_type=data_type, data_location=TensorProto.EXTERNAL
    )
    tensor.external_data.add(key="location", value="weights")
    return tensor

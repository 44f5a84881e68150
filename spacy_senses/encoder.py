"""The shipped encoder: an int8 transformer on ONNX Runtime, with its part-of-speech head."""

import hashlib
import os
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy
from spacy.tokens import Doc

from . import storage
from .gpu import GpuTransformer
from .recent import RecentVectors
from .windows import Window, Windower

BUNDLED = Path(__file__).parent / "data" / "encoder.bin"
KIND = "encoder"
RUN_PIECES = 256  # larger runs fall out of the processor's cache
MAX_THREADS = 8

_OPEN: "WeakValueDictionary[str, Encoder]" = WeakValueDictionary()
_OPENING = threading.Lock()


def open_encoder(data: bytes, source: str = "the saved pipeline") -> "Encoder":
    """Equal bytes give the same object, so that components share one session and one pass."""
    digest = hashlib.sha256(data).hexdigest()
    with _OPENING:
        if (encoder := _OPEN.get(digest)) is None:
            encoder = _OPEN[digest] = Encoder(data, source)
    return encoder


def open_bundled_encoder() -> "Encoder":
    return open_encoder(storage.read_bytes(BUNDLED), str(BUNDLED))


class Encoder:
    def __init__(self, data: bytes, source: str) -> None:
        self.data = data
        self.payload = storage.unpack(KIND, data, source)
        self.width: int = self.payload["config"]["hidden_size"]
        self._windower = Windower(self.payload["tokenizer"])
        self._recent = RecentVectors()

    def __reduce__(self) -> tuple[Callable[[bytes], "Encoder"], tuple[bytes]]:
        return open_encoder, (self.data,)

    def __call__(self, docs: Sequence[Doc], *, gpu: bool = False) -> list[numpy.ndarray]:
        """A float16 vector for each token; zero for whitespace."""
        return self._recent.get(docs, lambda missing: self._encode(missing, gpu))

    def tag(self, vectors: numpy.ndarray) -> list[str]:
        """Penn Treebank tags from one Doc's vectors."""
        tagger = self.payload["tagger"]
        best: list[int] = []
        for start in range(0, len(vectors), 4096):
            scores = vectors[start : start + 4096].astype("float32") @ tagger["W"]
            blank = ~scores.any(1)
            best += numpy.where(blank, -1, (scores + tagger["b"]).argmax(1)).tolist()
        labels = [*tagger["labels"], "_SP"]
        return [labels[i] for i in best]

    def _encode(self, docs: Sequence[Doc], gpu: bool) -> list[numpy.ndarray]:
        vectors = [numpy.zeros((len(doc), self.width), "float16") for doc in docs]
        # Only windows of one length share a run. With no padding, and a scale for each
        # token, a window's vectors cannot depend on its neighbours.
        by_length: dict[int, list[tuple[numpy.ndarray, Window]]] = defaultdict(list)
        for doc, output in zip(docs, vectors, strict=True):
            for window in self._windower(doc):
                by_length[len(window.ids)].append((output, window))
        runs = []
        for length, group in sorted(by_length.items(), reverse=True):
            size = 256 if gpu else max(1, RUN_PIECES // length)
            runs += [group[i : i + size] for i in range(0, len(group), size)]
        transformer = self._gpu_transformer if gpu else self._session

        def encode_run(run: list[tuple[numpy.ndarray, Window]]) -> None:
            ids = numpy.stack([window.ids for _, window in run])
            cases = numpy.stack([window.cases for _, window in run])
            (states,) = transformer.run(None, {"piece_ids": ids, "case_ids": cases})
            for (output, window), window_states in zip(run, states, strict=True):
                output[window.tokens] = window.pool(window_states)

        threads = 1 if gpu else min(_thread_limit(), len(runs))
        with ThreadPoolExecutor(max(threads, 1)) as pool:
            list((pool.map if threads > 1 else map)(encode_run, runs))
        return vectors

    @cached_property
    def _session(self) -> Any:
        import onnxruntime  # not at the top: every spaCy pipeline imports this module

        options = onnxruntime.SessionOptions()
        # Runs go to our own short-lived threads. A session with none of its own survives fork.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False
        weights = self.payload["weights"]
        self._tensors = [onnxruntime.OrtValue.ortvalue_from_numpy(w) for w in weights.values()]
        options.add_external_initializers(list(weights), self._tensors)
        return onnxruntime.InferenceSession(
            self.payload["graph"], options, providers=["CPUExecutionProvider"]
        )

    @cached_property
    def _gpu_transformer(self) -> GpuTransformer:
        return GpuTransformer(self.payload)


def _thread_limit() -> int:
    if (limit := os.environ.get("OMP_NUM_THREADS", "")).isdigit():
        return int(limit)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)

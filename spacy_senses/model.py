"""The Thinc model of either component: an encoder layer, and a head that reads its vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NoReturn

import numpy
from spacy import registry
from spacy.pipeline.tok2vec import Tok2VecListener
from spacy.tokens import Doc
from thinc.api import Model, deserialize_attr, serialize_attr, to_numpy

from . import storage
from .encoder import Encoder, open_bundled_encoder, open_encoder
from .errors import ModelError
from .tags import given_tags


@dataclass
class Reading:
    """What the encoder makes of one Doc."""

    doc: Doc
    vectors: numpy.ndarray  # a row for each token; may be float16, so cast the rows you use
    tags: list[str]  # Penn Treebank tags: the Doc's where it has them, else `own_tags`
    own_tags: list[str]  # the encoder's, whatever the Doc says; `tags` if it has no tagger


class Head:
    """Trained weights and the NumPy code that applies them. Subclasses add the code.

    `weights` holds only what msgpack can store, and is replaced whole by `load`.
    """

    kind: ClassVar[str]  # names the format of the weights, in files and in errors

    def __init__(self, bundled: Path | None = None) -> None:
        self.weights: storage.Payload = {}
        if bundled is not None:
            self.load(storage.read(self.kind, bundled))

    def load(self, weights: storage.Payload) -> None:
        """Override to derive tables from the weights."""
        self.weights = weights

    def to_bytes(self) -> bytes:
        return storage.pack(self.kind, self.weights)

    def from_bytes(self, data: bytes) -> "Head":
        if weights := storage.unpack(self.kind, data):
            self.load(weights)
        return self


class _NoEncoder:
    def __call__(self, docs: Sequence[Doc], gpu: bool) -> NoReturn:
        raise ModelError(
            "This encoder has no weights. Load a saved pipeline, or set its `bundled` to true."
        )


@serialize_attr.register(Head)
def _serialize_head(_: Head, head: Head, name: str, model: Model) -> bytes:
    return head.to_bytes()


@deserialize_attr.register(Head)
def _deserialize_head(head: Head, data: bytes, name: str, model: Model) -> Head:
    return head.from_bytes(data)


@serialize_attr.register(Encoder)
def _serialize_encoder(_: Encoder, encoder: Encoder, name: str, model: Model) -> bytes:
    return encoder.data


@deserialize_attr.register(Encoder)
@deserialize_attr.register(_NoEncoder)
def _deserialize_encoder(_: object, data: bytes, name: str, model: Model) -> Encoder:
    return open_encoder(data)


def build_model(tok2vec: Model, head: Head) -> Model[Sequence[Doc], list[Reading]]:
    return Model("senses", _read, layers=[tok2vec], refs={"tok2vec": tok2vec}, attrs={"head": head})


def _read(model: Model, docs: Sequence[Doc], is_train: bool) -> tuple[list[Reading], Callable]:
    tok2vec = model.layers[0]
    if isinstance(tok2vec, Tok2VecListener) and any(len(d) != len(d.tensor) for d in docs):
        # A listener would answer from zeros.
        raise ModelError(
            "This component listens to a shared encoder that has not run on the text. Keep the "
            "'tok2vec' component before it, or export the pipeline so that it has its own."
        )
    encoder = tok2vec.attrs.get("encoder")
    readings = []
    for doc, vectors in zip(docs, map(to_numpy, tok2vec.predict(docs)), strict=True):
        own = encoder.tag(vectors) if encoder else None
        if own is None and len(doc) and not doc.has_annotation("TAG"):
            raise ModelError(
                "This component's encoder has no tagger of its own, and the text has no tags. "
                "Add a 'tagger' component before it."
            )
        tags = given_tags(doc, own)
        readings.append(Reading(doc, vectors, tags, own or tags))
    return readings, _no_gradient


def _no_gradient(_: Any) -> list[Any]:
    return []


@registry.architectures("spacy_senses.OnnxEncoder.v1")
def build_onnx_encoder(bundled: bool = True) -> Model[Sequence[Doc], list[numpy.ndarray]]:
    """The bundled encoder, or a place for the one that a saved pipeline brings."""
    encoder = open_bundled_encoder() if bundled else _NoEncoder()
    return Model("onnx-encoder", _encode, attrs={"encoder": encoder})


def _encode(model: Model, docs: Sequence[Doc], is_train: bool) -> tuple[Any, Callable]:
    return model.attrs["encoder"](docs, gpu=model.ops.device_type == "gpu"), _no_gradient


@registry.architectures("spacy_senses.TransformerEncoder.v1")
def build_transformer_encoder(
    name: str, width: int, learn_rate_scale: float = 0.1, frozen: bool = False
) -> Model:
    """A trainable BERT-family encoder, by its Hugging Face name, or "bundled"."""
    try:
        from .training.transformer import build
    except ImportError as error:
        raise ModelError(
            "This pipeline has a torch encoder. Install spacy-senses with its 'train' extra."
        ) from error
    return build(name, width, learn_rate_scale, frozen)


@registry.readers("spacy_senses.MixedCorpus.v1")
def make_mixed_corpus(folder: str, repeats: dict[str, int], limit: int = 0) -> Callable:
    """The DocBins `<folder>/<name>.spacy`. With `limit`, about that many Docs of each."""
    from .training.reader import MixedCorpus

    return MixedCorpus(folder, repeats, limit)

"""The trainable encoder: a spacy-transformers model that reads the same windows as the shipped one."""

import random
from collections.abc import Callable, Sequence
from typing import Any

import numpy
import torch
from spacy.tokens import Doc
from spacy_transformers.data_classes import HFObjects
from spacy_transformers.layers.hf_shim import HFShim
from spacy_transformers.layers.transformer_model import huggingface_from_pretrained
from thinc.api import Model, Optimizer, get_torch_default_device, torch2xp, xp2torch

from ..encoder import open_bundled_encoder
from ..errors import SensesError
from ..windows import CASES, CONTEXT_PIECES, Window, Windower
from .precision import mixed_precision
from .quantise import restore_transformer
from .reader import UNRELATED

# A third of training Docs are read a sentence at a time, so that a lone sentence works well.
TRAINING_CONTEXTS = (0, CONTEXT_PIECES, CONTEXT_PIECES)
RUN_PIECES = {"cpu": 768, "cuda": 32768}  # short runs waste less on padding; few suit a GPU


class EncoderShim(HFShim):
    """Steps with torch's fused AdamW, at a fraction of the heads' learning rate."""

    def __init__(self, learn_rate_scale: float) -> None:
        super().__init__(HFObjects(None, None, None))
        self._learn_rate_scale = learn_rate_scale
        self._torch_optimizer: Any = None
        self._windower: Windower | None = None

    @property
    def transformer(self) -> Any:
        return self._hfmodel.transformer

    @property
    def tokenizer_json(self) -> str:
        return self._hfmodel.tokenizer.backend_tokenizer.to_str()

    @property
    def windower(self) -> Windower:
        self._windower = self._windower or Windower(self.tokenizer_json)
        return self._windower

    def set_transformer(self, objects: HFObjects) -> None:
        self._hfmodel, self._model = objects, objects.transformer

    def finish_update(self, optimizer: Optimizer) -> None:
        parameters = [p for p in self.transformer.parameters() if p.grad is not None]
        if not parameters:
            return
        if self._torch_optimizer is None:
            self._torch_optimizer = torch.optim.AdamW(parameters, weight_decay=0.01, fused=True)
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        self._torch_optimizer.param_groups[0]["lr"] = optimizer.learn_rate * self._learn_rate_scale
        self._torch_optimizer.step()
        self._torch_optimizer.zero_grad()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_windower": None, "_torch_optimizer": None}


def build(name: str, width: int, learn_rate_scale: float, frozen: bool) -> Model:
    return Model(
        "transformer-encoder",
        _forward,
        init=_initialize,
        dims={"nO": width},
        attrs={"name": name, "frozen": frozen},
        shims=[EncoderShim(learn_rate_scale)],
    )


def _initialize(model: Model, X: Any = None, Y: Any = None) -> None:
    shim: Any = model.shims[0]
    if shim.transformer is not None:
        return
    name = model.attrs["name"]
    if name == "bundled":
        objects = restore_transformer(open_bundled_encoder().payload)
    else:
        objects = huggingface_from_pretrained(name, {"use_fast": True}, {})
        _add_case_embeddings(objects.transformer, name)
    if (width := objects.transformer.config.hidden_size) != model.get_dim("nO"):
        raise SensesError(f"{name} has width {width}. Set the config's `width` to that.")
    objects.transformer.to(get_torch_default_device())
    # Words that training never sees must stay comparable with those that it does.
    objects.transformer.embeddings.word_embeddings.requires_grad_(False)
    shim.set_transformer(objects)


def _add_case_embeddings(transformer: Any, name: str) -> None:
    if transformer.config.model_type != "bert":
        raise SensesError(f"{name} is not a BERT model. Name one, such as bert-base-uncased.")
    first_segment = transformer.embeddings.token_type_embeddings.weight.data[0]
    transformer.embeddings.token_type_embeddings = torch.nn.Embedding.from_pretrained(
        first_segment.repeat(CASES, 1), freeze=False
    )
    transformer.config.type_vocab_size = CASES


def _forward(model: Model, docs: Sequence[Doc], is_train: bool) -> tuple[list[Any], Callable]:
    shim: Any = model.shims[0]
    learning = is_train and not model.attrs["frozen"]
    starts = numpy.cumsum([0, *map(len, docs)]).tolist()
    windows = [
        (start, window)
        for start, doc in zip(starts, docs, strict=False)
        for window in shim.windower(doc, _context(doc, learning))
    ]
    shim.transformer.train(learning)
    device = shim.transformer.device
    vectors = torch.zeros(starts[-1], model.get_dim("nO"), device=device)
    with torch.set_grad_enabled(learning):
        for run in _runs(windows, RUN_PIECES[device.type]):
            vectors = vectors.index_add(0, *_encode(shim.transformer, run))

    def backprop(gradients: list[Any]) -> list[Any]:
        if vectors.requires_grad:
            vectors.backward(xp2torch(model.ops.xp.concatenate(gradients)))
        return []

    flat = torch2xp(vectors.detach())
    return [flat[start:end] for start, end in zip(starts, starts[1:], strict=False)], backprop


def _context(doc: Doc, learning: bool) -> int:
    if doc.user_data.get(UNRELATED):
        return 0
    return random.choice(TRAINING_CONTEXTS) if learning else CONTEXT_PIECES


def _runs(windows: list[tuple[int, Window]], pieces: int) -> list[list[tuple[int, Window]]]:
    runs: list[list[tuple[int, Window]]] = []
    for item in sorted(windows, key=lambda item: len(item[1].ids)):
        if not runs or (len(runs[-1]) + 1) * len(item[1].ids) > pieces:
            runs.append([])
        runs[-1].append(item)
    return runs


def _encode(transformer: Any, run: list[tuple[int, Window]]) -> tuple[torch.Tensor, torch.Tensor]:
    """Each wordpiece's token, and its share of that token's mean vector."""
    shape = len(run), len(run[-1][1].ids)
    ids, cases, mask, tokens = numpy.zeros((4, *shape), "int64")
    shares = numpy.zeros(shape, "float32")
    for row, (start, window) in enumerate(run):
        length, sizes = len(window.ids), numpy.diff(window.bounds)
        ids[row, :length], cases[row, :length], mask[row, :length] = window.ids, window.cases, 1
        answered = slice(window.bounds[0], window.bounds[-1])
        tokens[row, answered] = numpy.repeat(start + window.tokens, sizes)
        shares[row, answered] = numpy.repeat(1 / sizes, sizes)
    ids, cases, mask, tokens, shares = (
        torch.from_numpy(array).to(transformer.device)
        for array in (ids, cases, mask, tokens, shares)
    )
    with mixed_precision(transformer.device):
        output = transformer(input_ids=ids, token_type_ids=cases, attention_mask=mask)
    return tokens.flatten(), (output.last_hidden_state.float() * shares[..., None]).flatten(0, 1)

"""The trainable encoder: a spacy-transformers model that reads the shipped one's windows."""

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
from ..windows import CASES, CONTEXT_PIECES, MAX_PIECES, Window, Windower
from .precision import mixed_precision
from .quantise import restore_transformer
from .reader import UNRELATED

# A third of training Docs are read a sentence at a time, so that a lone sentence works well.
TRAINING_CONTEXTS = (0, CONTEXT_PIECES, CONTEXT_PIECES)
ROW_PIECES = MAX_PIECES + 2
RUN_ROWS = {"cpu": 32, "cuda": 256}

PlacedWindow = tuple[int, Window]  # with the place of its Doc's first token in the batch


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
        attrs={"name": name, "frozen": frozen, "dropout_rate": 0.0},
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
    _prepare(shim.transformer, model.attrs["dropout_rate"] if learning else 0.0)
    device = shim.transformer.device
    vectors = torch.zeros(starts[-1], model.get_dim("nO"), device=device)
    with torch.set_grad_enabled(learning):
        rows = _rows(windows)
        for first in range(0, len(rows), RUN_ROWS[device.type]):
            run = rows[first : first + RUN_ROWS[device.type]]
            vectors = vectors.index_add(0, *_encode(shim.transformer, run))

    def backprop(gradients: list[Any]) -> list[Any]:
        if vectors.requires_grad:
            vectors.backward(xp2torch(model.ops.xp.concatenate(gradients)))
        return []

    flat = torch2xp(vectors.detach())
    return [flat[start:end] for start, end in zip(starts, starts[1:], strict=False)], backprop


def _prepare(transformer: Any, dropout: float) -> None:
    # On a CPU, the fused kernel's backward pass takes longer than all the matrix products.
    transformer.config._attn_implementation = "eager"
    transformer.train(dropout > 0)
    for module in transformer.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = dropout


def _context(doc: Doc, learning: bool) -> int:
    if doc.user_data.get(UNRELATED):
        return 0
    return random.choice(TRAINING_CONTEXTS) if learning else CONTEXT_PIECES


def _rows(windows: list[PlacedWindow]) -> list[list[PlacedWindow]]:
    """Pack the windows into rows of one length, longest first.

    That leaves hardly any padding, and so few shapes that a CPU can reuse its compiled kernels.
    """
    rows: list[list[PlacedWindow]] = []
    room: list[int] = []
    for item in sorted(windows, key=lambda item: -len(item[1].ids)):
        size = len(item[1].ids)
        row = next((row for row, free in enumerate(room) if free >= size), len(rows))
        if row == len(rows):
            rows.append([])
            room.append(ROW_PIECES)
        rows[row].append(item)
        room[row] -= size
    return rows


def _encode(transformer: Any, rows: list[list[PlacedWindow]]) -> tuple[torch.Tensor, torch.Tensor]:
    """Each wordpiece's token, and its share of that token's mean vector."""
    columns = numpy.zeros((5, len(rows), ROW_PIECES), "int64")
    ids, cases, positions, owners, tokens = columns
    shares = numpy.zeros(ids.shape, "float32")
    for row, items in enumerate(rows):
        at = 0
        for number, (start, window) in enumerate(items, 1):
            whole, sizes = slice(at, at + len(window.ids)), numpy.diff(window.bounds)
            ids[row, whole], cases[row, whole] = window.ids, window.cases
            positions[row, whole], owners[row, whole] = range(len(window.ids)), number
            answered = slice(at + window.bounds[0], at + window.bounds[-1])
            tokens[row, answered] = numpy.repeat(start + window.tokens, sizes)
            shares[row, answered] = numpy.repeat(1 / sizes, sizes)
            at = whole.stop
    device = transformer.device
    ids, cases, positions, owners, tokens = torch.from_numpy(columns).to(device)
    apart = owners[:, None, :, None] != owners[:, None, None, :]
    mask = (apart * -1e4).bfloat16()  # the narrowest type, so that adding it widens nothing
    with mixed_precision(device):
        states = transformer.embeddings(input_ids=ids, token_type_ids=cases, position_ids=positions)
        states = transformer.encoder(states, attention_mask=mask).last_hidden_state
    weighted = states.float() * torch.from_numpy(shares).to(device)[..., None]
    return tokens.flatten(), weighted.flatten(0, 1)

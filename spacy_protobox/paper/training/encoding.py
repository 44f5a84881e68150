"""The encoder's vector for each instance. Every sentence is read alone."""

import hashlib
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy
import torch
from spacy.attrs import SENT_START
from spacy.tokens import Doc
from thinc.api import Model, torch2xp, xp2torch

from spacy_senses.training.reader import UNRELATED

from ...training.sentences import english
from .instances import Instance

INSTANCES_AT_ONCE = 1024


class NounEncoder:
    def __init__(self, tok2vec: Model, device: torch.device) -> None:
        self._tok2vec, self._device = tok2vec, device

    def encode(self, instances: Sequence[Instance]) -> torch.Tensor:
        # Sorted, so that each sentence is read once, beside others of its length.
        order = sorted(range(len(instances)), key=lambda i: _length_and_text(instances[i]))
        parts = []
        for start in range(0, len(order), INSTANCES_AT_ONCE):
            doc, extents = _pack([instances[i] for i in order[start : start + INSTANCES_AT_ONCE]])
            (tokens,) = self._tok2vec.predict([doc])
            parts.append(mean_rows(xp2torch(tokens).to(self._device).float(), extents))
        return torch.cat(parts)[numpy.argsort(order)]

    def begin_update(self, instances: Sequence[Instance]) -> tuple[torch.Tensor, Callable]:
        """The vectors, and what to call once a loss has been sent back through them."""
        doc, extents = _pack(instances)
        (array,), backprop = self._tok2vec.begin_update([doc])
        tokens = xp2torch(array).to(self._device).float().requires_grad_()
        return mean_rows(tokens, extents), lambda: backprop([torch2xp(tokens.grad)])


class FrozenNounEncoder(NounEncoder):
    """Reads each instance once. With a `folder`, later runs with this encoder do not read it."""

    def __init__(self, tok2vec: Model, device: torch.device, folder: Path | None) -> None:
        super().__init__(tok2vec, device)
        self._folder = folder and folder / f"{_digest(tok2vec.attrs['name']):016x}"
        self._vectors: dict[int, numpy.ndarray] = {}
        self._by_instance: dict[Instance, numpy.ndarray] = {}
        for file in sorted(self._folder.glob("*.npz")) if self._folder else ():
            with numpy.load(file) as saved:
                self._vectors.update(zip(saved["keys"].tolist(), saved["vectors"], strict=True))

    def encode(self, instances: Sequence[Instance]) -> torch.Tensor:
        keys = {i: _digest(repr(i[:3])) for i in instances if i not in self._by_instance}
        if unread := {key: i for i, key in keys.items() if key not in self._vectors}:
            vectors = super().encode(list(unread.values())).cpu().numpy()
            self._vectors.update(zip(unread, vectors, strict=True))
            self._save(list(unread), vectors)
        self._by_instance.update((i, self._vectors[key]) for i, key in keys.items())
        rows = numpy.array([self._by_instance[instance] for instance in instances])
        return torch.from_numpy(rows).to(self._device)

    def begin_update(self, instances: Sequence[Instance]) -> tuple[torch.Tensor, Callable]:
        return self.encode(instances), lambda: None

    def _save(self, keys: list[int], vectors: numpy.ndarray) -> None:
        if self._folder:
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as stream:
                numpy.savez(stream, keys=numpy.array(keys, "uint64"), vectors=vectors)
            Path(stream.name).rename(f"{stream.name}.npz")


def mean_rows(rows: torch.Tensor, extents: Sequence[tuple[int, int]]) -> torch.Tensor:
    """The mean of `rows[start:end]` for each extent."""
    picked = torch.tensor([row for start, end in extents for row in range(start, end)])
    sizes = torch.tensor([end - start for start, end in extents])
    picked, owners, sizes = (
        x.to(rows.device) for x in (picked, torch.repeat_interleave(sizes), sizes)
    )
    totals = rows.new_zeros(len(sizes), rows.shape[1]).index_add(0, owners, rows[picked])
    return totals / sizes[:, None]


def _pack(instances: Sequence[Instance]) -> tuple[Doc, list[tuple[int, int]]]:
    words: list[str] = []
    places: dict[tuple[str, ...], int] = {}
    for sentence in dict.fromkeys(instance.words for instance in instances):
        places[sentence] = len(words)
        words += sentence
    doc = Doc(english().vocab, words=words, user_data={UNRELATED: True})
    starts = numpy.full(len(words), -1)
    starts[list(places.values())] = 1
    doc.from_array([SENT_START], starts.astype("uint64"))  # type: ignore[arg-type]
    return doc, [(places[i.words] + i.start, places[i.words] + i.end) for i in instances]


def _length_and_text(instance: Instance) -> tuple[int, tuple[str, ...]]:
    return len(instance.words), instance.words


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())

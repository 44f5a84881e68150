"""The torch side of a head: it computes a loss, and hands the head its weights."""

from collections.abc import Callable, Iterable
from typing import Any

import torch
from spacy.training import Example
from thinc.api import Model, get_torch_default_device, torch2xp, xp2torch

from ..storage import Payload


class Learner(torch.nn.Module):
    """Subclasses give `build`, `loss` and `export`. A component drives the rest."""

    def build(
        self, get_examples: Callable[[], Iterable[Example]], width: int, weights: Payload
    ) -> None:
        """Create the parameters. `weights` are the head's so far: empty unless fine-tuning."""
        raise NotImplementedError

    def loss(
        self, examples: list[Example], vectors: torch.Tensor, starts: list[int]
    ) -> torch.Tensor | None:
        """The loss summed over the batch's labels, or None if it has none for this head.

        `vectors` has a row for each token of the batch; `examples[i]` begins at `starts[i]`.
        """
        raise NotImplementedError

    def export(self) -> Payload:
        """The head's weights, as NumPy arrays and plain values."""
        raise NotImplementedError

    def make_optimizers(self) -> list[Any]:
        """A parameter group's `scale` multiplies the config's learning rate."""
        return [torch.optim.AdamW(self.parameters(), weight_decay=0.01, fused=True)]

    def start(
        self, get_examples: Callable[[], Iterable[Example]], tok2vec: Model, weights: Payload
    ) -> None:
        self.device = get_torch_default_device()
        encoder = tok2vec.attrs.get("encoder")
        self.build(get_examples, encoder.width if encoder else tok2vec.get_dim("nO"), weights)
        self.to(self.device)
        self.optimizers = self.make_optimizers()
        self.has_changed = True

    def update(self, examples: list[Example], tok2vec: Model) -> float:
        arrays, backprop = tok2vec.begin_update([example.predicted for example in examples])
        starts = [0]
        for array in arrays:
            starts.append(starts[-1] + len(array))
        flat = tok2vec.ops.xp.concatenate([tok2vec.ops.asarray(array) for array in arrays])
        vectors = xp2torch(flat).to(self.device).float().requires_grad_()
        self.train()
        loss = self.loss(examples, vectors, starts[:-1])
        if loss is not None:
            loss.backward()
        # Zeros, not silence: the last listener is the one that starts the encoder's backward pass.
        gradient = torch2xp(torch.zeros_like(vectors) if vectors.grad is None else vectors.grad)
        backprop([gradient[start:end] for start, end in zip(starts, starts[1:], strict=False)])
        return 0.0 if loss is None else loss.item()

    def step(self, learn_rate: float) -> None:
        for optimizer in self.optimizers:
            for group in optimizer.param_groups:
                group["lr"] = learn_rate * group.get("scale", 1.0)
            optimizer.step()
            optimizer.zero_grad()
        self.has_changed = True

    def take_weights(self) -> Payload:
        self.eval()
        self.has_changed = False
        with torch.no_grad():
            return self.export()

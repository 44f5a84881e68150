"""What the two components share: batching, training steps and saving."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, Optimizer

from . import storage
from .errors import ModelError, SensesError
from .model import Head, Reading

if TYPE_CHECKING:
    from .training.learner import Learner

BATCH_TOKENS = 8192  # bounds memory, whatever the batch size and the length of the Docs


class SensePipe(TrainablePipe):
    """Subclasses give `predict`, `set_annotations` and `register_extensions`."""

    def __init__(
        self, nlp: Language, name: str, model: Model, scorer: Callable[..., Any] | None
    ) -> None:
        if nlp.lang != "en":
            raise SensesError(
                f"'{name}' reads English only, and this pipeline's language is '{nlp.lang}'. "
                'Add it to an English pipeline, such as spacy.blank("en").'
            )
        super().__init__(nlp.vocab, model, name)
        self.scorer = scorer
        self._learner: Learner | None = None
        self.register_extensions()

    def register_extensions(self) -> None:
        raise NotImplementedError

    @property
    def _head(self) -> Any:
        """The model's `Head`, up to date with training."""
        self._take_learnt_weights()
        head: Head = self.model.attrs["head"]
        if not head.weights:
            raise ModelError(
                f"'{self.name}' has not been trained. Train it with `spacy train`, or leave "
                "`model` out of its config to use the bundled model."
            )
        return head

    def _read(self, docs: Sequence[Doc]) -> list[Reading]:
        return self.model.predict(docs)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        handle_error = self.get_error_handler()
        for docs in _batches(stream, batch_size):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception as error:
                handle_error(self.name, self, docs, error)
            else:
                yield from docs

    @property
    def is_trainable(self) -> bool:
        return self._learner is not None

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        learner: Any = None,
    ) -> None:
        """Start training, given a `Learner`. Without one, trained weights stay as they are."""
        self._learner = learner
        if learner is not None:
            tok2vec = self.model.get_ref("tok2vec")
            if "encoder" not in tok2vec.attrs:
                tok2vec.initialize()
            learner.start(get_examples, tok2vec, self.model.attrs["head"].weights)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        if self._learner is not None:
            loss = self._learner.update(list(examples), self.model.get_ref("tok2vec"))
            losses[self.name] = losses.get(self.name, 0.0) + loss
            if sgd not in (None, False):
                self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Any) -> None:
        if self._learner is not None:
            self._learner.step(sgd.learn_rate)
            self.model.finish_update(sgd)

    def _take_learnt_weights(self) -> None:
        if self._learner is not None and self._learner.has_changed:
            self.model.attrs["head"].load(self._learner.take_weights())

    def _state(self) -> storage.Payload:
        """What a subclass saves besides its model. Never a setting: the config has those."""
        return {}

    def _restore(self, state: storage.Payload) -> None:
        pass

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._take_learnt_weights()
        return storage.pack("component", {"model": self.model.to_bytes(), **self._state()})

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "SensePipe":
        return self._load(storage.unpack("component", bytes_data))

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, "model").write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "SensePipe":
        return self._load(storage.read("component", Path(path, "model")))

    def _load(self, state: storage.Payload) -> "SensePipe":
        self.model.from_bytes(state.pop("model"))
        self._restore(state)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        self._take_learnt_weights()
        base = self.vocab, self.model, self.name, self.scorer
        return _unpickle, (type(self), *base, {**vars(self), "_learner": None})


def _unpickle(
    cls: type[SensePipe], vocab: Any, model: Model, name: str, scorer: Any, state: dict[str, Any]
) -> SensePipe:
    pipe = cls.__new__(cls)
    TrainablePipe.__init__(pipe, vocab, model, name)
    pipe.scorer = scorer
    pipe.__dict__.update(state)
    pipe.register_extensions()
    return pipe


def _batches(docs: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    tokens = 0
    for doc in docs:
        batch.append(doc)
        tokens += len(doc)
        if len(batch) >= size or tokens >= BATCH_TOKENS:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch

"""Keep the latest Docs' vectors, so that a second component need not encode them again."""

import threading
from collections.abc import Callable, Sequence
from weakref import WeakKeyDictionary

import numpy
from spacy.attrs import ORTH, SENT_START
from spacy.tokens import Doc

MAX_TOKENS = 100_000


class RecentVectors:
    """Entries go with their Doc, or when newer ones need the room. Each thread has its own."""

    def __init__(self) -> None:
        self._local = threading.local()

    def get(
        self, docs: Sequence[Doc], encode: Callable[[list[Doc]], list[numpy.ndarray]]
    ) -> list[numpy.ndarray]:
        kept = vars(self._local).setdefault("kept", WeakKeyDictionary())
        # Retokenising or parsing between two components changes what the encoder would read.
        states = [hash(doc.to_array([ORTH, SENT_START]).tobytes()) for doc in docs]
        missing = [
            (doc, state)
            for doc, state in zip(docs, states, strict=True)
            if doc not in kept or kept[doc][0] != state
        ]
        if missing:
            encoded = encode([doc for doc, _ in missing])
            for (doc, state), vectors in zip(missing, encoded, strict=True):
                kept[doc] = state, vectors
        found = [kept[doc][1] for doc in docs]
        if missing:
            self._make_room(kept, limit=max(MAX_TOKENS, sum(map(len, docs))))
        return found

    def _make_room(self, kept: "WeakKeyDictionary[Doc, object]", limit: int) -> None:
        # Counting takes a pass over the entries, so it is done only now and then.
        self._local.calls = calls = getattr(self._local, "calls", 0) + 1
        if len(kept) > 256 and calls % 16:
            return
        total = 0
        for doc in reversed(list(kept)):
            total += len(doc)
            if total > limit:
                del kept[doc]

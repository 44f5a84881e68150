"""Pass episodes through spaCy's training loop."""

from collections.abc import Iterable, Iterator
from random import Random

from spacy.tokens import Doc
from spacy.training import Example

from spacy_senses.errors import SensesError

from .episodes import Episode, EpisodeMaker, Sizes
from .instances import instances_of
from .methods import Method

_EPISODE = "episode"


class EpisodeBatcher:
    """The loop copies and reorders a batch's Examples, so an episode rides on one empty Example."""

    def __init__(self, method: Method, sizes: Sizes, seed: int) -> None:
        self._method, self._sizes, self._random = method, sizes, Random(seed)
        self._docs: set[Doc] = set()

    def __call__(self, examples: Iterable[Example]) -> Iterator[list[Example]]:
        docs = [example.reference for example in examples]
        if not docs:
            return
        if self._docs != set(docs):  # every epoch brings the same ones
            self._docs = set(docs)
            self._maker = EpisodeMaker(sorted(instances_of(docs)), self._sizes, self._random)
        for episode in self._method.episodes(self._maker):
            carrier = Doc(docs[0].vocab, user_data={_EPISODE: episode})
            yield [Example(Doc(docs[0].vocab), carrier)]


def episode_of(example: Example) -> Episode:
    if _EPISODE not in example.reference.user_data:
        raise SensesError(
            "The paper's models learn from episodes. Set [training.batcher] to "
            '"spacy_protobox.Episodes.v1".'
        )
    return example.reference.user_data[_EPISODE]

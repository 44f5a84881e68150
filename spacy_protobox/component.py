"""The `protobox_sense` pipeline component."""

import threading
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from thinc.api import Model

from spacy_senses.errors import SensesError
from spacy_senses.model import Reading
from spacy_senses.pipe import SensePipe
from spacy_senses.storage import Payload

from . import architectures, attributes, teaching  # noqa: F401 - architectures registers functions
from . import scorer as _scorer  # noqa: F401 - so does this
from .annotator import Annotator, sections
from .attributes import Noun
from .box import Box, Target, boxes_of
from .definitions import Definition, define, read_definitions
from .inventory import Inventory
from .mentions import Mention, given_mention
from .wordnet import SenseInfo, spelling_key

attributes.register_attributes(quiet=True)  # so that a DocBin opens without a pipeline

_TEACHING = threading.RLock()  # not on the component, which must pickle


@Language.factory(
    "protobox_sense",
    assigns=["doc.spans", *(f"token._.{name}" for name in attributes.NAMES)],
    default_config={
        "model": {
            "@architectures": "spacy_protobox.Boxes.v1",
            "bundled": True,
            "tok2vec": {"@architectures": "spacy_senses.OnnxEncoder.v1"},
        },
        "novelty_threshold": None,
        "n_hypernyms": 10,
        "senses": None,
        "scorer": {"@scorers": "spacy_protobox.Scorer.v1"},
    },
    default_score_weights={"sense_f": 1.0, "sense_p": None, "sense_r": None},
)
def make_protobox_sense(
    nlp: Language,
    name: str,
    model: Model,
    novelty_threshold: float | None,
    n_hypernyms: int,
    senses: str | None,
    scorer: Callable[..., Any] | None,
) -> "ProtoboxSense":
    return ProtoboxSense(nlp, name, model, novelty_threshold, n_hypernyms, senses, scorer)


class ProtoboxSense(SensePipe):
    """Gives each noun its sense, its novelty and its hypernyms."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: Model,
        novelty_threshold: float | None,
        n_hypernyms: int,
        senses: str | None,
        scorer: Callable[..., Any] | None,
    ) -> None:
        if novelty_threshold is not None and not 0 <= novelty_threshold <= 1:
            raise SensesError(
                f"novelty_threshold is {novelty_threshold}, and it is a probability. Give a "
                "value from 0 to 1, or leave it out to use the model's own."
            )
        if n_hypernyms < 0:
            raise SensesError(f"n_hypernyms is {n_hypernyms}. Give a count of 0 or more.")
        super().__init__(nlp, name, model, scorer)
        self._novelty_threshold = novelty_threshold
        self._n_hypernyms = n_hypernyms
        self._tokenizer = nlp.tokenizer
        self._taught: Inventory | None = None
        # Read on first use: a saved pipeline is built before it loads, and then needs no file.
        self._senses_file = senses
        self._unread_file = Path(senses).absolute() if senses else None

    def register_extensions(self) -> None:
        attributes.register_attributes()

    @property
    def novelty_threshold(self) -> float:
        """The configured threshold, else the one set when the model was calibrated."""
        if self._novelty_threshold is None:
            return self._head.novelty_threshold
        return self._novelty_threshold

    @property
    def _inventory(self) -> Inventory:
        if self._unread_file:
            with _TEACHING:
                if self._unread_file:
                    self._teach(read_definitions(self._unread_file), self._taught)
                    self._unread_file = None
        return self._taught or self._head.inventory

    @property
    def _annotator(self) -> Annotator:
        return Annotator(self._head, self._inventory, self.novelty_threshold, self._n_hypernyms)

    def predict(self, docs: Sequence[Doc]) -> list[list[Noun]]:
        annotator = self._annotator
        return [annotator.find_nouns(reading) for reading in self._read(docs)]

    def set_annotations(self, docs: Sequence[Doc], nouns: list[list[Noun]]) -> None:
        taught = {sense.info.name: sense.info for sense in self._inventory.taught}
        for doc, doc_nouns in zip(docs, nouns, strict=True):
            attributes.write(doc, doc_nouns, taught)

    def disambiguate(
        self, doc: Doc, targets: Iterable[tuple[Span, str]]
    ) -> list[list[tuple[SenseInfo, float]]]:
        """For each span and its given lemma, that lemma's senses with probabilities, best first."""
        inventory, annotator = self._inventory, self._annotator
        given = [given_mention(span, inventory.lookup_lemma(lemma)) for span, lemma in targets]
        (reading,) = self._read([doc])
        extents = sections(doc)
        starts = [start for start, _ in extents]
        nouns: dict[Mention, Noun] = {}
        for section in {bisect_right(starts, mention.start) - 1 for mention in given}:
            start, end = extents[section]
            own = [mention for mention in given if start <= mention.start < end]
            taken = {i for mention in own for i in range(mention.start, mention.end)}
            # The text's other nouns are there for the topic.
            others = [
                mention
                for mention in annotator.find_mentions(reading, start, end)
                if taken.isdisjoint(range(mention.start, mention.end))
            ]
            mentions = sorted(own + others, key=lambda mention: mention.start)
            nouns.update(zip(mentions, annotator.describe(reading, mentions), strict=True))
        return [
            [
                (inventory.info(inventory.row(name), entry), probability)
                for (name, probability), entry in zip(noun.candidates, noun.entries, strict=True)
            ]
            for noun in map(nouns.__getitem__, given)
        ]

    def sense_info(self, name: str) -> SenseInfo:
        return self._inventory.info(self._inventory.row(name))

    def senses_of(self, word: str) -> list[SenseInfo]:
        """The senses of a noun, singular or plural, in WordNet's order."""
        inventory = self._inventory
        found = inventory.lookup(inventory.forms(spelling_key(word)))
        return list(map(inventory.info, found.senses.tolist(), found.entries.tolist()))

    def box(self, target: Target) -> Box:
        """The box of a sense, by its name, or of a Token or Span in its context."""
        return self.boxes([target])[0]

    def boxes(self, targets: Iterable[Target]) -> list[Box]:
        """As `box`, reading each Doc only once."""
        return boxes_of(targets, self._head, self._inventory, self._read)

    def add_sense(
        self,
        name: str,
        lemmas: Sequence[str],
        examples: Sequence[str] = (),
        gloss: str | None = None,
        hypernym: str | None = None,
    ) -> SenseInfo:
        """Teach a sense from sentences that use it, from a gloss, or from both."""
        entry = {"name": name, "lemmas": lemmas, "examples": examples}
        with _TEACHING:
            self._teach([define(entry | {"gloss": gloss, "hypernym": hypernym})], self._inventory)
            return self.taught_senses[-1]

    def load_senses(self, path: str | Path) -> None:
        """Teach every sense of a senses file, or none if one is wrong."""
        with _TEACHING:
            self._teach(read_definitions(Path(path)), self._inventory)

    def remove_sense(self, name: str) -> None:
        with _TEACHING:
            taught = self._inventory.taught
            kept = [sense for sense in taught if sense.info.name != name]
            if len(kept) == len(taught):
                raise SensesError(f"{name!r} is no taught sense. `taught_senses` lists them.")
            if below := [sense.info.name for sense in kept if name in sense.info.ancestors]:
                raise SensesError(f"{name!r} is a hypernym of {below[-1]!r}. Remove that first.")
            self._taught = self._inventory.with_taught(kept)

    @property
    def taught_senses(self) -> list[SenseInfo]:
        return [sense.info for sense in self._inventory.taught]

    def _teach(self, definitions: Sequence[Definition], inventory: Inventory | None) -> None:
        teacher = teaching.Teacher(self._head, self._read_texts)
        self._taught = teacher.teach(definitions, inventory or self._head.inventory)

    def _read_texts(self, texts: list[str]) -> list[Reading]:
        return self._read([self._tokenizer(text) for text in texts])

    def _state(self) -> Payload:
        taught = self._inventory.taught if self._taught or self._unread_file else ()
        return {"taught": teaching.to_payload(taught), "senses_file": self._senses_file}

    def _restore(self, state: Payload) -> None:
        taught = teaching.from_payload(state.get("taught", ()))
        self._taught = self._head.inventory.with_taught(taught) if taught else None
        if state.get("senses_file") == self._senses_file:
            self._unread_file = None

    def __reduce__(self) -> tuple[Any, ...]:
        self._state()  # reads the senses file, which the other process may not have
        return super().__reduce__()

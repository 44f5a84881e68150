"""Turn definitions into senses: a prototype from the examples, and a place in the taxonomy."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy

from spacy_senses.model import Reading
from spacy_senses.storage import Payload

from .definitions import Definition
from .inventory import Inventory, TaughtSense
from .judgement import NounHead
from .mentions import Mention, longest_first, propose
from .wordnet import SenseInfo


@dataclass(frozen=True)
class Teacher:
    head: NounHead
    read: Callable[[list[str]], list[Reading]]

    def teach(self, definitions: Sequence[Definition], inventory: Inventory) -> Inventory:
        """A new inventory that has these senses too."""
        senses = {sense.info.name: sense for sense in inventory.taught}
        for definition in definitions:
            if definition.name in senses or definition.name in inventory:
                raise definition.error("that name is taken. Rename it, or remove the other sense.")
            senses[definition.name] = _unlearnt(definition)
        # Examples are searched the way that any text is, so the new words must be listed first.
        listed = inventory.with_taught(list(senses.values()))
        for definition in definitions:
            usages, mention = self._usages(definition, listed)
            prototype = usages.mean(0)
            if not (name := definition.hypernym):
                (ranked,) = self.head.hypernyms(prototype[None], [mention], 1)
                name = listed.names[ranked[0][0]]
            if name not in listed or (name in senses and not senses[name].info.ancestors):
                raise definition.error(
                    f"the hypernym {name!r} is unknown. Name a WordNet 3.0 noun synset such as "
                    '"message.n.02" or a sense taught before this one, or leave it out.'
                )
            parent = senses[name].info if name in senses else listed.info(listed.row(name))
            info = replace(
                senses[definition.name].info,
                supersense=parent.supersense,
                ancestors=(parent.name, *parent.ancestors),
            )
            senses[definition.name] = TaughtSense(info, definition.examples, prototype)
        return inventory.with_taught(list(senses.values()))

    def _usages(self, definition: Definition, listed: Inventory) -> tuple[numpy.ndarray, Mention]:
        """A usage for each example and for the gloss, and one of their mentions."""
        texts = list(definition.examples)
        if definition.gloss:  # this is how the model read WordNet's glosses
            texts.append(f"{definition.lemmas[0].replace('_', ' ')}: {definition.gloss}")
        usages = []
        for number, reading in enumerate(self.read(texts)):
            mentions = _mentions_of(listed.row(definition.name), reading, listed)
            if not mentions:
                raise definition.error(
                    f"{texts[number]!r} lacks the word {' or '.join(definition.lemmas)}. Use it "
                    "in every example, and list an irregular plural among the `lemmas`."
                )
            if number == len(definition.examples):
                mentions = mentions[:1]
            else:
                nouns = [m for m in mentions if reading.tags[m.end - 1].startswith("NN")]
                mentions = nouns or mentions
            usages.append(self.head.usages(reading.vectors, mentions).mean(0))
        return numpy.stack(usages), mentions[0]


def _unlearnt(definition: Definition) -> TaughtSense:
    info = SenseInfo(definition.name, None, None, definition.gloss, definition.lemmas, "", ())
    return TaughtSense(info, definition.examples, numpy.zeros(0))


def _mentions_of(sense: int, reading: Reading, inventory: Inventory) -> list[Mention]:
    """The user says that the word is a noun here, so the tagger is not asked."""
    words = [token.text for token in reading.doc]
    found = [m for m in propose(words, ["NNS"] * len(words), inventory) if sense in m.word.senses]
    return [found[row] for row in longest_first(found)]


def to_payload(senses: Iterable[TaughtSense]) -> list[Payload]:
    return [{**vars(sense), "info": vars(sense.info)} for sense in senses]


def from_payload(saved: Iterable[Payload]) -> list[TaughtSense]:
    def info(fields: Payload) -> SenseInfo:
        lemmas, ancestors = tuple(fields["lemmas"]), tuple(fields["ancestors"])
        return replace(SenseInfo(**fields), lemmas=lemmas, ancestors=ancestors)

    return [TaughtSense(info(s["info"]), tuple(s["examples"]), s["prototype"]) for s in saved]

"""From the encoder's reading of a Doc to its nouns."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy
from spacy.attrs import IS_SPACE
from spacy.tokens import Doc

from spacy_senses.model import Reading
from spacy_senses.sentences import sentence_starts

from . import rivalry
from .attributes import Noun, Pairs
from .inventory import Inventory
from .judgement import Candidates, NounHead
from .mentions import Mention, longest_first, propose, without_false_names
from .wordnet import NO_SENSE

SECTION_WORDS = 4096  # how far topic and a word's other uses reach; it keeps memory flat


@dataclass(frozen=True)
class Annotator:
    head: NounHead
    inventory: Inventory
    novelty_threshold: float
    n_hypernyms: int

    def find_nouns(self, reading: Reading) -> list[Noun]:
        nouns = []
        for start, end in sections(reading.doc):
            if mentions := self.find_mentions(reading, start, end):
                nouns += self.describe(reading, mentions)
        return nouns

    def find_mentions(self, reading: Reading, start: int, end: int) -> list[Mention]:
        words = [token.text for token in reading.doc[start:end]]
        tags = reading.tags[start:end]
        if reading.tags is not reading.own_tags:
            tags = without_false_names(words, tags, reading.own_tags[start:end], self.inventory)
        proposed = propose(words, tags, self.inventory, start)
        if not proposed:
            return []
        accepts = self.head.accepts(self.head.usages(reading.vectors, proposed), proposed)
        if self.inventory.taught:  # the model knows nothing of these names and multiwords
            accepts = accepts | [rivalry.has_taught_sense(mention.word) for mention in proposed]
        accepted = [mention for mention, yes in zip(proposed, accepts, strict=True) if yes]
        return [accepted[row] for row in longest_first(accepted)]

    def describe(self, reading: Reading, mentions: Sequence[Mention]) -> list[Noun]:
        """A Noun for each mention. They are from one section, in text order."""
        usages = self.head.usages(reading.vectors, mentions)
        nouns = [Noun(m.start, m.end, [], [], 1.0, True, []) for m in mentions]
        if known := [row for row, mention in enumerate(mentions) if len(mention.word)]:
            candidates = Candidates([mentions[row] for row in known])
            self._fill_senses([nouns[row] for row in known], usages[known], candidates)
        if self.n_hypernyms and (novel := [r for r, noun in enumerate(nouns) if noun.is_novel]):
            ranked = self.head.hypernyms(
                usages[novel], [mentions[row] for row in novel], self.n_hypernyms
            )
            for row, pairs in zip(novel, ranked, strict=True):
                nouns[row].hypernyms = [(self.inventory.names[s], score) for s, score in pairs]
        return nouns

    def _fill_senses(
        self, nouns: list[Noun], usages: numpy.ndarray, candidates: Candidates
    ) -> None:
        judgement = rivalry.judge(self.head, usages, candidates, self.inventory)
        order = candidates.ranking(judgement.probabilities)
        senses, probabilities = candidates.senses[order], judgement.probabilities[order]
        names = [self.inventory.names[sense] for sense in senses.tolist()]
        pairs = list(zip(names, probabilities.tolist(), strict=True))
        entries = candidates.column("entries")[order].tolist()
        for noun, start, size, novelty, ancestors in zip(
            nouns,
            candidates.starts.tolist(),
            candidates.sizes.tolist(),
            judgement.novelty.tolist(),
            self._ancestors(candidates, senses, probabilities),
            strict=True,
        ):
            noun.candidates = pairs[start : start + size]
            noun.entries = entries[start : start + size]
            noun.novelty, noun.is_novel = novelty, novelty > self.novelty_threshold
            noun.hypernyms = ancestors

    def _ancestors(
        self, candidates: Candidates, senses: numpy.ndarray, probabilities: numpy.ndarray
    ) -> Iterator[Pairs]:
        """The best sense's ancestors, each with the probability of all the candidates under it."""
        above, names = self.inventory.ancestors[senses], self.inventory.names
        nearest = above[candidates.starts, : self.n_hypernyms]
        lineage = numpy.column_stack([senses, above])
        under = (nearest[candidates.owners, :, None] == lineage[:, None, :]).any(2)
        totals = candidates.total(under * probabilities[:, None]).clip(None, 1)
        for row, scores in zip(nearest.tolist(), totals.tolist(), strict=True):
            yield [(names[s], p) for s, p in zip(row, scores, strict=True) if s != NO_SENSE]


def sections(doc: Doc) -> list[tuple[int, int]]:
    """Stretches of at most SECTION_WORDS, cut between sentences where there are any.

    Whitespace does not count, so that wrapping a text's lines cannot move a cut.
    """
    cuts = [0]
    words = numpy.flatnonzero(doc.to_array(IS_SPACE) == 0)
    starts = sentence_starts(doc) if len(words) > SECTION_WORDS else []
    while (last := words.searchsorted(cuts[-1]) + SECTION_WORDS) < len(words):
        limit = int(words[last])
        last_start = starts[bisect_right(starts, limit) - 1]
        cuts.append(last_start if last_start > cuts[-1] else limit)
    return list(zip(cuts, [*cuts[1:], len(doc)], strict=True))

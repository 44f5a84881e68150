"""Propose tense forms, by the table in rules.yaml."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import srsly
from spacy.tokens import Doc

from spacy_senses.errors import SensesError

from .patterns import Patterns
from .word_classes import WordClasses

BUNDLED_RULES = Path(__file__).parent / "rules.yaml"
VOICES = ("active", "passive")
MAX_CHAIN = 6  # was going to have been told
SHARING_REACH = 30  # tokens between a conjunct and the verb whose auxiliaries it shares
SHARING_GROUPS = 6  # the latest chains with auxiliaries that a conjunct may continue

Chain = tuple[int, ...]


class Proposal(NamedTuple):
    form: str
    words: Chain  # token indices, head last
    voice: str = "active"
    negated: bool = False
    conjunct: bool = False  # it may share its auxiliaries with an earlier group


class Rules:
    def __init__(self, table: dict[str, Any]) -> None:
        classes = self._classes = WordClasses(table["classes"], table["marks"])
        marks = [(name, rule) for name, rules in table["marks"].items() for rule in rules]
        forms = [
            (form, voice, rule)
            for form, voices in table["forms"].items()
            for voice, rules in voices.items()
            for rule in rules
        ]
        _check(table["links"], marks, forms)
        self.forms = set(table["forms"])
        self._in_context = Patterns([*(rule for _, rule in marks), *table["links"]], classes)
        self._mark_bits = [classes.bits[name] for name, _ in marks]
        self._in_chain = Patterns([rule for *_, rule in forms], classes)
        self._readings = [(form, voice) for form, voice, _ in forms]
        self._forms_of = lru_cache(maxsize=2**14)(self._match_chain)

    def propose(
        self, doc: Doc, starts: Sequence[int], tags: Sequence[str], other_tags: Sequence[str]
    ) -> list[Proposal]:
        """Every form that either tag of each word allows. `starts` begin the sentences."""
        tokens, words = self._classify(doc, starts, tags, other_tags)
        links = self._mark_and_link(words)
        bits = self._classes.bits
        negator, get_passive = bits["negated"] | bits["not"], bits["get_passive"]
        proposals: dict[tuple[str, Chain], Proposal] = {}
        for chain, shared in self._chains(words, links):
            classes = tuple([words[i] for i in chain])
            if readings := self._forms_of(classes):
                places = tuple([tokens[i] for i in chain])
                own_from = shared if classes[shared] & bits["contrasted"] else 0
                negated = any([word & negator for word in classes[own_from:]])  # noqa: C419
                for form, voice in readings:
                    voice = "passive" if classes[-1] & get_passive else voice
                    proposals[form, places] = Proposal(form, places, voice, negated, shared > 0)
        return list(proposals.values())

    def _classify(
        self, doc: Doc, starts: Sequence[int], tags: Sequence[str], other_tags: Sequence[str]
    ) -> tuple[list[int], list[int]]:
        """The token index and the classes of each word that patterns see."""
        texts = [token.text for token in doc]
        classes = list(map(self._classes.of, texts, tags, other_tags))
        boundary = self._classes.bits["boundary"]
        tokens, words = [-1], [boundary]
        for start, end in pairwise([*starts, len(doc)]):
            visible = list(map(str.strip, texts[start:end]))
            tokens += [*compress(range(start, end), visible), -1]
            words += [*compress(classes[start:end], visible), boundary]
        return tokens, words

    def _mark_and_link(self, words: list[int]) -> dict[int, set[int]]:
        """Add the marks to `words`, and return the words that may follow each auxiliary."""
        links = defaultdict(set)
        for number, start, end, places in self._in_context(words):
            first = places[0] + (end if places[0] < 0 else start)
            if number < len(self._mark_bits):
                words[first] |= self._mark_bits[number]
            else:
                links[first].add(places[1] + (end if places[1] < 0 else start))
        return links

    def _chains(self, words: list[int], links: dict[int, set[int]]) -> list[tuple[Chain, int]]:
        """Chains of linked words, each with how many of them belong to an earlier group too."""
        bits = self._classes.bits
        boundary, conjunct = bits["boundary"], bits["conjunct"]
        chains: list[tuple[Chain, int]] = []
        groups: list[Chain] = []
        for i, word in enumerate(words):
            if word == boundary:
                groups = []
            elif word & conjunct and groups:
                for shared in self._shared_auxiliaries(groups, i, words):
                    chains += [(chain, len(shared)) for chain in _follow((*shared, i), links)]
            if i in links:
                found = _follow((i,), links)
                chains += [(chain, 0) for chain in found]
                groups += [c for c in found[1:] if self._forms_of(tuple([words[j] for j in c]))]
            elif self._forms_of((word,)):
                chains.append(((i,), 0))
        return chains

    def _shared_auxiliaries(self, groups: list[Chain], i: int, words: list[int]) -> list[Chain]:
        """The starts of recent groups whose next word is inflected like the conjunct `i`."""
        bits = self._classes.bits
        inflection = words[i] & (bits["base"] | bits["participle"] | bits["ing"])
        return [
            group[:-1]
            for group in groups[-SHARING_GROUPS:]
            if 1 < i - group[-1] <= SHARING_REACH and words[group[-1]] & inflection
        ]

    def _match_chain(self, words: tuple[int, ...]) -> tuple[tuple[str, str], ...]:
        matches = self._in_chain(words)
        numbers = {number for number, start, end, _ in matches if end - start == len(words)}
        return tuple(self._readings[number] for number in sorted(numbers))


def _follow(chain: Chain, links: dict[int, set[int]]) -> list[Chain]:
    """The chain, and every way of extending it."""
    chains = [chain]
    for found in chains:
        if found[-1] in links and len(found) < MAX_CHAIN:
            chains += [(*found, word) for word in links[found[-1]]]
    return chains


def _check(
    links: list[str], marks: list[tuple[str, str]], forms: list[tuple[str, str, str]]
) -> None:
    for rules, count in ((links, 2), ([rule for _, rule in marks], 1)):
        for rule in rules:
            if rule.count("[") != count:
                raise SensesError(f"The rule '{rule}' needs {count} of its steps in brackets.")
    for form, voice, _ in forms:
        if voice not in VOICES:
            raise SensesError(f"The rules of {form} have the voice '{voice}'. Use one of {VOICES}.")


@cache
def bundled_rules() -> Rules:
    table: Any = srsly.read_yaml(BUNDLED_RULES)
    return Rules(table)

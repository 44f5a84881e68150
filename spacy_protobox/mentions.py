"""Find the stretches of a text that may be nouns."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from spacy.tokens import Span

from spacy_senses.words import plain

from .inventory import Inventory, Word
from .wordnet import spelling_key

_WORD = re.compile(r"[^\W\d_]{2,}(['_]?[^\W\d_]+)*\d*")
_SYMBOLS = {"%": "percent"}
# Tagged as nouns, though they are pronouns.
_PRONOUNS = frozenset(
    ["none", "ones", "others", "mine", "yours", "hers", "ours", "theirs", "oneself"]
    + [a + b for a in ("any", "every", "some", "no") for b in ("thing", "one", "body")]
) - {"someone", "somebody"}
_PREFIXES = frozenset(
    ["anti", "co", "de", "e", "ex", "inter", "mid", "multi", "non", "post", "pre", "pro", "re"]
    + ["semi", "sub", "super", "un", "vice"]
)


class Kind(Enum):
    """A model may turn down a name or a multiword: "Ms Baker", "a white house"."""

    COMMON = 0
    NAME = 1
    MULTIWORD = 2


class Mention(NamedTuple):
    start: int
    end: int
    word: Word
    kind: Kind
    capitalised: bool


@lru_cache(maxsize=2**15)
def _token_key(text: str) -> str:
    return _SYMBOLS.get(text) or spelling_key(text)


def propose(
    words: Sequence[str], tags: Sequence[str], inventory: Inventory, offset: int = 0
) -> list[Mention]:
    """Every reading, overlapping ones too. `offset` is the index of the first word in its Doc."""
    keys = [_token_key(word) for word in words]
    starts, forms = inventory.multiword_starts, inventory.forms
    mentions = []
    for i, key in enumerate(keys):
        if not key:
            continue
        if key in starts or (key[-1] in "sniae" and not starts.isdisjoint(forms(key))):
            for end, word in _multiwords(i, words, keys, inventory):
                if _may_be_noun(word, words[i:end], tags[i:end]):
                    capitalised = plain(words[i])[0].isupper()
                    mentions.append(
                        Mention(offset + i, offset + end, word, Kind.MULTIWORD, capitalised)
                    )
        if _is_hyphen(i + 1, words) and key in _PREFIXES:
            word = inventory.lookup(forms(key + "".join(keys[i + 2 : i + 3])))
            if len(word) and i + 2 < len(tags) and tags[i + 2].startswith("NN"):
                mentions.append(Mention(offset + i, offset + i + 3, word, Kind.COMMON, False))
        elif tags[i].startswith("NN") and key not in _PRONOUNS:
            word = _single_word(key, tags[i], inventory)
            kind = Kind.NAME if tags[i].startswith("NNP") else Kind.COMMON
            if len(word) or (kind is Kind.COMMON and _WORD.fullmatch(key)):
                capitalised = plain(words[i])[0].isupper()
                mentions.append(Mention(offset + i, offset + i + 1, word, kind, capitalised))
    return mentions


def without_false_names(
    words: Sequence[str], tags: Sequence[str], own_tags: Sequence[str], inventory: Inventory
) -> list[str]:
    """Taggers take runs of plain words for names. A listed word in lower case gets our own tag."""
    return [
        own
        if tag.startswith("NNP")
        and own in ("NN", "NNS", "JJ")
        and word.islower()
        and any(map(inventory.has_key, inventory.forms(_token_key(word))))
        else tag
        for word, tag, own in zip(words, tags, own_tags, strict=True)
    ]


def given_mention(span: Span, word: Word) -> Mention:
    """A span that the caller knows to be a noun."""
    return Mention(span.start, span.end, word, Kind.COMMON, plain(span.text)[:1].isupper())


def longest_first(mentions: Sequence[Mention]) -> list[int]:
    """The rows of those that remain, in text order, when the longer wins each overlap.

    Between equals the later wins, since an English compound's head comes last.
    """
    taken: set[int] = set()
    kept = []
    order = [(m.start - m.end, -m.start, row) for row, m in enumerate(mentions)]
    for *_, row in sorted(order):
        tokens = range(mentions[row].start, mentions[row].end)
        if taken.isdisjoint(tokens):
            taken.update(tokens)
            kept.append(row)
    return sorted(kept)


def _single_word(key: str, tag: str, inventory: Inventory) -> Word:
    if not tag.endswith("S") and inventory.has_key(key):
        return inventory.lookup((key,))  # "gas" and "physics" are no plurals
    word = inventory.lookup(inventory.forms(key))
    if not len(word) and key.endswith("."):
        return inventory.lookup((key[:-1],))
    return word


def _is_hyphen(i: int, words: Sequence[str]) -> bool:
    return i < len(words) and plain(words[i]) == "-"


def _multiwords(
    start: int, words: Sequence[str], keys: list[str], inventory: Inventory
) -> Iterator[tuple[int, Word]]:
    """The entries that begin at `start`, with at most one of their words in the plural."""
    starts = inventory.multiword_starts
    written, *singulars = inventory.forms(keys[start])
    for i in range(start + 1, len(keys)):
        if not keys[i]:
            if words[i].count("\n") > 1 or words[i].startswith("--"):
                return
            continue
        joint = "" if keys[i][0] == "'" else "_"
        key, *key_singulars = inventory.forms(keys[i])
        singulars = [f"{head}{joint}{key}" for head in singulars if head in starts]
        singulars += [f"{written}{joint}{singular}" for singular in key_singulars]
        written = f"{written}{joint}{key}"
        spellings = (written, *singulars)
        if any(map(inventory.has_key, spellings)):
            yield i + 1, inventory.lookup(spellings)
        if starts.isdisjoint(spellings):
            return


def _may_be_noun(word: Word, words: Sequence[str], tags: Sequence[str]) -> bool:
    if not len(word) or not any(tag.startswith("NN") for tag in tags):
        return False
    if tags[-1] in ("VBZ", "VBP", "VBD", "MD"):
        return False
    # "The White House" is a name, and "the white house" is a house.
    names_only = word.capitalised.all() and tags[0] in ("JJ", "DT") and tags[-1] in ("NN", "NNS")
    return not (names_only and all(text == text.lower() for text in words))

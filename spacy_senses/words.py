"""One spelling for the many ways in which a word can be typed."""

import unicodedata
from functools import lru_cache

_STRAIGHT = str.maketrans("‘’‚ʼ´“”„‐‑", "'''''\"\"\"--")
_INVISIBLE = ("Mn", "Cf")  # accents; byte-order marks, soft hyphens and the like


@lru_cache(maxsize=2**15)
def plain(word: str) -> str:
    """The word with straight quotes, and without accents or invisible marks. Keeps case."""
    if word.isascii():
        return word
    decomposed = unicodedata.normalize("NFKD", word.translate(_STRAIGHT))
    return "".join(char for char in decomposed if unicodedata.category(char) not in _INVISIBLE)

"""Build the bundled WordNet tables from NLTK's WordNet 3.0."""

import zlib
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy

from spacy_senses import storage
from spacy_senses.training.corpora import open_corpus

from ..wordnet import BUNDLED, KIND, ancestors_of, padded, spelling_key


def _lines(lines: Iterable[str]) -> bytes:
    return zlib.compress("\n".join(lines).encode(), 9)


def _array(values: Any, dtype: str = "<i4") -> tuple[str, tuple[int, ...], bytes]:
    array = numpy.asarray(values, dtype)
    return dtype, array.shape, zlib.compress(array.tobytes(), 9)


def _entries(reader: Any, synsets: list[Any]) -> dict[str, list[tuple[Any, str, int, bool]]]:
    """For each spelling, its senses by rank: synset, sense key, count and capitalisation."""
    by_offset = {synset.offset(): synset for synset in synsets}
    listed = defaultdict(list)
    with reader.open("index.sense") as index:
        for key, offset, rank, count in map(str.split, index):
            lemma, _, rest = key.partition("%")
            if rest.startswith("1:"):
                synset = by_offset[int(offset)]
                capitalised = lemma not in synset.lemma_names()
                entry = synset, key, int(count), capitalised
                listed[spelling_key(lemma)].append((int(rank), -int(count), key, entry))
    entries = {}
    for spelling, ranked in sorted(listed.items()):
        first_of_each: dict[Any, Any] = {}
        for *_, entry in sorted(ranked):
            first_of_each.setdefault(entry[0], entry)
        entries[spelling] = list(first_of_each.values())
    return entries


def build_tables() -> storage.Payload:
    reader = open_corpus("wordnet")
    synsets = list(reader.all_synsets("n"))
    rows = {synset: row for row, synset in enumerate(synsets)}
    parents = [sorted(rows[p] for p in s.hypernyms() + s.instance_hypernyms()) for s in synsets]
    supersenses = sorted({synset.lexname() for synset in synsets})
    relatives = [
        (rows[synset], rows[other])
        for synset in synsets
        for other in sorted(
            synset.part_holonyms()
            + synset.member_holonyms()
            + synset.substance_holonyms()
            + synset.topic_domains()
        )
    ]
    entries = _entries(reader, synsets)
    senses, keys, counts, capitalised = zip(
        *(entry for group in entries.values() for entry in group), strict=True
    )
    irregular: dict[str, list[str]] = defaultdict(list)
    with reader.open("noun.exc") as exceptions:
        for plural, *singulars in map(str.split, exceptions):
            irregular[spelling_key(plural)] += map(spelling_key, singulars)
    return {
        "names": _lines(synset.name() for synset in synsets),
        "offsets": _array([synset.offset() for synset in synsets]),
        "glosses": _lines(synset.definition() for synset in synsets),
        "lemmas": _lines(" ".join(synset.lemma_names()) for synset in synsets),
        "supersense_names": supersenses,
        "supersenses": _array([supersenses.index(s.lexname()) for s in synsets], "u1"),
        "parents": _array(padded(parents)),
        "ancestors": _array(padded(ancestors_of(parents))),
        "relatives": _array(relatives),
        "keys": _lines(entries),
        "key_starts": _array([0, *accumulate(map(len, entries.values()))]),
        "entry_senses": _array([rows[synset] for synset in senses]),
        "entry_keys": _lines(keys),
        "entry_counts": _array(counts),
        "entry_capitalised": _array(capitalised, "?"),
        "irregular_plurals": dict(irregular),
    }


def main(output: Path = BUNDLED) -> None:
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_bytes(storage.pack(KIND, build_tables()))


if __name__ == "__main__":
    main()

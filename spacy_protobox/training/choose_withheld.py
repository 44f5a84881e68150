"""Choose what the withheld run never sees: senses' labels, glosses, examples and links.

unseen    senses that only ALL, or only held-out SemCor, has: for new senses and hypernyms
planted   well attested senses of ambiguous words: for teaching and discovery
unlinked  leaves that keep their glosses and lose their hypernyms: for containment
"""

import random
from collections import Counter
from pathlib import Path

import numpy
import srsly
import typer

from ..inventory import Inventory
from . import semcor
from .all_words import read_all_words
from .sentences import english

PLANTED, UNLINKED = 120, 1000
MIN_USES = 8


def main(output: Path, wsd: Path) -> None:
    rng, inventory = random.Random(0), Inventory()
    training, dev = semcor.uses(held_out=False), semcor.uses(held_out=True)
    in_training, in_dev = ({sense for _, sense in uses} for uses in (training, dev))
    texts = read_all_words(wsd, english().vocab)
    in_test = {sense for _, nouns in texts for noun in nouns for sense in noun.senses}
    unseen = (in_test ^ in_dev) - in_training

    counts = Counter(training + dev)
    choices: dict[str, list[str]] = {}
    for (lemma, sense), count in sorted(counts.items()):
        others = sum(counts[lemma, name] for name in inventory.lookup_lemma(lemma).names) - count
        if MIN_USES <= count <= others and sense not in in_test | unseen:
            choices.setdefault(lemma, []).append(sense)
    planted = {rng.choice(choices[lemma]) for lemma in rng.sample(sorted(choices), PLANTED)}

    leaves = numpy.setdiff1d(numpy.arange(len(inventory.names)), inventory.parents)
    free = {inventory.names[leaf] for leaf in leaves} - in_training - in_dev - in_test
    unlinked = rng.sample(sorted(free), UNLINKED)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(
        output, {"unseen": sorted(unseen), "planted": sorted(planted), "unlinked": sorted(unlinked)}
    )


if __name__ == "__main__":
    typer.run(main)

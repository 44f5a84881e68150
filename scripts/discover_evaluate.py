"""Measure how well `discover` finds the senses of SemCor that were hidden from a model."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import Any

import spacy
import srsly
import typer
from new_senses import is_for_tuning, semcor
from spacy.language import Language
from spacy.tokens import Doc

from spacy_protobox.training.sentences import SOURCE
from spacy_senses.discovery.groups import MIN_COUNT, Group, ranked_groups
from spacy_senses.discovery.uses import Use, by_word, uses_in
from spacy_senses.training.reader import bare_copy

TOP = 20


def documents(nlp: Language, corpus: Path) -> Iterator[Doc]:
    for docs in semcor(nlp, corpus).values():
        for _, passages in groupby(docs, lambda doc: doc.user_data[SOURCE]):
            yield Doc.from_docs(list(passages), exclude=["user_data"])


def labelled_uses(nlp: Language, corpus: Path) -> Iterator[tuple[Use, str | None]]:
    """Each novel use, and the sense that SemCor gives it."""
    nouns: Any = nlp.get_pipe("protobox_sense")
    for reference in documents(nlp, corpus):
        gold = {span.end: span.label_.partition("|")[0] for span in reference.spans["senses"]}
        doc = nouns(bare_copy(reference))
        senses = [gold.get(span.end) for span in doc.spans["senses"] if span[0]._.is_novel]
        yield from zip(uses_in(doc, nouns), senses, strict=True)


def main_senses(groups: list[Group], labelled: list[tuple[Use, str | None]]) -> list[str | None]:
    """The sense that over half of each group's labelled uses have, if there is one."""
    gold = {id(use): sense for use, sense in labelled}
    senses = []
    for group in groups:
        counts = Counter(filter(None, (gold[id(use)] for use in group.uses)))
        senses.append(next((s for s, n in counts.items() if 2 * n > counts.total()), None))
    return senses


def score(senses: list[str | None], hidden: Any, tuning: bool) -> dict[str, Any]:
    """Groups that found a planted sense of the other half are left out."""
    halves = defaultdict(set)
    for name in hidden["planted"]:
        halves[is_for_tuning(name) == tuning].add(name)
    ours, unseen = halves[True], set(hidden["unseen"])
    senses = [sense for sense in senses if sense not in halves[False]]
    return {
        "planted_senses": len(ours),
        "groups": len(senses),
        "top_20_hidden": fmean(sense in ours | unseen for sense in senses[:TOP]),
        "top_20_planted": fmean(sense in ours for sense in senses[:TOP]),
        "found": len(ours.intersection(senses)) / len(ours),
        "found_in_top_100": len(ours.intersection(senses[:100])) / len(ours),
    }


def main(withheld: Path, corpus: Path, output: Path, tuning: bool = False) -> None:
    """WITHHELD holds senses.json, and the pipeline that never saw those senses."""
    labelled = list(labelled_uses(spacy.load(withheld / "pipeline"), corpus))
    groups = ranked_groups(by_word(use for use, _ in labelled), MIN_COUNT)
    hidden = srsly.read_json(withheld / "senses.json")
    results = score(main_senses(groups, labelled), hidden, tuning)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, results)
    print(srsly.json_dumps(results, indent=2))


if __name__ == "__main__":
    typer.run(main)

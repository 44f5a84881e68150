"""New senses and hypernyms on the ProtoBox paper's splits, and containment on withheld links.

They are a fair test only of a model that was trained without the senses in question.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy
import spacy
import srsly
import typer
from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_senses.training.reader import bare_copy, read_docs

from ..attributes import SPANS
from ..box_head import BoxHead
from ..judgement import Candidates
from ..mentions import Mention, given_mention
from ..paper.training import metrics
from ..paper.training.splits import Splits, Use, senses_under
from ..paper.training.taxonomy import SeenTaxonomy
from ..tables import apply_network
from ..wordnet import NO_SENSE, spelling_key
from . import semcor
from .all_words import read_all_words

ROOT = "entity.n.01"
Labelled = tuple[Doc, list[tuple[Span, str, str]]]  # each noun's span, lemma and sense


class Nouns(NamedTuple):
    uses: list[Use]
    mentions: list[Mention]
    usages: numpy.ndarray


def main(pipeline: Path, corpus: Path, wsd: Path, output: Path) -> None:
    nlp = spacy.load(pipeline)
    head = nlp.get_pipe("protobox_sense").model.attrs["head"]  # type: ignore[attr-defined]
    dev = _read(nlp, _held_out(nlp, corpus))
    test = _read(
        nlp,
        (
            (doc, [(noun.span, noun.lemma, noun.senses[0]) for noun in nouns])
            for doc, nouns in read_all_words(wsd, nlp.vocab)
        ),
    )
    training, whole = _splits(head, [False]), _splits(head, [False, True])
    results = {
        "new_senses": _new_senses(head, dev, training, test, whole),
        "hypernyms_held_out": _hypernyms(head, dev, training),
        "hypernyms": _hypernyms(head, test, whole),
        "containment": _containment(head),
    }
    srsly.write_json(output, results)
    print(srsly.json_dumps(results, indent=2))


def _held_out(nlp: Language, corpus: Path) -> Iterator[Labelled]:
    for doc in read_docs(corpus / "semcor-dev.spacy", nlp):
        yield bare_copy(doc), [(s, s.kb_id_, s.label_.partition("|")[0]) for s in doc.spans[SPANS]]


def _read(nlp: Language, texts: Iterable[Labelled]) -> Nouns:
    model = nlp.get_pipe("protobox_sense").model  # type: ignore[attr-defined]
    head, inventory = model.attrs["head"], model.attrs["head"].inventory
    uses, mentions, usages = [], [], []
    for doc, nouns in texts:
        nouns = [noun for noun in nouns if inventory.row(noun[2]) in senses_under(ROOT)]
        own = [given_mention(span, inventory.lookup_lemma(lemma)) for span, lemma, _ in nouns]
        usages.append(head.usages(model.predict([doc])[0].vectors, own))
        uses += [Use(spelling_key(lemma), inventory.row(sense)) for _, lemma, sense in nouns]
        mentions += own
    return Nouns(uses, mentions, numpy.concatenate(usages))


def _splits(head: BoxHead, parts: list[bool]) -> Splits:
    row, wanted = head.inventory.row, senses_under(ROOT)
    uses = [Use(lemma, row(sense)) for part in parts for lemma, sense in semcor.uses(part)]
    return Splits(use for use in uses if use.sense in wanted)


def _novelty(head: BoxHead, nouns: Nouns, splits: Splits) -> tuple[numpy.ndarray, numpy.ndarray]:
    """Each noun's novelty beside the senses that its lemma has in SemCor, and whether it is new."""
    rows = splits.new_sense(nouns.uses)
    novelty = numpy.full(len(rows), numpy.inf)
    listed = [i for i, row in enumerate(rows) if len(nouns.mentions[row].word)]
    known = [rows[i] for i in listed]
    candidates = Candidates([nouns.mentions[row] for row in known])
    pairs = zip(candidates.owners.tolist(), candidates.senses.tolist(), strict=True)
    seen = numpy.array([Use(nouns.uses[known[o]].lemma, s) in splits.counts for o, s in pairs])
    features = head.evidence(nouns.usages[known], candidates).for_novelty(seen)
    logits = apply_network(head.weights["novelty_network"], features)
    novelty[listed] = numpy.where(candidates.largest(seen), logits, numpy.inf)
    return novelty, numpy.array([splits.is_new(nouns.uses[row]) for row in rows])


def _new_senses(
    head: BoxHead, dev: Nouns, training: Splits, test: Nouns, whole: Splits
) -> dict[str, Any]:
    # A planted sense is in SemCor but not in the model, so it is neither known nor new.
    fair = [
        row
        for row, use in enumerate(dev.uses)
        if use.sense not in head.inventory.withheld or use.sense not in training.seen_senses
    ]
    dev = Nouns([dev.uses[r] for r in fair], [dev.mentions[r] for r in fair], dev.usages[fair])
    novelty, new = _novelty(head, dev, training)
    thresholds = numpy.quantile(novelty, numpy.linspace(0.5, 0.98, 49), method="lower")
    threshold = max(thresholds, key=lambda value: metrics.f1(novelty > value, new))
    held_out_f1 = float(metrics.f1(novelty > threshold, new))
    novelty, new = _novelty(head, test, whole)
    scores = metrics.new_sense_scores(novelty > threshold, new)
    return {"instances": len(new), "new": int(new.sum()), "held_out_f1": held_out_f1, **scores}


def _hypernyms(head: BoxHead, nouns: Nouns, splits: Splits) -> dict[str, Any]:
    """The right answer is the nearest ancestor in SemCor, so each proposal votes for its own."""
    taxonomy = SeenTaxonomy(splits.seen_senses, ROOT)
    rows = splits.hypernym(nouns.uses)
    rankings = []
    for ranked in head.hypernyms(nouns.usages[rows], [nouns.mentions[r] for r in rows], 100):
        votes: dict[int, float] = defaultdict(float)
        for sense, score in ranked:
            for seen in [sense] if sense in taxonomy.senses else taxonomy.parents(sense):
                votes[seen] += score
        rankings.append(sorted(votes, key=lambda seen: -votes[seen])[:10])
    marks = metrics.hypernym_marks(rankings, [nouns.uses[row].sense for row in rows], taxonomy)
    return {"instances": len(rows), **metrics.hypernym_scores(marks)}


def _containment(head: BoxHead) -> dict[str, Any]:
    """How often more than half of an unlinked sense's box is inside another's."""
    senses = numpy.array(sorted(head.inventory.unlinked), "int64")
    if not len(senses):
        return {}
    rng, parents = numpy.random.default_rng(0), head.inventory.wordnet.parents[:, 0]
    usable = numpy.ones(len(parents), bool)
    usable[list(head.inventory.withheld)] = False
    senses = senses[usable[parents[senses]]]

    def siblings(of: numpy.ndarray) -> numpy.ndarray:
        pools = [numpy.flatnonzero((parents == parents[s]) & usable) for s in of]
        pools = [pool[pool != s] for pool, s in zip(pools, of, strict=True)]
        return numpy.array([rng.choice(pool) if len(pool) else NO_SENSE for pool in pools])

    others = {
        "hypernym": parents[senses],
        "sibling": siblings(senses),
        "hypernyms_sibling": siblings(parents[senses]),
        "random": rng.choice(numpy.flatnonzero(usable), len(senses)),
    }
    boxes = head.sense_boxes(senses)
    inside = {
        name: head.geometry.log_containments(boxes, head.sense_boxes(rows))[0]
        for name, rows in others.items()
    }
    return {
        "links": len(senses),
        **{
            name: {
                "more_than_half_inside": float((log_p > numpy.log(0.5))[there].mean()),
                "median_share_inside": float(numpy.exp(numpy.median(log_p[there]))),
                "less_than_in_hypernym": float((log_p < inside["hypernym"])[there].mean()),
            }
            for name, log_p in inside.items()
            if (there := others[name] != NO_SENSE).any()
        },
    }


if __name__ == "__main__":
    typer.run(main)

"""Let taught senses compete with the senses that the model was trained on."""

from collections.abc import Sequence

import numpy

from .geometry import unit
from .inventory import NO_ENTRY, Inventory, Word
from .judgement import Candidates, Judgement, NounHead
from .mentions import Mention
from .tables import sigmoid

# A taught sense's log odds against all the word's known senses together. They weigh cosines between
# box centres, which carry over from one model to the next. scripts/teach_fit.py fits them.
WEIGHTS = {
    "bias": -0.01,
    "to_taught": 9.5,
    "to_known": -12.35,
    "few_texts": 0.98,
    "gloss_share": 1.59,
}
# A usage whose cosine to a taught prototype is below this is more likely novel than not.
FAR = 0.2
NOVELTY_SLOPE = 20.0


def has_taught_sense(word: Word) -> bool:
    return bool((word.entries == NO_ENTRY).any())


def judge(
    head: NounHead, usages: numpy.ndarray, candidates: Candidates, inventory: Inventory
) -> Judgement:
    """As `head.judge`, for candidates that may be taught senses."""
    if not inventory.taught or not (is_taught := candidates.column("entries") == NO_ENTRY).any():
        return head.judge(usages, candidates, inventory)
    known = judge_known(head, usages, candidates, inventory)
    features = taught_features(head, usages, candidates, inventory, known)
    logits = numpy.log(known.probabilities + 1e-300)
    logits[is_taught] = sum(WEIGHTS[name] * features[name] for name in WEIGHTS)
    probabilities = candidates.softmax(logits)

    misfit = numpy.ones(len(is_taught))
    misfit[is_taught] = sigmoid(NOVELTY_SLOPE * (FAR - features["to_taught"]))
    winners = candidates.ranking(probabilities)[candidates.starts]
    return Judgement(probabilities, numpy.minimum(known.novelty, misfit[winners]))


def judge_known(
    head: NounHead, usages: numpy.ndarray, candidates: Candidates, inventory: Inventory
) -> Judgement:
    """What the model would say if it had been taught nothing."""
    is_known = candidates.column("entries") != NO_ENTRY
    judgement = Judgement(numpy.zeros(len(is_known)), numpy.ones(len(usages)))
    if len(rows := numpy.flatnonzero(candidates.largest(is_known))):
        mentions = _without_taught([candidates.mentions[row] for row in rows.tolist()])
        partial = head.judge(usages[rows], Candidates(mentions), inventory)
        judgement.probabilities[is_known] = partial.probabilities
        judgement.novelty[rows] = partial.novelty
    return judgement


def taught_features(
    head: NounHead,
    usages: numpy.ndarray,
    candidates: Candidates,
    inventory: Inventory,
    known: Judgement,
) -> dict[str, numpy.ndarray]:
    """The evidence for each taught candidate, by the names in WEIGHTS."""
    is_taught = candidates.column("entries") == NO_ENTRY
    owners, senses = candidates.owners[is_taught], candidates.senses
    taught = [inventory.taught[sense - len(inventory.wordnet)] for sense in senses[is_taught]]
    prototypes = _directions(head.usage_boxes(numpy.stack([sense.prototype for sense in taught])))
    own = _directions(head.usage_boxes(usages))
    rivals = _directions(head.sense_boxes(numpy.where(is_taught, 0, senses)))
    to_known = candidates.total((own[candidates.owners] * rivals).sum(1) * known.probabilities)
    glosses = numpy.array([bool(sense.info.gloss) for sense in taught])
    texts = glosses + [len(sense.examples) for sense in taught]
    return {
        "bias": numpy.ones(len(owners)),
        "to_taught": (own[owners] * prototypes).sum(1),
        "to_known": to_known[owners],
        # A prototype from few texts, or from a gloss, lies further from its uses.
        "few_texts": 1 / texts,
        "gloss_share": glosses / texts,
    }


def _directions(boxes: tuple[numpy.ndarray, numpy.ndarray]) -> numpy.ndarray:
    return unit(boxes[0] + boxes[1])


def _without_taught(mentions: Sequence[Mention]) -> list[Mention]:
    def known_part(word: Word) -> Word:
        keep = word.entries != NO_ENTRY
        arrays = {k: v[keep] for k, v in vars(word).items() if isinstance(v, numpy.ndarray)}
        names = tuple(name for name, kept in zip(word.names, keep, strict=True) if kept)
        return Word(word.key, names, **arrays)

    return [
        m._replace(word=known_part(m.word)) if has_taught_sense(m.word) else m for m in mentions
    ]

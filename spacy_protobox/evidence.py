"""The evidence for each candidate sense, and for novelty. Calibration learns how to weigh it."""

import numpy

from spacy_senses.storage import Payload

from .geometry import Boxes, Geometry, unit
from .judgement import Candidates
from .tables import expand
from .usage import Usage

SENSE_FEATURES = (
    "overlap",
    "cosine",
    "log_count",
    "never_counted",
    "log_examples",
    "lacks_capital",
    "has_extra_capital",
    "plural_entry",
)
CONTEXT_FEATURES = ("alone", "document_topic", "local_topic", "other_uses", "other_uses_cosine")
NOVELTY_FEATURES = ("margin", "best_cosine", "best_overlap", "best_log_examples", "no_sense")
LOCAL_NOUNS = 8  # on each side
TOPIC_SMOOTHING = 4.0  # keeps a few nouns from passing for a document's topic


class Evidence:
    """About WordNet's senses only."""

    def __init__(
        self, weights: Payload, geometry: Geometry, usages: numpy.ndarray, candidates: Candidates
    ) -> None:
        self._weights, self._candidates = weights, candidates
        self._usage = usage = Usage.split(usages)
        senses, owners = candidates.senses, candidates.owners
        centres = expand(weights["centres"], senses)
        boxes = Boxes.around(centres, expand(weights["raw_widths"], senses))
        self.directions = unit(centres)
        self.overlap = geometry.log_overlap(usage.boxes.take(owners), boxes)
        self.overlap *= weights["overlap_scale"]
        self.cosine = self._scaled_cosine(unit(usage.centre)[owners])
        self.log_examples = numpy.log1p(weights["examples"][senses].astype("float32"))
        self.counts = candidates.column("counts")

    def for_senses(self) -> numpy.ndarray:
        """SENSE_FEATURES: what each mention says by itself."""
        candidates = self._candidates
        listed_capital = candidates.column("capitalised")
        written_capital = numpy.array([m.capitalised for m in candidates.mentions])
        written_capital = written_capital[candidates.owners]
        return _columns(
            self.overlap,
            self.cosine,
            numpy.log1p(self.counts),
            self.counts == 0,
            self.log_examples,
            listed_capital & ~written_capital,
            ~listed_capital & written_capital,
            candidates.column("plural_entry"),
        )

    def for_context(self, logits: numpy.ndarray) -> numpy.ndarray:
        """CONTEXT_FEATURES: each mention's own logits, and what the other nouns add."""
        candidates = self._candidates
        owners, words = candidates.owners, candidates.word_ids
        probabilities = candidates.softmax(logits)
        glosses = expand(self._weights["topics"], candidates.senses)
        # Frequent senses ("time", "way") say little about a topic.
        shares = (probabilities / (1 + self.log_examples)).astype("float32")
        topics = candidates.total(glosses * shares[:, None])
        others = topics.sum(0) - _group_totals(topics, words)
        running = numpy.concatenate([topics[:1] * 0, topics.cumsum(0)])
        rows = numpy.arange(len(topics))
        left, right = (rows - LOCAL_NOUNS).clip(0), (rows + LOCAL_NOUNS + 1).clip(0, len(rows))
        nearby = running[right] - running[left] - topics

        uses = numpy.bincount(words)[words]
        _, pairs = numpy.unique(words[owners] << 32 | candidates.senses, return_inverse=True)
        votes = numpy.bincount(pairs, probabilities)[pairs] - probabilities
        own = unit(self._usage.centre)
        other_centres = (_group_totals(own, words) - own) / uses[:, None]
        return _columns(
            logits,
            10 * (glosses * _damped(others)[owners]).sum(1),
            10 * (glosses * _damped(nearby)[owners]).sum(1),
            votes / uses[owners],
            self._scaled_cosine(other_centres[owners]),
        )

    def for_novelty(self, allowed: numpy.ndarray | None = None) -> numpy.ndarray:
        """NOVELTY_FEATURES. They leave out how many senses a word has, and how common they are:
        those would betray a hidden sense in calibration, and say nothing about a new one.
        """
        candidates = self._candidates
        penalty = 0 if allowed is None else numpy.where(allowed, 0, -1e4)
        cosine = self.cosine + penalty
        return _columns(
            self._usage.no_sense - candidates.log_total(cosine),
            candidates.largest(cosine),
            candidates.largest(self.overlap + penalty),
            candidates.total(candidates.softmax(cosine) * self.log_examples),
            self._usage.no_sense,
        )

    def _scaled_cosine(self, directions: numpy.ndarray) -> numpy.ndarray:
        return (directions * self.directions).sum(1) * self._weights["cosine_scale"]


def _columns(*columns: numpy.ndarray) -> numpy.ndarray:
    return numpy.stack(columns, axis=1, dtype="float32")


def _damped(totals: numpy.ndarray) -> numpy.ndarray:
    return totals / numpy.sqrt((totals * totals).sum(1, keepdims=True) + TOPIC_SMOOTHING)


def _group_totals(rows: numpy.ndarray, groups: numpy.ndarray) -> numpy.ndarray:
    """For each row, the sum of its group's rows. Groups are numbered from zero, with no gaps."""
    sizes = numpy.bincount(groups)
    return numpy.add.reduceat(rows[groups.argsort(kind="stable")], sizes.cumsum() - sizes)[groups]

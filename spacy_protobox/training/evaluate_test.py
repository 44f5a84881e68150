"""The noun model's figures on ALL. Report these; never tune by them."""

import re
from pathlib import Path
from typing import Any

import numpy
from nltk.wsd import lesk
from spacy.language import Language
from spacy.tokens import Doc

from spacy_senses.training.corpora import open_corpus
from spacy_senses.training.metrics import calibration_error

from .all_words import GoldNoun, read_all_words
from .semcor import uses

_ATTACHED = re.compile(r"[.,;:!?%)]|'(s|d|m|re|ll|ve)|n't")

Text = tuple[Doc, list[GoldNoun]]


def evaluate_test(nlp: Language, wsd: Path) -> dict[str, Any]:
    texts = list(read_all_words(wsd, nlp.vocab))
    return {
        "nouns": sum(len(nouns) for _, nouns in texts),
        "gold_lemmas": with_gold_lemmas(nlp, texts),
        "raw_text": _from_raw_text(nlp, texts),
        "baselines": _baselines([noun for _, nouns in texts for noun in nouns]),
    }


def with_gold_lemmas(nlp: Language, texts: list[Text]) -> dict[str, float]:
    """Every noun gets an answer, so F1 is accuracy."""
    pipe: Any = nlp.get_pipe("protobox_sense")
    in_semcor = {sense for held_out in (False, True) for _, sense in uses(held_out)}
    right, scores, unseen = [], [], []
    for doc, nouns in texts:
        answers = pipe.disambiguate(doc, [(noun.span, noun.lemma) for noun in nouns])
        for noun, ((best, score), *_) in zip(nouns, answers, strict=True):
            right.append(best.key in noun.keys)
            scores.append(score)
            unseen.append(in_semcor.isdisjoint(noun.senses))
    return {
        "f1": float(numpy.mean(right)),
        "f1_on_senses_not_in_semcor": float(numpy.mean(numpy.array(right)[unseen])),
        "senses_not_in_semcor": sum(unseen),
        "calibration_error": calibration_error(scores, right),
    }


def _from_raw_text(nlp: Language, texts: list[Text]) -> dict[str, float]:
    """A noun's answer is that of its last token."""
    total = flagged = 0
    right, scores = [], []
    for tokens, nouns in texts:
        text, ends = "", []
        for token in tokens:
            text += ("" if not text or _ATTACHED.fullmatch(token.text) else " ") + token.text
            ends.append(len(text))
        doc = nlp(text)
        for noun in nouns:
            end = ends[noun.span.end - 1]
            last: Any = doc.char_span(end - 1, end, alignment_mode="expand")
            total += 1
            flagged += bool(last[0]._.is_novel)
            if last[0]._.sense:
                right.append(last[0]._.sense in noun.senses)
                scores.append(last[0]._.sense_score)
    return {
        "f1": 2 * sum(right) / (len(right) + total),
        "answered": len(right) / total,
        "flagged_novel": flagged / total,
        "calibration_error": calibration_error(scores, right),
    }


def _baselines(nouns: list[GoldNoun]) -> dict[str, float]:
    reader = open_corpus("wordnet")
    first, overlap = [], []
    for noun in nouns:
        synsets = [lemma.synset() for lemma in reader.lemmas(noun.lemma, "n")]
        context = [token.text for token in noun.span.sent]
        first.append(synsets[0].name() in noun.senses)
        overlap.append(lesk(context, noun.lemma, synsets=synsets).name() in noun.senses)
    return {"first_sense_f1": float(numpy.mean(first)), "lesk_f1": float(numpy.mean(overlap))}

"""Measure a pipeline's tense forms and senses on a labelled DocBin, from raw text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_senses.errors import SensesError
from spacy_senses.training.metrics import calibration_error

from ..dictionary import form_of
from ..gold import Gold, get_gold
from ..scorer import Tally, found_forms, gold_senses

MIN_EXAMPLES = 5  # for a sense to count in the mean recall
CONFUSIONS = 10

Labelled = tuple[Doc, Gold]


def evaluate(nlp: Language, path: Path) -> dict[str, Any]:
    """Scores are between 0 and 1."""
    references = read_labelled(nlp, path)
    return {
        "sentences": len(references),
        "forms": sum(len(gold.forms) for _, gold in references),
        "with_preceding_sentence": score_raw_text(nlp, references, context=True),
        "sentence_alone": score_raw_text(nlp, references, context=False),
        "given_words": _score_given_words(nlp, references),
    }


def read_labelled(nlp: Language, path: Path) -> list[Labelled]:
    if not path.is_file():
        raise SensesError(f"{path} is missing. Run: python -m spacy_tsd.training.convert")
    docs = DocBin().from_disk(path).get_docs(nlp.vocab)
    labelled = [(doc, gold) for doc in docs if (gold := get_gold(doc)) and gold.complete]
    if not labelled:
        raise SensesError(f"{path} has no tense labels. Name a file such as tense-dev.spacy.")
    return labelled


def score_raw_text(nlp: Language, references: Sequence[Labelled], context: bool) -> dict[str, Any]:
    shifts = [0 if context else doc[gold.start].idx for doc, gold in references]
    texts = [doc.text[shift:] for (doc, _), shift in zip(references, shifts, strict=True)]
    tally = Tally()
    answers: list[tuple[str, str | None]] = []  # each gold sense, and the one found
    confidences, correct, same_words = [], [], []
    for (reference, gold), shift, doc in zip(references, shifts, nlp.pipe(texts), strict=True):
        found = found_forms(doc, reference[gold.start].idx, shift)
        tally.add(gold_senses(reference, gold), found)
        for sense, words in gold.forms:
            offsets = [reference[i].idx for i in words]
            span = found.get((offsets[-1], form_of(sense)))
            if span is not None:
                same_words.append([token.idx + shift for token in span._.tense_tokens] == offsets)
            if not sense.endswith(".other"):
                answers.append((sense, span._.tense_sense if span else None))
                if span is not None:
                    confidences.append(span._.tense_score)
                    correct.append(span._.tense_sense == sense)
    confused = Counter(pair for pair in answers if pair[1] not in (None, pair[0]))
    return {
        "form_precision": tally.forms.precision,
        "form_recall": tally.forms.recall,
        "form_f": tally.forms.fscore,
        "sense_f": tally.senses.fscore,
        "mean_sense_recall": _mean_recall(answers),
        "calibration_error": calibration_error(confidences, correct) if correct else None,
        "words_accuracy": _mean(same_words),
        "by_form": _by_form(answers),
        "most_confused": [
            {"gold": sense, "found": answer, "count": count}
            for (sense, answer), count in confused.most_common(CONFUSIONS)
        ],
    }


def _score_given_words(nlp: Language, references: Sequence[Labelled]) -> dict[str, Any]:
    classify = nlp.get_pipe("tense_sense").classify  # type: ignore[attr-defined]
    with_form, without_form = [], []
    for reference, gold in references:
        doc = nlp(
            Doc(nlp.vocab, [t.text for t in reference], [bool(t.whitespace_) for t in reference])
        )
        for sense, words in gold.forms:
            if not sense.endswith(".other"):
                tokens = [doc[i] for i in words]
                with_form.append((sense, classify(tokens, form_of(sense))[0][0]))
                without_form.append(sense == classify(tokens)[0][0])
    return {
        "accuracy_with_form": _mean(sense == answer for sense, answer in with_form),
        "mean_sense_recall_with_form": _mean_recall(with_form),
        "accuracy_without_form": _mean(without_form),
    }


def _mean_recall(answers: Iterable[tuple[str, str | None]]) -> float | None:
    hits = defaultdict(list)
    for sense, answer in answers:
        hits[sense].append(sense == answer)
    return _mean(fmean(group) for group in hits.values() if len(group) >= MIN_EXAMPLES)


def _by_form(answers: Iterable[tuple[str, str | None]]) -> dict[str, Any]:
    """A form that was not found counts as a wrong sense."""
    hits = defaultdict(list)
    for sense, answer in answers:
        hits[form_of(sense)].append(sense == answer)
    return {
        form: {"count": len(hits[form]), "accuracy": fmean(hits[form])} for form in sorted(hits)
    }


def _mean(values: Iterable[float]) -> float | None:
    values = list(values)
    return fmean(values) if values else None

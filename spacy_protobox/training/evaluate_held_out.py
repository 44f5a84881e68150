"""The noun model's figures on held-out SemCor. These are the ones to tune by."""

from pathlib import Path
from typing import Any

import numpy
from sklearn.metrics import roc_auc_score
from spacy.language import Language
from spacy.training import Example

from spacy_senses.training.reader import bare_copy, read_docs

from ..box_head import BoxHead
from ..scorer import score_senses
from ..tables import apply_network
from .held_out import Quiz, novelty_cases, quizzes, read_gold


def evaluate_held_out(nlp: Language, corpus: Path) -> dict[str, float | None]:
    pipe: Any = nlp.get_pipe("protobox_sense")
    head = pipe.model.attrs["head"]
    docs = read_docs(corpus / "semcor-dev.spacy", nlp)
    whole = [quiz for document in read_gold(pipe, docs) for quiz in quizzes(head, document)]
    alone, in_context, unseen = map(
        numpy.concatenate, zip(*(_marks(head, q) for q in whole), strict=True)
    )
    _, present, hidden = novelty_cases(whole)
    novelty = apply_network(head.weights["novelty_network"], numpy.concatenate([present, hidden]))
    found = score_senses(Example(pipe(bare_copy(doc)), doc) for doc in docs)
    return {
        "nouns": len(alone),
        "accuracy": float(in_context.mean()),
        "accuracy_without_topic_and_other_uses": float(alone.mean()),
        "accuracy_on_unseen_senses": float(in_context[unseen].mean()),
        "f1_finding_its_own_nouns": found["sense_f"],
        "novelty_auroc": float(roc_auc_score(numpy.repeat([0, 1], len(present)), novelty)),
    }


def _marks(head: BoxHead, quiz: Quiz) -> tuple[numpy.ndarray, ...]:
    candidates, weights = quiz.candidates, head.weights
    alone = apply_network(weights["sense_network"], quiz.evidence.for_senses())
    in_context = apply_network(weights["context_network"], quiz.evidence.for_context(alone))
    seen = candidates.largest(quiz.right & (weights["examples"][candidates.senses] > 0))
    marks = [quiz.right[candidates.ranking(x)[candidates.starts]] for x in (alone, in_context)]
    return *marks, ~seen

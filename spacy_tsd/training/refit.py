"""Train the tense head further on the exported encoder, whose fixed vectors make epochs cheap."""

import random
from itertools import accumulate
from pathlib import Path
from typing import Any

import torch
from spacy.language import Language
from spacy.training import Example
from spacy.util import minibatch

from spacy_senses.training.reader import bare_copy, read_docs

from .learner import TenseLearner

EPOCHS = 8
BATCH_SIZE = 128
LEARN_RATE = 2e-3


def refit(nlp: Language, corpus_dir: Path) -> None:
    """Change the weights of the pipeline's `tense_sense` in place."""
    component: Any = nlp.get_pipe("tense_sense")
    docs = read_docs(corpus_dir / "tense-train.spacy", nlp)
    torch.manual_seed(0)
    examples = [Example(bare_copy(doc), doc) for doc in docs]
    vectors = [
        torch.tensor(reading.vectors)
        for batch in minibatch(examples, BATCH_SIZE)
        for reading in component.model.predict([example.predicted for example in batch])
    ]
    learner = TenseLearner(None, rare_sense_power=0.4, dropout=0.3)
    learner.build(lambda: examples, vectors[0].shape[1], component._head.weights)
    shuffled = random.Random(0).sample
    rows = [row for _ in range(EPOCHS) for row in shuffled(range(len(docs)), len(docs))]
    batches = list(minibatch(rows, BATCH_SIZE))
    optimizer = torch.optim.AdamW(learner.parameters(), weight_decay=0.1)
    steps = max(len(batches), 20)  # the schedule needs two steps to warm up
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARN_RATE, steps, pct_start=0.1, anneal_strategy="linear"
    )
    for batch in batches:
        starts = list(accumulate((len(vectors[row]) for row in batch[:-1]), initial=0))
        flat = torch.cat([vectors[row] for row in batch]).float()
        if (loss := learner.loss([examples[row] for row in batch], flat, starts)) is not None:
            loss.backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    component._head.load(learner.take_weights())

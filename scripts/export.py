"""Make a pipeline from `spacy train` ready for use: int8, calibrated and free of torch."""

from pathlib import Path

import spacy
import typer

from spacy_protobox.training.calibrate import calibrate as calibrate_nouns
from spacy_senses.training.export import export
from spacy_tsd.training.calibrate import calibrate as calibrate_tenses
from spacy_tsd.training.refit import refit as refit_tenses

STEPS = {"protobox_sense": [calibrate_nouns], "tense_sense": [refit_tenses, calibrate_tenses]}


def main(trained: Path, output: Path, corpus: Path) -> None:
    nlp = export(spacy.load(trained))
    for name in nlp.pipe_names:
        for step in STEPS[name]:
            step(nlp, corpus)
    nlp.to_disk(output)


if __name__ == "__main__":
    typer.run(main)

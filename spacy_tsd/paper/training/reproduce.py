"""Reproduce the paper's tables: write them as JSON, and into their page."""

import time
from pathlib import Path

import spacy
import srsly
import typer

from spacy_senses.errors import SensesError

from .claims import form_gains, judge_claims
from .measure import Results
from .tables import fill, render


def reproduce(
    corpus: Path, output: Path, page: Path = Path("docs/tense-paper.md"), seed: int = 0
) -> None:
    """CORPUS is the folder with tense-train.spacy. OUTPUT is the JSON file."""
    if not page.is_file():
        raise SensesError(f"{page} is missing. Run this from the root of the repository.")
    bundled = spacy.blank("en")
    bundled.add_pipe("tense_sense")
    results = Results(corpus, bundled, seed)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(
        output,
        {
            "seed": seed,
            "sizes": results.sizes,
            "settings": results.settings,
            "accuracy": {run: results.accuracy(run)._asdict() for run in results.hits},
            "raw_text_f": {
                system: {level: score._asdict() for level, score in scores.items()}
                for system, scores in results.raw_text.items()
            },
            "form_gains": {form: gain._asdict() for form, gain in form_gains(results).items()},
            "claims": [c._asdict() | {"gain": c.gain._asdict()} for c in judge_claims(results)],
        },
    )
    sections = render(results, seed, time.process_time())
    page.write_text(fill(page.read_text("utf-8"), sections), "utf-8")
    print(sections["table-3"])


if __name__ == "__main__":
    typer.run(reproduce)

"""Print the accuracy of the bundled models or a saved pipeline, and write it as JSON."""

from pathlib import Path
from typing import Any

import spacy
import srsly
import typer
from spacy.language import Language

from spacy_protobox.training.all_words import read_all_words
from spacy_protobox.training.evaluate_held_out import evaluate_held_out
from spacy_protobox.training.evaluate_test import evaluate_test, with_gold_lemmas
from spacy_tsd.training.evaluate import evaluate as evaluate_tenses


def bundled() -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("protobox_sense")
    nlp.add_pipe("tense_sense")
    return nlp


def before_int8(trained: Path, exported: Language, corpus: Path, wsd: Path) -> dict[str, Any]:
    """The same calibrated heads on the torch encoder. The sense boxes are int8 either way."""
    nlp = spacy.load(trained)
    for name, pipe in exported.pipeline:
        head = pipe.model.attrs["head"]  # type: ignore[attr-defined]
        nlp.get_pipe(name).model.attrs["head"] = head  # type: ignore[attr-defined]
    texts = list(read_all_words(wsd, nlp.vocab))
    for doc, _ in texts:
        nlp(doc, disable=["protobox_sense", "tense_sense"])
    tenses = evaluate_tenses(nlp, corpus / "tense-dev.spacy")
    return {"nouns": with_gold_lemmas(nlp, texts), "tenses": tenses["sentence_alone"]}


def main(
    corpus: Path, wsd: Path, output: Path, pipeline: Path | None = None, trained: Path | None = None
) -> None:
    """With --trained, also measure the pipeline that was exported, to show the loss from int8."""
    nlp = bundled() if pipeline is None else spacy.load(pipeline)
    results = {
        "nouns_test": evaluate_test(nlp, wsd),
        "nouns_held_out": evaluate_held_out(nlp, corpus),
        "tenses_dev": evaluate_tenses(nlp, corpus / "tense-dev.spacy"),
    }
    if trained is not None and trained.exists():
        results["before_int8"] = before_int8(trained, nlp, corpus, wsd)
    srsly.write_json(output, results)
    print(srsly.json_dumps(results, indent=2))


if __name__ == "__main__":
    typer.run(main)

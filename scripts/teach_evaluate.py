"""Measure how many of a taught sense's uses get it, and how many of the word's old uses do."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

import spacy
import srsly
import typer
from new_senses import NewSense, Use, planted, present_day
from spacy.language import Language

# How many examples teach a sense, and whether its gloss does.
LESSONS = {
    "three_examples": (3, False),
    "three_examples_and_gloss": (3, True),
    "one_example": (1, False),
    "gloss_alone": (0, True),
}


@contextmanager
def taught(nouns: Any, senses: Sequence[NewSense], examples: int, gloss: bool) -> Iterator[None]:
    entries = [
        {
            "name": sense.name,
            "lemmas": [sense.lemma],
            "examples": sense.examples[:examples],
            "gloss": sense.gloss if gloss else "",
        }
        for sense in senses
    ]
    with TemporaryDirectory() as folder:
        srsly.write_yaml(Path(folder, "senses.yaml"), {"format_version": 1, "senses": entries})
        nouns.load_senses(Path(folder, "senses.yaml"))
    yield
    for sense in senses:
        nouns.remove_sense(sense.name)


def measure(nlp: Language, senses: Sequence[NewSense]) -> dict[str, Any]:
    """Each use is read as one raw sentence. Every sense counts the same."""
    nouns: Any = nlp.get_pipe("protobox_sense")
    docs = {use.text: nlp.make_doc(use.text) for s in senses for use in s.new + s.old}

    def share(name: str, uses: list[Use]) -> float:
        spans = (docs[text].char_span(end - 1, end, alignment_mode="expand") for text, end in uses)
        return fmean(span is not None and span[-1]._.sense == name for span in spans)

    results: dict[str, Any] = {
        "senses": len(senses),
        "new_uses": sum(len(sense.new) for sense in senses),
        "old_uses": sum(len(sense.old) for sense in senses),
    }
    for name, lesson in LESSONS.items():
        with taught(nouns, senses, *lesson):
            list(nouns.pipe(docs.values()))
        results[name] = {
            "new_uses_taught": fmean(share(sense.name, sense.new) for sense in senses),
            "old_uses_lost": fmean(share(sense.name, sense.old) for sense in senses),
        }
    return results


def bundled_nouns() -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("protobox_sense")
    return nlp


def main(withheld: Path, corpus: Path, output: Path, tuning: bool = False) -> None:
    """WITHHELD holds senses.json, and the pipeline that never saw those senses."""
    nlp = spacy.load(withheld / "pipeline")
    results = {
        "present_day": measure(bundled_nouns(), present_day(tuning)),
        "planted": measure(nlp, list(planted(nlp, withheld, corpus, tuning))),
    }
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, results)
    print(srsly.json_dumps(results, indent=2))


if __name__ == "__main__":
    typer.run(main)

"""Senses that a model never saw, with their uses. Half of them are for tuning, half for reports."""

import random
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import srsly
from spacy.language import Language
from spacy.tokens import Doc

from spacy_senses.training.reader import read_docs

PRESENT_DAY = Path(__file__).parents[1] / "corpus" / "nouns" / "present-day.jsonl"
EXAMPLES = 3
MAX_USES = 20  # of each kind, for one sense
MIN_OLD_USES = 5  # below this, the model's training text makes up the number


class Use(NamedTuple):
    text: str
    end: int  # of the word, in characters


@dataclass
class NewSense:
    name: str
    lemma: str
    gloss: str
    examples: list[str]
    new: list[Use]
    old: list[Use]  # of the word's other senses


def is_for_tuning(name: str) -> bool:
    return zlib.crc32(name.encode()) % 2 == 0


def spellings(lemma: str) -> str:
    """A pattern for the word and its regular plurals."""
    word = lemma.replace("_", " ")
    return "|".join(map(re.escape, [word, f"{word}s", f"{word[:-1]}ies", f"{word}es"]))


def present_day(tuning: bool) -> list[NewSense]:
    records: list[Any] = list(srsly.read_jsonl(PRESENT_DAY))[1:]

    def uses(texts: list[str], lemma: str) -> list[Use]:
        word = re.compile(rf"\b({spellings(lemma)})\b", re.IGNORECASE)
        return [Use(text, next(word.finditer(text)).end()) for text in texts]

    return [
        NewSense(**record | {key: uses(record[key], record["lemma"]) for key in ("new", "old")})
        for record in records[0 if tuning else 1 :: 2]
    ]


def semcor(nlp: Language, corpus: Path) -> dict[str, list[Doc]]:
    return {part: read_docs(corpus / f"semcor-{part}.spacy", nlp) for part in ("dev", "train")}


def planted(nlp: Language, withheld: Path, corpus: Path, tuning: bool) -> Iterator[NewSense]:
    """Each planted sense, for the word that has it most often in SemCor."""
    hidden: Any = srsly.read_json(withheld / "senses.json")
    unknown = {*hidden["planted"], *hidden["unseen"]}
    by_lemma, lemmas = defaultdict(list), defaultdict(Counter[str])
    for part, docs in semcor(nlp, corpus).items():
        for span in (span for doc in docs for span in doc.spans["senses"]):
            by_lemma[span.kb_id_].append((part, span))
            lemmas[span.label_][span.kb_id_] += 1
    nouns: Any = nlp.get_pipe("protobox_sense")
    for name in hidden["planted"]:
        if is_for_tuning(name) != tuning:
            continue
        lemma = max(lemmas[name], key=lambda w: (bool(nouns.senses_of(w)), lemmas[name][w]))
        uses = defaultdict(list)
        for part, span in by_lemma[lemma]:
            senses = span.label_.split("|")
            kind = "new" if senses == [name] else part if unknown.isdisjoint(senses) else "other"
            if re.fullmatch(spellings(lemma), span.text.lower()):  # no abbreviation or derivative
                uses[kind].append(Use(span.sent.text, span.end_char - span.sent.start_char))
        for group in uses.values():
            random.Random(name).shuffle(group)
        examples = list(dict.fromkeys(use.text for use in uses["new"]))[:EXAMPLES]
        new = [use for use in uses["new"] if use.text not in examples][:MAX_USES]
        old = (uses["dev"] + uses["train"])[: min(max(len(uses["dev"]), MIN_OLD_USES), MAX_USES)]
        if new and old:
            gloss = nouns.sense_info(name).gloss
            yield NewSense(f"planted.{name}", lemma, gloss, examples, new, old)

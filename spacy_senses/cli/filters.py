"""The options that choose among nouns and tense forms."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from functools import cache, partial
from typing import Annotated, Any

import typer
from spacy.language import Language

from ..errors import SensesError
from ..formats.annotations import as_lemma
from ..formats.table import aligned
from ..jobs.pipeline import NOUNS, TENSES, component
from ..search.hits import Hit

_noun = partial(typer.Option, rich_help_panel="Noun filters")
_tense = partial(typer.Option, rich_help_panel="Tense filters")

Test = Callable[[Hit], bool]


class Time(StrEnum):
    past = "past"
    present = "present"
    future = "future"
    general = "general"
    until_now = "until_now"
    future_in_past = "future_in_past"
    any = "any"


@dataclass
class Filters:
    """A hit must pass every option, by matching any one of that option's values."""

    lemma: Annotated[list[str] | None, _noun(help="Such as bank.")] = None
    sense: Annotated[list[str] | None, _noun(help="Such as bank.n.01.")] = None
    hypernym: Annotated[
        list[str] | None, _noun(help="This sense or any kind of it, such as vehicle.n.01.")
    ] = None
    novel: Annotated[bool, _noun("--novel", help="Uses that no known sense fits.")] = False
    form: Annotated[list[str] | None, _tense(help="Such as present_progressive.")] = None
    tense_sense: Annotated[
        list[str] | None, _tense(help="Such as present_progressive.arrangement.")
    ] = None
    time: Annotated[list[Time] | None, _tense(help="When the situation holds.")] = None

    def test(self, nlp: Language) -> Test:
        """Names are checked first: a misspelt one would otherwise just find nothing."""
        for_nouns = self.lemma or self.sense or self.hypernym or self.novel
        for_tenses = self.form or self.tense_sense or self.time
        if for_nouns and for_tenses:
            raise typer.BadParameter(
                "No hit is both a noun and a tense form. Ask for each in turn."
            )
        if for_nouns:
            return self._noun_test(nlp)
        if for_tenses:
            return self._tense_test(nlp)
        return lambda hit: True

    def _noun_test(self, nlp: Language) -> Test:
        nouns = component(nlp, NOUNS, needed_by="A noun filter")
        lemmas = {as_lemma(lemma) for lemma in self.lemma or ()}
        senses = {_sense_name(nouns, name) for name in self.sense or ()}
        hypernyms = {_sense_name(nouns, name) for name in self.hypernym or ()}

        @cache
        def is_a_kind(sense: str) -> bool:
            return not hypernyms.isdisjoint([sense, *nouns.sense_info(sense).ancestors])

        return lambda hit: (
            hit.kind == "noun"
            and (not lemmas or hit.item in lemmas)
            and (not senses or hit.sense in senses)
            and (not hypernyms or (hit.sense is not None and is_a_kind(hit.sense)))
            and (not self.novel or hit.is_novel)
        )

    def _tense_test(self, nlp: Language) -> Test:
        tenses = component(nlp, TENSES, needed_by="A tense filter")
        known = [sense for sense, _ in tenses.classify(nlp("go"))]  # with no form, it ranks all
        forms, senses, times = self.form or [], self.tense_sense or [], self.time or []
        _check_known("--form", forms, {sense.partition(".")[0] for sense in known})
        _check_known("--tense-sense", senses, known)
        return lambda hit: (
            hit.kind == "tense"
            and (not forms or hit.item in forms)
            and (not senses or hit.sense in senses)
            and (not times or hit.time in times)
        )


def _sense_name(nouns: Any, name: str) -> str:
    try:
        return nouns.sense_info(name).name
    except SensesError as error:
        if not (infos := nouns.senses_of(name)):
            raise
        choices = aligned([[info.name, info.gloss or ""] for info in infos], indent="  ").rstrip()
        raise SensesError(f"'{name}' is a word. Give one of its senses:\n{choices}") from error


def _check_known(option: str, names: list[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            nearest = ", ".join(get_close_matches(name, known, n=4, cutoff=0))
            raise SensesError(f"{option} {name} is not in the dictionary. The nearest: {nearest}.")

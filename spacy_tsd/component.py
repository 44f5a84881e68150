"""The tense_sense pipeline component."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token
from thinc.api import Model

from spacy_senses.errors import SensesError
from spacy_senses.model import Reading
from spacy_senses.pipe import SensePipe

from . import attributes, classifier, selection  # noqa: F401  (registers its architecture)
from .attributes import Found
from .extents import Extents
from .paper import head as _paper_head  # noqa: F401  (likewise)
from .scorer import SCORER

attributes.register_attributes(quiet=True)


class TenseSense(SensePipe):
    """Finds tense forms, and gives each a sense. The answers go in `doc.spans["tenses"]`."""

    def register_extensions(self) -> None:
        attributes.register_attributes()

    def predict(self, docs: Iterable[Doc]) -> list[list[Found]]:
        head = self._head
        return [_find(reading, head) for reading in self._read(list(docs))]

    def set_annotations(self, docs: Iterable[Doc], found: Sequence[list[Found]]) -> None:
        for doc, forms in zip(docs, found, strict=True):
            attributes.write(doc, forms)

    def classify(self, tokens: Iterable[Token], form: str | None = None) -> list[tuple[str, float]]:
        """`(sense id, probability)` pairs for a form's words, best first.

        With `form`, they are that form's senses; without it, all senses. A construction's only
        word is its trigger. The Doc is left as it is.
        """
        head = self._head
        words = [tokens] if isinstance(tokens, Token) else list(tokens)
        if not words or not all(isinstance(w, Token) and w.doc is words[0].doc for w in words):
            raise SensesError(
                "classify needs one or more tokens of one Doc. Pass a form's words, such as "
                "doc[1:3] or span._.tense_tokens."
            )
        if form is not None and form not in head.dictionary.forms:
            raise SensesError(
                f"'{form}' is not a tense form. Use one of: {', '.join(head.dictionary.forms)}."
            )
        (reading,) = self._read([words[0].doc])
        return selection.classify(reading, head, tuple(sorted({word.i for word in words})), form)


def _find(reading: Reading, head: selection.Judge) -> list[Found]:
    """A Doc's forms, in text order."""
    dictionary = head.dictionary
    analysis = selection.analyse(reading, head)
    verbs = [form for form in analysis.forms if form.form not in dictionary.constructions]
    extents = Extents(reading.doc, reading.tags, analysis.starts, verbs)
    found: dict[tuple[int, int, str], Found] = {}  # getters could not tell equal keys apart
    for form, row in zip(analysis.forms, analysis.probabilities, strict=True):
        columns = dictionary.columns[form.form]
        senses, probabilities = dictionary.senses[columns], row[columns].tolist()
        sense = senses[probabilities.index(max(probabilities))]
        if form.form in dictionary.constructions:
            start, end = extents.of(form, sense)
        else:
            start, end = form.words[0], form.words[-1] + 1
        info = dictionary.info[sense]
        found[start, end, form.form] = Found(start, end, form, sense, senses, probabilities, info)
    return [found[key] for key in sorted(found)]


@Language.factory(
    "tense_sense",
    default_config={
        "model": {
            "@architectures": "spacy_tsd.Classifier.v1",
            "bundled": True,
            "tok2vec": {"@architectures": "spacy_senses.OnnxEncoder.v1"},
        },
        "scorer": {"@scorers": SCORER},
    },
    assigns=["doc.spans", *(f"span._.{name}" for name in attributes.ATTRIBUTES)],
    default_score_weights={"tense_form_f": 0.0, "tense_sense_f": 1.0},
)
def make_tense_sense(
    nlp: Language, name: str, model: Model, scorer: Callable[..., Any] | None
) -> TenseSense:
    return TenseSense(nlp, name, model, scorer)

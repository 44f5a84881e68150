"""What a worker makes of a batch of pieces, for each kind of output."""

from collections.abc import Sequence

from spacy.language import Language

from ..errors import SensesError
from ..formats import conllu, docbin, table
from ..formats.annotations import Annotations, annotations_of
from ..formats.jsonl import AnnotatedText
from ..formats.pieces import Piece
from ..formats.raganato import MarkedText
from ..view.passages import passage
from .pipeline import COMPONENTS, NOUNS, annotate, component


def annotations(nlp: Language, pieces: Sequence[Piece]) -> list[Annotations]:
    docs = annotate(nlp, [p for p in pieces if not isinstance(p.content, AnnotatedText)])
    return [
        piece.content.annotations
        if isinstance(piece.content, AnnotatedText)
        else annotations_of(next(docs), piece.start)
        for piece in pieces
    ]


def table_text(nlp: Language, pieces: Sequence[Piece]) -> list[str]:
    return list(map(table.sentences_of, annotate(nlp, pieces)))


def conllu_text(nlp: Language, pieces: Sequence[Piece]) -> list[str]:
    return list(map(conllu.lines_of, pieces, annotate(nlp, pieces)))


def docbin_bytes(nlp: Language, pieces: Sequence[Piece]) -> list[bytes]:
    return list(map(docbin.bytes_of, pieces, annotate(nlp, pieces)))


def html_passages(nlp: Language, pieces: Sequence[Piece]) -> list[str]:
    return [
        passage(doc, place=f"{piece.document.name!a} {piece.start}")
        for piece, doc in zip(pieces, annotate(nlp, pieces), strict=True)
    ]


def sense_keys(nlp: Language, pieces: Sequence[Piece]) -> list[str]:
    """The scorer's lines. A noun gets none if WordNet lacks its lemma."""
    nouns = component(nlp, NOUNS, needed_by="--format key")
    results = []
    for piece, doc in zip(pieces, annotate(nlp, pieces, without=COMPONENTS), strict=True):
        if not isinstance(piece.content, MarkedText):
            name = piece.document.file or "--text"
            raise SensesError(f"--format key needs a Raganato *.data.xml, and {name} is not one.")
        instances = piece.content.instances(doc)
        rankings = nouns.disambiguate(doc, [(span, lemma) for _, span, lemma in instances])
        lines = []
        for (id, _, _), ranking in zip(instances, rankings, strict=True):
            if key := next((info.key for info, _ in ranking if info.key), None):
                lines.append(f"{id} {key}\n")
        results.append("".join(lines))
    return results

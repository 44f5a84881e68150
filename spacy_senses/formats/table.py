"""Tables for a terminal."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from spacy.tokens import Doc

from ..sentences import sentence_starts
from .annotations import Noun, Tense, annotations_of
from .escaping import printable
from .pieces import Piece

MEANING_CHARS = 70
MAX_PADDING = 45  # so that one long cell does not widen every row


def aligned(rows: Sequence[Sequence[str]], indent: str = "") -> str:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [min(max(map(len, column)), MAX_PADDING) for column in zip(*cells, strict=True)]
    return "".join(indent + "  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in cells)


def sentences_of(doc: Doc) -> str:
    """Each sentence, and under it a row for each of its nouns and tense forms."""
    annotations = annotations_of(doc)
    rows = [(noun["start"], _noun_row(noun)) for noun in annotations["nouns"]]
    rows += [(tense["start"], _tense_row(tense)) for tense in annotations["tenses"]]
    starts = [doc[i].idx for i in sentence_starts(doc)]
    by_sentence = {
        after - 1: [row for _, row in group]
        for after, group in groupby(sorted(rows), lambda pair: bisect_right(starts, pair[0]))
    }
    text = doc.text
    blocks = []
    for i, (start, end) in enumerate(zip(starts, [*starts[1:], len(text)], strict=False)):
        if sentence := printable(text[start:end]).strip():
            blocks.append(f"{sentence}\n{aligned(by_sentence.get(i, []), indent='  ')}\n")
    return "".join(blocks)


def write(results: Iterable[tuple[Piece, str]]) -> Iterator[str]:
    for piece, sentences in results:
        if piece.start == 0 and piece.document.name:
            yield f"== {printable(piece.document.name)}\n\n"
        yield sentences


def _noun_row(noun: Noun) -> list[str]:
    meaning = _shortened(noun["gloss"] or "")
    if noun["is_novel"]:
        kinds = ", ".join(name for name, _ in noun["hypernyms"][:3])
        meaning = f"NOVEL, perhaps a kind of {kinds}" if kinds else "NOVEL"
    score = "" if noun["score"] is None else f"{noun['score']:.2f}"
    return [noun["text"], noun["sense"] or "-", score, meaning]


def _tense_row(tense: Tense) -> list[str]:
    return [tense["text"], tense["sense"], f"{tense['score']:.2f}", _shortened(tense["gloss"])]


def _shortened(gloss: str) -> str:
    return gloss if len(gloss) <= MEANING_CHARS else gloss[:MEANING_CHARS].rsplit(" ", 1)[0] + " …"

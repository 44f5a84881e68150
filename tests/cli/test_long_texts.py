import textwrap

import pytest

from spacy_senses.formats import text as text_format
from spacy_senses.formats.pieces import PIECE_WORDS, Document
from spacy_senses.jobs import pipeline

PARAGRAPH = "The dog crossed the river, and then it slept. " * 7


def cut(text):
    pieces = list(text_format.read_string(text, Document("")))
    assert "".join(piece.content.text for piece in pieces) == text
    assert all(text.startswith(piece.content.text, piece.start) for piece in pieces)
    assert [piece.is_last for piece in pieces] == [False] * (len(pieces) - 1) + [True]
    return [piece.content.text for piece in pieces]


def test_a_book_is_cut_at_paragraphs_however_it_was_saved():
    book = "\n\n".join([PARAGRAPH] * 2000)
    pieces = cut(book)
    sizes = [len(piece.split()) for piece in pieces]
    assert len(pieces) > 20 and all(piece.endswith("\n\n") for piece in pieces[:-1])
    assert min(sizes[:-1]) >= PIECE_WORDS and max(sizes) <= 2 * PIECE_WORDS
    wrapped = "\n\n".join([textwrap.fill(PARAGRAPH, 30)] * 2000)
    for variant in wrapped, wrapped.replace("\n", "\r\n"), book.replace(" ", "\xa0"):
        assert [len(piece.split()) for piece in cut(variant)] == sizes


def test_without_paragraphs_it_is_cut_at_sentences_and_then_anywhere():
    assert {piece[-7:] for piece in cut(PARAGRAPH * 500)} == {"slept. "}
    assert max(len(piece.split()) for piece in cut("dog " * 30_000)) <= 2 * PIECE_WORDS


@pytest.mark.parametrize("text", ["!" * 50_000, " " * 1_200_000 + "dog"], ids=["run", "gap"])
def test_no_piece_is_too_much_for_the_tokenizer(text):
    for piece in cut(text):
        assert len(piece) <= text_format.MAX_PIECE_CHARS and len(piece.strip()) <= 1000


def test_pieces_come_back_as_one_document(cli, write, monkeypatch):
    monkeypatch.setattr(text_format, "PIECE_WORDS", 50)
    book = "\r\n\r\n".join(["The dog crossed the river. " * 6, "- " * 120] * 3)
    write("book.txt", book)
    (record,) = cli("annotate book.txt --format jsonl").records
    ours = record["spacy_senses"]
    assert record["text"] == book
    assert [book[n["start"] : n["end"]] for n in ours["nouns"]] == ["dog", "river"] * 18
    assert [book[t["start"] : t["end"]] for t in ours["tenses"]] == ["crossed"] * 18
    cli("annotate book.txt --format docbin -o book.spacy")
    (again,) = cli("annotate book.spacy --format jsonl").records
    assert again["text"] == book and again["spacy_senses"]["nouns"] == ours["nouns"]


def test_the_vocabulary_does_not_grow_for_ever(monkeypatch):
    monkeypatch.setattr(pipeline, "MAX_NEW_STRINGS", 1000)
    monkeypatch.setattr(pipeline, "_loaded", {})
    spec = pipeline.PipelineSpec()
    nlp = pipeline.current_pipeline(spec)
    nlp.make_doc("firstword")
    assert pipeline.current_pipeline(spec) is nlp
    nlp.make_doc(" ".join(f"word{i}" for i in range(1000)))
    assert "firstword" not in pipeline.current_pipeline(spec).vocab.strings

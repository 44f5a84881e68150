"""Folders, JSONL, files as people save them, and bad input."""

import json
import textwrap
import unicodedata
from pathlib import Path

import pytest

from spacy_senses.formats import decoding, pieces

CLEAN = (
    'The grand jury met in a café near the river. "We haven\'t finished," the judge said.\n\n'
    "Her brother-in-law has sold the car, and he is buying a truck tomorrow.\n"
)


def wrapped(text, width):
    paragraphs = text.split("\n\n")
    return "\n\n".join(textwrap.fill(p, width, break_on_hyphens=False) for p in paragraphs)


VARIANTS = {
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n\n"),
    "hard wrapping": wrapped(CLEAN, 12),
    "curly quotes": CLEAN.replace("'", "’").replace('"W', "“W").replace('"', "”"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "non-breaking spaces": CLEAN.replace(" ", "\xa0"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_gives_the_clean_files_senses(cli, write, variant):
    write("clean.txt", CLEAN)
    write("variant.txt", VARIANTS[variant])
    outcome = cli("annotate variant.txt --format jsonl")
    assert outcome.senses == cli("annotate clean.txt --format jsonl").senses != []
    (record,) = outcome.records
    assert record["text"] == VARIANTS[variant].removeprefix("\ufeff")
    assert all(
        record["text"][n["start"] : n["end"]] == n["text"] for n in record["spacy_senses"]["nouns"]
    )


def test_a_decomposed_accent_at_the_end_of_a_word(cli, write):
    def found(form):
        write("a.txt", unicodedata.normalize(form, "We met at the café. The café-bar was shut."))
        (record,) = cli("annotate a.txt --format jsonl").records
        nouns = record["spacy_senses"]["nouns"]
        return [(unicodedata.normalize("NFC", n["text"]), n["candidates"]) for n in nouns]

    assert found("NFD") == found("NFC") != []


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_other_encodings_need_the_flag(cli, write, encoding):
    write("a.txt", CLEAN.encode(encoding))
    refused = cli("annotate a.txt", status=1)
    assert "a.txt, line 1" in refused.err and "--encoding" in refused.err and not refused.out
    assert cli(f"annotate a.txt --format jsonl --encoding {encoding}").records[0]["text"] == CLEAN


def test_a_wrong_or_unknown_encoding(cli, write):
    write("a.txt", "odd")
    assert "a.txt" in cli("annotate a.txt --encoding utf-16", status=1).err
    assert "--encoding" in cli("annotate a.txt --encoding base64", status=2).err


def test_a_late_bad_byte_rejects_the_whole_text_file(cli, write):
    write("a.txt", b"A dog.\n" * 100_000 + b"\xff")
    outcome = cli("annotate a.txt --skip-bad", status=3)
    assert "a.txt, line 100001" in outcome.err and not outcome.out


def test_a_folder_is_read_in_order_and_says_what_it_leaves(cli, write):
    for name in "c/b.txt", "c/a/z.TXT", "c/plain", "c/.hidden", "c/.git/x.txt", "c/photo.png":
        write(name, "A dog.")
    Path("c/a/loop").symlink_to("..")
    outcome = cli("annotate c --format jsonl")
    files = [record["spacy_senses"]["file"] for record in outcome.records]
    assert files == ["c/a/z.TXT", "c/b.txt", "c/plain"]
    assert "photo.png" in outcome.err
    assert len(cli("annotate c --format jsonl --input-format text").records) == 4


def test_missing_files_and_empty_folders_stop_the_run_before_it_starts(cli, write, tmp_path):
    write("a.txt", "A dog.")
    (tmp_path / "empty").mkdir()
    for name in "absent.txt", "empty":
        outcome = cli("annotate a.txt", name, status=1)
        assert name in outcome.err and not outcome.out


def test_jsonl_keeps_other_fields(cli, write):
    fields = {"id": 2**70, "file": "mine", "nouns": [{"a": None}], "text": 7, "odd": "\ud83d"}
    write("a.jsonl", [{**fields, "body": "A dog\u2028barked \ud83d."}])
    (record,) = cli("annotate a.jsonl --format jsonl --text-field body").records
    assert record.pop("spacy_senses")["nouns"][0]["text"] == "dog"
    assert record == {**fields, "body": "A dog\u2028barked \ufffd."}


def test_jsonl_as_windows_saves_it(cli, write):
    line = json.dumps({"text": "A dog."})
    write("a.jsonl", f"\ufeff{line}\r\n\r\n \r\n\ufeff{line}")
    records = cli("annotate a.jsonl --format jsonl").records
    assert [record["spacy_senses"]["record"] for record in records] == ["1", "4"]


BAD_LINES = {
    "not valid JSON": b'{"text": "cut',
    "not a JSON object": b'["A dog."]',
    "--text-field": b'{"text": null}',
    "--encoding": b'{"text": "caf\xe9"}',
    "nested over 100": b'{"text": "", "a": ' + b"[" * 100 + b"]" * 100 + b"}",
    "nested over": b"[" * 100_000,
}


@pytest.mark.parametrize("cause", BAD_LINES)
def test_a_bad_record_stops_the_run_or_is_listed(cli, write, cause):
    write("a.jsonl", b'{"text": "one"}\n' + BAD_LINES[cause] + b'\n{"text": "three"}\n')
    stopped = cli("annotate a.jsonl --format jsonl", status=1)
    skipped = cli("annotate a.jsonl --format jsonl --skip-bad", status=3)
    assert [record["text"] for record in stopped.records] == ["one"]
    assert [record["text"] for record in skipped.records] == ["one", "three"]
    for outcome in stopped, skipped:
        assert "a.jsonl, line 2" in outcome.err and cause in outcome.err


def test_nesting_up_to_the_limit_is_kept(cli, write):
    write("a.jsonl", '{"text": "", "a": ' + "[" * 99 + "]" * 99 + "}")
    assert str(cli("annotate a.jsonl --format jsonl").records[0]["a"]).count("[") == 99


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", "<corpus>\n<text>", "line 2"),
        ("a.xml", "<html/>", "no <text>"),
        ("a.xml", '<text><sentence><instance pos="NOUN">a</instance></sentence></text>', "lemma"),
        ("a.spacy", "words", "DocBin"),
    ],
)
def test_a_bad_file_is_named_and_can_be_skipped(cli, write, name, content, cause):
    write(name, content)
    write("b.txt", "A dog.")
    outcome = cli(f"annotate {name} b.txt --format jsonl --skip-bad", status=3)
    assert name in outcome.err and cause in outcome.err and len(outcome.records) == 1


def test_input_past_the_limits_is_refused(cli, write, monkeypatch):
    write(
        "a.xml",
        f"<text><sentence><wf>{'a ' * (pieces.MAX_UNCUT_TOKENS + 1)}</wf></sentence></text>",
    )
    assert "over 500,000 tokens" in cli("annotate a.xml", status=1).err
    monkeypatch.setattr(decoding, "MAX_LINE_CHARS", 1000)
    write("a.jsonl", [{"text": "a " * 500}])
    assert "a.jsonl, line 1: over 1,000" in cli("annotate a.jsonl", status=1).err

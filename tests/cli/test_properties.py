"""What holds for any Unicode text."""

import csv
import io
from pathlib import Path

import conllu
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

PHRASES = [
    "The bank",
    " has not closed",
    " if they'd come",
    " hot dogs",
    " a vlog",
    ". ",
    "\r\n",
    "\t",
]
TEXTS = st.lists(st.sampled_from(PHRASES) | st.text(max_size=8), max_size=12).map("".join)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)
RECORDS = st.lists(st.fixed_dictionaries({"text": TEXTS, "meta": JSON}), min_size=1, max_size=4)
seeded = settings(
    derandomize=True, max_examples=30, deadline=None, suppress_health_check=list(HealthCheck)
)


def without_origin(records):
    for record in records:
        del record["spacy_senses"]["file"]
    return records


@seeded
@given(text=TEXTS)
def test_spans_are_in_bounds_and_probabilities_sum_to_one(cli, write, text):
    write("a.txt", "\ufeff" + text)
    (record,) = cli("annotate a.txt --format jsonl").records
    nouns, tenses = record["spacy_senses"]["nouns"], record["spacy_senses"]["tenses"]
    assert record["text"] == text
    assert all(text[noun["start"] : noun["end"]] == noun["text"] for noun in nouns)
    for item in nouns + tenses:
        assert 0 <= item["start"] < item["end"] <= len(text)
        if item["sense"] is not None:
            assert sum(p for _, p in item["candidates"]) == pytest.approx(1, abs=0.005)


@seeded
@given(records=RECORDS)
def test_jsonl_and_docbin_round_trip(cli, write, records):
    write("a.jsonl", records)
    first = cli("annotate a.jsonl --format jsonl")
    assert [{"text": r["text"], "meta": r["meta"]} for r in first.records] == records
    write("b.jsonl", first.data)
    write("b.spacy", cli("annotate a.jsonl --format docbin").data)
    for name in "b.jsonl", "b.spacy":
        again = cli("annotate --format jsonl", name).records
        assert without_origin(again) == without_origin(first.records)


@seeded
@given(records=RECORDS)
def test_conllu_keeps_every_word_and_round_trips(cli, write, records):
    write("a.jsonl", records)
    write("a.conllu", cli("annotate a.jsonl --format conllu").data)
    first = conllu.parse(Path("a.conllu").read_text())
    words = "".join(token["form"] for sentence in first for token in sentence)
    assert words == "".join("".join(record["text"] for record in records).split())
    again = conllu.parse(cli("annotate a.conllu --format conllu").out)
    assert [sentence.metadata for sentence in again] == [sentence.metadata for sentence in first]
    for before, after in zip(first, again, strict=True):
        assert [(t["form"], t["misc"]["TokenRange"]) for t in after] == [
            (t["form"], t["misc"]["TokenRange"]) for t in before
        ]


@seeded
@given(records=RECORDS)
def test_formats_for_people_stay_whole(cli, write, records):
    write("a.jsonl", records)
    header, *rows = csv.reader(io.StringIO(cli("annotate a.jsonl --format csv").out))
    assert all(len(row) == len(header) for row in rows)
    assert len(rows) == len(cli("concordance a.jsonl").out.splitlines())
    assert cli("annotate a.jsonl --format html").out.count('class="card ') == len(rows)
    assert all(char == "\n" or char >= " " for char in cli("annotate a.jsonl").out)

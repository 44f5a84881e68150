"""The concordance and the summary."""

import csv
import io

import pytest

from spacy_senses.jobs import tasks

RECORDS = [
    {"genre": "news", "text": "The truck crossed the river."},
    {"genre": "news", "text": "A car is crossing the river right now."},
    {"genre": "$x^$", "text": "He will record a vlog about the river."},
]


@pytest.fixture(autouse=True)
def _corpus(write):
    write("c.jsonl", RECORDS)


def rows(outcome):
    return list(csv.DictReader(io.StringIO(outcome.data.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ("--lemma River", ["river"] * 3),
        ("--lemma car --lemma truck", ["truck", "car"]),
        ("--sense river.n.01", ["river"] * 3),
        ("--hypernym vehicle.n.01", ["truck", "car"]),
        ("--hypernym river.n.01", ["river"] * 3),
        ("--hypernym vehicle.n.01 --lemma car", ["car"]),
        ("--form present_progressive", ["is crossing"]),
        ("--tense-sense past_simple.event", ["crossed"]),
        ("--time past --form past_simple", ["crossed"]),
        ("--time future --form past_simple", []),
    ],
)
def test_filters(cli, filters, found):
    assert [
        row["text"] for row in rows(cli(f"concordance c.jsonl --format csv {filters}"))
    ] == found


def test_novel_passes_what_is_flagged(cli):
    flagged = [row for row in rows(cli("concordance c.jsonl --format csv")) if row["novel"] == "1"]
    assert rows(cli("concordance c.jsonl --format csv --novel")) == flagged
    assert "vlog" in [row["text"] for row in flagged]


def test_hits_line_up(cli):
    lines = cli("concordance c.jsonl --lemma river").out.splitlines()
    assert len({line.index("[river]") for line in lines}) == 1
    assert [line.split()[-1] for line in lines] == ["c.jsonl:1", "c.jsonl:2", "c.jsonl:3"]


@pytest.mark.parametrize(
    ("filters", "help", "status"),
    [
        ("--hypernym vehicle", "vehicle.n.01", 1),
        ("--sense river.n.99", "river.n.99", 1),
        ("--form present_progresive", "present_progressive", 1),
        ("--tense-sense past_simple.evnt", "past_simple.event", 1),
        ("--lemma car --time past", "both", 2),
    ],
)
def test_a_filter_that_could_match_nothing_is_an_error(cli, filters, help, status):
    assert help in cli(f"concordance c.jsonl {filters}", status=status).err


def test_our_own_jsonl_is_searched_without_annotating_again(cli, monkeypatch):
    cli("annotate c.jsonl --format jsonl -o done.jsonl")
    commands = ["concordance --hypernym vehicle.n.01", "summary --by genre", "summary"]
    expected = [cli(command, "c.jsonl").out for command in commands]
    monkeypatch.setattr(tasks, "annotations_of", None)
    assert [cli(command, "done.jsonl").out for command in commands] == expected


@pytest.mark.parametrize(("version", "fix"), [(1, "annotate"), (2, "Upgrade")])
def test_annotations_that_we_cannot_read(cli, write, version, fix):
    write("a.jsonl", [{"text": "A dog.", "spacy_senses": {"format_version": version}}])
    err = cli("summary a.jsonl", status=1).err
    assert "a.jsonl, line 1" in err and fix in err


def test_summary_by_field(cli):
    counts = rows(cli("summary c.jsonl --by genre --lemma river --lemma vlog --format csv"))
    assert [(row["group"], row["sense"], row["uses"]) for row in counts] == [
        ("news", "river.n.01", "2"),
        ("$x^$", "river.n.01", "1"),
        ("$x^$", "", "1"),
    ]
    assert counts[-1]["novel"] == "1"
    assert '"topic"' in cli("summary c.jsonl --by topic", status=1).err


def test_summary_by_file_and_folder(cli, write):
    for name in "d/a/1.txt", "d/a/2.txt", "d/b/1.txt":
        write(name, "The truck crossed the river.")
    assert len(rows(cli("summary d --lemma river --format csv"))) == 3
    counts = rows(cli("summary d --lemma river --format csv --by folder"))
    assert [(row["group"], row["uses"]) for row in counts] == [("d/a", "2"), ("d/b", "1")]


def test_plot(cli, tmp_path):
    pytest.importorskip("matplotlib")
    cli("summary c.jsonl --by genre --lemma river --plot p.svg")
    drawing = (tmp_path / "p.svg").read_text()
    assert "river.n.01" in drawing and "news (2)" in drawing and "$x^$ (1)" in drawing
    assert "--overwrite" in cli("summary c.jsonl --plot p.svg", status=1).err
    assert ".png" in cli("summary c.jsonl --plot p.doc", status=1).err
    cli("summary c.jsonl --lemma absent --plot none.png")

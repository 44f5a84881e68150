import csv
import io

import pytest
import spacy

from spacy_senses.formats.raganato import read_raganato

TEXT = "The dog crossed the river. Has she not left?"
XML = """<?xml version="1.0" encoding="UTF-8"?>
<corpus lang="en">
<text id="d0">
<sentence id="d0.s0">
<wf lemma="the" pos="DET">The</wf>
<instance id="d0.s0.t0" lemma="grand_jury" pos="NOUN">grand jury</instance>
<instance id="d0.s0.t1" lemma="cross" pos="VERB">crossed</instance>
<wf lemma="two" pos="NUM">two</wf>
<instance id="d0.s0.t2" lemma="river" pos="NOUN">rivers</instance>
</sentence>
<sentence id="d0.s1">
<instance id="d0.s1.t0" lemma="blorptex" pos="NOUN">Blorptex</instance>
</sentence>
</text>
<text id="d1"><sentence id="d1.s0">
<instance id="d1.s0.t0" lemma="river" pos="NOUN">River</instance>
</sentence></text>
</corpus>
"""


@pytest.fixture(scope="module")
def tenses_only(tmp_path_factory):
    nlp = spacy.blank("en")
    nlp.add_pipe("tense_sense", name="my_tenses")
    nlp.to_disk(path := tmp_path_factory.mktemp("tenses_only"))
    return path


def test_table_puts_rows_under_their_sentence(cli):
    first, second = cli("annotate --text", TEXT).out.strip().split("\n\n")
    assert first.startswith("The dog crossed the river.\n")
    assert "river.n.01" in first and "past_simple." in first
    assert "Has … left" in second and "present_perfect." in second


def test_jsonl_agrees_with_the_pipeline(cli):
    nlp = spacy.blank("en")
    nlp.add_pipe("protobox_sense")
    nlp.add_pipe("tense_sense")
    doc = nlp(TEXT)
    (record,) = cli("annotate --format jsonl --text", TEXT).records
    ours = record["spacy_senses"]
    assert record["text"] == TEXT and ours["format_version"] == 1
    assert [(n["start"], n["end"], n["sense"]) for n in ours["nouns"]] == [
        (span.start_char, span.end_char, span.label_) for span in doc.spans["senses"]
    ]
    assert [t["sense"] for t in ours["tenses"]] == [s._.tense_sense for s in doc.spans["tenses"]]
    gapped = ours["tenses"][-1]
    assert [TEXT[start:end] for start, end in gapped["words"]] == ["Has", "left"]
    assert gapped["negated"] and gapped["head"] == gapped["words"][-1]


def test_lemmas_are_wordnets(cli):
    (record,) = cli("annotate --format jsonl --text", "Three mice crossed two rivers.").records
    assert {"mouse", "river"} <= {noun["lemma"] for noun in record["spacy_senses"]["nouns"]}


def test_standard_input_is_the_default(cli):
    piped = cli("annotate --format jsonl", stdin=TEXT.encode())
    assert piped.senses == cli("annotate --format jsonl --text", TEXT).senses != []


def test_empty_text_is_a_document_and_does_not_wait_for_input(cli):
    (record,) = cli("annotate --format jsonl --text", "", stdin=b"A dog.").records
    assert record["text"] == "" and record["spacy_senses"]["nouns"] == []


def test_csv_has_a_row_for_each_noun_and_form(cli, write):
    write("a.txt", TEXT)
    text = cli("annotate a.txt --format csv").data.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["text"] for row in rows] == ["dog", "crossed", "river", "Has she not left"]
    assert all(TEXT[int(row["start"]) : int(row["end"])] == row["text"] for row in rows)
    assert (rows[1]["left"], rows[1]["kind"], rows[1]["file"]) == ("The dog", "tense", "a.txt")


def test_key_answers_marked_nouns_from_their_lemmas(cli, write):
    write("x.data.xml", XML)
    lines = cli("annotate x.data.xml --format key").out.splitlines()
    assert lines == [
        "d0.s0.t0 grand_jury%1:14:00::",
        "d0.s0.t2 river%1:17:00::",
        "d1.s0.t0 river%1:17:00::",
    ]
    assert cli("annotate --format key", stdin=XML.encode()).out.splitlines() == lines


def test_raganato_gives_one_doc_for_each_text(write):
    (doc, nouns), _ = read_raganato(write("x.xml", XML), spacy.blank("en").vocab)
    assert [len(sentence) for sentence in doc.sents] == [6, 1]
    assert [(id, len(span), lemma) for id, span, lemma in nouns[:2]] == [
        ("d0.s0.t0", 2, "grand_jury"),
        ("d0.s0.t2", 1, "river"),
    ]


def test_key_refuses_other_input(cli):
    assert "Raganato" in cli("annotate --format key --text dog", status=1).err


@pytest.mark.parametrize("format", ["table", "jsonl", "csv", "html", "conllu"])
def test_a_model_may_have_one_component(cli, tenses_only, format):
    out = cli(f"annotate --format {format} --model", tenses_only, "--text", TEXT).out
    assert "past_simple" in out and "river.n.01" not in out


def test_what_a_model_lacks_is_named(cli, tenses_only, write):
    write("x.xml", XML)
    for command in "annotate x.xml --format key", "concordance x.xml --novel":
        assert "protobox_sense" in cli(f"{command} --model", tenses_only, status=1).err


def test_a_model_that_is_missing_or_has_neither_component(cli, tmp_path):
    assert "--model nowhere" in cli("annotate --text dog --model nowhere", status=1).err
    spacy.blank("en").to_disk(tmp_path / "bare")
    assert "add_pipe" in cli("annotate --text dog --model", tmp_path / "bare", status=1).err


def test_table_shows_control_codes_as_text(cli, write):
    write("a\x1b[31m.txt", "The dog \x1b]0;title\x07 crossed \x9b2J the \u202eriver.")
    for command in "annotate .", "concordance .", "summary .", "annotate . --format jsonl":
        out = cli(command).out
        assert "dog" in out and not set(out) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t=", " \r\n="])
def test_csv_holds_no_formula(cli, start):
    text = cli("annotate --format csv --text", f"{start}SUM(A1) The dog {start}1 crossed it.").out
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert any("SUM(A1)" in cell for cell in cells)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)

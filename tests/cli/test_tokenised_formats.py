"""CoNLL-U and DocBin."""

import conllu
import pytest
import spacy
from spacy.tokens import Doc, DocBin

TREEBANK = """\
# newdoc id = first
# genre = fable
# a comment without a value
# text = Dogs haven't crossed the river.
1 Dogs dog NOUN NNS Number=Plur 4 nsubj _ Gloss=a=b
2-3 haven't _ _ _ _ _ _ _ _
2 have have AUX VBP _ 4 aux _ _
3 n't not PART RB _ 4 advmod _ _
4 crossed cross VERB VBN _ 0 root _ _
4.1 swum swim VERB VBN _ _ _ 4:conj _
5 the the DET DT _ 6 det _ _
6 river river NOUN NN _ 4 obj _ SpaceAfter=No
7 . . PUNCT . _ 4 punct _ _

# newdoc
1 The _ DET _ _ _ _ _ _
2 river _ ADJ _ _ _ _ _ _
3 dog _ NOUN _ _ _ _ _ _

"""
TREEBANK = "".join(
    line if line.startswith("#") else line.replace(" ", "\t") for line in TREEBANK.splitlines(True)
)


def test_conllu_changes_only_misc(cli, write):
    write("a.conllu", TREEBANK)
    out = cli("annotate a.conllu --format conllu").out
    for before, after in zip(TREEBANK.splitlines(), out.splitlines(), strict=True):
        assert after.startswith(before.removesuffix("_"))
    misc = {token["form"]: token["misc"] for token in conllu.parse(out)[0]}
    assert misc["river"]["Sense"] == "river.n.01"
    assert misc["have"]["TenseSense"] == misc["crossed"]["TenseSense"]
    assert misc["haven't"] is misc["swum"] is misc["n't"] is None
    assert cli("annotate --input-format conllu --format conllu", stdin=out.encode()).out == out


def test_conllu_gives_documents_their_text_and_fields(cli, write):
    write("a.conllu", "\ufeff" + TREEBANK.replace("\n", "\r\n").rstrip())
    first, second = cli("annotate a.conllu --format jsonl").records
    assert (first["text"], first["genre"]) == ("Dogs haven't crossed the river. ", "fable")
    assert [record["spacy_senses"]["record"] for record in (first, second)] == ["first", "2"]


@pytest.mark.parametrize("has_tagger", [False, True])
def test_conllu_tags_are_respected(cli, write, tmp_path, has_tagger):
    args = []
    if has_tagger:
        nlp = pytest.importorskip("en_core_web_sm").load()
        nlp.add_pipe("protobox_sense")
        nlp.to_disk(tmp_path / "model")
        args = ["--model", tmp_path / "model"]
    write("a.conllu", TREEBANK)
    record = cli("annotate a.conllu --format jsonl", *args).records[1]
    assert [noun["text"] for noun in record["spacy_senses"]["nouns"]] == ["dog"]


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [("5\tthe\t", "5 the ", "columns"), ("5\tthe", "x\tthe", "ID"), ("DET\tDT", "DT\tDT", "XPOS")],
)
def test_a_bad_sentence_is_reported_by_line(cli, write, good, bad, cause):
    write("a.conllu", TREEBANK.replace(good, bad))
    outcome = cli("annotate a.conllu --format jsonl --skip-bad", status=3)
    assert "a.conllu, line 11" in outcome.err and cause in outcome.err
    assert [record["text"] for record in outcome.records] == ["The river dog "]


def test_a_document_outlives_its_skipped_first_sentence(cli, write):
    good = "1\tDogs" + "\t_" * 8 + "\n\n"
    write("a.conllu", f"{good}# newdoc id = b\n# genre = news\n# text = bad\n1 bad\n\n{good}")
    records = cli("annotate a.conllu --format jsonl --skip-bad", status=3).records
    assert [(r["spacy_senses"]["record"], r.get("genre")) for r in records] == [
        (None, None),
        ("b", "news"),
    ]


def test_conllu_from_text_points_into_it(cli):
    text = "The dog\tcrossed\r\nthe  river.\n\n# Not | a=comment"
    sentences = conllu.parse(cli("annotate --format conllu --text", text).out)
    assert sentences[0].metadata["text"] == "The dog crossed the river."
    tokens = [token for sentence in sentences for token in sentence]
    for token in tokens:
        start, end = map(int, token["misc"]["TokenRange"].split(":"))
        assert text[start:end] == token["form"]
    assert "".join(token["form"] for token in tokens) == "".join(text.split())


def test_docbin_keeps_what_the_docs_had_and_adds_ours(cli):
    vocab = spacy.blank("en").vocab
    doc = Doc(vocab, ["The", "river", "dog"], pos=["DET", "ADJ", "NOUN"], ents=["O", "B-LOC", "O"])
    doc.user_data["genre"] = "fable"
    DocBin(docs=[doc], store_user_data=True).to_disk("in.spacy")
    cli("annotate in.spacy --format docbin -o out.spacy")
    (doc,) = DocBin().from_disk("out.spacy").get_docs(vocab)
    assert [ent.text for ent in doc.ents] == ["river"] and doc.user_data["genre"] == "fable"
    assert [span.text for span in doc.spans["senses"]] == ["dog"]
    assert doc[2]._.sense == doc.spans["senses"][0].label_
    assert cli("annotate out.spacy --format jsonl").records[0]["genre"] == "fable"


def test_docbin_of_no_documents(cli, write):
    write("a.jsonl", "")
    cli("annotate a.jsonl --format docbin -o a.spacy")
    assert cli("annotate a.spacy --format jsonl").records == []

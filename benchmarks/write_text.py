"""Write the benchmark's text: sentences from the MASC documents that no head trains on."""

from pathlib import Path

import typer
from nltk.tokenize.treebank import TreebankWordDetokenizer

from spacy_senses.training.corpora import is_held_out, open_corpus

SENTENCES_A_DOCUMENT = 40


def main(output: Path, words: int = 20_000) -> None:
    corpus, join = open_corpus("masc_tagged"), TreebankWordDetokenizer().detokenize
    lines: list[str] = []
    for file in filter(is_held_out, corpus.fileids()):
        if file.startswith("written") and sum(len(line.split()) for line in lines) < words:
            lines += map(join, corpus.sents(file)[:SENTENCES_A_DOCUMENT])
    output.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    typer.run(main)

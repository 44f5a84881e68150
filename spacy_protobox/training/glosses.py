"""Embed each synset's gloss with a large, frozen sentence encoder. Paid once."""

from pathlib import Path

import numpy
import torch
import typer
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from spacy_senses.training.precision import mixed_precision

from ..geometry import unit
from ..wordnet import load_wordnet

WIDTH = 128
BATCH_SIZE = 128
MAX_PIECES = 64


class SentenceEmbedder:
    def __init__(self, name: str) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModel.from_pretrained(name).to(self.device).eval()

    @torch.no_grad()
    def __call__(self, texts: list[str]) -> numpy.ndarray:
        """Unit vectors, one row for each text."""
        pieces = self.tokenizer(texts, truncation=True, max_length=MAX_PIECES)["input_ids"]
        order = numpy.argsort([len(ids) for ids in pieces], kind="stable")
        vectors = torch.zeros(len(texts), self.model.config.hidden_size)
        with mixed_precision(self.device):
            for start in tqdm(range(0, len(texts), BATCH_SIZE), mininterval=30):
                rows = order[start : start + BATCH_SIZE]
                batch = self.tokenizer.pad(
                    {"input_ids": [pieces[row] for row in rows]}, return_tensors="pt"
                ).to(self.device)
                states = self.model(**batch).last_hidden_state.float()
                vectors[rows] = (states * batch["attention_mask"][..., None]).sum(1).cpu()
        return torch.nn.functional.normalize(vectors).numpy()


def principal_components(vectors: numpy.ndarray) -> numpy.ndarray:
    centred = vectors - vectors.mean(0)
    _, axes = numpy.linalg.eigh(centred.T @ centred)
    return centred @ axes[:, ::-1][:, :WIDTH]


def main(
    output: Path, model: str = "sentence-transformers/all-mpnet-base-v2", limit: int = 0
) -> None:
    """Write one row for each noun synset, in WordNet's order.

    With --limit, only that many are embedded and the rest are zero: for smoke tests.
    """
    wordnet = load_wordnet()
    senses = map(wordnet.info, range(limit or len(wordnet)))
    texts = [f"{', '.join(sense.lemmas).replace('_', ' ')}: {sense.gloss}" for sense in senses]
    embedded = unit(principal_components(SentenceEmbedder(model)(texts)))
    table = numpy.zeros((len(wordnet), embedded.shape[1]), dtype="int8")
    table[: len(texts)] = numpy.rint(embedded * 127 / numpy.abs(embedded).max())
    output.parent.mkdir(parents=True, exist_ok=True)
    numpy.save(output, table)


if __name__ == "__main__":
    typer.run(main)

"""Make an exported pipeline's weights the ones that the package ships."""

from pathlib import Path
from typing import Any

import spacy
import typer

from spacy_protobox.architectures import BUNDLED as NOUNS
from spacy_senses.encoder import BUNDLED as ENCODER
from spacy_tsd.classifier import BUNDLED as TENSES


def main(pipeline: Path) -> None:
    pipes: dict[str, Any] = dict(spacy.load(pipeline).pipeline)
    nouns, tenses = pipes["protobox_sense"].model, pipes["tense_sense"].model
    for path, data in (
        (ENCODER, nouns.get_ref("tok2vec").attrs["encoder"].data),
        (NOUNS, nouns.attrs["head"].to_bytes()),
        (TENSES, tenses.attrs["head"].to_bytes()),
    ):
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)


if __name__ == "__main__":
    typer.run(main)

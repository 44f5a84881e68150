"""Continue training the bundled models on your own labelled sentences."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import spacy
import srsly
import typer
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.training.initialize import init_nlp
from spacy.training.loop import train

from spacy_protobox.training.user_labels import label_nouns
from spacy_senses.cli.status import exit_status
from spacy_senses.errors import SensesError
from spacy_senses.training.user_labels import Converter, read_labels
from spacy_tsd.training.user_labels import check_added_are_used, label_tenses, with_added_senses

CONFIG = Path(__file__).parents[1] / "configs" / "finetune.cfg"
COMPONENTS = {"nouns": "protobox_sense", "tenses": "tense_sense"}


def bundled_pipeline() -> Language:
    nlp = spacy.blank("en")
    for name in COMPONENTS.values():
        nlp.add_pipe(name)
    return nlp


def finetune(
    labels: Sequence[Path],
    tense_senses: Path | None = None,
    encoding: str = "utf-8-sig",
    config: Path = CONFIG,
) -> Language:
    nlp: Any = bundled_pipeline()
    nouns, tenses = (nlp.get_pipe(name) for name in COMPONENTS.values())
    dictionary = known = tenses.model.attrs["head"].dictionary
    if tense_senses:
        dictionary = with_added_senses(known, tense_senses)
    converters: dict[str, Converter] = {
        "nouns": partial(label_nouns, inventory=nouns.model.attrs["head"].inventory),
        "tenses": partial(label_tenses, dictionary=dictionary, pipe=tenses),
    }
    docs = read_labels(labels, encoding, nlp, converters)
    check_added_are_used(set(dictionary.senses) - set(known.senses), docs["tenses"])

    with TemporaryDirectory() as folder:
        for field, own in docs.items():
            DocBin(["ORTH"], store_user_data=True, docs=own).to_disk(Path(folder, f"{field}.spacy"))
        paths = {"paths.corpus": folder, "paths.dictionary": f"{folder}/dictionary.yaml"}
        srsly.write_yaml(paths["paths.dictionary"], dictionary.entries)
        trained, _ = train(init_nlp(spacy.util.load_config(config, paths)), stdout=sys.stderr)
    # Into a pipeline whose config names no training files. A head with no labels stays as it was.
    for field, name in COMPONENTS.items():
        if docs[field]:
            nlp.get_pipe(name).from_bytes(trained.get_pipe(name).to_bytes())
    return nlp


def main(
    labels: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False, help="JSONL.")],
    output: Annotated[Path, typer.Option(help="A new folder for the pipeline.")],
    tense_senses: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Tense senses to add.")
    ] = None,
    encoding: Annotated[str, typer.Option(help="Of the labels.")] = "utf-8-sig",
    config: Annotated[Path, typer.Option(exists=True, dir_okay=False)] = CONFIG,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the pipeline.")] = False,
) -> None:
    with exit_status():
        if output.exists() and not (overwrite and (output / "config.cfg").is_file()):
            raise SensesError(
                f"{output} already exists. Name a new folder, or add --overwrite if it holds a "
                "pipeline to replace."
            )
        output.parent.mkdir(parents=True, exist_ok=True)
        finetune(labels, tense_senses, encoding, config).to_disk(output)
        print(f"Saved {output}. Use it with spacy.load, or with --model.", file=sys.stderr)


if __name__ == "__main__":
    typer.run(main)

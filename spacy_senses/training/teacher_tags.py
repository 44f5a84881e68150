"""Part-of-speech tags for training text, from one of spaCy's own pipelines."""

import shutil
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import spacy
from spacy.cli import download
from spacy.language import Language
from spacy.tokens import Doc

from .corpora import conda_package

TEACHER = "en_core_web_sm"


@cache
def _teacher() -> Language:
    return spacy.load(TEACHER, enable=["tok2vec", "tagger"])


def add_tags(docs: Iterable[Doc]) -> Iterator[Doc]:
    """Set `token.tag_` on each Doc. Callers correct the tags where their labels know better."""
    labels = _teacher().pipe_labels["tagger"]
    for doc in _teacher().pipe(docs, batch_size=256):
        for label in labels:  # the Doc's vocabulary is not the teacher's
            doc.vocab.strings.add(label)
        doc.tensor = doc.tensor[:0].copy()
        yield doc


def install_teacher() -> None:
    """Install the pipeline in this environment: from its makers, else from conda-forge."""
    if spacy.util.is_package(TEACHER):
        return
    try:
        download(TEACHER)
    except (OSError, SystemExit):
        site_packages = Path(spacy.__file__).parent.parent
        with conda_package(f"spacy-model-{TEACHER}") as prefix:
            for folder in next(prefix.glob(f"**/{TEACHER}")).parent.glob(f"{TEACHER}*"):
                shutil.copytree(folder, site_packages / folder.name, dirs_exist_ok=True)

"""Get and open the NLTK corpora that training reads."""

import os
import shutil
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nltk

from spacy_senses.errors import SensesError

CORPORA = ("wordnet", "semcor", "brown", "masc_tagged")
LOCAL_DATA = Path(os.environ.get("SPACY_SENSES_NLTK_DATA", "assets/nltk_data")).absolute()

nltk.data.path.insert(0, str(LOCAL_DATA))


def open_corpus(name: str) -> Any:
    """NLTK's reader for one of `CORPORA`."""
    if not _is_installed(name):
        raise SensesError(f"NLTK has no '{name}' corpus. Run: spacy project run fetch")
    return getattr(nltk.corpus, name)


def is_held_out(file: str) -> bool:
    """Whether a Brown or MASC file is kept for evaluation. No head trains on these."""
    return zlib.crc32(file.encode()) % 5 == 0


def fetch() -> None:
    """Use what is on NLTK's path, else its downloader, else conda-forge's copy."""
    for name in _missing():
        nltk.download(name, download_dir=str(LOCAL_DATA), quiet=True)
    if missing := _missing():
        with conda_package("nltk_data") as prefix:
            for name in missing:
                source = next(prefix.glob(f"**/corpora/{name}"))
                _copy_privately(source, LOCAL_DATA / "corpora" / name)


@contextmanager
def conda_package(name: str) -> Iterator[Path]:
    """Unpack one conda-forge package, without its dependencies, in a temporary folder."""
    tool = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if tool is None:
        raise SensesError(
            f"{name} could not be downloaded from its makers, and there is no micromamba "
            "to get it from conda-forge. Check the network, or install micromamba."
        )
    with tempfile.TemporaryDirectory() as folder:
        prefix = Path(folder, "env")
        command = [tool, "create", "-qy", "--no-deps", "-c", "conda-forge", "-p", str(prefix)]
        subprocess.run([*command, name], check=True, stdout=subprocess.DEVNULL)
        yield prefix


def _missing() -> list[str]:
    return [name for name in CORPORA if not _is_installed(name)]


def _is_installed(name: str) -> bool:
    return any(
        Path(root, "corpora", file).exists()
        for root in nltk.data.path
        for file in (name, f"{name}.zip")
    )


def _copy_privately(source: Path, target: Path) -> None:
    # NLTK refuses files that are hard-linked or group-writable, and conda's are both.
    shutil.copytree(source, target, copy_function=shutil.copyfile)
    for path in (LOCAL_DATA, target.parent, target, *target.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)

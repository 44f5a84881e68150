"""Get the training corpora and the tagging teacher, or with --wsd the evaluation data."""

import hashlib
from pathlib import Path
from urllib.request import urlopen

import typer

from spacy_senses.training.corpora import fetch
from spacy_senses.training.teacher_tags import install_teacher

WSD_SOURCE = (
    "https://raw.githubusercontent.com/HSLCY/GlossBERT/"
    "64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets"
)
WSD_SHA256 = {
    "ALL.data.xml": "27a9da01b6d4a1e4dc7c76d15148a38eaa56cc0df371cae4416d04e541b6fe36",
    "ALL.gold.key.txt": "0bf2ffc38f572587c72b59ea928da676423b99b5a54bd1a83eb4848b517d3170",
    "semeval2007.data.xml": "ff0cb1350acf7d0bf09f05b18c537870c8205f12daa2510099674a227c149f38",
    "semeval2007.gold.key.txt": "06dce0b5892bb5c625ebfd8755d1a31a5a04df6882709aa29c1dcd44befb3b41",
}


def fetch_wsd(folder: Path) -> None:
    """Files that are there already are only checked."""
    for name, checksum in WSD_SHA256.items():
        path = folder / name
        url = f"{WSD_SOURCE}/{name.partition('.')[0]}/{name}"
        try:
            data = path.read_bytes() if path.exists() else urlopen(url, timeout=60).read()
        except OSError as error:
            raise SystemExit(
                f"Could not get {url}: {error}. Put the file in {folder}, or name a folder that "
                "has it with --vars.wsd."
            ) from error
        if hashlib.sha256(data).hexdigest() != checksum:
            raise SystemExit(f"{path} does not have the expected content. Delete it and run again.")
        if not path.exists():
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)


def main(wsd: Path | None = None) -> None:
    fetch()
    install_teacher()
    if wsd is not None:
        fetch_wsd(wsd)


if __name__ == "__main__":
    typer.run(main)

"""The file that names the senses and links which an experiment keeps from its model."""

from pathlib import Path
from typing import Any

import srsly

from ..inventory import Inventory
from ..wordnet import load_wordnet


def read_inventory(path: Path | str | None) -> Inventory:
    if not path:
        return Inventory()
    names: Any = srsly.read_json(path)
    rows = load_wordnet().rows
    return Inventory(
        withheld=[rows[name] for name in names["unseen"] + names["planted"]],
        unlinked=[rows[name] for name in names["unlinked"]],
    )

"""The runs behind the paper's tables."""

from pathlib import Path
from typing import Any, NamedTuple

import srsly
from thinc.api import Config

from .splits import DATASETS

METHOD_TITLES = {"bert_nn": "BERT-NN", "metric_wsd": "MetricWSD", "protobox": "ProtoBox"}
PUBLISHED: Any = srsly.read_yaml(Path(__file__).with_name("published.yaml"))


class Run(NamedTuple):
    dataset: str
    method: str
    sweep_dimensions: int | None = None  # a run for Table 8 never reads the test set

    @property
    def name(self) -> str:
        return "-".join(str(part) for part in self if part)

    def configure(self, base: Config) -> Config:
        config = base.copy()
        config["paper"].update(dataset=self.dataset, method=self.method)
        if self.sweep_dimensions:
            config["paper"]["dimensions"] = self.sweep_dimensions
        epochs = config.pop("epochs")
        config["training"]["max_epochs"] = epochs[
            "sweep" if self.sweep_dimensions else self.dataset
        ]
        return config


MAIN_RUNS = [Run(dataset, method) for dataset in DATASETS for method in METHOD_TITLES]
SWEEP_RUNS = [Run("entity", "protobox", dimensions) for dimensions in PUBLISHED["sweep"]]
RUNS = MAIN_RUNS + SWEEP_RUNS

Results = dict[Run, dict[str, Any]]

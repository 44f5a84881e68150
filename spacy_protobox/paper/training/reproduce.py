"""Run every experiment of the paper with one config, and write their tables into a page."""

import multiprocessing
import time
import zlib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Annotated

import spacy
import srsly
import typer
from spacy.cli._util import parse_config_overrides
from thinc.api import Config

from spacy_senses.errors import SensesError

from .experiment import run_experiment
from .plan import RUNS, Results, Run
from .report import write_report

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def reproduce(
    context: typer.Context,
    config_path: Path,
    output: Annotated[Path, typer.Argument(help="A folder for each run's JSON.")],
    page: Annotated[Path | None, typer.Option(help="The page whose tables to rewrite.")] = None,
    only: Annotated[list[str] | None, typer.Option(help="A run, as its file is named.")] = None,
    train: Annotated[bool, typer.Option(help="Without it, only report what is there.")] = True,
    gpu_id: int = -1,
    processes: int = 1,
    minutes: Annotated[float | None, typer.Option(help="Cut training short after this.")] = None,
) -> None:
    """Finished runs are kept. Other options override the config, as with `spacy train`."""
    config = spacy.util.load_config(config_path, parse_config_overrides(context.args))
    deadline = None if minutes is None else time.time() + 60 * minutes
    jobs = [
        (run, run.configure(config), output, gpu_id, deadline)
        for run in (_runs_named(only) if train else [])
        if not _is_finished(run, run.configure(config), output)
    ]
    if processes == 1:
        for job in jobs:
            _perform(*job)
    else:
        with ProcessPoolExecutor(processes, multiprocessing.get_context("spawn")) as pool:
            for future in [pool.submit(_perform, *job) for job in jobs]:
                future.result()
    if page is not None:
        write_report(page, config_path.stem, read_results(output))


def read_results(folder: Path) -> Results:
    files = {run: folder / f"{run.name}.json" for run in RUNS}
    return {run: srsly.read_json(file) for run, file in files.items() if file.is_file()}


def _runs_named(names: list[str] | None) -> list[Run]:
    runs = {run.name: run for run in RUNS}
    if unknown := set(names or ()) - set(runs):
        raise SensesError(f"There is no run {min(unknown)!r}. The runs are {', '.join(runs)}.")
    return [runs[name] for name in names or runs]


def _is_finished(run: Run, config: Config, folder: Path) -> bool:
    if not (file := folder / f"{run.name}.json").is_file():
        return False
    result = srsly.read_json(file)
    return result["config"] == _checksum(config) and not result["history"][-1]["cut_short"]


def _checksum(config: Config) -> int:
    return zlib.crc32(config.to_bytes())


def _perform(run: Run, config: Config, folder: Path, gpu_id: int, deadline: float | None) -> None:
    if gpu_id >= 0:
        spacy.require_gpu(gpu_id)
    result = run_experiment(config, run.sweep_dimensions is None, deadline)
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f"{run.name}.partial"
    srsly.write_json(partial, {**result, "config": _checksum(config)}, indent=0)
    partial.replace(partial.with_suffix(".json"))


if __name__ == "__main__":
    app()

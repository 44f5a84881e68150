"""The options of every command that reads a corpus, and the run that they describe."""

import io
import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from spacy.language import Language
from tqdm import tqdm

from ..errors import SensesError
from ..formats.pieces import Piece
from ..jobs.corpus import STDIN, Corpus, InputFormat, find_files
from ..jobs.journal import Journal, open_journal
from ..jobs.output import Chunks, check_output, work_folder, write_file, write_stdout
from ..jobs.pipeline import PipelineSpec, current_pipeline
from ..jobs.processes import map_in_processes
from ..jobs.ray_data import map_on_ray
from ..jobs.run import Engine, Task, run, settings_of
from .status import SKIPPED, tell

Results = Iterable[tuple[Piece, Any]]

_input = partial(typer.Option, rich_help_panel="Input")
_pipeline = partial(typer.Option, rich_help_panel="Pipeline")
_output = partial(typer.Option, rich_help_panel="Output")
_scale = partial(typer.Option, rich_help_panel="Scale")


class EngineName(StrEnum):
    local = "local"
    ray = "ray"


@dataclass
class Job:
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE", help="Files and folders. Default: standard input."),
    ] = None
    text: Annotated[str | None, _input(help="Read this text.")] = None
    input_format: Annotated[
        InputFormat | None, _input(help="Default: by each file's suffix, else text.")
    ] = None
    encoding: Annotated[
        str, _input(help="Of text, JSONL and CoNLL-U. Default: UTF-8.", show_default=False)
    ] = "utf-8-sig"
    text_field: Annotated[str, _input(help="The JSONL field that holds the text.")] = "text"
    skip_bad: Annotated[
        bool, _input("--skip-bad", help="List bad records and go on; exit with status 3.")
    ] = False
    model: Annotated[
        str | None, _pipeline(metavar="PIPELINE", help="A saved pipeline, in place of ours.")
    ] = None
    senses: Annotated[
        Path | None, _pipeline(exists=True, dir_okay=False, help="A file of your own senses.")
    ] = None
    output: Annotated[Path | None, _output("--output", "-o", help="Default: standard output.")] = (
        None
    )
    overwrite: Annotated[bool, _output("--overwrite", help="Replace existing output.")] = False
    resume: Annotated[bool, _output("--resume", help="Go on with an unfinished --output.")] = False
    processes: Annotated[
        int | None, _scale(min=1, metavar="N", help="Use N workers, each with one thread.")
    ] = None
    engine: Annotated[EngineName, _scale(help="Where the workers run.")] = EngineName.local
    ray_address: Annotated[
        str | None, _scale(metavar="HOST:PORT", help="A cluster. Default: start one here.")
    ] = None

    def __post_init__(self) -> None:
        if self.resume and self.output is None:
            raise typer.BadParameter("--resume needs the --output of the unfinished run.")
        if self.ray_address and self.engine is not EngineName.ray:
            raise typer.BadParameter("--ray-address needs --engine ray.")
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)
        except LookupError:
            raise typer.BadParameter(
                f"--encoding {self.encoding} is unknown. Try utf-8, cp1252 or utf-16."
            ) from None
        paths = self.paths or ([STDIN] if self.text is None else [])
        self._files, passed_over = find_files(paths, any_suffix=self.input_format is not None)
        if passed_over:
            tell(
                f"Passing over {len(passed_over)} file(s) of unknown type, such as "
                f"{passed_over[0]}. To read every file, give --input-format."
            )
        self.check_output(self.output)
        self._spec = PipelineSpec(self.model, self.senses and self.senses.resolve())
        self._skipped = 0

    @property
    def nlp(self) -> Language:
        return current_pipeline(self._spec)

    def check_output(self, path: Path | None) -> None:
        inputs = [Path("/dev/stdin") if file == STDIN else file for file in self._files]
        check_output(path, [*inputs, *filter(None, [self.senses])], self.overwrite)

    def run(
        self, task: Task, write: Callable[[Results], Chunks], *, reuse_annotations: bool = False
    ) -> None:
        """Workers apply `task`; `write` turns their results, in order, into the output."""
        corpus = Corpus(
            self._files,
            self.text,
            self.input_format,
            self.encoding,
            self.text_field,
            self._reject,
            reuse_annotations,
        )
        current_pipeline(self._spec)  # a bad model is reported before any worker starts
        if STDIN in self._files and sys.stdin.isatty():
            tell("Reading standard input. End it with Ctrl-D, or give a file or --text.")
        if self.output is None:
            # A progress bar would garble output that goes to the same terminal.
            with closing(self._results(task, corpus, quiet=sys.stdout.isatty())) as results:
                write_stdout(write(results))
        else:
            folder, settings = work_folder(self.output), settings_of(task, self._spec)
            with (
                open_journal(folder, settings, self.resume, self.overwrite) as journal,
                closing(self._results(task, corpus, journal)) as results,
            ):
                write_file(write(results), self.output, draft=folder / "output")
        if self._skipped:
            tell(f"Finished, but skipped the {self._skipped} bad record(s) or file(s) above.")
            sys.exit(SKIPPED)

    def _results(
        self, task: Task, corpus: Corpus, journal: Journal | None = None, quiet: bool = False
    ) -> Generator[tuple[Piece, Any], None, None]:
        hidden = quiet or not sys.stderr.isatty()
        with tqdm(total=corpus.size, unit="B", unit_scale=True, disable=hidden, leave=False) as bar:
            for piece, result in run(task, corpus, self._spec, self._engine(), journal):
                bar.update(piece.bytes_read - bar.n)
                yield piece, result

    def _engine(self) -> Engine:
        if self.engine is EngineName.ray:
            return partial(map_on_ray, address=self.ray_address, count=self.processes)
        return partial(map_in_processes, count=self.processes) if self.processes else map

    def _reject(self, error: SensesError) -> None:
        if not self.skip_bad:
            raise error
        self._skipped += 1
        tell(f"Skipped {error}")

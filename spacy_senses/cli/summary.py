"""`spacy-senses summary`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from ..jobs import tasks
from ..jobs.output import write_file
from ..search import plot as plotting
from ..search.hits import hits_in
from ..search.summary import as_csv, as_table, tally
from .concordance import Format
from .filters import Filters
from .job import Job, Results


def summary(
    job: Job,
    filters: Filters,
    *,
    format: Annotated[Format, typer.Option(help="Of the output.")] = Format.table,
    by: Annotated[str, typer.Option(help="file, folder, or a field of the documents.")] = "file",
    plot: Annotated[Path | None, typer.Option(help="Draw it too: .png, .svg or .pdf.")] = None,
) -> None:
    """Count the senses in each file, folder or value of a field."""
    if plot is not None:
        if job.output is not None and job.output.resolve() == plot.resolve():
            raise typer.BadParameter("--plot and --output name the same file.")
        plotting.check_plot(plot)
        job.check_output(plot)
    test = filters.test(job.nlp)

    def write(results: Results) -> Iterator[str]:
        tallies = tally(filter(test, hits_in(results)), by)
        yield from as_csv(tallies) if format is Format.csv else as_table(tallies)
        if plot is not None:
            write_file([plotting.plot(tallies, plot.suffix)], plot)

    job.run(tasks.annotations, write, reuse_annotations=True)

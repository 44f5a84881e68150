"""`spacy-senses discover`."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..discovery import reports as reporting
from ..discovery.groups import MIN_COUNT, ranked_groups
from ..discovery.uses import Use, by_word, novel_uses
from ..jobs.output import write_file
from ..jobs.pipeline import NOUNS, component
from .job import Job, Results
from .status import tell


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    html = "html"


_WRITERS = {
    Format.table: reporting.as_table,
    Format.jsonl: reporting.as_jsonl,
    Format.html: reporting.as_page,
}


def discover(
    job: Job,
    *,
    format: Annotated[Format, typer.Option(help="Of the output.")] = Format.table,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="Show the N best groups.")] = 50,
    min_count: Annotated[
        int, typer.Option(min=1, metavar="N", help="Leave out groups with fewer uses.")
    ] = MIN_COUNT,
    write_senses: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a senses file too, ready to edit.")
    ] = None,
) -> None:
    """Find senses that the corpus uses and the pipeline lacks."""
    if write_senses is not None:
        if job.output is not None and job.output.resolve() == write_senses.resolve():
            raise typer.BadParameter("--write-senses and --output name the same file.")
        job.check_output(write_senses)
    taught = [info.name for info in component(job.nlp, NOUNS, "discover").taught_senses]

    def write(results: Results) -> Iterator[str]:
        words = by_word(Use(*use) for _, uses in results for use in uses)
        nouns = component(job.nlp, NOUNS, "discover")
        reports = [reporting.report_of(g, nouns) for g in ranked_groups(words, min_count)[:top]]
        if not reports:
            tell(reporting.NOTHING)
        if write_senses is not None:
            write_file([reporting.as_senses_file(reports, taught)], write_senses)
        yield from _WRITERS[format](reports)

    job.run(novel_uses, write)

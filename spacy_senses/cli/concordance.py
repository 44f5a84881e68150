"""`spacy-senses concordance`."""

from enum import StrEnum
from typing import Annotated

import typer

from ..jobs import tasks
from ..search.concordance import as_csv, as_table
from ..search.hits import hits_in
from .filters import Filters
from .job import Job


class Format(StrEnum):
    table = "table"
    csv = "csv"


def concordance(
    job: Job,
    filters: Filters,
    *,
    format: Annotated[Format, typer.Option(help="Of the output.")] = Format.table,
) -> None:
    """Show the nouns or tense forms that pass the filters, in context."""
    test, write = filters.test(job.nlp), as_csv if format is Format.csv else as_table
    job.run(
        tasks.annotations,
        lambda results: write(filter(test, hits_in(results))),
        reuse_annotations=True,
    )

"""`spacy-senses annotate`."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from ..formats import docbin, jsonl, table
from ..jobs import tasks
from ..jobs.corpus import InputFormat
from ..search import concordance
from ..search.hits import hits_in
from ..view.passages import write_page
from .job import Job, Results


class Format(StrEnum):
    table = "table"
    jsonl = "jsonl"
    csv = "csv"
    html = "html"
    conllu = "conllu"
    docbin = "docbin"
    key = "key"


def annotate(
    job: Job, *, format: Annotated[Format, typer.Option(help="Of the output.")] = Format.table
) -> None:
    """Give each noun its sense, and each tense form its meaning."""
    if format is Format.docbin and job.output is None and sys.stdout.isatty():
        raise typer.BadParameter("--format docbin is not text. Name a file with --output.")
    if format is Format.key and not job.paths:
        job.input_format = job.input_format or InputFormat.xml
    match format:
        case Format.table:
            job.run(tasks.table_text, table.write)
        case Format.jsonl:
            job.run(tasks.annotations, partial(jsonl.write, text_field=job.text_field))
        case Format.csv:
            job.run(tasks.annotations, lambda results: concordance.as_csv(hits_in(results)))
        case Format.html:
            job.run(tasks.html_passages, write_page)
        case Format.conllu:
            job.run(tasks.conllu_text, _in_turn)
        case Format.docbin:
            job.run(tasks.docbin_bytes, docbin.write)
        case Format.key:
            job.run(tasks.sense_keys, _in_turn)


def _in_turn(results: Results) -> Iterator[str]:
    return (text for _, text in results)

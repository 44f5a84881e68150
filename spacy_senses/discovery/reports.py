"""What `discover` says about its groups: a table, JSONL, a page or a senses file."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any, TypedDict

import srsly

from ..formats.escaping import one_line, printable
from ..formats.table import aligned
from ..view.page import page, template
from .groups import Group

TITLE = "Possible new senses"
EXAMPLES = 5
NOTHING = "No word has enough novel uses. Try more text, or a lower --min-count."
_FILE_HEADER = """\
# Delete the entries and examples that are wrong, rename the rest, and check each hypernym.
# Load the result with --senses, or with load_senses.
"""


class Example(TypedDict):
    before: str
    text: str
    after: str


class Sense(TypedDict):
    name: str
    gloss: str
    score: float


class Report(TypedDict):
    word: str
    count: int
    novelty: float
    examples: list[Example]
    nearest_sense: Sense | None
    hypernyms: list[Sense]


def report_of(group: Group, nouns: Any) -> Report:
    """`nouns` is the protobox_sense component."""

    def sense(name: str, score: float) -> Sense:
        return {"name": name, "gloss": nouns.sense_info(name).gloss, "score": round(score, 4)}

    distinct = dict.fromkeys((use.before, use.text, use.after) for use in group.uses)
    nearest = group.nearest_sense
    share = sum(use.sense == nearest for use in group.uses) / len(group.uses)
    return {
        "word": group.lemma.replace("_", " "),
        "count": group.count,
        "novelty": round(group.novelty, 4),
        "examples": [
            {"before": before.lstrip(), "text": text, "after": after.rstrip()}
            for before, text, after in list(distinct)[:EXAMPLES]
        ],
        "nearest_sense": sense(nearest, share) if nearest else None,
        "hypernyms": [sense(*pair) for pair in group.hypernyms],
    }


def as_table(reports: Sequence[Report]) -> Iterator[str]:
    for rank, report in enumerate(reports, 1):
        word, nearest = printable(report["word"]), report["nearest_sense"]
        yield f"{rank}. {word}: {report['count']:,} novel use(s), novelty {report['novelty']:.2f}\n"
        rows = [["nearest sense", f"{nearest['name']}: {nearest['gloss']}" if nearest else "none"]]
        rows += [["a kind of", ", ".join(sense["name"] for sense in report["hypernyms"])]]
        rows += [
            ["" if i else "examples", "{before}[{text}]{after}".format(**example)]
            for i, example in enumerate(report["examples"])
        ]
        yield aligned(rows, indent="   ") + "\n"


def as_jsonl(reports: Sequence[Report]) -> Iterator[str]:
    return (json.dumps(report) + "\n" for report in reports)


def as_page(reports: Sequence[Report]) -> Iterator[str]:
    return page(TITLE, [template("discoveries.html").render(reports=reports, nothing=NOTHING)])


def as_senses_file(reports: Sequence[Report], taken_names: Iterable[str]) -> str:
    taken, entries = set(taken_names), []
    for report in reports:
        stem = re.sub(r"\W+", "_", report["word"])
        name = next(name for n in count(1) if (name := f"{stem}.new{n}") not in taken)
        taken.add(name)
        entries.append(
            {
                "name": name,
                "lemmas": [report["word"]],
                "gloss": "",
                "hypernym": next((sense["name"] for sense in report["hypernyms"]), ""),
                "examples": [
                    one_line("{before}{text}{after}".format(**e)) for e in report["examples"]
                ],
            }
        )
    return _FILE_HEADER + srsly.yaml_dumps({"format_version": 1, "senses": entries})

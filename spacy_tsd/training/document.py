"""Print the sense dictionary as Markdown, for docs/tense-dictionary.md."""

from ..dictionary import Dictionary, read_dictionary

_INTRODUCTION = """\
# The tense dictionary

{forms} forms and {senses} senses. A sense's id is `<form>.<sense>`. This page is generated from
`spacy_tsd/senses.yaml` by `python -m spacy_tsd.training.document > docs/tense-dictionary.md`.

- **Time** is when the situation holds, seen from the moment of speaking. `general` is no particular
  time, and `any` leaves it to the clauses.
- **Reality** is `actual` (presented as so), `open` (may or may not be so) or `unreal` (presented as
  not so).
"""


def render(dictionary: Dictionary) -> str:
    lines = [_INTRODUCTION.format(forms=len(dictionary.forms), senses=len(dictionary.senses))]
    for form, entry in dictionary.entries.items():
        lines += [f"## {form}\n", f"{entry['layer'].capitalize()}: {entry['pattern']}\n"]
        lines += ["| Sense | Meaning | Example | Time | Reality |", "|---|---|---|---|---|"]
        lines += [
            "| `{name}` | {gloss} | *{example}* | {time} | {reality} |".format(name=name, **sense)
            for name, sense in entry["senses"].items()
        ]
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    print(render(read_dictionary()), end="")

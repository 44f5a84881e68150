import io
import json
import sys
from dataclasses import dataclass

import pytest

from spacy_senses.cli import main


@dataclass
class Outcome:
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def senses(self):
        """What was decided, without where."""
        return [
            item["sense"]
            for record in self.records
            for item in record["spacy_senses"]["nouns"] + record["spacy_senses"]["tenses"]
        ]


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsysbinary, monkeypatch):
    """Runs a command line in this process, and checks its exit status."""

    def run(words, *args, stdin=b"", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as exit:
            main([*words.split(), *map(str, args)])
        out, err = capsysbinary.readouterr()
        assert exit.value.code == status, err.decode()
        return Outcome(out, err.decode())

    return run


@pytest.fixture
def write(tmp_path):
    """Saves text as it is, bytes, or a list of JSON records."""

    def write(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def numbered_records():
    return [{"id": i, "text": f"The dog crossed the river {i} times."} for i in range(60)]

"""Nothing is overwritten, and a run that cannot write ends quietly."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_senses.cli import main

COMMAND = Path(sys.executable).with_name("spacy-senses")


def test_output_is_replaced_only_when_asked(cli, write, tmp_path):
    out = write("out.txt", "precious")
    assert "--overwrite" in cli("annotate --text dog -o out.txt", status=1).err
    assert out.read_text() == "precious"
    cli("annotate --text dog -o out.txt --overwrite")
    assert out.read_text() == cli("annotate --text dog").out
    assert list(tmp_path.iterdir()) == [out]


@pytest.mark.parametrize("output", ["c/a.txt", "c/../c/a.txt", "link", "hard"])
def test_an_input_is_never_replaced(cli, write, output):
    path = write("c/a.txt", "A dog.")
    Path("link").symlink_to(path)
    Path("hard").hardlink_to(path)
    assert "is an input" in cli("annotate c --overwrite -o", output, status=1).err
    assert path.read_text() == "A dog."


def test_appending_to_an_input_is_refused(cli, write, monkeypatch):
    with write("a.txt", "A dog.").open("a") as stream:
        monkeypatch.setattr(sys, "stdout", stream)
        assert "is an input" in cli("annotate a.txt", status=1).err


@pytest.mark.parametrize("output", [".", "absent/out.txt"])
def test_output_must_be_a_file_in_a_folder(cli, output):
    assert output in cli("annotate --text dog --overwrite -o", output, status=1).err


def test_a_failed_run_leaves_the_old_output(cli, write):
    out = write("out.txt", "precious")
    write("a.jsonl", '{"text": "A dog."}\nbad\n')
    cli("annotate a.jsonl -o out.txt --overwrite", status=1)
    assert out.read_text() == "precious"


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [COMMAND, "annotate"], input=b"A dog.", stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs Linux's /dev/full")
def test_a_full_disk_is_one_line(cli, monkeypatch):
    with open("/dev/full", "w") as full:
        monkeypatch.setattr(sys, "stdout", full)
        err = cli("annotate --text dog", status=1).err
    assert "No space left" in err and err.count("\n") == 1


def on_a_terminal(monkeypatch, stream, command):
    screen, terminal = os.openpty()
    pytest.importorskip("termios").tcsetwinsize(terminal, (24, 80))
    with open(terminal, "w") as file, monkeypatch.context() as patch:
        patch.setattr(sys, stream, file)
        with pytest.raises(SystemExit):
            main(command.split())
        print(file=file, flush=True)
        shown = os.read(screen, 10_000).decode()
    os.close(screen)
    return shown


def test_progress_goes_to_a_terminal_only(cli, write, monkeypatch):
    write("a.txt", "A dog. " * 20)
    assert "/140 " in on_a_terminal(monkeypatch, "stderr", "annotate a.txt -o out.txt")
    assert cli("annotate a.txt").err == ""


def test_no_format_sends_control_codes_to_a_terminal(write, monkeypatch):
    write("a.txt", "A \x1b[2J dog.")
    shown = on_a_terminal(monkeypatch, "stdout", "annotate a.txt --format conllu")
    assert "\\x1b" in shown and "\x1b" not in shown

"""Runs that are killed, and workers that are. A named pipe holds a run at a known point."""

import json
import multiprocessing
import os
import resource
import select
import signal
import sys
import threading
import time
from pathlib import Path

import pytest

from spacy_senses.cli import main
from spacy_senses.jobs import run, tasks

BATCH = 4
COMMAND = "annotate in.jsonl --format jsonl -o out"


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(run, "BATCH_PIECES", BATCH)


@pytest.fixture
def annotated(monkeypatch):
    """The ids of the records that this process annotates."""
    ids, annotate = [], tasks.annotate

    def counting(nlp, pieces):
        ids.extend(piece.document.fields["id"] for piece in pieces)
        return annotate(nlp, pieces)

    monkeypatch.setattr(tasks, "annotate", counting)
    return ids


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def wait_for_output():
    draft = Path("out.partial/output")
    for _ in range(3000):
        if draft.exists() and draft.stat().st_size:
            return
        time.sleep(0.05)
    raise TimeoutError("the run wrote nothing")


def start(command, before=lambda: None):
    def child():
        os.setpgrp()
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
        before()
        with open("errors", "w") as sys.stderr:
            os.dup2(sys.stderr.fileno(), 2)
            main(command.split())

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    return process


def assert_resumes(cli, write, records, annotated):
    assert not Path("out").exists()
    Path("in.jsonl").unlink()
    write("in.jsonl", records)
    cli(f"{COMMAND} --resume")
    assert 0 < len(annotated) < len(records)
    assert Path("out").read_bytes() == cli("annotate in.jsonl --format jsonl").data
    assert not Path("out.partial").exists()


@pytest.mark.parametrize(
    ("sent", "signal_number", "status"),
    [(21, signal.SIGKILL, -9), (59, signal.SIGKILL, -9), (40, signal.SIGTERM, -15)],
)
def test_a_killed_run(cli, write, numbered_records, annotated, sent, signal_number, status):
    os.mkfifo("in.jsonl")
    process = start(COMMAND)
    with open("in.jsonl", "w") as pipe:
        print(lines(numbered_records[:sent]), end="", file=pipe, flush=True)
        wait_for_output()
        assert "Another run" in cli(f"{COMMAND} --resume", status=1).err
        os.kill(process.pid, signal_number)
        process.join()
    assert process.exitcode == status
    assert_resumes(cli, write, numbered_records, annotated)


def test_a_run_killed_just_before_its_output_is_renamed(cli, write, numbered_records, annotated):
    def die_at_the_end():
        os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)

    write("in.jsonl", numbered_records)
    start(COMMAND, die_at_the_end).join()
    assert not Path("out").exists()
    cli(f"{COMMAND} --resume")
    assert annotated == []
    assert Path("out").read_bytes() == cli("annotate in.jsonl --format jsonl").data


def test_ctrl_c_reaches_the_workers_too_and_is_quiet(cli, write, numbered_records, annotated):
    os.mkfifo("in.jsonl")
    process = start(f"{COMMAND} --processes 1")
    with open("in.jsonl", "w") as pipe:
        print(lines(numbered_records[:50]), end="", file=pipe, flush=True)
        wait_for_output()
        os.killpg(process.pid, signal.SIGINT)
        process.join()
    assert (process.exitcode, Path("errors").read_text()) == (130, "")
    assert_resumes(cli, write, numbered_records, annotated)


def test_workers_do_not_outlive_a_killed_run(numbered_records):
    os.mkfifo("in.jsonl")
    os.mkfifo("errors")
    process = start(f"{COMMAND} --processes 1")
    with open("errors", "rb", buffering=0) as errors, open("in.jsonl", "w") as pipe:
        print(lines(numbered_records), end="", file=pipe, flush=True)
        wait_for_output()
        process.kill()
        process.join()
        # The pipe ends when the last process that holds it does.
        while (ready := select.select([errors], [], [], 60)[0]) and errors.read(4096):
            pass
    assert ready


def test_a_killed_worker(cli, write, numbered_records, annotated):
    def feed():
        with open("in.jsonl", "w") as pipe:
            print(lines(numbered_records[:48]), end="", file=pipe, flush=True)
            wait_for_output()
            worker = multiprocessing.active_children()[0]
            worker.kill()
            multiprocessing.connection.wait([worker.sentinel])
            pipe.write(lines(numbered_records[48:]))

    os.mkfifo("in.jsonl")
    threading.Thread(target=feed, daemon=True).start()
    assert "--resume" in cli(f"{COMMAND} --processes 2", status=1).err
    assert_resumes(cli, write, numbered_records, annotated)


def test_a_disk_that_fills_up(cli, write, numbered_records, annotated):
    write("in.jsonl", numbered_records)
    process = start(COMMAND, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000)))
    process.join()
    assert process.exitcode == 1 and Path("errors").read_text().count("\n") == 1
    assert_resumes(cli, write, numbered_records, annotated)


@pytest.mark.parametrize("format", ["table", "csv", "html", "conllu", "docbin"])
def test_a_mended_record_resumes_in_any_format(cli, write, numbered_records, annotated, format):
    command = f"annotate in.jsonl --format {format}"
    write("in.jsonl", lines(numbered_records[:9]) + "bad\n")
    cli(f"{command} -o out", status=1)
    write("in.jsonl", numbered_records[:12])
    annotated.clear()
    cli(f"{command} -o out --resume")
    assert annotated == [8, 9, 10, 11]
    assert Path("out").read_bytes() == cli(command).data


@pytest.fixture
def unfinished(cli, write, numbered_records):
    write("in.jsonl", lines(numbered_records[:12]) + "bad\n")
    cli(COMMAND, status=1)
    write("in.jsonl", numbered_records[:12])


def test_input_that_changed_is_annotated_again(cli, write, numbered_records, unfinished):
    numbered_records[5]["text"] = "A truck."
    write("in.jsonl", numbered_records[:12])
    cli(f"{COMMAND} --resume")
    assert Path("out").read_bytes() == cli("annotate in.jsonl --format jsonl").data


def test_unfinished_work_is_neither_dropped_nor_mixed_with_other_work(cli, unfinished, annotated):
    assert "--resume" in cli(COMMAND, status=1).err
    assert "another format" in cli("annotate in.jsonl -o out --resume", status=1).err
    cli(f"{COMMAND} --overwrite")
    assert annotated == list(range(12))


def test_a_damaged_journal(cli, write, unfinished):
    write("out.partial/journal.sqlite", "rubbish" * 100)
    assert "damaged" in cli(f"{COMMAND} --resume", status=1).err

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from itertools import count
from pathlib import Path

import pytest

from spacy_senses.jobs import run
from spacy_senses.jobs.processes import BATCHES_AHEAD, map_in_processes

# Ray can call home even with its statistics off, so it gets a network of loopback alone.
OFFLINE = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "-"]


def test_processes_give_the_same_output(cli, write, numbered_records, monkeypatch):
    monkeypatch.setattr(run, "BATCH_PIECES", 4)
    write("in.jsonl", numbered_records)
    alone = cli("annotate in.jsonl --format jsonl").data
    monkeypatch.setattr(run, "BATCH_PIECES", 7)
    assert cli("annotate in.jsonl --format jsonl --processes 2").data == alone


def test_workers_have_one_thread(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "16")
    assert list(map_in_processes(os.getenv, ["OMP_NUM_THREADS"], 1)) == ["1"]


def test_processes_read_only_a_little_ahead():
    numbers = count()
    results = map_in_processes(abs, numbers, 2)
    assert [next(results) for _ in range(20)] == list(range(20))
    results.close()
    assert next(numbers) <= 20 + 2 * BATCHES_AHEAD


def test_without_ray_the_extra_is_named(cli, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setitem(sys.modules, "ray", None)
    monkeypatch.delitem(sys.modules, "ray.data", raising=False)
    assert "`ray` extra" in cli("annotate --text dog --engine ray", status=1).err


def test_ray_gives_the_same_output_though_a_worker_is_killed(cli, write, numbered_records):
    if not find_spec("ray"):
        pytest.skip("needs the ray extra")
    if not shutil.which("unshare") or subprocess.run([*OFFLINE, "true"]).returncode:
        pytest.skip("needs a network namespace")
    write("in.jsonl", numbered_records)
    script = Path(__file__).with_name("annotate_on_ray.py")
    done = subprocess.run([*OFFLINE, sys.executable, script, "in.jsonl"], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert Path("killed").exists()
    assert done.stdout == cli("annotate in.jsonl --format jsonl").data

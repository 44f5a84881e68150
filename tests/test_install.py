"""The wheel, in a new environment with only its declared dependencies."""

import json
import subprocess
import sys
import venv
import zipfile
from importlib.metadata import distribution

import pytest
import spacy

MEGABYTE = 10**6


@pytest.fixture(scope="module")
def wheel(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    command = [sys.executable, "-m", "build", "--outdir", folder, root]
    subprocess.run(command, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def test_sizes(wheel):
    assert wheel.stat().st_size < 100 * MEGABYTE
    assert max(file.file_size for file in zipfile.ZipFile(wheel).infolist()) < 50 * MEGABYTE


def test_a_plain_install_annotates_with_no_training_stack(wheel, tmp_path):
    venv.create(tmp_path / "env", with_pip=True)
    programs = tmp_path / "env" / "bin"

    def run(program, *args):
        done = subprocess.run([programs / program, *args], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    run("pip", "install", "--no-compile", wheel)
    installed = {item["name"].lower() for item in json.loads(run("pip", "list", "--format=json"))}
    assert installed.isdisjoint({"torch", "transformers", "nltk", "scikit-learn", "matplotlib"})
    for output_format in ("table", "html"):
        text = "The grand jury has met."
        output = run("spacy-senses", "annotate", "--text", text, "--format", output_format)
        assert "grand_jury.n.01" in output and "present_perfect" in output
    load_all = "[e.load() for e in m.distribution('spacy-senses').entry_points]"
    run("python", "-c", f"import importlib.metadata as m; {load_all}")


def test_every_registered_function_has_an_entry_point(both):
    declared = {(point.group, point.name) for point in distribution("spacy-senses").entry_points}
    for registry in ("architectures", "misc", "scorers", "readers", "batchers", "callbacks"):
        for name in getattr(spacy.registry, registry).get_all():
            if name.startswith(("spacy_senses.", "spacy_protobox.", "spacy_tsd.")):
                assert (f"spacy_{registry}", name) in declared

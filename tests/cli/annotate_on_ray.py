"""`annotate` on a local Ray of two workers, in several rounds. One worker is killed at work."""

import os
import signal
import sys
from pathlib import Path

from spacy_senses.cli import main
from spacy_senses.jobs import ray_data, run, tasks

annotations, killed = tasks.annotations, Path("killed").resolve()


def dying_once(nlp, pieces):
    if pieces[0].document.fields["id"] == 20 and not killed.exists():
        killed.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return annotations(nlp, pieces)


tasks.annotations = dying_once
run.BATCH_PIECES = ray_data.ROUND_BATCHES = 4
main(["annotate", sys.argv[1], "--format", "jsonl", "--engine", "ray", "--processes", "2"])

"""Time and peak memory of `spacy-senses annotate` as the corpus grows. Prints JSON.

The corpus is the project's own sentences, shuffled into paragraphs. As in a real corpus, new
words keep coming: one sentence in four ends with a reference that has not occurred before.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import srsly

SENTENCES = Path(__file__).parents[1] / "corpus" / "tense" / "written.jsonl"
COMMAND = Path(sys.executable).with_name("spacy-senses")
RSS_UNITS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


def paragraphs(words: int) -> Iterator[str]:
    sentences = [record["text"] for record in srsly.read_jsonl(SENTENCES)]
    chance = random.Random(0)
    while words > 0:
        chosen = chance.sample(sentences, 8)
        for i in 3, 7:
            chosen[i] += f" ({chance.randrange(10**9)})"
        paragraph = " ".join(chosen).split()[:words]
        words -= len(paragraph)
        yield " ".join(paragraph)


def measure(words: int, layout: str, processes: int | None) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        corpus, output = Path(folder, f"corpus.{layout}"), Path(folder, "output.jsonl")
        with corpus.open("w", encoding="utf-8") as stream:
            for text in paragraphs(words):
                print(json.dumps({"text": text}) if layout == "jsonl" else f"{text}\n", file=stream)
        command = [str(COMMAND), "annotate", str(corpus), "--format", "jsonl", "-o", str(output)]
        start = time.perf_counter()
        process = subprocess.Popen(command + (["--processes", str(processes)] if processes else []))
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            sys.exit(f"annotate failed at {words} words")
        return {
            "words": words,
            "seconds": round(seconds, 1),
            "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 1),
            "words_per_second": round(words / seconds),
            "peak_mb_of_largest_process": round(usage.ru_maxrss / RSS_UNITS_PER_MB),
            "output_mb": round(output.stat().st_size / 2**20, 1),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", type=int, nargs="+", help="the size of each corpus")
    parser.add_argument(
        "--layout",
        choices=["txt", "jsonl"],
        default="txt",
        help="one long text, or a record for each paragraph",
    )
    parser.add_argument("--processes", type=int, help="passed on to annotate")
    args = parser.parse_args()
    runs = [measure(words, args.layout, args.processes) for words in args.words]
    print(json.dumps({"layout": args.layout, "processes": args.processes, "runs": runs}, indent=2))


if __name__ == "__main__":
    main()

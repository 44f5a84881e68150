"""Speed, start-up time and memory, beside en_core_web_sm in the same run.

Run it on an idle machine, with the Python of a plain install plus en_core_web_sm: the
training stack makes every spaCy pipeline slower to import.
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import spacy
import typer
from spacy.language import Language

PEER = "en_core_web_sm"
SETUP = {
    "ours": 'nlp = spacy.blank("en"); nlp.add_pipe("protobox_sense"); nlp.add_pipe("tense_sense")',
    PEER: f'nlp = spacy.load("{PEER}")',
}
FIRST_ANSWER = 'nlp("We are meeting at the bank tomorrow.")'
# Linux's high-water mark for this process. getrusage would inherit the parent's.
PEAK = 'print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])'


def load(name: str) -> Language:
    namespace = {"spacy": spacy}
    exec(SETUP[name], namespace)
    return namespace["nlp"]  # type: ignore[return-value]


def run_fresh(name: str, code: str) -> tuple[float, str]:
    start = time.perf_counter()
    program = f"import spacy; {SETUP[name]}\n{code}"
    output = subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
    return time.perf_counter() - start, output.stdout.decode()


def words_a_second(texts: list[str], repeats: int) -> dict[str, float]:
    """Each repeat has a new pipeline, so that no cache holds the text's words."""
    words = sum(len(text.split()) for text in texts)
    speeds: dict[str, list[float]] = {name: [] for name in SETUP}
    for _ in range(repeats):
        for name, runs in speeds.items():
            nlp = load(name)
            nlp("The vlogger has warmed up both pipelines.")
            start = time.perf_counter()
            for _ in nlp.pipe(texts):
                pass
            runs.append(words / (time.perf_counter() - start))
    return with_ratio({name: statistics.median(runs) for name, runs in speeds.items()})


def with_ratio(figures: dict[str, float]) -> dict[str, float]:
    figures = {**figures, "ratio": figures["ours"] / figures[PEER]}
    return {name: round(value, 2) for name, value in figures.items()}


def scaling(path: Path) -> dict[str, dict[str, float]]:
    """Seconds and peak memory for the text, for ten times the text, and for it as one Doc."""
    read = f'import time; lines = open({str(path)!r}, encoding="utf-8").read().splitlines()'
    inputs = {
        "once": "lines",
        "ten_times": "lines * 10",
        "one_document": '[" ".join(lines)]',
        "one_document_five_times_as_long": '[" ".join(lines * 5)]',
    }
    results = {}
    for name, texts in inputs.items():
        timed = f"t = time.time()\nfor doc in nlp.pipe({texts}): pass\nprint(time.time() - t)"
        seconds, peak = run_fresh("ours", f"{FIRST_ANSWER}\n{read}\n{timed}\n{PEAK}")[1].split()
        results[name] = {"seconds": round(float(seconds), 1), "peak_mb": int(peak) // 1024}
    return results


def main(text: Path, repeats: int = 3, output: Path | None = None) -> None:
    """TEXT has a sentence on each line."""
    sentences = text.read_text("utf-8").splitlines()
    passages = [" ".join(sentences[i : i + 20]) for i in range(0, len(sentences), 20)]
    starts = {
        name: statistics.median(run_fresh(name, FIRST_ANSWER)[0] for _ in range(repeats))
        for name in SETUP
    }
    results = {
        "words": sum(len(sentence.split()) for sentence in sentences),
        "words_a_second_in_sentences": words_a_second(sentences, repeats),
        "words_a_second_in_passages": words_a_second(passages, repeats),
        "seconds_to_first_answer": with_ratio(starts),
        "scaling": scaling(text),
    }
    print(json.dumps(results, indent=2))
    if output is not None:
        output.write_text(json.dumps(results, indent=2))


if __name__ == "__main__":
    typer.run(main)

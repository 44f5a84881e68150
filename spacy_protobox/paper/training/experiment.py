"""One run: train one method on one data set, pick its epoch on the dev set, and test it once."""

import platform
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy
import torch
from spacy import registry
from spacy.language import Language
from spacy.training import Example
from spacy.util import load_model_from_config, resolve_dot_names
from thinc.api import Config, fix_random_seed, get_torch_default_device, set_gpu_allocator

from .. import architectures  # noqa: F401 - it registers functions
from ..head import PrototypeHead
from ..hypernyms import HypernymRule
from .evaluate import Exam, constant_hypernym, containments, count_tasks
from .instances import Instance, read_instances
from .learner import PrototypeLearner
from .splits import root_of

COMPONENT = "protobox_sense"

Result = dict[str, Any]


class Progress(NamedTuple):
    epochs: int
    episodes: int
    loss: float | None  # the mean over the last epoch's episodes
    cut_short: bool
    losses: list[float]  # of each of those episodes


def run_experiment(config: Config, with_test: bool, deadline: float | None = None) -> Result:
    """Training stops early at `deadline`, a value of `time.time()`."""
    started = time.time()
    nlp, examples = initialize(config)
    learner: PrototypeLearner = nlp.get_pipe(COMPONENT)._learner  # type: ignore[attr-defined]
    dev_path = Path(learner.settings.dev)
    dev, test = read_instances(dev_path), read_instances(dev_path.with_name("test.spacy"))
    history, best = [], -1
    untrained = [Progress(0, 0, None, False, [])]
    for progress in _train(nlp, examples, deadline) if learner.settings.method.loss else untrained:
        head = PrototypeHead(HypernymRule())
        head.load(learner.take_weights())
        marks = _exam(head, learner, dev).wsd()
        history.append({**progress._asdict(), "dev": marks})
        print(config["paper"], *progress[:3], f"dev {numpy.mean(marks['right']):.3f}", flush=True)
        if sum(marks["right"]) >= best:  # the dev sets are small, and a tie goes to more training
            best, chosen = sum(marks["right"]), progress.epochs
            # The encoder moves on, so the test nouns are read now, and marked at the end.
            exam = _exam(head, learner, test) if with_test else None
    result: Result = {"history": history, "chosen_epoch": chosen}
    if exam is not None:
        result |= _test(exam, learner, dev)
        if head.weights["boxes"] and chosen != progress.epochs:
            # WSD on a few dev nouns picks the epoch. This row shows what that costs hypernyms.
            last = _exam(head, learner, test).hypernyms_by(head.rule)
            result["hypernyms"][f"{head.rule.beta}, last epoch"] = last
    return result | {"seconds": time.time() - started, "hardware": _hardware()}


def initialize(config: Config) -> tuple[Language, list[Example]]:
    """As `spacy train` does, but with no tagger, since the tasks give their nouns."""
    config = config.interpolate()
    config["nlp"]["pipeline"] = [COMPONENT]
    config["components"] = {COMPONENT: config["components"][COMPONENT]}
    training = config["training"]
    fix_random_seed(training["seed"])
    if get_torch_default_device().type == "cuda" and training["gpu_allocator"]:
        set_gpu_allocator(training["gpu_allocator"])
    nlp = load_model_from_config(config, auto_fill=True)
    (corpus,) = resolve_dot_names(config, ["corpora.train"])
    examples = list(corpus(nlp))
    nlp.initialize(lambda: examples)
    return nlp, examples


def _train(nlp: Language, examples: list[Example], deadline: float | None) -> Iterator[Progress]:
    """Pauses after each epoch."""
    training, episodes = nlp.config["training"], 0
    parts = registry.resolve({name: training[name] for name in ("batcher", "optimizer")})
    for epoch in range(1, training["max_epochs"] + 1):
        losses, late = [], False
        for batch in parts["batcher"](examples):
            losses.append(nlp.update(batch, sgd=parts["optimizer"])[COMPONENT])
            parts["optimizer"].step_schedules()
            if late := deadline is not None and time.time() > deadline:
                break
        episodes += len(losses)
        yield Progress(epoch, episodes, float(numpy.mean(losses)), late, losses)
        if late:
            return


def _exam(head: PrototypeHead, learner: PrototypeLearner, instances: list[Instance]) -> Exam:
    usages = head.project(learner.encoder.encode(instances).cpu().numpy())
    return Exam(head, learner.splits, [instance.use for instance in instances], usages)


def _test(exam: Exam, learner: PrototypeLearner, dev: list[Instance]) -> Result:
    splits = exam.splits
    return {
        "counts": {
            "train": {
                "senses": len(splits.seen_senses),
                "words": len(splits.senses_of),
                "instances": splits.counts.total(),
            },
            "dev": count_tasks(splits, [instance.use for instance in dev]),
            "test": count_tasks(splits, exam.uses),
        },
        "wsd": exam.wsd(),
        "new_sense": exam.new_sense(),
        "hypernyms": exam.hypernyms(),
        "constant": constant_hypernym(splits, exam.uses, root_of(learner.settings.dataset)),
        "containments": containments(exam.head) if exam.head.weights["boxes"] else {},
    }


def _hardware() -> str:
    if (device := get_torch_default_device()).type == "cuda":
        return torch.cuda.get_device_name(device)
    capability, threads = torch.backends.cpu.get_cpu_capability(), torch.get_num_threads()
    return f"{platform.machine()} CPU with {capability}, {threads} thread{'s' * (threads > 1)}"

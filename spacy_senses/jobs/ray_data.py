"""`map` on Ray Data."""

import logging
import os
import pickle
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from ..errors import SensesError
from .processes import ONE_THREAD

# Ray Data cannot draw on a stream, so it gets a round of this many batches for each CPU.
ROUND_BATCHES = 64


def map_on_ray(
    function: Callable[[Any], Any], items: Iterable[Any], address: str | None, count: int | None
) -> Iterator[Any]:
    """Without an `address`, starts a cluster here. `count` limits the workers."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    try:
        import ray
        import ray.data
    except ImportError as error:
        raise SensesError(
            "--engine ray needs Ray. Install spacy-senses with its `ray` extra."
        ) from error

    local = {"address": "local", "num_cpus": count, "include_dashboard": False}
    try:
        ray.init(
            **({"address": address} if address else local),
            runtime_env={"env_vars": ONE_THREAD},
            logging_level=logging.ERROR,
            log_to_driver=False,
        )
    except (ConnectionError, ValueError) as error:
        raise SensesError(f"Ray did not connect. Check --ray-address. Ray says: {error}") from error
    try:
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = False
        items = iter(items)
        while True:
            workers = count or max(1, int(ray.cluster_resources().get("CPU", 1)))
            rows = [{"item": pickle.dumps(item)} for item in islice(items, ROUND_BATCHES * workers)]
            if not rows:
                break
            # Tasks, not actors: Ray keeps their processes between rounds, and retries them.
            dataset = ray.data.from_items(rows, override_num_blocks=len(rows)).map(
                partial(_apply, function), compute=ray.data.TaskPoolStrategy(count)
            )
            for batch in dataset.iter_batches(batch_size=None, batch_format="pyarrow"):
                for data in batch["result"].to_pylist():
                    if isinstance(result := pickle.loads(data), SensesError):
                        raise result
                    yield result
    except ray.exceptions.RayError as error:
        raise SensesError(
            f"The job failed on Ray. With --output, --resume goes on. {error}"
        ) from error
    finally:
        ray.shutdown()


def _apply(function: Callable[[Any], Any], row: dict[str, bytes]) -> dict[str, Any]:
    try:
        result = function(pickle.loads(row["item"]))
    except SensesError as error:  # raised here, it would come back wrapped in tracebacks
        result = error
    return {"result": pickle.dumps(result)}

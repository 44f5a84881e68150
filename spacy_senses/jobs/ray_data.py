"""`map` on Ray Data."""

import logging
import os
import pickle
import socket
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from ..errors import SensesError
from .processes import ONE_THREAD

# Ray Data cannot draw on a stream, so it gets a round of this many batches for each worker.
ROUND_BATCHES = 64


def map_on_ray(
    function: Callable[[Any], Any], items: Iterable[Any], address: str | None, count: int | None
) -> Iterator[Any]:
    """Without an `address`, starts a cluster here. `count` limits the workers."""
    ray = _connect(address, count)
    items = iter(items)
    try:
        while True:
            workers = count or max(1, int(ray.cluster_resources().get("CPU", 1)))
            rows = [{"item": pickle.dumps(item)} for item in islice(items, ROUND_BATCHES * workers)]
            if not rows:
                break
            # Tasks, not actors: Ray keeps their processes between rounds, and retries them.
            pool = ray.data.TaskPoolStrategy(count and min(count, len(rows)))
            dataset = ray.data.from_items(rows, override_num_blocks=len(rows))
            for row in dataset.map(partial(_apply, function), compute=pool).iter_rows():
                if isinstance(result := pickle.loads(row["result"]), SensesError):
                    raise result
                yield result
    except ray.exceptions.RayError as error:
        raise SensesError(
            f"The job failed on Ray. With --output, add --resume to go on. Ray says: {error}"
        ) from error
    finally:
        ray.shutdown()


def _connect(address: str | None, count: int | None) -> Any:
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if address is None:
        # Despite its name, this gives a local cluster the loopback address on Linux too.
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    try:
        import ray.data
    except ImportError as error:
        raise SensesError(
            "--engine ray needs Ray. Install spacy-senses with its `ray` extra."
        ) from error

    local = {"address": "local", "num_cpus": count, "include_dashboard": False}
    try:
        if address and ":" in address:  # Ray would try a wrong address for many minutes
            host, _, port = address.rpartition(":")
            socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
        ray.init(
            **({"address": address} if address else local),
            runtime_env={"env_vars": ONE_THREAD},
            logging_level=logging.ERROR,
            log_to_driver=False,
        )
    except (OSError, ValueError) as error:
        raise SensesError(
            f"Ray cannot be reached ({error}). Give --ray-address as the head node's HOST:PORT."
        ) from error
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = False
    return ray


def _apply(function: Callable[[Any], Any], row: dict[str, bytes]) -> dict[str, Any]:
    try:
        result = function(pickle.loads(row["item"]))
    except SensesError as error:  # raised here, it would come back wrapped in tracebacks
        result = error
    return {"result": pickle.dumps(result)}

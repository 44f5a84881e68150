"""Show that a config learns, where a whole run would take too long: print its first losses."""

from itertools import islice
from pathlib import Path
from statistics import fmean

import spacy
import typer
from spacy.cli._util import parse_config_overrides

from .experiment import COMPONENT, initialize

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def first_steps(context: typer.Context, config_path: Path, episodes: int = 60) -> None:
    """Other options override the config, as with `spacy train`."""
    config = spacy.util.load_config(config_path, parse_config_overrides(context.args))
    nlp, examples = initialize(config)
    training = nlp.config["training"]
    parts = spacy.registry.resolve({name: training[name] for name in ("batcher", "optimizer")})
    losses = []
    for batch in islice(parts["batcher"](examples), episodes):
        losses.append(nlp.update(batch, sgd=parts["optimizer"])[COMPONENT])
        parts["optimizer"].step_schedules()
        if (done := len(losses)) % 10 == 0:
            print(f"Episodes {done - 9} to {done}: mean loss {fmean(losses[-10:]):.3f}", flush=True)


if __name__ == "__main__":
    app()

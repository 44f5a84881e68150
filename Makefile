PYTHON ?= python3
BIN := .venv/bin
# A plain `torch` brings gigabytes of CUDA. Name a CPU build here to avoid that.
TORCH ?= torch==2.13.0

.PHONY: demo test lint

demo: .venv/plain.stamp
	$(BIN)/spacy-senses annotate --text "We are meeting at the bank tomorrow, because the \
	manager has approved our loan. If she had refused, we would have sold the boat. \
	My brother-in-law is recording a vlog about the river and its muddy banks."

test: .venv/dev.stamp
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist loadfile

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/plain.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet -e .
	touch $@

.venv/dev.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet "$(TORCH)"
	$(BIN)/pip install --quiet -e ".[train,plot,ray,dev]"
	$(BIN)/python scripts/fetch.py
	touch $@

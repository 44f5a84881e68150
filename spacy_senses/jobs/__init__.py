"""Run a task over a corpus: here, in several processes or on Ray."""

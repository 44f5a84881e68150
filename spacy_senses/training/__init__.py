"""Training code. It needs the `train` extra, and inference never imports it."""

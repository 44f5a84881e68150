"""Train the paper's model, and reproduce its tables. Inference never imports this."""

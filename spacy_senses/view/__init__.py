"""Self-contained HTML pages, which hold no script."""

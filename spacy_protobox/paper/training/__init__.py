"""Train the published models, and measure them as the paper does."""

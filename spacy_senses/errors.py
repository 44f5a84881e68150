"""The errors that this package raises on purpose. Each names its cause and its fix."""


class SensesError(ValueError):
    """Bad input or configuration."""


class ModelError(SensesError):
    """Weights that are missing, damaged, untrained or from a later release."""

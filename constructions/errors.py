"""The one error that bad input raises."""


class InputError(ValueError):
    """An argument breaks a rule. The message names both."""

"""The error that bad input raises."""

LONGEST_QUOTE = 42  # characters


class InputError(ValueError):
    """An argument breaks a rule. The message names both.

    All bad input raises this `ValueError`, or a subclass of it.

    Example:
        >>> import approxts
        >>> try:
        ...     approxts.theorem_1_r(alpha=2, epsilon=-1)
        ... except approxts.InputError as error:
        ...     print(error)
        epsilon must be positive, not -1
    """


class NotPositiveDefinite(InputError):
    """A covariance is singular or indefinite. A caller may catch this to suggest a remedy."""


def quoted(value: object) -> str:
    """A bad value, short enough for a message."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a number too long to print"
    if len(text) <= LONGEST_QUOTE:
        return text
    return text[: LONGEST_QUOTE - len("...")] + "..."

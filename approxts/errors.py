"""The errors that users see."""

import traceback

from constructions.errors import InputError


class SamplerError(InputError):
    """The `InputError` for a user's sampler that raises or returns nonsense.

    Its message names the run and the step. If the sampler raised, its exception is the
    `__cause__`.
    """

    def at(self, run: int, step: int) -> "SamplerError":
        """Put the place of the error at the start of its message.

        Args:
            run: The run, counted from 1.
            step: The step within that run.

        Returns:
            This same error.
        """
        self.args = (f"run {run}, step {step}: {self}",)
        return self


def described(error: BaseException) -> str:
    """An exception's type and message, even if its own `__str__` raises."""
    message = traceback.TracebackException.from_exception(error)
    return f"{type(error).__name__}: {message}"

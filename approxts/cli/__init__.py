"""The `approxts` command. Each subcommand imports what it needs only when it runs."""

import io
import sys
import traceback

import typer

from approxts.cli import calculators, experiments, review
from constructions.errors import InputError

app = typer.Typer(
    help="Check the claims of Thompson Sampling with Approximate Inference, and apply them.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    review.verify,
    review.figures,
    review.report,
    experiments.simulate,
    experiments.audit,
    calculators.divergence,
    calculators.bound,
):
    app.command()(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # not every terminal's encoding has an α
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="approxts")
    except InputError as error:
        if error.__cause__:  # raised by the user's own code, so its traceback is theirs to see
            traceback.print_exception(error.__cause__)
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)

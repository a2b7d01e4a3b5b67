"""Holding a stated limit from both sides."""

from constructions.errors import InputError


def refuses(call, argument):
    """1 if the call raises `InputError`, and otherwise 0, for `numeric.agree` to compare."""
    try:
        call(argument)
    except InputError:
        return 1
    return 0


def hold_limits(numeric, cases):
    """Each case is a call, an argument just inside its limit, and one just outside."""
    for case, (call, inside, outside) in cases.items():
        found = [refuses(call, inside), refuses(call, outside)]
        numeric.agree("refusals inside and outside a limit", found, [0, 1], tolerance=0, case=case)

"""Splitting a typed list of weights, in which a comma or a space may also be part of a number."""

import re

from constructions.errors import InputError, quoted

# A decimal comma, or commas that group digits.
WITH_COMMAS = re.compile(r"\d+,\d+|\d{1,3}(\.\d{3})+,\d+|\d{1,3}(,\d{2,3})*,\d{3}(\.\d*)?")
# Nobody writes a weight as 050, or parts two weights by a non-breaking or thin space alone.
GROUP_OF_THREE = re.compile(r"\d[, ]0\d\d(?!\d)|\d[\u00a0\u2009\u202f]\d{3}(?!\d)")


def split(name: str, weights: str) -> list[str]:
    """Split at semicolons, or else at commas, or else at spaces."""
    inner = weights.strip().strip("[]() ").removesuffix(",").removesuffix(";")
    words = [word.removesuffix(",") for word in re.split(r"[\s;]+", inner.strip())]
    suspects = [word for word in words if len(words) > 1 and WITH_COMMAS.fullmatch(word)]
    if suspects := suspects or GROUP_OF_THREE.findall(inner):
        raise InputError(
            f"{name} is ambiguous: {quoted(suspects[0])} may be one number or several. Use no "
            "thousands separators or decimal commas, and part all the weights in the same way"
        )
    return inner.split(";" if ";" in inner else "," if "," in inner else None)

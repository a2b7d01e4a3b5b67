"""Splitting a typed list of weights, in which a comma or a space may also be part of a number."""

import re

from constructions.errors import InputError, quoted

NUMBER_WITH_COMMAS = re.compile(
    r"\d+,\d+"  # 0,5
    r"|\d{1,3}(\.\d{3})+,\d+"  # 1.000,5
    r"|\d{1,3}(,\d{2,3})*,\d{3}(\.\d*)?"  # 1,000.5 and 1,00,000
)
GROUP_OF_THREE = re.compile(
    r"\d[, ]0\d\d(?!\d)"  # Nobody writes a weight as 050,
    r"|\d[\u00a0\u2009\u202f]\d{3}(?!\d)"  # or parts two weights by a thin or unbroken space.
)


def split(name: str, weights: str) -> list[str]:
    """Split at semicolons, or else at commas, or else at spaces."""
    unbracketed = weights.strip().strip("[]() ")
    inner = unbracketed.removesuffix(",").removesuffix(";")
    suspects = _words_with_commas(inner) or GROUP_OF_THREE.findall(inner)
    if suspects:
        raise InputError(
            f"{name} is ambiguous: {quoted(suspects[0])} may be one number or several. Use no "
            "thousands separators or decimal commas, and part all the weights in the same way"
        )
    if ";" in inner:
        return inner.split(";")
    if "," in inner:
        return inner.split(",")
    return inner.split()


def _words_with_commas(weights: str) -> list[str]:
    """In a list that is parted by spaces or semicolons, the words that may each be one number."""
    words = [word.removesuffix(",") for word in re.split(r"[\s;]+", weights.strip())]
    if len(words) == 1:
        return []
    return [word for word in words if NUMBER_WITH_COMMAS.fullmatch(word)]

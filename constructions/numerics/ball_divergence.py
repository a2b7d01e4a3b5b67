"""The α-divergence in balls: between finite laws at rational inputs, to any number of bits."""

from collections.abc import Sequence

from flint import arb, fmpq

from constructions.numerics.balls import enclose

HALF = fmpq(1, 2)


def divergence(alpha: fmpq, p: Sequence[fmpq], q: Sequence[fmpq], bits: int) -> arb:
    """D_α(P, Q) between finite laws, zeros allowed."""
    pairs = list(zip(p, q, strict=True))
    if any((alpha <= 0 and x == 0 < y) or (alpha >= 1 and y == 0 < x) for x, y in pairs):
        return arb("inf")
    # A term cancels by at most the length of q − p, so this much precision is always enough.
    enough = (
        bits + 128 + alpha.height_bits() + max(x.height_bits() + y.height_bits() for x, y in pairs)
    )
    return enclose(lambda: sum((term(alpha, x, y) for x, y in pairs), arb(0)), bits, 4 * enough)


def term(alpha: fmpq, p: fmpq, q: fmpq) -> arb:
    """p · g_α(q/p) where it is finite, arranged so that α beside 0 or 1 costs no precision."""
    if alpha < HALF:
        alpha, p, q = 1 - alpha, q, p
    if p == q:
        return arb(0)
    if p == 0 or q == 0:
        return arb(q / alpha if p == 0 else p / (1 - alpha))
    excess = arb(q - p)
    log_ratio = (excess / p).log1p() if 2 * q > p else (arb(q) / p).log()
    power = log_ratio if alpha == 1 else (log_ratio * (1 - alpha)).expm1() / (1 - alpha)
    return (excess - p * power) / alpha

"""The α-divergence in balls: between finite laws at rational inputs, to any number of bits."""

from collections.abc import Sequence

from flint import arb, fmpq

from constructions.numerics.balls import enclose

HALF = fmpq(1, 2)
GUARD_BITS = 128


def divergence(alpha: fmpq, p: Sequence[fmpq], q: Sequence[fmpq], bits: int) -> arb:
    """D_α(P, Q) between finite laws, zeros allowed."""
    pairs = list(zip(p, q, strict=True))
    if any(_is_infinite(alpha, x, y) for x, y in pairs):
        return arb("inf")

    def total() -> arb:
        return sum((term(alpha, x, y) for x, y in pairs), arb(0))

    # A term cancels by at most the length of q − p, so this much precision is always enough.
    longest = max(x.height_bits() + y.height_bits() for x, y in pairs)
    enough = bits + GUARD_BITS + alpha.height_bits() + longest
    return enclose(total, bits, most=4 * enough)


def term(alpha: fmpq, p: fmpq, q: fmpq) -> arb:
    """p · g_α(q/p) where it is finite, arranged so that α beside 0 or 1 costs no precision."""
    if alpha < HALF:  # D_α(P, Q) = D_(1−α)(Q, P)
        alpha = 1 - alpha
        p, q = q, p
    if p == q:
        return arb(0)
    if p == 0:
        return arb(q / alpha)
    if q == 0:
        return arb(p / (1 - alpha))
    excess = arb(q - p)
    log_ratio = (excess / p).log1p() if 2 * q > p else (arb(q) / p).log()
    if alpha == 1:
        return excess - p * log_ratio
    power = (log_ratio * (1 - alpha)).expm1() / (1 - alpha)
    return (excess - p * power) / alpha


def _is_infinite(alpha: fmpq, p: fmpq, q: fmpq) -> bool:
    """Whether one outcome's term is infinite, because just one of the laws gives it no weight."""
    if p == 0 and q > 0:
        return bool(alpha <= 0)
    if q == 0 and p > 0:
        return bool(alpha >= 1)
    return False

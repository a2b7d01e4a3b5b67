"""Statements for all parameter values, by exact algebra.

A symbol's range is its SymPy assumption, and other ranges are written by substitution, as in
p = u/(1+u). Each step is first tried at random points, since SymPy can be wrong.
"""

import functools
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import mpmath
import sympy

from approxts.evidence.base import Evidence, Refuted, Undecided, failure

Expression: TypeAlias = Any

# Half the working digits must agree, which leaves the other half for cancellation.
DIGITS = 400
TOLERANCE = mpmath.mpf(10) ** -(DIGITS // 2)
# A limit is probed this many decades in. Powers down to x^(1/100) have settled to 1% by the
# last, and even a logarithm's rise from one to the next does not shrink.
PROBE_DECADES = (50, 100, 200)


class Symbolic(Evidence):
    def equal(self, label: str, left: Expression, right: Expression) -> None:
        __tracebackhide__ = True
        if isinstance(left, sympy.MatrixBase):
            for pair in zip(left, right, strict=True):
                self.equal(label, *pair)
            return
        with mpmath.workdps(DIGITS):
            for point, evaluate in self._trials([left, right]):
                x, y = evaluate()
                if not abs(x - y) <= TOLERANCE * (1 + abs(x)) < mpmath.inf:
                    raise Refuted(failure(label, f"{_short(x)} is not {_short(y)}", point))
        if not _vanishes(sympy.sympify(left - right)):
            raise Undecided(f"{label}: SymPy cannot reduce {left - right} to 0")
        self._passed(label, "identity")

    def positive(self, label: str, expression: Expression) -> None:
        __tracebackhide__ = True
        self._sign(label, expression, "positive")

    def nonnegative(self, label: str, expression: Expression) -> None:
        __tracebackhide__ = True
        self._sign(label, expression, "nonnegative")

    def _sign(self, label: str, expression: Expression, sign: str) -> None:
        __tracebackhide__ = True
        with mpmath.workdps(DIGITS):
            for point, evaluate in self._trials([expression]):
                [x] = evaluate()
                if x.imag or not (x > 0 if sign == "positive" else x > -TOLERANCE):
                    raise Refuted(failure(label, f"{_short(x)} is not {sign}", point))
        if not any(getattr(form, f"is_{sign}") is True for form in _forms(expression)):
            raise Undecided(f"{label}: SymPy cannot show that {expression} is {sign}")
        self._passed(label, "sign")

    def limit(
        self, label: str, expression: Expression, variable: sympy.Symbol, to: Any, value: Expression
    ) -> None:
        """The limit as `variable` falls to the integer `to`, or rises to ∞."""
        __tracebackhide__ = True
        infinite = value == sympy.oo
        with mpmath.workdps(DIGITS + PROBE_DECADES[-1]):
            steps = [mpmath.mpf(10) ** decades for decades in PROBE_DECADES]
            probes = [step if to == sympy.oo else int(to) + 1 / step for step in steps]
            for point, evaluate in self._trials([expression, 0 if infinite else value], variable):
                (first, _), (second, _), (last, target) = map(evaluate, probes)
                rising, near = (
                    last - second >= second - first > 0,
                    abs(last - target) <= (1 + abs(target)) / 100,
                )
                if not (rising if infinite else near):
                    raise Refuted(failure(label, f"it is near {_short(last)}, not {value}", point))
        found = sympy.limit(expression, variable, to)
        if found != value and (infinite or not _vanishes(found - value)):
            raise Undecided(f"{label}: SymPy gives the limit {found}, not {value}")
        self._passed(label, "limit")

    def _trials(
        self, expressions: list[Expression], *variables: sympy.Symbol
    ) -> Iterator[tuple[dict[Any, float], Callable[..., list[Any]]]]:
        """Random parameter values, each with the expressions as a function of `variables`."""
        exact = [sympy.sympify(each) for each in expressions]
        if any(each.has(sympy.Float) for each in exact):
            raise Undecided("a symbolic step must not contain a float")
        free = sorted(set().union(*(each.free_symbols for each in exact)) - {*variables}, key=str)
        function = sympy.lambdify([*free, *variables], exact, "mpmath", docstring_limit=0)
        for _ in range(self.size(8, 80)):
            point = {symbol: self._draw(symbol) for symbol in free}
            yield point, functools.partial(function, *map(mpmath.mpf, point.values()))

    def _draw(self, symbol: sympy.Symbol) -> float:
        size = 10 ** self.rng.uniform(-1, 1)
        negative = symbol.is_nonpositive or (not symbol.is_nonnegative and self.rng.random() < 0.5)
        return -size if negative else size


def _short(value: Any) -> str:
    return mpmath.nstr(value, 15)


def _forms(expression: Expression) -> Iterator[Expression]:
    """Equivalent expressions, cheapest first."""
    yield (expression := sympy.sympify(expression))
    split = sympy.bottom_up(expression, _split)
    yield (factored := sympy.factor(sympy.together(split)))
    yield sympy.expand(split)
    yield sympy.simplify(factored)


def _split(node: Expression) -> Expression:
    """Break a power or log of a product into those of its factors, where their signs allow."""
    if isinstance(node, sympy.log):
        return sympy.expand_log(sympy.log(sympy.factor(node.args[0])), factor=True)
    if isinstance(node, sympy.exp):
        return sympy.expand_power_exp(sympy.exp(sympy.expand(sympy.cancel(node.args[0]))))
    if node.is_Pow and not node.exp.is_Integer:
        power = sympy.factor(node.base) ** sympy.expand(node.exp)
        return sympy.expand_power_exp(sympy.expand_power_base(power))
    return node


def _vanishes(expression: Expression) -> bool:
    return any(form == 0 for form in _forms(expression))

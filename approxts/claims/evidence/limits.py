"""Limits that hold for every value of the parameters.

`sympy.limit` answers for generic values: it gives 0 for u/(u + (a − 1)²) as u → 0, which is wrong
at a = 1. It also misses the spikes of an oscillation. So it sees only expressions of powers, exp
and log with no parameter. The rest are taken apart by the limit laws, each applied only where its
condition is shown for all values.
"""

import sympy

from approxts.claims.evidence.algebra import Expression, always, forms, vanishes

INFINITIES = (sympy.oo, -sympy.oo)


class NoLaw(Exception):
    """No limit law applies for all values of the parameters."""


def limit_from_above(expression: Expression, t: sympy.Symbol) -> Expression:
    """The limit as the positive symbol `t` falls to 0."""
    for rule in (_by_parts, _by_lhopital):
        for form in forms(expression):
            try:
                return rule(form, t)
            except NoLaw:
                continue
    raise NoLaw


def _by_parts(expression: Expression, t: sympy.Symbol) -> Expression:
    if not expression.has(t):
        return expression
    if expression.free_symbols == {t}:
        return _by_sympy(expression, t)
    if expression.is_Add:
        return _sum([_by_parts(term, t) for term in expression.args])
    if expression.is_Mul:  # factors with no parameter go together, as in t·log t
        plain, rest = sympy.sift(expression.args, lambda f: f.free_symbols <= {t}, binary=True)
        return _product([_by_parts(factor, t) for factor in (sympy.Mul(*plain), *rest)])
    if expression.is_Pow:
        return _power(expression.base, expression.exp, t)
    if isinstance(expression, sympy.exp):
        return sympy.exp(_by_parts(expression.args[0], t))
    if isinstance(expression, sympy.log):
        return _log(expression.args[0], t)
    raise NoLaw


def _by_sympy(expression: Expression, t: sympy.Symbol) -> Expression:
    """For an expression with no parameter, and no function that could oscillate."""
    calls = expression.atoms(sympy.Function)
    if not all(isinstance(call, sympy.exp | sympy.log) for call in calls):
        raise NoLaw
    found = sympy.limit(expression, t, 0, "+")
    if found.has(sympy.Limit, sympy.AccumBounds) or not found.is_extended_real:
        raise NoLaw
    return found


def _sum(terms: list[Expression]) -> Expression:
    infinite = {term for term in terms if term in INFINITIES}
    if len(infinite) > 1:
        raise NoLaw
    return infinite.pop() if infinite else sympy.Add(*terms)


def _product(factors: list[Expression]) -> Expression:
    infinite, finite = sympy.sift(factors, lambda factor: factor in INFINITIES, binary=True)
    if not infinite:
        return sympy.Mul(*finite)
    return _sign(sympy.Mul(*finite)) * sympy.Mul(*infinite)


def _sign(expression: Expression) -> int:
    for sign in (1, -1):
        if always("positive", sign * expression):
            return sign
    raise NoLaw


def _log(argument: Expression, t: sympy.Symbol) -> Expression:
    value = _by_parts(argument, t)
    if value == sympy.oo or always("positive", value):
        return sympy.log(value)
    if vanishes(value) and always("positive", argument):
        return -sympy.oo
    raise NoLaw


def _power(base: Expression, exponent: Expression, t: sympy.Symbol) -> Expression:
    if exponent.is_Integer:
        value = _by_parts(base, t)
        if exponent > 0 or value in INFINITIES or always("nonzero", value):
            return value**exponent
    logarithm = _log(base, t)
    power = _by_parts(exponent, t)
    if logarithm in INFINITIES or power in INFINITIES:
        return sympy.exp(_product([logarithm, power]))
    return _by_parts(base, t) ** power


def _by_lhopital(expression: Expression, t: sympy.Symbol) -> Expression:
    """0/0, where the denominator's slope tends to a number that is never 0."""
    top, bottom = sympy.fraction(sympy.together(expression))
    if not all(vanishes(_by_parts(part, t)) for part in (top, bottom)):
        raise NoLaw
    rise = _by_parts(top.diff(t), t)
    run = _by_parts(bottom.diff(t), t)
    if run in INFINITIES or not always("nonzero", run):
        raise NoLaw
    return _product([rise, 1 / run])

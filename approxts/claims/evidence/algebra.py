"""What SymPy can establish about an expression for every value of its symbols."""

from collections.abc import Iterator
from typing import TypeAlias

import sympy

Expression: TypeAlias = sympy.Expr


def forms(expression: Expression) -> Iterator[Expression]:
    """Equivalent expressions, cheapest first."""
    expression = sympy.sympify(expression)
    yield expression
    split = sympy.bottom_up(expression, _split)
    factored = sympy.factor(sympy.together(split))
    yield factored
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


def vanishes(expression: Expression) -> bool:
    """Whether SymPy reduces it to 0. False refutes nothing."""
    return any(form == 0 for form in forms(expression))


def always(sign: str, expression: Expression) -> bool:
    """Whether SymPy shows that it is "positive", "nonzero" and so on. False refutes nothing."""
    return any(getattr(form, f"is_{sign}") is True for form in forms(expression))

"""Every small mistake that Cosmic Ray's operators can make in the mathematical code."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator

COMPILED = (
    "approxts/simulation/compiled/choice.py",
    "approxts/simulation/compiled/lanes.py",
    "approxts/simulation/compiled/rewards.py",
    "approxts/simulation/compiled/stream.py",
    "approxts/simulation/compiled/tails.py",
    "approxts/simulation/compiled/models/*.py",
    "approxts/simulation/loops/batches.py",
    "approxts/simulation/loops/compiled_loop.py",
    "approxts/simulation/samplers/adversarial.py",
    "approxts/simulation/samplers/bayesian.py",
    "approxts/simulation/samplers/budget.py",
    "approxts/simulation/samplers/ensemble.py",
    "approxts/simulation/samplers/gaussian.py",
    "approxts/simulation/samplers/worst_case.py",
    "constructions/numerics/terms.py",
    "constructions/numerics/masses/one_arm.py",
)
# These read and refuse input, or set a library's precision.
NO_MATHEMATICS = {
    "constructions/errors.py",
    "constructions/numerics/inputs.py",
    "constructions/numerics/listings.py",
    "constructions/numerics/precision.py",
}
NOT_COMPILED = ("agent", "refusal", "EnsembleAgent", "WorstCaseAgent")

# Slips that a person could make. Most of the other swaps, such as + for <<, only crash.
BINARY = (
    "Add_Sub Sub_Add Mul_Div Div_Mul Pow_Mul RShift_LShift LShift_RShift BitOr_BitAnd BitAnd_BitOr"
)
COMPARISONS = "Eq_NotEq NotEq_Eq Lt_Gt Gt_Lt LtE_GtE GtE_LtE Lt_LtE LtE_Lt Gt_GtE GtE_Gt"
OPERATORS = (
    *(f"ReplaceBinaryOperator_{swap}" for swap in BINARY.split()),
    *(f"ReplaceComparisonOperator_{swap}" for swap in COMPARISONS.split()),
    "ReplaceUnaryOperator_Delete_USub",
    "ReplaceUnaryOperator_Delete_Not",
    "AddNot",
    "ReplaceTrueWithFalse",
    "ReplaceFalseWithTrue",
    "ReplaceAndWithOr",
    "ReplaceOrWithAnd",
    "NumberReplacer",
    "ZeroIterationForLoop",
)


class Mutant(NamedTuple):
    file: str
    line: int
    operator: str
    occurrence: int

    def applied_to(self, source: str) -> str:
        return mutate_code(source, get_operator(f"core/{self.operator}")(), self.occurrence)

    def is_compiled(self) -> bool:
        return any(Path(self.file).match(pattern) for pattern in COMPILED)


def population(root: Path) -> list[Mutant]:
    paths = {
        path for pattern in ("constructions/**/*.py", *COMPILED) for path in root.glob(pattern)
    }
    files = sorted({path.relative_to(root).as_posix() for path in paths} - NO_MATHEMATICS)
    return [each for file in files for each in _mutants(file, (root / file).read_text("utf-8"))]


def _mutants(file: str, source: str) -> Iterator[Mutant]:
    nodes = list(ast_nodes(get_ast(source)))
    lines = source.splitlines()
    spans = [
        ((node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset))
        for node in _not_mathematics(ast.parse(source))
    ]
    for name in OPERATORS:
        operator = get_operator(f"core/{name}")()
        places = (start for node in nodes for start, _ in operator.mutation_positions(node))
        for occurrence, (line, column) in enumerate(places):
            place = line, len(lines[line - 1][:column].encode())  # ast counts bytes
            if not any(start <= place < end for start, end in spans):
                yield Mutant(file, line, name, occurrence)


def _not_mathematics(tree: ast.AST) -> Iterator[ast.stmt | ast.expr]:
    """Type hints, refusals of bad input, and the samplers' plain twins, which tests/ covers."""
    for node in ast.walk(tree):
        yield from filter(None, (getattr(node, hint, None) for hint in ("annotation", "returns")))
        is_guard = isinstance(node, ast.If) and isinstance(node.body[0], ast.Raise)
        if isinstance(node, ast.stmt) and (is_guard or getattr(node, "name", "") in NOT_COMPILED):
            yield node

"""The paper's mathematics. Start with `mappings`, which has the f(Π) of Theorems 1 and 2.

- `formulas` states every closed form once.
- `bounds` gives what a budget ε allows: r*, z* and q_max.
- `divergences` computes the α-divergence in floats.
- `posteriors` has the posteriors Π, and the reweighted law that a mapping returns.
- `approximations` has the scaled posterior and the ensemble that the paper simulates.
- `projection` makes the fits of Figure 1.
- `regret_bound` evaluates our finite-time bound.
- `errors` has the error that bad input raises.
- `numerics` has the numerical methods beneath all these.

The public names are exported by `approxts`. Nothing is imported here, so that the calculators
start quickly.
"""

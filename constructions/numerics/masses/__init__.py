"""Each arm's chance of being best, to relative accuracy in any tail.

`gaussian_masses` and `beta_logits` give all the arms' masses. Independent arms are integrated on
a `shared_grid`. A correlated arm's mass is that of an `orthant`, which uses `saddle` and
`truncated`. `one_arm` gives a single independent arm's mass, in code that numba can compile.
"""

import pytest

pytestmark = pytest.mark.claim("conjecture-1")

COINS = {
    "bandit": {"rewards": "bernoulli", "means": [0.8, 0.2]},
    "prior": {"kind": "beta", "a": [1, 1], "b": [1, 1]},
}


def test_share_of_wrong_pulls(simulated):
    """At ε = 1/8, a fifth of the pulls in steps 1001 to 2000 are wrong."""

    def check(epsilon):
        policy = {"sampler": "worst-case", "alpha": 2, "epsilon": epsilon}
        pulls = simulated.trace(COINS, policy, runs=100, steps=[1000, 2000]).pulls
        wrong = pulls[:, 1, 1] - pulls[:, 0, 1]
        simulated.covers(simulated.per_step("share of wrong pulls", wrong, steps=1000, most=1), 0.2)

    check(0.125)
    with simulated.near_miss("80% of the budget"):
        check(0.1)
    simulated.headline("share of wrong pulls")

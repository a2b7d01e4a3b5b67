"""The compiled pieces, one at a time: random numbers, updates and draws."""

import itertools
import math

import numpy as np
from scipy import stats
from scipy.special import softmax

from approxts.simulation.compiled import choice, stream, tails
from approxts.simulation.compiled.models import (
    beta,
    correlated,
    finite,
    independent,
    linear,
    model_of,
)
from approxts.simulation.loops import batches
from approxts.simulation.samplers import budget
from approxts.simulation.samplers.base import Run
from approxts.simulation.samplers.bayesian import Gibbs
from approxts.simulation.samplers.worst_case import WorstCase
from constructions.posteriors.beta import BetaPosterior
from constructions.posteriors.finite import FinitePosterior
from constructions.posteriors.gaussian import GaussianPosterior
from constructions.posteriors.linear import LinearPosterior
from tests.helpers.compiled import draw_correlated, repeated, replay, textbook_gamma
from verify.helpers import oracle
from verify.helpers.draws import DRAWS, TOO_WIDE, WIDER, follows_closely, whitened
from verify.helpers.normal_laws import random_covariance

NOISE_SD = 0.7
POWERS = (1.0, 2.5)  # of the likelihood
ARMS = (2, 3, 8, 9, 19)  # on both sides of the vector width, which is 8
LINEAR_SHAPES = ((2, 1), (3, 9), (8, 8), (9, 2), (19, 4))  # arms and weights


def history(rng, arms, coins=False):
    pulled = rng.integers(arms, size=5 * arms)
    rewards = 1.0 * (rng.random(len(pulled)) < 0.5) if coins else rng.normal(size=len(pulled))
    pulls, totals = (np.bincount(pulled, each, arms)[None] for each in (None, rewards))
    return pulled, rewards, pulls, totals


def replayed(prior, pulled, rewards, power):
    """The packed state after a history. Routines with no vector code run as plain Python."""
    model = model_of(prior)
    state = model.pack(prior)
    if model is correlated.MODEL:
        replay(model, state, pulled, rewards, power)
    else:
        for arm, reward in zip(pulled, rewards, strict=True):
            model.update(state, arm, reward, power)
    return state


def gaussian_case(rng, model, arms, power):
    """A packed state, and the batch posterior that it should be."""
    mean, covariance = rng.normal(size=arms), random_covariance(arms, rng)
    if model is independent:
        covariance = np.diag(np.diag(covariance))
    problem = {"bandit": {"noise_sd": NOISE_SD}, "prior": {"mean": mean, "covariance": covariance}}
    pulled, rewards, pulls, totals = history(rng, arms)
    count = len(pulled) if power else 0
    prior = GaussianPosterior(mean, covariance, NOISE_SD)
    if model is correlated:  # any square root will do, and Section 6.2's is not triangular
        prior.root = prior.root @ stats.ortho_group.rvs(arms, random_state=rng)
    state = replayed(prior, pulled[:count], rewards[:count], power)
    [mean], [covariance] = oracle.gaussian_posterior(problem, power * pulls, power * totals)
    return state, mean, covariance


def test_random_bits(numeric):
    """The inlined generator is NumPy's SFC64, bit for bit, and its uniforms are NumPy's."""
    seed = int(numeric.rng.integers(2**63))
    state, copied = np.random.SFC64(seed).state["state"]["state"], np.zeros(4, np.uint64)
    stream.copy_stream(copied, state)
    bits = repeated(stream.next_bits, 1000, copied, kind=np.uint64)
    numeric.agree("bits that differ", np.sum(bits != np.random.SFC64(seed).random_raw(1000)), 0, 0)
    expected = np.random.Generator(np.random.SFC64(seed)).random(1000)
    numeric.agree("uniforms against NumPy's", repeated(stream.uniform, 1000, state), expected, 0)
    areas = stream.EDGES[1:-1] * np.diff(stream.HEIGHTS[1:])
    base = stream.TAIL * stream.HEIGHTS[1] + np.sqrt(2 * np.pi) * stats.norm.sf(stream.TAIL)
    # Each of 1024 layers is built on the last, and the top one is a difference near 1.
    numeric.agree("the ziggurat's layers against its base", areas, base, 1e-9)
    numeric.agree("and so is the base's box", stream.EDGES[0] * stream.HEIGHTS[1], base, 1e-12)


def test_normal_draws(simulated):
    """Normals are right in the body and in both tails. So is each rare path by itself, which the
    whole would hide: the tail beyond the ziggurat, and a layer's wedge."""
    source = stream.stream_from(simulated.rng)
    draws = repeated(stream.normal, 10**7, source)
    edges = np.linspace(-4.5, 4.5, 91)
    chances = np.diff(stats.norm.cdf([-np.inf, *edges, np.inf]))

    def check(spread):
        cells = ((spread * 10 * part + 46).clip(0, 91) for part in draws.reshape(100, -1))
        counts = sum(np.bincount(each.astype(int), minlength=92) for each in cells)
        simulated.frequencies("normal draws, in cells of 0.1", counts, chances)

    check(1)
    with simulated.near_miss("a spread 0.5% too large"):
        check(1.005)
    follows_closely(
        simulated,
        "sums of neighbours",
        draws[: DRAWS * 2].reshape(-1, 2).sum(axis=1),
        stats.norm(0, 2**0.5),
    )
    for sign in (1, -1):
        tail = sign * repeated(stream._normal_at_edge, DRAWS, source, 0, sign * stream.EDGES[0])
        label = f"draws beyond {sign * stream.TAIL:.2f}"
        follows_closely(simulated, label, tail, stats.truncnorm(stream.TAIL, np.inf))
    for layer in (1, 500, 1023):
        inner, outer = stream.EDGES[layer + 1], stream.EDGES[layer]
        x = inner + 0.3 * (outer - inner)
        kept = np.count_nonzero(repeated(stream._normal_at_edge, DRAWS, source, layer, x) == x)
        low, middle, high = stats.norm.pdf([outer, x, inner])
        chance = (middle - low) / (high - low)
        label = f"points kept in layer {layer}'s wedge"
        simulated.frequencies(label, [kept, DRAWS - kept], [chance, 1 - chance])


def test_gamma_draws(simulated):
    """The Gamma draws that make Beta draws follow SciPy's law, from shape 1 to 10⁴."""
    source = stream.stream_from(simulated.rng)
    for shape in (1.0, 1.3, 4.0, 1e4):
        slope = beta.pack(BetaPosterior([shape], [1]))[beta.SUCCESS_SLOPE, 0]
        draws = repeated(beta._gamma, 10 * DRAWS, shape, slope, source)
        follows_closely(simulated, f"draws of Gamma({shape:g})", draws, stats.gamma(shape))


def test_gamma_shortcut(numeric):
    """The quick test that spares a Gamma draw its logarithms never changes the draw."""
    source = stream.stream_from(numeric.rng)
    for shape in (1.0, 4.0, 30.0, 1000.0):
        slope = beta.pack(BetaPosterior([shape], [1]))[beta.SUCCESS_SLOPE, 0]
        quick = repeated(beta._gamma, 10**6, shape, slope, source.copy())
        full = repeated(textbook_gamma, 10**6, shape, source.copy())
        label = "largest difference in 10⁶ draws from one stream"
        numeric.agree(label, abs(quick - full).max() / shape, 0, 1e-12, 1, shape=shape)


def test_beta_picks(simulated):
    """Picks among Beta arms are right with shapes below 1, at 1 and above, alone or mixed."""
    source = stream.stream_from(simulated.rng)
    cases = ([1, 1.5, 4], [1.5, 1, 3]), ([0.4, 1, 1.5], [1.5, 1.5, 1]), ([1, 1.5, 2], [0.4, 1, 5])
    many = [1, 1, 1, 1, 1, 1, 0.4], [4, 5, 6, 4, 5, 6, 1]  # more arms than the state has rows
    for a, b in (many, *cases):
        picks = repeated(beta.draw_arm, 5 * DRAWS, beta.pack(BetaPosterior(a, b)), source, kind=int)

        def check(spread):
            [law] = oracle.beta_arm_laws(*np.array([[a], [b]]) / spread**2)
            label = f"picks with a = {a}, b = {b}"
            simulated.frequencies(label, np.bincount(picks), law / law.sum())

        check(1)
    with simulated.near_miss(TOO_WIDE):
        check(WIDER)


def test_ties(simulated):
    """The largest value is picked, with ties shared evenly, and weights are followed."""
    source = stream.stream_from(simulated.rng)
    single_leaders = [1, 2], [2, 1], [-1, -5, -2], [-3, -2, -1]
    for values in (*single_leaders, [-np.inf] * 2, [4, 0, 4], [0, 7, 3, 7, 7]):
        picks = repeated(choice.largest, DRAWS, np.array(values, float), source, kind=int)
        counts, leaders = np.bincount(picks, minlength=len(values)), np.equal(values, max(values))
        simulated.frequencies(f"the largest of {values}", counts, leaders / leaders.sum())
    with simulated.near_miss("one of three tied arms picked 40% of the time"):
        simulated.frequencies("the largest", counts, [0, 0.4, 0, 0.3, 0.3])
    weights = np.array([0, 0.5, 0, 3, 1.5, 0])
    picks = repeated(choice.weighted_index, DRAWS, weights, source, kind=int)
    simulated.frequencies("weighted picks", np.bincount(picks, minlength=6), weights / 5)


def test_gaussian_updates(numeric):
    """Rank-one updates give the batch posterior, its mean-field spreads and its pairwise odds."""
    for model, arms, power in itertools.product((independent, correlated), ARMS, (0.0, *POWERS)):
        state, mean, covariance = gaussian_case(numeric.rng, model, arms, power)
        rows, at = state[:, :arms], {"arms": arms, "power": power}
        # The covariances' condition numbers are below 10³.
        numeric.agree(
            "mean against the batch posterior", rows[independent.MEAN], mean, 1e-11, 1, **at
        )
        variances = 1 / np.diag(np.linalg.inv(covariance))
        for found in (rows[independent.VARIANCE], rows[independent.SPREAD] ** 2):
            numeric.agree("mean-field variances", found, variances, 1e-11)
        if model is correlated:
            root = rows[correlated.ROOT :]
            numeric.agree("covariance", root.T @ root, covariance, 1e-11, covariance.max())
        lead = np.eye(arms)[-1] - np.eye(arms)[0]
        expected = stats.norm.logcdf(lead @ mean / np.sqrt(lead @ covariance @ lead))
        numeric.agree("log Π(M_k > M₁)", model.log_beats(state, arms - 1, 0), expected, 1e-9, 1)


def linear_case(rng, arms, weights, power):
    """The features, a packed state, and the batch posterior of the weights that it should be."""
    features, mean = rng.normal(size=(arms, weights)), rng.normal(size=weights)
    prior = {"features": features, "mean": mean, "covariance": random_covariance(weights, rng)}
    problem = {"bandit": {"noise_sd": NOISE_SD}, "prior": prior}
    pulled, rewards, pulls, totals = history(rng, arms)
    state = replayed(LinearPosterior(**prior, noise_sd=NOISE_SD), pulled, rewards, power)
    [mean], [covariance] = oracle.gaussian_posterior(problem, power * pulls, power * totals)
    return features, state, mean, covariance


def test_linear_updates(numeric):
    """Rotations give the batch posterior of the weights, and its pairwise odds. A member of an
    ensemble moves by the Kalman gain."""
    for (arms, weights), power in itertools.product(LINEAR_SHAPES, POWERS):
        features, state, mean, covariance = linear_case(numeric.rng, arms, weights, power)
        rows, at = state[:, :weights], {"arms": arms, "weights": weights}
        # The covariances' condition numbers are below 10⁴.
        numeric.agree("the weights' mean", rows[linear.MEAN], mean, 1e-10, 1, **at)
        whitener = rows[linear.WHITENER :][:weights]
        found = whitener @ covariance @ whitener.T
        numeric.agree("their covariance, whitened", found, np.eye(weights), 1e-10, 1, **at)
        lead = features[-1] - features[0]
        z = lead @ mean / np.sqrt(lead @ covariance @ lead)
        found = linear.log_beats(state, arms - 1, 0)
        numeric.agree("log Π(M_k > M₁)", found, stats.norm.logcdf(z), 1e-9, 1)
        member, x = numeric.rng.normal(size=weights), features[1]
        gain = covariance @ x / (x @ covariance @ x + NOISE_SD**2 / power)
        expected = member + gain * (0.3 - x @ member)
        linear.update(state, 1, 2.0, power)
        linear.follow(state, member, 1, 0.3)
        numeric.agree("a member, after a reward of its own", member, expected, 1e-10, 1)
        numeric.agree("the noise that perturbs it", linear.noise_sd(state, 1), NOISE_SD, 0)


@np.errstate(over="ignore")  # the generator wraps around
def test_linear_draws(numeric):
    """From the same normals, the arms' draws are the textbook's, and the best is picked."""
    source = stream.stream_from(numeric.rng)
    for arms, weights in LINEAR_SHAPES:
        features, state, mean, covariance = linear_case(numeric.rng, arms, weights, 1.0)
        root, precisions = np.linalg.cholesky(covariance), np.diag(np.linalg.inv(covariance))
        for name, draw, arguments, factor in (
            ("exact", linear.draw_arm, (), root),
            ("scaled", linear.draw_scaled_arm, (0.4,), 0.4 * root),
            ("mean-field", linear.draw_mean_field_arm, (), np.diag(precisions**-0.5)),
        ):
            normals = repeated(stream.normal, weights, source.copy())
            expected, pick = features @ (mean + factor @ normals), draw(state, *arguments, source)
            found, at = state[linear.ARM_MEANS, :arms], {"sampler": name, "arms": arms}
            numeric.agree("the arms' draws", found, expected, 1e-10, 1, **at)
            numeric.agree("the pick", pick, expected.argmax(), 0, **at)
    # Every arm is below the zeros that pad its row.
    state = linear.pack(LinearPosterior([[3], [1], [2]], [-1], [[1]], NOISE_SD))
    numeric.agree("the best of negative means", linear.best_arm(state, -np.ones(1), source), 1, 0)


def test_pooled_pulls(numeric):
    """A batch's pools hold each arm's pulls and total reward, once. `gibbs` learns from them
    as it would pull by pull."""
    pools = batches.empty_pools(3)
    for coins in (False, True):
        pulled, rewards, [pulls], [totals] = history(numeric.rng, 3, coins)
        for arm, reward in zip(pulled, rewards, strict=True):
            batches.hold(pools, arm, reward)
        arms, means, counts = np.transpose([batches.take(pools, i) for i in range(pools.shape[1])])
        found = [np.bincount(arms.astype(int), each) for each in (counts, counts * means)]
        numeric.agree("pooled pulls and totals", found, [pulls, totals], 1e-13, 1)
        numeric.agree("what is left in the pools", pools, 0, 0)
    gibbs, state = Gibbs(learning_rate=2.5), beta.pack(BetaPosterior([1] * 3, [1] * 3))
    run, learn = Run(None, state, gibbs.parameters(), None), gibbs.routines(beta.MODEL, False).learn
    for arm, mean, count in zip(arms.astype(int), means, counts, strict=True):
        learn(run, arm, mean, count, None)
    expected = 1 + 2.5 * np.array([totals, pulls - totals])
    numeric.agree("shapes after a batch", state[[beta.SUCCESSES, beta.FAILURES]], expected, 1e-14)


def test_a_vague_prior(numeric):
    """With a prior 10⁹ times as wide as the noise, the correlated update loses no digits."""
    prior = {"mean": np.array([0, 1.0]), "covariance": np.array([[1e8, 9e7], [9e7, 1e8]])}
    problem = {"bandit": {"noise_sd": 1e-5}, "prior": prior}
    start = GaussianPosterior(prior["mean"], prior["covariance"], 1e-5)
    state = replayed(start, np.array([1, 0]), np.array([0.5, 0.6]), 1.0)
    _, [covariance] = oracle.gaussian_posterior(problem, np.ones((1, 2)), np.array([[0.6, 0.5]]))
    far_off = GaussianPosterior([1e12, 0], np.eye(2) * 1e40, 1).update(0, 0.6)
    numeric.agree(
        "the mean after one reward, from a prior mean of 10¹²", far_off.mean[0], 0.6, 1e-12
    )
    root, label = state[correlated.ROOT :, :2], "covariance against the batch posterior"
    numeric.agree(label, root.T @ root, covariance, 1e-12, covariance.max())


def test_beta_updates(numeric):
    """Each success and each failure is counted once, times the likelihood's power."""
    for power in POWERS:
        a, b = np.array([0.3, 1, 4.5]), np.array([2, 0.6, 1])
        pulled, rewards, [pulls], [totals] = history(numeric.rng, 3, coins=True)
        state = replayed(BetaPosterior(a, b), pulled, rewards, power)
        a, b = a + power * totals, b + power * (pulls - totals)
        shapes = state[[beta.SUCCESSES, beta.FAILURES]]
        numeric.agree("shapes against the counts", shapes, [a, b], 1e-14, power=power)
        slopes = (9 * (np.where(shapes < 1, shapes + 1, shapes) - 1 / 3)) ** -0.5
        found = state[[beta.SUCCESS_SLOPE, beta.FAILURE_SLOPE]]
        numeric.agree("Marsaglia and Tsang's constants", found, slopes, 1e-14)
        expected = oracle.beta_arm_laws(a[None, 1:], b[None, 1:])[0, 1]
        numeric.agree("Π(M₃ > M₂)", np.exp(beta.log_beats(state, 2, 1)), expected, 1e-9, 1)


def test_finite_updates(numeric):
    """The weights and the best-arm law are Bayes' rule's, for both reward laws."""
    atoms = [[0.5, 0.5, 0.1], [0.2, 0.7, 0.7], [0.9, 0.1, 0.3], [0.3, 0.2, 0.6]]
    prior = {"kind": "finite", "atoms": atoms, "weights": [0.4, 0.3, 0.2, 0.1]}
    for noise_sd, power in itertools.product((None, 1.5), POWERS):
        problem = {"bandit": {"noise_sd": noise_sd}, "prior": prior}
        pulled, rewards, pulls, totals = history(numeric.rng, 3, coins=noise_sd is None)
        start = FinitePosterior(atoms, prior["weights"], noise_sd)
        state, seen = replayed(start, pulled, rewards, power), (power * pulls, power * totals)
        [expected] = softmax(oracle.finite_log_weights(problem, *seen), axis=1)
        # The largest weight is kept at 1, so that a long run cannot underflow.
        finite.weigh(state)
        found = state[finite.WEIGHT]
        numeric.agree("weights against Bayes' rule", found, expected / expected.max(), 1e-11)
        found = softmax([finite.log_best(state, arm) for arm in range(3)])
        numeric.agree("Π̄", found, oracle.posterior_arm_laws(problem, *seen)[0], 1e-11)
    far = replayed(FinitePosterior([[0.6, 0.5], [0.4, 0.5]], [0.5, 0.5]), [0], [1], 10**4)
    odds = finite.log_best(far, 0) - finite.log_best(far, 1)
    numeric.agree("log odds after 10⁴ successes", odds, 10**4 * np.log(1.5), 1e-12)
    # The first two atoms share a log-likelihood of −10¹⁸, and the prior rules out the third.
    for order in itertools.permutations(range(3)):
        atoms, weights = np.array([[0.6, 0.5], [0.4, 0.5], [0.5, 0.4]]), np.array([0.25, 0.75, 0])
        start = FinitePosterior(atoms[[*order]], weights[[*order]], 1e-10)
        finite.weigh(state := replayed(start, [1], [0.4], 1))
        for found in (0.75 * state[finite.WEIGHT], start.update(1, 0.4).weights):
            numeric.agree("weights after a pull that teaches nothing", found, start.weights, 1e-14)
        coins = FinitePosterior(atoms[[*order]], softmax([0, 1, 2])[[*order]])
        finite.weigh(state := replayed(coins, [1], [1], 1e30))
        expected = np.array([1 / math.e, 1, 0])[[*order]]
        numeric.agree("the same for 10³⁰ successes", state[finite.WEIGHT], expected, 1e-14)
        # The first reward tells two atoms apart by a little. The second moves the lead to them.
        atoms = np.array([[0, 0.4], [0, 0.5], [1e-10, 0.5]])[[*order]]
        start = FinitePosterior(atoms, [1 / 3] * 3, 1e-10)
        finite.weigh(state := replayed(start, [0, 1], [0, 0.6], 1))
        expected = np.array([0, 1, math.exp(-0.5)])[[*order]]
        numeric.agree("weights after a vast shared term", state[finite.WEIGHT], expected, 1e-14)
    never = finite.pack(FinitePosterior([[0.6, 0.5]], [1]))
    numeric.agree("an arm that is never best", finite.log_best(never, 1), -np.inf, 0)


def test_finite_updates_on_hard_histories(numeric):
    """The weights stay Bayes' rule's over 200 pulls that overturn the first leader, and where a
    mean of 0 or 1 rules an atom out. That holds in any order, and for the plain class too."""
    means, arms = np.array([0, 0.45, 0.55, 1]), np.zeros(200, int)
    for noise_sd, rewards in (
        (None, np.ones(3)),
        (None, np.zeros(3)),
        (None, np.repeat([0.0, 1], [99, 101])),
        (0.7, np.repeat([-0.1, 1.1], [99, 101])),
    ):
        for atoms in (np.roll(means, turn)[:, None] for turn in range(4)):
            law = stats.norm(atoms, noise_sd).logpdf if noise_sd else stats.bernoulli(atoms).logpmf
            expected, pulled = softmax(law(rewards).sum(axis=1)), arms[: len(rewards)]
            plain = FinitePosterior(np.hstack([atoms, atoms]), [0.25] * 4, noise_sd)
            finite.weigh(state := replayed(plain, pulled, rewards, 1.0))
            for reward in rewards:
                plain = plain.update(0, reward)
            for found in (state[finite.WEIGHT] / state[finite.WEIGHT].sum(), plain.weights):
                # Each of 200 updates rounds a log of up to 100.
                numeric.agree("weights against Bayes' rule", found, expected, 1e-11)


def test_bounds_on_the_wrong_mass(numeric):
    """The quick bound that spares the worst case its integrals is never below 1 − Π̄(arm).

    Far out, the Gaussian one is within a factor of 10⁴ of it, so a wrong exponent would show.
    """
    rng, label = numeric.rng, "log(1 − Π̄(arm)) is at most its quick bound"
    for arms, reach in itertools.product((2, 3), (0.1, 1, 3, 30)):
        mean, covariance = reach * rng.normal(size=arms), random_covariance(arms, rng)
        shapes = 0.3 + 10 * reach * rng.random((2, arms))
        atoms, weights = rng.integers(0, 4, (6, arms)) / 3, softmax(reach * rng.normal(size=6))
        for prior in (
            GaussianPosterior(mean, np.diag(np.diag(covariance)), NOISE_SD),
            GaussianPosterior(mean[:2], covariance[:2, :2], NOISE_SD),
            LinearPosterior([[1, 0.5], [-0.3, 1]], mean[:2], covariance[:2, :2], NOISE_SD),
            BetaPosterior(*shapes),
            FinitePosterior(atoms, weights),
        ):
            model, logs = model_of(prior), prior.arm_log_probabilities()
            for arm in range(prior.arms):
                bound = model.log_not_best_at_most(model.pack(prior), arm)
                numeric.at_most(label, np.logaddexp.reduce(np.delete(logs, arm)), bound, 1e-6)
    far = independent.pack(GaussianPosterior([40, 0], np.eye(2) / 2, NOISE_SD))
    exact, bound = stats.norm.logsf(40), independent.MODEL.log_not_best_at_most(far, 0)
    numeric.less("40 deviations out, it is close", [exact, bound], [bound, exact + math.log(1e4)])
    for rivals in (2, 3, 6):
        prior = GaussianPosterior([1.0] + [0] * rivals, np.diag([1e-6] + [1.0] * rivals), NOISE_SD)
        bound = independent.MODEL.log_not_best_at_most(independent.pack(prior), 0)
        numeric.agree(
            "it sums Chernoff's bound over the rivals",
            bound,
            math.log(rivals) - 0.5 / (1 + 1e-6),
            1e-12,
        )
    # A symmetric Beta's sub-Gaussian variance is its variance, and no Beta of that a + b has more.
    bound = beta.MODEL.log_not_best_at_most(beta.pack(BetaPosterior([5, 1], [1, 2])), 0)
    variance = stats.beta.var(3, 3) + stats.beta.var(1.5, 1.5)
    numeric.agree("Chernoff's bound on Betas", bound, -((5 / 6 - 1 / 3) ** 2) / 2 / variance, 1e-12)


def test_quick_logs_and_exponentials(numeric):
    """Their shortcuts give just what the C library does, down to the last float above 0."""
    for x in (-1e4, -746.5, -745.5, -745.1, -744.5, -1, -1e-9, 0, 1):
        numeric.agree("exp", tails.quick_exp(float(x)), math.exp(x), 0, x=x)
    for x in (0.5, 1, 1 + 1e-9, 2, 3):
        numeric.agree("log", tails.quick_log(float(x)), math.log(x), 0, x=x)


def test_the_ledger(numeric):
    """Along a wandering δ, the answers that are read from the ledger are those of q_max itself."""
    for alpha, epsilon in ((-1, 0.5), (0, 2), (0.5, 0.1), (2, 0.1)):
        log_masses = -np.exp(1.5 * np.sin(np.cumsum(numeric.rng.normal(0, 0.05, 5000))) + 0.5)
        draws, ledger = numeric.rng.random(len(log_masses)), np.array(budget.EMPTY_LEDGER)
        found = [
            budget.plays_wrong(budget.Budget(alpha, epsilon), ledger, *each)
            for each in zip(log_masses, draws, strict=True)
        ]
        q_max = oracle.most_wrong(alpha, epsilon, np.exp(log_masses))
        differ = (found != (draws < q_max)) & (abs(draws - q_max) > 1e-6)  # the oracle's accuracy
        numeric.agree("answers that differ, in 5000 steps", differ.sum(), 0, 0, alpha=alpha)


@np.errstate(over="ignore")  # the generator wraps around
def test_the_worst_case_draw_by_draw(numeric):
    """Whichever shortcut decides, a wrong arm is played just below q_max, and not just above it."""
    priors = []
    for lead in (0.3, 4):
        mean, covariance = lead * np.array([1, 0, 0.1]), np.diag([0.5, 1, 0.3])
        atoms, weights = [[1, 0, 0], [1, 1, 0], [0, 0, 1]], softmax([2 * lead, 0, 0])
        priors += [
            GaussianPosterior(mean[:2], covariance[:2, :2], NOISE_SD),
            GaussianPosterior(mean, covariance, NOISE_SD),
            FinitePosterior(atoms, weights, NOISE_SD),
        ]
    for prior, (alpha, epsilon) in itertools.product(priors, ((0, 0.05), (2, 0.3))):
        model, sampler = model_of(prior), WorstCase(alpha=alpha, epsilon=epsilon)
        choose, state = sampler.routines(model, prior.arms == 2).choose, model.pack(prior)
        model.update(state, 0, 0.4, 1.0)
        law = np.exp(prior.update(0, 0.4).arm_log_probabilities())
        for wrong in itertools.product((False, True), repeat=prior.arms):
            if all(wrong) or not any(wrong):
                continue
            run = Run(
                state, sampler.memory(state, prior), sampler.parameters(), 0.1 * np.array(wrong)
            )
            q_max = oracle.most_wrong(alpha, epsilon, law @ wrong)
            # The oracle is right to 10⁻⁶. The first draws fill the ledgers for the later ones.
            draws = np.array([q_max / 2, (1 + q_max) / 2, q_max - 1e-5, q_max + 1e-5])
            draws = draws[(draws > 0) & (draws < 1) & (abs(draws - q_max) > 2e-6)]
            found = [wrong[choose(run, stream_starting_at(u, numeric.rng))] for u in draws]
            numeric.agree("picks that differ", np.sum(found != (draws < q_max)), 0, 0, wrong=wrong)


def stream_starting_at(u, rng):
    """Its first uniform is `u`."""
    source = stream.stream_from(rng)
    source[:2] = int(u * 2**64), -source[3]
    return source


def test_correlated_draws(simulated):
    """Whitened by the batch posterior, draws of 3 and of 19 means are independent normals."""
    source = stream.stream_from(simulated.rng)
    for arms, scale in ((3, 1.0), (19, 0.5)):
        state, mean, covariance = gaussian_case(simulated.rng, correlated, arms, 1.0)
        draws = np.empty((DRAWS, arms))
        draw_correlated(state, scale, draws, source)
        standard = whitened(draws, mean, scale**2 * covariance)
        label = f"{arms} arms, whitened"
        follows_closely(simulated, f"{label}: the last", standard[:, -1], stats.norm())
        follows_closely(
            simulated, f"{label}: the sum", standard.sum(axis=1), stats.norm(0, arms**0.5)
        )
        follows_closely(
            simulated, f"{label}: the norm", (standard**2).sum(axis=1), stats.chi2(arms)
        )

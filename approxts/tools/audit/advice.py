"""What the theorems advise for each diagnosis, and what no audit can show."""

from approxts.tools.audit.diagnosis import Assessment

_FORCE = (
    "Theorem 3: if the error at some α ≤ 0 stays bounded, however large the bound, then forced "
    "exploration makes the regret sub-linear. Pull a uniform arm with a probability that tends to "
    "0 and has an infinite sum. How much to force depends on the bandit and the horizon: "
    "`approxts schedule FILE --sampler path.py:Name` searches for it, as does `approxts.schedule`."
)
ADVICE: dict[str, list[str]] = {
    "consistent": [
        "No change is called for. An error too small to see here can still give linear regret "
        "(Theorems 1 and 2), and forced exploration insures against the second kind."
    ],
    "under-explores": [
        "Theorem 2: a sampler that neglects an arm can keep the posterior from ever learning about "
        "it, and its regret can then be linear.",
        _FORCE,
    ],
    "over-explores": [
        "Forced exploration will not help: the sampler already tries doubtful arms too often. "
        "Narrow it. Theorem 1: a small error at α > 0 is no safeguard against linear regret, so "
        "watch whether the error at α ≤ 0 keeps growing."
    ],
    "biased": [
        "Its choices err in a way that more or less exploration does not explain. If it favours "
        "some arms, check the update and the prior; if the error is erratic, use more particles, "
        "members or draws. If the error does not shrink with the posterior, then at α ≤ 0 it can "
        "grow without limit, and no theorem protects the sampler.",
        _FORCE,
    ],
}
_LAGS = (
    "Refresh it more often, most of all in the first pulls, when each one moves the posterior "
    "most. If the lag is by design, `batch = N` on a policy simulates what it costs, and a log's "
    "audit takes `--batch N`."
)
_SLIGHT = (
    "The error is real but slight, and may cost little. If it matters, the advice for this kind "
    "of error follows."
)
ONLY_EXPOSES = "An audit sees finitely many steps: it can expose a sampler, and cannot certify one."
DIVERGENCE_CAVEAT = (
    "This error is the one that Theorem 3 budgets. By Lemma 2 it is a lower bound on the error in "
    "the means."
)
DEPENDENCE_CAVEAT = (
    "If an exact sampler's draws are independent, they raise a false alarm at most 1 time in 100, "
    "and the bounds hold with probability 99%. That is exact. For a Markov chain both are "
    "approximate, since they rest on an estimate of its effective size. The fault's name has no "
    "such guarantee."
)
LOG_CAVEAT = (
    "Exact Thompson sampling from this prior raises a false alarm at most 1 time in 100, however "
    "long the log and however often you look. That is exact. It needs every pull, oldest first; "
    "forced pulls, or another prior, count as errors. The fault's name and its first step are "
    "estimates, and one log tells faults apart less well than a live audit does."
)
SAVED_CAVEAT = (
    "The saved draws add at most 1 false alarm in 200 if they are independent. For a Markov chain, "
    "that and the bounds are approximate, and need its draws in the order in which they were made."
)


def advice_for(assessment: Assessment) -> list[str]:
    """Paragraphs on what to do about a sampler that is assessed so."""
    paragraphs = []
    if assessment.diagnosis != "consistent" and assessment.size.is_slight:
        paragraphs.append(_SLIGHT)
    if assessment.lag:
        paragraphs.append(_LAGS)
    else:
        paragraphs.extend(ADVICE[assessment.diagnosis])
    return paragraphs

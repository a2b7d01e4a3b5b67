"""A recommendation in words."""

from collections.abc import Iterator

from approxts.simulation.results import Simulation
from approxts.tools.schedule.curves import BEST, OWN, PLAIN, final_mean
from approxts.tools.schedule.effect import LEAST_SAVING, Effect
from approxts.tools.schedule.results import OpenEnded, Recommendation, as_toml, measured

RULE_OF_THREE = 3  # What n runs never showed has a chance below 3/n, with 95% confidence.


def explain(
    advice: Recommendation, fresh: Simulation, obstacle: str | None, *, exact_on_fixed_means: bool
) -> Iterator[str]:
    """The paragraphs of the notes. The first says whether forcing helps.

    `fresh` holds the runs that measured the choice, and `obstacle` is why nothing is proved.
    """
    if advice.verdict == "helps":
        yield from _helps(advice, fresh, exact_on_fixed_means)
    else:
        yield _does_not_help(advice.verdict, fresh)

    if OWN in fresh.names:
        yield f"Under the policy's own exploration, the regret is {_regret(fresh, OWN)}."

    if advice.open_ended and not obstacle:
        yield _proved(advice.open_ended)
    else:
        reason = obstacle or "those that this command gives are for forced schedules"
        yield f"No proved order or bound applies: {reason}."


def _regret(fresh: Simulation, curve: str) -> str:
    return measured(*final_mean(fresh, curve))


def _helps(advice: Recommendation, fresh: Simulation, exact_on_fixed_means: bool) -> Iterator[str]:
    assert advice.exploration and advice.open_ended
    is_open_ended = advice.open_ended.exploration == advice.exploration
    cut_off = _cut_off(advice.exploration.get("until"), horizon=fresh.steps[-1])
    yield (
        f"Forcing lowers the regret from {_regret(fresh, PLAIN)} to {_regret(fresh, BEST)}, and "
        f"pays from step {advice.break_even}.{cut_off}"
    )
    if advice.bound and not is_open_ended:
        yield f"Under that schedule the regret is proved to be at most {advice.bound:.4g}."
    if exact_on_fixed_means:
        yield (
            "This sampler is exact, so there is no error to repair. The saving depends on how "
            'the prior fits these means: try means = "prior" to see whether it lasts.'
        )
    worst_unforced_run = fresh.final_regret[fresh.names.index(PLAIN)].max()
    hidden = RULE_OF_THREE * worst_unforced_run / advice.runs
    if hidden > advice.regret / 2:
        yield (
            f"{advice.runs} runs can miss rare stuck ones, which could add up to about "
            f"{hidden:.3g} to the forced regret. More --runs would narrow that."
        )
    if not is_open_ended:
        yield _open_ended(advice.open_ended, advice.unforced_regret)


def _cut_off(until: int | None, horizon: int) -> str:
    if not until:
        return ""
    if until == horizon:
        return " It forces every step: picking at random beats this sampler."
    return f" It forces nothing after step {until}, so it is for this horizon only."


def _open_ended(lasting: OpenEnded, unforced_regret: float) -> str:
    table = as_toml(lasting.exploration)
    regret = measured(lasting.regret, lasting.stderr)
    if lasting.regret < unforced_regret:
        return (
            f"If play may go on longer, use {table}, which never stops. Its regret here is "
            f"{regret}."
        )
    return (
        f"The best schedule found that never stops, {table}, does no better here than no forcing: "
        f"its regret is {regret}."
    )


def _does_not_help(effect: Effect, fresh: Simulation) -> str:
    regrets = (
        f"The regret is {_regret(fresh, PLAIN)} unforced, and {_regret(fresh, BEST)} under the "
        "best schedule found."
    )
    if effect == "does not help":
        return (
            f"Forcing does not help at this horizon: it saves under {LEAST_SAVING:.0%}. {regrets}"
        )
    unforced, _ = final_mean(fresh, PLAIN)
    forced, _ = final_mean(fresh, BEST)
    is_promising = forced < (1 - LEAST_SAVING) * unforced
    opening = "Forcing may help." if is_promising else "Forcing does not help in these runs."
    return (
        f"{opening} {regrets} The runs are too few to show or rule out a saving of "
        f"{LEAST_SAVING:.0%}, and more --runs may settle it."
    )


def _proved(lasting: OpenEnded) -> str:
    if lasting.vacuous:
        bound = (
            "The finite-time bound is vacuous at this horizon: it is no better than always "
            "pulling the worst arm."
        )
    else:
        bound = f"At this horizon it is proved to be at most {lasting.bound:.4g}."
    return (
        f"The sampler meets the budget ε = {lasting.epsilon:.3g} at α = {lasting.alpha:.3g}, so "
        "under the schedule that never stops its expected regret is at worst "
        f"O({lasting.order}). {bound} Both hold for every sampler within that budget, and this "
        "one may do far better."
    )

"""A recommendation in words."""

from collections.abc import Iterator

from approxts.simulation.results import Simulation
from approxts.tools.schedule.judgement import LEAST_SAVING, Verdict
from approxts.tools.schedule.results import (
    BEST,
    OWN,
    PLAIN,
    OpenEnded,
    Recommendation,
    as_toml,
    measured,
)


def explain(
    found: Recommendation, fresh: Simulation, obstacle: str | None, lucky: bool
) -> Iterator[str]:
    """The verdict comes first. `lucky` marks exact sampling on fixed means."""
    ends = map(measured, fresh.regret[:, -1], fresh.stderr[:, -1])
    shown, lasting = dict(zip(fresh.names, ends, strict=True)), found.open_ended
    if found.exploration and lasting:
        yield (
            f"Forcing lowers the regret from {shown[PLAIN]} to {shown[BEST]}, and pays from step "
            f"{found.break_even}.{_cut_off(found.exploration.get('until'), fresh.steps[-1])}"
        )
        if found.bound and lasting.exploration != found.exploration:
            yield f"Under that schedule the regret is proved to be at most {found.bound:.4g}."
        if lucky:
            yield (
                "This sampler is exact, so there is no error to repair. The saving depends on how "
                'the prior fits these means: try means = "prior" to see whether it lasts.'
            )
        hidden = 3 * fresh.final_regret[0].max() / found.runs  # the rule of three
        if hidden > found.regret / 2:
            yield (
                f"{found.runs} runs can miss rare stuck ones, which could add up to about "
                f"{hidden:.3g} to the forced regret. More --runs would narrow that."
            )
        if lasting.exploration != found.exploration:
            yield _open_ended(lasting, found.unforced_regret)
    else:
        promising = fresh.regret[1, -1] < (1 - LEAST_SAVING) * fresh.regret[0, -1]
        yield _does_not_help(shown[PLAIN], shown[BEST], found.verdict, promising)
    if OWN in shown:
        yield f"Under the policy's own exploration, the regret is {shown[OWN]}."
    if lasting and not obstacle:
        yield _proved(lasting)
    else:
        reason = obstacle or "those that this command gives are for forced schedules"
        yield f"No proved order or bound applies: {reason}."


def _open_ended(lasting: OpenEnded, unforced: float) -> str:
    table, regret = as_toml(lasting.exploration), measured(lasting.regret, lasting.stderr)
    if lasting.regret < unforced:
        return (
            f"If play may go on longer, use {table}, which never stops. Its regret here is "
            f"{regret}."
        )
    return (
        f"The best schedule found that never stops, {table}, does no better here than no forcing: "
        f"its regret is {regret}."
    )


def _cut_off(until: int | None, horizon: int) -> str:
    if until == horizon:
        return " It forces every step: picking at random beats this sampler."
    return (
        f" It forces nothing after step {until}, so it is for this horizon only." if until else ""
    )


def _does_not_help(unforced: str, forced: str, verdict: Verdict, promising: bool) -> str:
    found = f"The regret is {unforced} unforced, and {forced} under the best schedule found."
    if verdict == "does not help":
        return f"Forcing does not help at this horizon: it saves under {LEAST_SAVING:.0%}. {found}"
    opening = "Forcing may help." if promising else "Forcing does not help in these runs."
    return (
        f"{opening} {found} The runs are too few to show or rule out a saving of "
        f"{LEAST_SAVING:.0%}, and more --runs may settle it."
    )


def _proved(lasting: OpenEnded) -> str:
    bound = (
        "The finite-time bound is vacuous at this horizon: it is no better than always pulling "
        "the worst arm."
        if lasting.vacuous
        else f"At this horizon it is proved to be at most {lasting.bound:.4g}."
    )
    return (
        f"The sampler meets the budget ε = {lasting.epsilon:.3g} at α = {lasting.alpha:.3g}, so "
        "under the schedule that never stops its expected regret is at worst "
        f"O({lasting.order}). {bound} Both hold for every sampler within that budget, and this "
        "one may do far better."
    )

"""What `schedule` returns: a recommendation for each policy, as text, JSON, a table and a plot."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import TYPE_CHECKING, Any

from approxts.display import Columns, Passage, PrintedTable, Result, Verbatim
from approxts.simulation.results import Simulation
from approxts.tools.schedule.curves import PolicyCurves
from approxts.tools.schedule.effect import Effect

if TYPE_CHECKING:
    from approxts.plotting.plot import Plot

FORMAT = 1
ROUNDING = 1e-12  # Runs that all lose the same still differ by this share of their regret.
MOST_EXPLAINED = 10  # With more policies than this, the table is printed without their notes.


def as_toml(exploration: Mapping[str, object]) -> str:
    """A schedule as an inline table, to paste into an experiment file."""
    pairs = ", ".join(f"{key} = {str(value).lower()}" for key, value in exploration.items())
    return f"{{ {pairs} }}"


def measured(regret: float, stderr: float) -> str:
    """A mean and its standard error, such as "4.512 ± 0.13"."""
    shown_error = stderr if stderr > ROUNDING * regret else 0
    return f"{regret:.4g} ± {shown_error:.2g}"


@dataclass(frozen=True)
class OpenEnded:
    """The best schedule found that never stops, as Theorem 3 asks (Section 5.1).

    The attributes from `alpha` on are None if nothing is proved of the policy. What is proved
    holds for every sampler within the budget.

    Attributes:
        exploration: The schedule, as a policy's `exploration` table.
        regret: The mean regret under it at the horizon, on fresh runs.
        stderr: The standard error of `regret`.
        alpha: The order α of a budget that the sampler meets at every step.
        epsilon: That budget's ε.
        order: The worst order of growth of the expected regret, such as "log T".
        bound: A proved bound on the expected regret at the horizon.
        vacuous: Whether `bound` is only the cost of always pulling the worst arm.
    """

    exploration: dict[str, Any]
    regret: float
    stderr: float
    alpha: float | None = None
    epsilon: float | None = None
    order: str | None = None
    bound: float | None = None
    vacuous: bool | None = None


@dataclass(frozen=True)
class Recommendation:
    """How much to force one policy.

    Unless forcing helps, `exploration`, `break_even`, `bound` and `open_ended` are None, and
    `regret` is the unforced one.

    Attributes:
        name: The policy's name.
        verdict: "helps" if forcing clearly saves over 5% of the regret, "does not help" if it
            clearly does not, and otherwise "does not clearly help".
        exploration: The best schedule found, as a policy's `exploration` table.
        regret: The mean regret under it at the horizon, on fresh runs.
        stderr: The standard error of `regret`.
        unforced_regret: The mean regret at the horizon with no forcing.
        unforced_stderr: The standard error of `unforced_regret`.
        own_regret: The mean regret under the policy's own `exploration`, if it has one.
        break_even: The step from which the forced mean regret stays below the unforced one.
        bound: A proved bound on the expected regret under `exploration`. It is None if none
            applies, or it is no better than always pulling the worst arm.
        open_ended: The best schedule found that never stops.
        runs: How many fresh runs measured each schedule.
        notes: The recommendation in words, a paragraph at a time.
        curves: The `Simulation` of the fresh runs, without `final_regret`.
    """

    name: str
    verdict: Effect
    exploration: dict[str, Any] | None
    regret: float
    stderr: float
    unforced_regret: float
    unforced_stderr: float
    own_regret: float | None
    break_even: int | None
    bound: float | None
    open_ended: OpenEnded | None
    runs: int
    notes: list[str]
    curves: Simulation = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        """Give the recommendation as plain data.

        Returns:
            Every attribute but `curves`, by name.
        """
        content = {each.name: getattr(self, each.name) for each in fields(self)}
        del content["curves"]
        if self.open_ended:
            content["open_ended"] = asdict(self.open_ended)
        return content


@dataclass(frozen=True, repr=False)
class Schedules(Result):
    """What `schedule` found for an experiment.

    Attributes:
        policies: A `Recommendation` for each policy, in the experiment's order.
        horizon: The number of steps for which the schedules were tuned.
        seed: The seed of the search and of the fresh runs.
    """

    policies: tuple[Recommendation, ...]
    horizon: int
    seed: int

    def plots(self) -> Iterator[tuple[str, "Plot"]]:
        """Draw each policy's regret with and without forcing.

        Yields:
            The name of the plot's files, "schedule", and the plot.
        """
        # Matplotlib is slow to import, so only a call for a plot loads it.
        from approxts.tools.schedule.plots import schedule_plot

        curves = [
            PolicyCurves(policy.name, policy.curves, policy.verdict, policy.break_even)
            for policy in self.policies
        ]
        yield "schedule", schedule_plot(curves, self.horizon)

    def to_json(self) -> dict[str, Any]:
        """Give the result as plain data.

        Returns:
            What `approxts schedule --json` prints.
        """
        policies = [policy.to_json() for policy in self.policies]
        return {"format": FORMAT, "horizon": self.horizon, "seed": self.seed, "policies": policies}

    def table(self) -> Columns:
        """Give a row for each policy, with its schedule as TOML.

        Returns:
            The columns by name, for `pandas.DataFrame`.
        """
        columns: Columns = {}
        columns["policy"] = [policy.name for policy in self.policies]
        columns["exploration"] = [
            as_toml(policy.exploration) if policy.exploration else None for policy in self.policies
        ]
        keys = ("verdict", "regret", "stderr", "unforced_regret", "unforced_stderr", "break_even")
        for key in keys:
            columns[key] = [getattr(policy, key) for policy in self.policies]
        return columns

    def passages(self) -> list[Passage]:
        """Give all that `approxts schedule` prints.

        Returns:
            The table of regrets, and each policy's notes if there are at most 10 policies.
        """
        passages = self._brief()
        if len(self.policies) > MOST_EXPLAINED:
            passages.append(
                "--json and --out also give each policy's open-ended schedule, and what is proved."
            )
            return passages
        for policy in self.policies:
            answer, *details = policy.notes
            passages.append(f"{policy.name}: {answer}")
            if policy.exploration:
                passages.append(Verbatim(f"exploration = {as_toml(policy.exploration)}"))
            passages += details
        return passages

    def _brief(self) -> list[Passage]:
        title = (
            f"Mean regret ± its standard error after {self.horizon} steps, "
            f"on fresh runs (seed {self.seed}):"
        )
        header = ("policy", "runs", "unforced", "forced", "pays from", "exploration")
        return [PrintedTable(title, header, [_row(policy) for policy in self.policies])]


def _row(policy: Recommendation) -> tuple[str, ...]:
    unforced = measured(policy.unforced_regret, policy.unforced_stderr)
    first_cells = (policy.name, str(policy.runs), unforced)
    if not policy.exploration:
        return (*first_cells, "", "", f"forcing {policy.verdict}")
    forced = measured(policy.regret, policy.stderr)
    return (*first_cells, forced, str(policy.break_even), as_toml(policy.exploration))

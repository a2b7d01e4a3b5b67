"""What `schedule` returns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

from approxts.display import Columns, Passage, PrintedTable, Result, Verbatim
from approxts.simulation.results import Simulation
from approxts.tools.schedule.judgement import Verdict

if TYPE_CHECKING:
    from approxts.plotting.plot import Plot

FORMAT = 1
PLAIN, BEST, LASTING, OWN = CURVES = ("unforced", "best found", "open-ended", "its own")
ROUNDING = 1e-12  # runs that all lose the same still differ by this share
MOST_EXPLAINED = 10  # policies. Past this the table stands alone


def as_toml(exploration: Mapping[str, object]) -> str:
    pairs = (f"{key} = {str(value).lower()}" for key, value in exploration.items())
    return f"{{ {', '.join(pairs)} }}"


def measured(regret: float, stderr: float) -> str:
    return f"{regret:.4g} ± {stderr if stderr > ROUNDING * regret else 0:.2g}"


@dataclass(frozen=True)
class OpenEnded:
    """The best schedule that never stops, and what is proved of it: None if nothing is."""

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
    """How much to force one policy. Unless forcing helps, `exploration`, `break_even`, `bound`
    and `open_ended` are None, and `regret` is the unforced one."""

    name: str
    verdict: Verdict
    exploration: dict[str, Any] | None
    regret: float
    stderr: float
    unforced_regret: float
    unforced_stderr: float
    own_regret: float | None  # under the policy's own exploration, if it has one
    break_even: int | None
    bound: float | None  # proved, on the regret under `exploration`; None if it says nothing
    open_ended: OpenEnded | None
    runs: int
    notes: list[str]
    curves: Simulation = field(repr=False)  # of the fresh runs

    def to_json(self) -> dict[str, Any]:
        content = {each.name: getattr(self, each.name) for each in fields(self)}
        del content["curves"]
        return content | {"open_ended": self.open_ended and dict(vars(self.open_ended))}


@dataclass(frozen=True, repr=False)
class Schedules(Result):
    """A `Recommendation` for each policy."""

    policies: tuple[Recommendation, ...]
    horizon: int
    seed: int

    def plots(self) -> Iterator[tuple[str, "Plot"]]:
        from approxts.tools.schedule.plots import schedule_plot

        yield "schedule", schedule_plot(self)

    def to_json(self) -> dict[str, Any]:
        policies = [each.to_json() for each in self.policies]
        return {"format": FORMAT, "horizon": self.horizon, "seed": self.seed, "policies": policies}

    def table(self) -> Columns:
        """A row for each policy, for `pandas.DataFrame`."""
        keys = ("verdict", "regret", "stderr", "unforced_regret", "unforced_stderr", "break_even")
        columns: Columns = {"policy": [each.name for each in self.policies]}
        tables = (each.exploration for each in self.policies)
        columns["exploration"] = [table and as_toml(table) for table in tables]
        return columns | {key: [getattr(each, key) for each in self.policies] for key in keys}

    def _brief(self) -> list[Passage]:
        title = (
            f"Mean regret ± its standard error after {self.horizon} steps, "
            f"on fresh runs (seed {self.seed}):"
        )
        header = ("policy", "runs", "unforced", "forced", "pays from", "exploration")
        return [PrintedTable(title, header, [_row(each) for each in self.policies])]

    def passages(self) -> list[Passage]:
        blocks = self._brief()
        if len(self.policies) > MOST_EXPLAINED:
            more = (
                "--json and --out also give each policy's open-ended schedule, and what is proved."
            )
            return [*blocks, more]
        for each in self.policies:
            blocks.append(f"{each.name}: {each.notes[0]}")
            if each.exploration:
                blocks.append(Verbatim(f"exploration = {as_toml(each.exploration)}"))
            blocks += each.notes[1:]
        return blocks


def _row(found: Recommendation) -> tuple[str, ...]:
    first = (found.name, str(found.runs), measured(found.unforced_regret, found.unforced_stderr))
    if not found.exploration:
        return (*first, "", "", f"forcing {found.verdict}")
    forced = measured(found.regret, found.stderr)
    return (*first, forced, str(found.break_even), as_toml(found.exploration))

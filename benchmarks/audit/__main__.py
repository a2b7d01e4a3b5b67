"""Print the audit's error rates and confusion tables, in Markdown. Every audit has its own seed."""

import argparse
import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import joblib

from approxts.tools.audit.subject import Subject
from benchmarks.audit.samplers import FAULTS, Chain, Exact, Sticky, bandit, emcee
from benchmarks.audit.trials import live, logged

NAMES = ("consistent", "under-explores", "over-explores", "biased", "lags")
BANDITS = [bandit(law, arms) for arms in (2, 10, 50) for law in ("gaussian", "bernoulli")]
Trial = Callable[[dict[str, Any], Subject, int], str]


def tally(
    trial: Trial, sampler: Subject, bandits: Iterable[dict[str, Any]], seeds: Iterator[int]
) -> Counter[str]:
    jobs = (joblib.delayed(trial)(tables, sampler, next(seeds)) for tables in bandits)
    return Counter(joblib.Parallel(-1)(jobs))


def print_row(*cells: object) -> None:
    print("|", " | ".join(str(cell or "") for cell in cells), "|", flush=True)


def confusion(trial: Trial, repeats: int, seeds: Iterator[int]) -> None:
    print_row("Sampler", "Right name", *NAMES)
    right = detected = 0
    for fault, (name, sampler) in FAULTS.items():
        found = tally(trial, sampler, BANDITS * repeats, seeds)
        print_row(fault, name, *(found[each] for each in NAMES))
        right = right + found[name]
        detected = detected + found.total() - found["consistent"]
    print(f"\nNamed rightly: {right} of the {detected} detected, {right / detected:.1%}.\n")


def alarms(seeds: Iterator[int]) -> None:
    two = bandit("gaussian", 2, 100)
    ten = bandit("gaussian", 10, 100)
    print_row("Sampler", "Audits", *NAMES)
    for label, trial, sampler, bandits in (
        ("Independent, 2 Gaussian arms", live, Exact, [two] * 200),
        ("Independent, 3 Bernoulli arms", live, Exact, [bandit("bernoulli", 3, 30)] * 100),
        ("ρ = 0.7, 2 arms", live, partial(Chain, size=0.7), [two] * 100),
        ("ρ = 0.95, 2 arms", live, partial(Chain, size=0.95), [two] * 200),
        ("ρ = 0.95, 10 arms", live, partial(Chain, size=0.95), [ten] * 100),
        ("ρ = 0.95, half the spread", live, partial(Chain, size=0.95, scale=0.5), [two, ten] * 10),
        ("ρ = 0.95, double the spread", live, partial(Chain, size=0.95, scale=2), [two, ten] * 10),
        ("Metropolis that sticks, 2 arms", live, partial(Sticky, size=0.5), [two] * 100),
        ("The emcee example", live, emcee, [bandit("gaussian", 2, 10)] * 10),
        ("Logs of exact sampling", logged, Exact, BANDITS * 50),
    ):
        found = tally(trial, sampler, bandits, seeds)
        print_row(label, found.total(), *(found[each] for each in NAMES))


def main() -> None:
    parts: dict[str, Callable[[Iterator[int]], None]] = {
        "alarms": alarms,
        "live": partial(confusion, live, 2),
        "logs": partial(confusion, logged, 5),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[*parts])
    only = parser.parse_args().only
    for number, (name, part) in enumerate(parts.items(), 1):
        if only in (None, name):
            part(itertools.count(number * 10**6))


if __name__ == "__main__":
    main()

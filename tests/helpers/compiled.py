"""Calling the compiled routines one at a time, and histories to call them on."""

import functools
import math

import numpy as np

from approxts.simulation.compiled.compiler import entry_point, inlined
from approxts.simulation.compiled.models import correlated, model_of
from approxts.simulation.compiled.stream import normal, stream_from, uniform

NOISE_SD = 0.7
POWERS = (1.0, 2.5)  # of the likelihood


@functools.cache
def _filler(draw):
    @entry_point
    def fill(values, *arguments):
        for index in range(len(values)):
            values[index] = draw(*arguments)

    return fill


def repeated(draw, count, *arguments, kind=float):
    values = np.empty(count, kind)
    _filler(draw)(values, *arguments)
    return values


@functools.cache
def _replayer(update):
    @entry_point
    def run(state, arms, rewards, weight):
        for step in range(len(arms)):
            update(state, arms[step], rewards[step], weight)

    return run


def replay(model, state, arms, rewards, weight):
    _replayer(model.update)(state, arms, rewards, weight)
    if model is correlated.MODEL:
        correlated.settle(state)


@entry_point
def draw_correlated(state, scale, draws, stream):
    for row in range(len(draws)):
        correlated.draw_means(state, scale, draws[row], stream)


@inlined
def textbook_gamma(shape, stream):
    """Marsaglia and Tsang's method, with its full test at every draw."""
    centre = shape - 1 / 3
    while True:
        x = normal(stream)
        cube, u = (1 + x / math.sqrt(9 * centre)) ** 3, uniform(stream)
        if cube > 0 and math.log(u) < x * x / 2 + centre * (1 - cube + math.log(cube)):
            return centre * cube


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


def fresh_stream():
    return stream_from(np.random.default_rng(0))

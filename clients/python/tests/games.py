"""What the tests of the environments share."""

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import data_equivalence

import playfield

SPECS = {
    spec.kwargs["game"]: spec
    for spec in gymnasium.registry.values()
    if spec.namespace == "playfield"
}
GAMES = sorted(SPECS)
TWO_SEAT_GAMES = ["defender", "double-dare", "pong", "take-it", "transfer", "uridium"]


BACKEND = {}  # the keywords that the `backend` fixture adds


def make(game, **keywords):
    return gymnasium.make(SPECS[game].id, **BACKEND | keywords)


def make_vec(game, count=1, **keywords):
    return playfield.VectorEnv(game, count, **BACKEND | keywords)


def turns(game, **keywords):
    return playfield.pettingzoo.env(game, **BACKEND | keywords)


def parallel(game, **keywords):
    return playfield.pettingzoo.parallel_env(game, **BACKEND | keywords)


def random_actions(env, *shape, seed=0):
    return np.random.default_rng(seed).integers(len(env.action_names), size=shape)


def play(env, actions):
    """Every result of these actions, and of a reset after each ending."""
    results = []
    for action in actions:
        results.append(env.step(action))
        if isinstance(env, gymnasium.Env) and any(results[-1][2:4]):
            results.append(env.reset())
    return results


def assert_same(first, second):
    assert len(first) == len(second)
    for index, (one, other) in enumerate(zip(first, second, strict=True)):
        assert data_equivalence(one, other, exact=True), f"item {index}: {one} is not {other}"

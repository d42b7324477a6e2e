"""Playfield and its peers, each set up to be stepped with random actions."""

import itertools
import os
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np

import playfield

REPEAT = 4
ACTION_ROWS = 509  # steps of actions, drawn beforehand
CORES = len(os.sched_getaffinity(0))

# Plays for a moment, and says how many steps that was.
Player = Callable[[], int]


def _single(env: gymnasium.Env[Any, Any]) -> Player:
    assert isinstance(env.action_space, gymnasium.spaces.Discrete)
    actions = np.random.default_rng(1).integers(env.action_space.n, size=ACTION_ROWS).tolist()
    env.reset(seed=1)

    def play() -> int:
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return len(actions)

    return play


def _batch(envs: Any, count: int, choices: int) -> Player:
    rows = itertools.cycle(np.random.default_rng(1).integers(choices, size=(ACTION_ROWS, count)))
    envs.reset()

    def play() -> int:
        envs.step(next(rows))
        return count

    return play


def playfield_single() -> Player:
    """One Pong with the vector view."""
    return _single(gymnasium.make("playfield/Pong-v1", repeat=REPEAT))


def playfield_batch(game: str, count: int, **keywords: Any) -> Player:
    """A native vector."""
    envs = playfield.VectorEnv(game, count, **keywords)
    return _batch(envs, count, len(envs.action_names))


def ale_single() -> Player:
    """One Pong with the RAM view, without Gymnasium's wrappers."""
    import ale_py

    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    env = gymnasium.make(
        "ALE/Pong-v5", obs_type="ram", frameskip=REPEAT, repeat_action_probability=0
    )
    return _single(env.unwrapped)


# The peers are spared what Playfield does not do either: stacking, pooling and opening moves.
def ale_batch(game: str, count: int) -> Player:
    """ALE's own vector, with 84x84 gray pictures."""
    from ale_py.vector_env import AtariVectorEnv

    envs = AtariVectorEnv(
        game,
        count,
        num_threads=CORES,
        frameskip=REPEAT,
        stack_num=1,
        maxpool=False,
        noop_max=0,
        use_fire_reset=False,
    )
    return _batch(envs, count, envs.single_action_space.n)


def envpool_batch(game: str, count: int) -> Player:
    """EnvPool's Atari, with 84x84 gray pictures."""
    import envpool

    envs = envpool.make_gymnasium(
        f"{game.title()}-v5",
        num_envs=count,
        num_threads=CORES,
        frame_skip=REPEAT,
        stack_num=1,
        noop_max=1,
        use_fire_reset=False,
    )
    return _batch(envs, count, getattr(envs, "single_action_space", envs.action_space).n)

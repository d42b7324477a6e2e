"""Playfield and its peers, each set up to be stepped with random actions."""

import importlib.util
import itertools
import os
from collections.abc import Callable
from importlib import metadata
from typing import Any, NamedTuple

import gymnasium
import numpy as np

import playfield

REPEAT = STACK = 4
ACTION_ROWS = 509  # steps of actions, drawn beforehand
CORES = len(os.sched_getaffinity(0))


class Player(NamedTuple):
    """`play(calls)` makes that many calls, each of which is `steps` steps."""

    play: Callable[[int], None]
    steps: int = 1


def _single(env: gymnasium.Env[Any, Any]) -> Player:
    assert isinstance(env.action_space, gymnasium.spaces.Discrete)
    drawn = np.random.default_rng(1).integers(env.action_space.n, size=ACTION_ROWS)
    actions = itertools.cycle(drawn.tolist())
    env.reset(seed=1)

    def play(calls: int) -> None:
        for action in itertools.islice(actions, calls):
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()

    return Player(play)


def _action_rows(count: int, choices: int, dtype: type) -> "itertools.cycle[Any]":
    """Each library gets the type of integer that it need not convert."""
    drawn = np.random.default_rng(1).integers(choices, size=(ACTION_ROWS, count))
    return itertools.cycle(drawn.astype(dtype))


def _vector(envs: Any, count: int, dtype: type) -> Player:
    rows = _action_rows(count, getattr(envs, "single_action_space", envs.action_space).n, dtype)
    envs.reset()

    def play(calls: int) -> None:
        for row in itertools.islice(rows, calls):
            envs.step(row)

    return Player(play, count)


def playfield_single() -> Player:
    """One Pong with the vector view."""
    return _single(gymnasium.make("playfield/Pong-v1", repeat=REPEAT))


def playfield_vector(game: str, count: int, **keywords: Any) -> Player:
    """The newest rules of a game, as `make_vec` gives them: every step returns fresh arrays."""
    specs = [spec for spec in gymnasium.registry.values() if spec.kwargs.get("game") == game]
    ours = [spec for spec in specs if spec.namespace == "playfield"]
    newest = max(ours, key=lambda spec: spec.version or 0)
    return _vector(gymnasium.make_vec(newest, count, **keywords), count, np.int64)


def playfield_state() -> Player:
    """The first pull of a game of double-dare, which spins the reels too."""
    state = playfield.State("double-dare", seed=1)
    pull = state.action_names.index("pull")

    def play(calls: int) -> None:
        for _ in range(calls):
            state.clone().step(pull)

    return Player(play)


def openspiel_pig(*, child: bool) -> Player:
    """The first roll of a game of pig, short of the chance move that throws the die."""
    import pyspiel

    state = pyspiel.load_game("pig").new_initial_state()

    def clone_and_apply(calls: int) -> None:
        for _ in range(calls):
            state.clone().apply_action(0)

    def in_one_call(calls: int) -> None:
        for _ in range(calls):
            state.child(0)

    return Player(in_one_call if child else clone_and_apply)


def ale_single() -> Player:
    """One Pong with the RAM view, without Gymnasium's wrappers."""
    import ale_py

    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    env = gymnasium.make(
        "ALE/Pong-v5", obs_type="ram", frameskip=REPEAT, repeat_action_probability=0
    )
    return _single(env.unwrapped)


# The emulators are spared what Playfield's rows do not do either: pooling and opening moves.
def ale_vector(game: str, count: int) -> Player:
    """ALE's own vector, with stacks of 84x84 gray pictures."""
    from ale_py.vector_env import AtariVectorEnv

    envs = AtariVectorEnv(
        game,
        count,
        num_threads=CORES,
        frameskip=REPEAT,
        stack_num=STACK,
        maxpool=False,
        noop_max=0,
        use_fire_reset=False,
    )
    return _vector(envs, count, np.int64)


def envpool_vector(game: str, count: int) -> Player:
    """EnvPool's Atari, with stacks of 84x84 gray pictures."""
    import envpool

    envs = envpool.make_gymnasium(
        f"{game.title()}-v5",
        num_envs=count,
        num_threads=CORES,
        frame_skip=REPEAT,
        stack_num=STACK,
        noop_max=1,
        use_fire_reset=False,
    )
    return _vector(envs, count, np.int32)


# PufferLib's games: the floats in an observation, the actions, and its default settings.
_PUFFER_GAMES: dict[str, tuple[int, int, dict[str, int]]] = {
    "pong": (
        8,
        3,
        {"width": 500, "height": 640, "paddle_width": 20, "paddle_height": 70, "paddle_speed": 8}
        | {"ball_width": 32, "ball_height": 32, "ball_max_speed_y": 13, "max_score": 21}
        | {"ball_initial_speed_x": 10, "ball_initial_speed_y": 1, "ball_speed_y_increment": 3},
    ),
    "breakout": (
        11 + 6 * 18,
        4,
        {"width": 576, "height": 330, "paddle_width": 62, "paddle_height": 8}
        | {"ball_width": 32, "ball_height": 32, "brick_width": 32, "brick_height": 12}
        | {"brick_rows": 6, "brick_cols": 18},
    ),
}


def _puffer_module(game: str) -> Any:
    """Loads a compiled game alone, since the package around it needs PyTorch."""
    name = f"cy_{game}"
    for file in metadata.files("pufferlib") or ():
        if file.name.startswith(f"{name}.") and file.suffix == ".so":
            spec = importlib.util.spec_from_file_location(name, str(file.locate()))
            assert spec
            assert spec.loader
            module = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            return module
    raise ImportError(f"pufferlib has no {name}")


def puffer_vector(game: str, count: int) -> Player:
    """PufferLib's compiled step of one frame, on reused arrays, without its Python wrapper."""
    floats, choices, settings = _PUFFER_GAMES[game]
    arrays = (
        np.zeros((count, floats), np.float32),  # observations
        np.zeros(count, np.int32),  # actions
        np.zeros(count, np.float32),  # rewards
        np.zeros(count, np.uint8),  # endings
    )
    compiled = getattr(_puffer_module(game), f"Cy{game.title()}")
    envs = compiled(*arrays, num_envs=count, frameskip=1, **settings)
    envs.reset()
    rows = _action_rows(count, choices, np.int32)

    def play(calls: int) -> None:
        actions = arrays[1]  # this keeps all four alive: the games hold bare pointers to them
        for row in itertools.islice(rows, calls):
            actions[:] = row
            envs.step()

    return Player(play, count)

"""A Stable-Baselines3 vector environment. It needs the `sb3` extra."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np

from playfield._encoding import Array, Json
from playfield.vector import SelfPlay, VectorEnv

try:
    from stable_baselines3.common.vec_env import base_vec_env as base
except ModuleNotFoundError as error:
    error.add_note("playfield.sb3 needs: pip install 'playfield[sb3]'")
    raise


class VecEnv(base.VecEnv):
    """`num_envs` games stepped by one call. It takes the keywords of `playfield.VectorEnv`.

    With `self_play`, each two rows are the seats of one game. A `gray` observation has a last axis
    of one channel, which `CnnPolicy` needs.
    """

    def __init__(
        self, game: str, num_envs: int = 1, *, self_play: bool = False, **keywords: Any
    ) -> None:
        if self_play and num_envs % 2:
            raise ValueError(f"self-play takes two rows for each game, so not {num_envs}")
        kind, games = (SelfPlay, num_envs // 2) if self_play else (VectorEnv, num_envs)
        self.vector = vector = kind(game, games, autoreset_mode="same_step", **keywords)
        space = vector.single_observation_space
        if not isinstance(space, gymnasium.spaces.Box):
            raise ValueError("Stable-Baselines3 takes no text; use another obs_type")
        self._shape = space.shape or ()
        if len(self._shape) == 2 and space.dtype == np.uint8:
            self._shape += (1,)
            space = gymnasium.spaces.Box(0, 255, self._shape, np.uint8)
        self._actions: Array | None = None
        self.num_envs = num_envs  # the base class asks for each row's render_mode
        super().__init__(num_envs, space, vector.single_action_space)
        self.metadata = {**vector.metadata, **self.metadata}

    def reset(self) -> Array:
        """Starts new episodes, with the seeds of the last call of `seed`."""
        seeds = self._seeds[:: self.num_envs // self.vector.num_games]
        rows = np.arange(self.num_envs)
        for row, options in enumerate(self._options):
            if changes := self.vector._setup.own_changes(options):
                self.vector.set_options(rows == row, **changes)
        observations, infos = self.vector.reset(seed=seeds)
        self.reset_infos = _rows(infos, range(self.num_envs))
        self._reset_seeds()
        self._reset_options()
        return np.reshape(observations, (-1, *self._shape))

    def step_async(self, actions: Array) -> None:
        """Takes the actions for `step_wait`."""
        self._actions = actions

    def step_wait(self) -> tuple[Array, Array, Array, list[Json]]:
        """Steps every game, and starts anew those that end."""
        observations, rewards, terminated, truncated, infos = self.vector.step(self._actions)
        rows = _rows(infos, range(self.num_envs))
        for row in rows:
            row["TimeLimit.truncated"] = False
        dones = terminated | truncated
        for i in dones.nonzero()[0].tolist():
            self.reset_infos[i] = _rows(infos, range(i, i + 1))[0]
            rows[i] = _rows(infos["final_info"], range(i, i + 1))[0]
            rows[i]["terminal_observation"] = infos["final_obs"][i].reshape(self._shape)
            rows[i]["TimeLimit.truncated"] = bool(truncated[i] and not terminated[i])
        return observations.reshape(-1, *self._shape), rewards.astype(np.float32), dones, rows

    def close(self) -> None:
        """Frees the games."""
        self.vector.close()

    def get_images(self) -> Sequence[Array | None]:
        """The screen of each row, if `render_mode` is `rgb_array`."""
        return self.vector.render() or [None] * self.num_envs

    def get_attr(self, attr_name: str, indices: base.VecEnvIndices = None) -> list[Any]:
        """An attribute of the vector, once for each row."""
        return [getattr(self.vector, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: base.VecEnvIndices = None) -> None:
        """Sets an attribute of the vector, which all rows share."""
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise ValueError("the rows share their attributes, so none can be set for only some")
        setattr(self.vector, attr_name, value)

    def env_method(
        self,
        method_name: str,
        *method_args: Any,
        indices: base.VecEnvIndices = None,
        **method_kwargs: Any,
    ) -> list[Any]:
        """Each row's `action_masks` or `render`. Rows are not objects, and have no others."""
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"rows have action_masks and render, but no {method_name!r}")
        results = self.get_images() if method_name == "render" else self.vector.action_masks()
        return [results[i] for i in self._get_indices(indices)]

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: base.VecEnvIndices = None,
    ) -> list[bool]:
        """No row has a wrapper; `VecMonitor` does the work of `Monitor`."""
        return [False for _ in self._get_indices(indices)]


def _rows(infos: Json, which: range) -> list[Json]:
    """Gymnasium's dictionary of arrays as a dictionary of Python values for each of some rows."""
    rows: list[Json] = [{} for _ in which]
    for key in infos.keys() & {"acting", "action_mask", "lives", "replay", "score"}:
        values = infos[key][which.start : which.stop]
        for row, value in zip(rows, values if values.ndim > 1 else values.tolist(), strict=True):
            row[key] = value
    return rows

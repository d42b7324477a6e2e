"""Gymnasium vector environments whose games are all stepped by one request."""

import copy
import operator
from collections.abc import Sequence
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from playfield._batch import Batch
from playfield._encoding import Array, Json
from playfield._prepared import Frame
from playfield._setup import Setup
from playfield.client import Client

DEFAULT_HISTORY_BYTES = 64 << 20


def _autoreset(mode: AutoresetMode | str) -> AutoresetMode:
    for known in AutoresetMode:
        if mode in (known, known.value, known.name.lower()):
            return known
    raise ValueError(f"autoreset_mode is next_step, same_step or disabled, not {mode!r}")


class VectorEnv(gymnasium.vector.VectorEnv[Array, Any, Array]):
    """`num_envs` games, as `gymnasium.make_vec("playfield/Pong-v1", ...)` makes them.

    It takes the keywords of `Env`, and plays just as a `SyncVectorEnv` of those does. It can be
    copied while its actions since the last seeded reset fit in `history_bytes`.
    """

    metadata: Json = {"render_modes": ["rgb_array"]}  # noqa: RUF012
    _all_seats = False

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        history_bytes: int = DEFAULT_HISTORY_BYTES,
        render_mode: str | None = None,
        **keywords: Any,
    ) -> None:
        self._setup = setup = Setup(game, all_seats=self._all_seats, **keywords)
        if max_episode_steps not in (None, -1):
            most = setup.params["max_steps"] or setup.description["max_steps"]
            setup.params["max_steps"] = min(max_episode_steps * setup.params["repeat"], most)
        self.autoreset_mode = mode = _autoreset(autoreset_mode)
        self._batch = Batch(setup, num_envs, mode.name.lower(), history_bytes)
        self.metadata = {**setup.metadata(self.metadata, render_mode), "autoreset_mode": mode}
        self.render_mode = render_mode
        self.num_games = num_envs
        self.num_envs = num_envs * setup.seats
        self.single_observation_space = setup.observation_space()
        self.single_action_space = setup.action_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_names = setup.action_names
        self.description = setup.description

    @property
    def client(self) -> Client:
        """The environment's own connection to its daemon."""
        return self._batch.link().client

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Json | None = None
    ) -> tuple[Array, Json]:
        """Starts new episodes: game i with `seed` + i, and only those of `reset_mask` if given."""
        first = operator.index(seed) if isinstance(seed, int | np.integer) else None
        if first is not None and not 0 <= first < 1 << 64:
            raise ValueError(f"a seed is from 0 to 2**64 - 1, not {first}")
        seeds: Any = seed
        if first is not None:
            seeds = [(first + i) % (1 << 64) for i in range(self.num_games)]
        frame = block, layout = self._batch.reset(
            None if seeds is None else list(seeds), self._reset_mask(options or {})
        )
        super().reset(seed=first)
        return layout.places[self._setup.obs_type].rows(block), self._infos(frame)

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, Json]:
        """Steps every game. No later step writes to the arrays that it gives."""
        frame = block, layout = self._batch.step(np.asarray(actions))
        places = layout.places
        terminated = self._by_row(places["terminated"].view(block).view(bool))
        truncated = self._by_row(places["truncated"].view(block).view(bool))
        infos = self._infos(frame)
        if self.autoreset_mode is AutoresetMode.SAME_STEP or "replay" in places:
            ended = terminated | truncated
            if ended.any():
                self._add_endings(frame, ended, infos)
        rewards = places["reward"].rows(block).astype(np.float64)
        return places[self._setup.obs_type].rows(block), rewards, terminated, truncated, infos

    def render(self) -> tuple[Any, ...] | None:
        """The screen of each game."""
        if self.render_mode is None:
            return None
        block, layout = self._batch.call_raw("observe", observe="rgb")
        return tuple(layout.places["rgb"].rows(block))

    def action_masks(self) -> Array:
        """Which actions mean something now, in each row."""
        block, layout = self._batch.call_raw("observe", observe="mask")
        return self._setup.widen_mask(layout.places["mask"].rows(block)).astype(bool)

    def close_extras(self, **kwargs: Any) -> None:
        """Frees the games."""
        self._batch.close()

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def _by_row(self, by_game: Array) -> Array:
        return by_game.repeat(self._setup.seats) if self._all_seats else by_game

    def _reset_mask(self, options: Json) -> Array | None:
        if options.get("reset_mask") is None:
            return None
        mask = np.asarray(options["reset_mask"])
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise ValueError(
                f"reset_mask is {self.num_envs} booleans, not {mask.dtype} of shape {mask.shape}"
            )
        return np.asarray(mask.reshape(self.num_games, -1).any(axis=1))

    def _infos(self, frame: Frame, prefix: str = "", known: Array | None = None) -> Json:
        """Each key has a twin with an underscore, which says for which rows it is known."""
        block, layout = frame
        infos = {}
        if self._setup.score:
            infos["score"] = layout.places[prefix + "score"].rows(block)
        if self._setup.action_mask:
            infos["action_mask"] = self._setup.widen_mask(
                layout.places[prefix + "mask"].rows(block)
            )
        if self._all_seats and not prefix:
            infos["acting"] = layout.places["acting"].rows(block).view(bool)
        for key in list(infos):
            infos["_" + key] = np.ones(self.num_envs, bool) if known is None else known.copy()
        return infos

    def _add_endings(self, frame: Frame, ended: Array, infos: Json) -> None:
        block, layout = frame
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            last = layout.places["final_" + self._setup.obs_type].rows(block)
            final_obs = np.full(self.num_envs, None, object)
            for row in ended.nonzero()[0].tolist():
                final_obs[row] = last[row].copy()
            infos.update(final_obs=final_obs, _final_obs=ended, _final_info=ended.copy())
            infos = infos.setdefault("final_info", self._infos(frame, "final_", ended))
        if "replay" in layout.places:
            replays = self._by_row(layout.places["replay"].view(block))
            infos.update(replay=replays, _replay=ended.copy())


class SelfPlay(VectorEnv):
    """`num_games` two-seat games with both seats held: rows 2i and 2i + 1 are those of game i.

    `info["acting"]` says which rows have a move; the actions of the others are ignored.
    """

    _all_seats = True

    def __init__(self, game: str, num_games: int = 1, **keywords: Any) -> None:
        super().__init__(game, num_games, **keywords)

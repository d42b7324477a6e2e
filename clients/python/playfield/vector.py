"""Gymnasium vector environments, whose games are all stepped by one call."""

import contextlib
import operator
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from playfield._actions import checked_seed, random_seed
from playfield._backend import Many, Snapshot
from playfield._batch import Batch
from playfield._encoding import Array, Json, Look, VectorStep
from playfield._local import LocalBatch
from playfield._rows import spread, take_columns
from playfield._setup import RENDER_MODES, Setup
from playfield._viewer import Viewer
from playfield.client import Client
from playfield.errors import PlayfieldError, RefusedError

DEFAULT_HISTORY_BYTES = 64 << 20
_BUFFERS = ("observations", "rewards", "terminations", "truncations")


def _autoreset(mode: AutoresetMode | str) -> AutoresetMode:
    for known in AutoresetMode:
        if mode in (known, known.value, known.name.lower()):
            return known
    raise ValueError(f"autoreset_mode is next_step, same_step or disabled, not {mode!r}")


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Array]):
    """`num_envs` games, as `gymnasium.make_vec("playfield/Pong-v1", ...)` makes them.

    It takes the keywords of `Env`, and plays just as a `SyncVectorEnv` of those does. An option, or
    `opponent`, may be a list with a value for each game.

    With `copy=False`, every step writes to the same arrays. `buffers` may give your own, by the
    names observations, rewards, terminations and truncations. On a daemon it can be copied while
    its actions since the last seeded reset fit in `history_bytes`.
    """

    metadata: Json = {"render_modes": RENDER_MODES}  # noqa: RUF012
    _all_seats = False

    # A pickle may lack these, and so may one whose constructor failed.
    _batch: Many
    _direct = False  # whether the backend's steps need nothing more
    _sent = False
    _received: VectorStep | None = None
    _rows: list[Json] | None = None  # what each game was last assigned
    _viewer: Viewer | None = None

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        history_bytes: int = DEFAULT_HISTORY_BYTES,
        render_mode: str | None = None,
        num_threads: int | None = None,
        copy: bool = True,
        buffers: Mapping[str, Array] | None = None,
        **keywords: Any,
    ) -> None:
        if num_threads is not None and operator.index(num_threads) < 1:
            raise ValueError(f"num_threads is at least 1, not {num_threads}")
        columns = take_columns(keywords, num_envs)
        self._setup = setup = Setup(game, all_seats=self._all_seats, **keywords)
        if max_episode_steps not in (None, -1):
            setup.pipeline = {**setup.pipeline, "max_episode_steps": max_episode_steps}
        self.autoreset_mode = mode = _autoreset(autoreset_mode)
        self.metadata = {**setup.metadata(self.metadata, render_mode), "autoreset_mode": mode}
        if setup.local:
            self._batch = LocalBatch(setup, num_envs, mode.name.lower(), num_threads)
        else:
            self._batch = Batch(setup, num_envs, mode.name.lower(), history_bytes)
        self.render_mode = render_mode
        self.num_games = num_envs
        self.num_envs = num_envs * setup.seats
        self.single_observation_space = setup.observation_space()
        self.single_action_space = setup.action_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_names = setup.action_names
        self.description = setup.description
        if render_mode == "human":
            self._viewer = Viewer(setup.description["title"], self.metadata["render_fps"])
        if columns:
            blank = {**setup.params, "options": {"players": 2} if self._two_players() else {}}
            self._assign([setup.row({"opponent": None} | each, blank) for each in columns])
        if (buffers or not copy) and setup.obs_type != "text":
            self._batch.fill(self._buffers(buffers or {}))
        elif buffers:
            raise ValueError("buffers cannot hold text")
        self._set_sent(False)

    def _two_players(self) -> bool:
        return self._all_seats and "players" in self._setup.option_names

    def _buffers(self, given: Mapping[str, Array]) -> list[Array]:
        if unknown := given.keys() - _BUFFERS:
            raise ValueError(f"buffers are named {', '.join(_BUFFERS)}, not {min(unknown)!r}")
        space, rows, arrays = self.observation_space, (self.num_envs,), []
        forms: list[Any] = [(space.shape, [space.dtype]), (rows, [np.float64, np.float32])]
        for name, (shape, types) in zip(
            _BUFFERS, forms + [(rows, [bool, np.uint8])] * 2, strict=True
        ):
            array = given.get(name) if name in given else np.zeros(shape, types[0])
            if not (
                isinstance(array, np.ndarray)
                and array.shape == shape
                and array.dtype in types
                and array.flags.c_contiguous
                and array.flags.writeable
            ):
                names = " or ".join(np.dtype(each).name for each in types)
                raise ValueError(
                    f"{name} must be a writable C-ordered array of {names}, shaped {shape}"
                )
            arrays.append(array)
        return arrays

    @property
    def client(self) -> Client:
        """The environment's own connection to its daemon, or else to the private one."""
        return self._idle().client

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Json | None = None
    ) -> Look:
        """Starts new episodes: game i with `seed` + i, and only those of `reset_mask` if given.

        Any other `options` are as for `set_options`, and apply to the games that are reset.
        """
        options = dict(options or {})
        mask = self._games_in(options.pop("reset_mask", None), "reset_mask")
        first = checked_seed(seed) if isinstance(seed, int | np.integer | float | str) else None
        seeds, seeded = self._seeds(seed, first)
        changes = self._setup.own_changes(options)
        with contextlib.suppress(
            PlayfieldError
        ):  # a step that was sent is dropped, even if it failed
            self._batch.recv()
        self._received = None
        self._set_sent(False)
        if changes:
            self._change(changes, mask)

        chosen = np.ones(self.num_games, bool) if mask is None else mask
        if not self._batch.started:  # so that copies from before now have their own luck
            drawn = np.array([random_seed() for _ in range(self.num_games)], np.uint64)
            result = self._batch.reset(np.where(seeded & chosen, seeds, drawn), None)
        else:
            if (chosen & seeded).any():
                result = self._batch.reset(seeds, chosen & seeded)
            if (chosen & ~seeded).any() or not chosen.any():
                result = self._batch.reset(None, chosen & ~seeded)
        super().reset(seed=first)
        return self._shown(result, None if mask is None else mask.repeat(self._setup.seats))

    def _seeds(self, seed: Any, first: int | None) -> tuple[Array, Array]:
        """Each game's seed, and whether it has one."""
        count = self.num_games
        if seed is None or first is not None:
            seeds = np.arange(count, dtype=np.uint64) + np.uint64(first or 0)
            return seeds, np.full(count, first is not None)
        given = [checked_seed(each) for each in seed]
        if len(given) != count:
            raise ValueError(f"there are {count} games, but {len(given)} seeds")
        seeded = np.array([each is not None for each in given])
        return np.array([each or 0 for each in given], np.uint64), seeded

    def step(self, actions: Any) -> VectorStep:
        """Steps every game. With `copy`, no later step writes to the arrays that it gives."""
        if self._direct:
            return self._batch.step(actions)
        self._check_received()
        return self._finish(self._batch.step(actions))

    def send(self, actions: Any) -> None:
        """Begins a step, which other threads or the daemon play while this one goes on."""
        self._check_received()
        self._batch.send(actions)
        self._set_sent(True)

    def recv(self) -> VectorStep:
        """Waits for the step that was sent, and gives what `step` does."""
        self._idle()
        result, self._received = self._received, None
        self._set_sent(False)
        if not result:
            raise RefusedError("no step has been sent; call send first")
        return result

    def _set_sent(self, sent: bool) -> None:
        setup = self._setup
        plain = self.autoreset_mode is not AutoresetMode.SAME_STEP and setup.obs_type != "text"
        plain = plain and not (self._viewer or self._widens_masks())
        self._sent, self._direct = sent, plain and not sent

    def _widens_masks(self) -> bool:
        more = len(self.action_names) > self.description["minimal_actions"]
        return self._setup.action_mask and more

    def _check_received(self) -> None:
        if self._sent:
            raise RefusedError("a step has been sent; call recv first")

    def _idle(self) -> Many:
        """The backend, once it has played any step that was sent."""
        if self._sent and not self._received:
            try:
                result = self._batch.recv()
            except BaseException:
                self._set_sent(False)
                raise
            self._received = result and self._finish(result)
        return self._batch

    def _finish(self, step: VectorStep) -> VectorStep:
        seen, rewards, terminated, truncated, infos = step
        seen, infos = self._shown((seen, infos))
        if self.autoreset_mode is AutoresetMode.SAME_STEP and (
            np.count_nonzero(terminated) or np.count_nonzero(truncated)
        ):
            ended = np.logical_or(terminated, truncated)
            last, final_info = self._batch.finals()
            final_obs = np.full(self.num_envs, None, object)
            for row in ended.nonzero()[0].tolist():
                final_obs[row] = (
                    _text(last[row]) if self._setup.obs_type == "text" else last[row].copy()
                )
            final_info = self._known_for(final_info, ended)
            final_info |= {key: infos.pop(key) for key in ("replay", "_replay") if key in infos}
            infos.update(final_obs=final_obs, _final_obs=ended)
            infos.update(final_info=final_info, _final_info=ended.copy())
        return seen, rewards, terminated, truncated, infos

    def _shown(self, look: Look, known: Array | None = None) -> Look:
        seen, infos = look
        if self._viewer:
            self._viewer.show(lambda kind: self._observe(self._batch, kind)[0])
        if self._setup.obs_type == "text":
            seen = tuple(map(_text, seen))
        return seen, self._known_for(infos, known)

    def _known_for(self, infos: Json, known: Array | None) -> Json:
        """Each key has a twin with an underscore, which says for which rows it is known."""
        if self._widens_masks():
            infos["action_mask"] = self._setup.widen_mask(infos["action_mask"])
        for key in [] if known is None else [key for key in infos if key[0] != "_"]:
            assert known is not None
            infos[key], infos["_" + key] = infos[key].copy(), known.copy()
            infos[key][~known] = 0
        return infos

    def set_options(self, mask: Any = None, /, **changes: Any) -> None:
        """Changes the game's options or `opponent`, from each game's next episode on.

        A value may be a list, with one for each game. Given a `mask`, only its rows change.
        """
        self._change(changes, self._games_in(mask, "mask"))

    def _change(self, changes: Json, mask: Array | None) -> None:
        before = self._rows or [self._setup.params] * self.num_games
        wanted = spread(changes, self.num_games)
        self._assign(
            [
                self._setup.row(wanted[i], before[i]) if mask is None or mask[i] else None
                for i in range(self.num_games)
            ]
        )

    def _assign(self, rows: Sequence[Json | None]) -> None:
        self._idle().assign(list(rows))
        before = self._rows or [self._setup.params] * self.num_games
        self._rows = [new or old for new, old in zip(rows, before, strict=True)]

    def _games_in(self, rows: Any, name: str) -> Array | None:
        if rows is None:
            return None
        mask = np.asarray(rows)
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise ValueError(
                f"{name} is {self.num_envs} booleans, not {mask.dtype} of shape {mask.shape}"
            )
        return np.asarray(mask.reshape(self.num_games, -1).any(axis=1))

    def _form(self) -> object:
        return self._setup.form, self.autoreset_mode, self.num_games

    def snapshot(self) -> Snapshot:
        """Keeps all that decides the future of every game."""
        if not self._idle().started:
            raise ResetNeeded("call reset before snapshot")
        snapshot = self._batch.snapshot()
        snapshot._kept.update(form=self._form(), rows=self._rows)
        return snapshot

    def restore(self, snapshot: Snapshot, seed: int | None = None) -> Look:
        """Goes back to a snapshot, which stays, and gives what `reset` does.

        With a seed, each game's secrets and future luck are drawn afresh.
        """
        snapshot._check_fits(self._form())
        self._check_received()
        self._batch.restore(snapshot, checked_seed(seed))
        self._rows = snapshot._get("rows")
        return self._shown(self._batch.reset(None, np.zeros(self.num_games, bool)))

    def forget(self, snapshot: Snapshot) -> None:
        """Frees a snapshot. One that a daemon holds otherwise stays until `close`."""
        self._idle().forget(snapshot)

    def render(self) -> tuple[Any, ...] | None:
        """The screen of each game, or for `ansi` its text."""
        kind = {"rgb_array": "rgb", "ansi": "text"}.get(self.render_mode or "")
        return self._observe(self._idle(), kind) if kind else None

    @staticmethod
    def _observe(batch: Many, kind: str) -> tuple[Any, ...]:
        rows = batch.observe(kind)
        return tuple(map(_text, rows) if kind == "text" else rows)

    def action_masks(self) -> Array:
        """Which actions mean something now, in each row."""
        return self._setup.widen_mask(self._idle().observe("mask")).astype(bool)

    def close_extras(self, **kwargs: Any) -> None:
        """Frees the games."""
        self._sent = self._direct = False
        for each in (vars(self).get("_batch"), self._viewer):
            if each:
                each.close()

    def __getstate__(self) -> Json:
        self._idle()
        return vars(self)

    def __copy__(self) -> Self:
        return deepcopy(self)


def _text(row: Array) -> str:
    return row.tobytes().partition(b"\0")[0].decode(errors="replace")


class SelfPlay(VectorEnv):
    """`num_games` two-seat games with both seats held: rows 2i and 2i + 1 are those of game i.

    `info["acting"]` says which rows have a move; the actions of the others are ignored.
    """

    _all_seats = True

    def __init__(self, game: str, num_games: int = 1, **keywords: Any) -> None:
        super().__init__(game, num_games, **keywords)

"""The Gymnasium environment of every game."""

import copy
import operator
import struct
from typing import Any, Self

import gymnasium
import numpy as np

from playfield._encoding import Array, Json, decode_array
from playfield._instance import RENDER_MODES, Instance, Snapshot, flags_of, infos_of
from playfield._prepared import Frame
from playfield._setup import TURN_BASED_FPS, Setup
from playfield.client import Client

_read_reward = struct.Struct("<f").unpack_from


class Env(gymnasium.Env[Array, Any]):
    """One seat of a game, as `gymnasium.make("playfield/Pong-v1", ...)` makes it.

    The keywords are obs_type, repeat, sticky, max_steps, seat, opponent, full_action_space,
    action_mask, score, record, ranked, player, rules, those of `Client`, and the game's options.
    """

    metadata: Json = {"render_modes": RENDER_MODES, "render_fps": TURN_BASED_FPS}  # noqa: RUF012

    def __init__(self, game: str, *, render_mode: str | None = None, **keywords: Any) -> None:
        self._setup = setup = Setup(game, all_seats=False, **keywords)
        self._instance = Instance(setup)
        self.metadata = setup.metadata(self.metadata, render_mode)
        self.render_mode = render_mode
        self.observation_space = setup.observation_space()
        self.action_space = setup.action_space()
        self.action_names = setup.action_names
        self.description = setup.description

    @property
    def client(self) -> Client:
        """The environment's own connection to its daemon."""
        return self._instance.link().client

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Array, Json]:
        """Starts an episode. Without a seed, its own derives from the last."""
        frame = self._instance.reset(seed)
        super().reset(seed=None if seed is None else operator.index(seed))
        return self._view(frame)

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Json]:
        """Plays an action, given by number or name, up to the seat's next move."""
        instance, setup = self._instance, self._setup
        frame = block, layout = instance.step(instance.number(action))
        places = layout.places
        shape, dtype, offset = places[setup.obs_type]
        observation: Array = np.ndarray(shape[2:], dtype, block, offset)
        info = infos_of(frame, setup)[0] if layout.news or setup.action_mask or setup.score else {}
        terminated, truncated = flags_of(frame)
        reward = _read_reward(block, places["reward"].offset)[0]
        return observation, reward, terminated, truncated, info

    def render(self) -> Any:
        """The screen for `rgb_array`, or the text view for `ansi`."""
        return self._instance.render(self.render_mode)

    def close(self) -> None:
        """Frees the game. An unfinished recording is stored as abandoned."""
        self._instance.close()

    def action_masks(self) -> Array:
        """Which actions mean something now, by the name that maskable agents look for."""
        block, layout = self._instance.call_raw("observe", observe="mask")
        return self._setup.widen_mask(layout.places["mask"].rows(block)[0]).astype(bool)

    def observe(self, kind: str) -> Any:
        """Another observation of the game as it stands: `state`, `text` or `hash`, say."""
        seen = self._instance.call("observe", observe=kind)["seats"][0]["obs"][kind]
        return decode_array(seen) if kind in ("gray", "rgb") else seen

    def snapshot(self) -> Snapshot:
        """Keeps all that decides the future, until `forget` or `close`."""
        return self._instance.snapshot()

    def restore(self, snapshot: Snapshot) -> tuple[Array, Json]:
        """Goes back to a snapshot, which stays, and gives what `reset` does."""
        return self._view(self._instance.restore(snapshot))

    def forget(self, snapshot: Snapshot) -> None:
        """Frees a snapshot."""
        self._instance.forget(snapshot)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def _view(self, frame: Frame) -> tuple[Array, Json]:
        block, layout = frame
        return layout.places[self._setup.obs_type].rows(block)[0], infos_of(frame, self._setup)[0]

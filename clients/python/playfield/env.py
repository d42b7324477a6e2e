"""The Gymnasium environment of every game."""

from copy import deepcopy
from typing import Any, Self

import gymnasium
import numpy as np

from playfield._actions import checked_seed
from playfield._backend import Single, Snapshot
from playfield._encoding import Array, Json, Look, Step
from playfield._setup import RENDER_MODES, TURN_BASED_FPS, Setup
from playfield._single import open_single, render
from playfield._viewer import Viewer
from playfield.client import Client


class Env(gymnasium.Env[Any, Any]):
    """One seat of a game, as `gymnasium.make("playfield/Pong-v1", ...)` makes it.

    The keywords are obs_type, repeat, sticky, max_steps, seat, opponent, full_action_space,
    action_mask, score, rules; the pipeline's frame_stack, img_size, channels, episodic_life,
    clip_reward and noop_max; record, ranked, player and those of `Client`; and the game's options.
    It plays in this process, unless it has `address`, `record` or `ranked`.
    """

    metadata: Json = {"render_modes": RENDER_MODES, "render_fps": TURN_BASED_FPS}  # noqa: RUF012

    def __init__(
        self, game: str, *, render_mode: str | None = None, copy: bool = True, **keywords: Any
    ) -> None:
        setup = Setup(game, all_seats=False, **keywords)
        self.metadata = setup.metadata(self.metadata, render_mode)
        viewer = Viewer(setup.description["title"], self.metadata["render_fps"])
        self._instance: Single = open_single(
            setup, viewer if render_mode == "human" else None, copy=copy
        )
        self.render_mode = render_mode
        self.observation_space = setup.observation_space()
        self.action_space = setup.action_space()
        self.action_names = setup.action_names
        self.description = setup.description

    @property
    def client(self) -> Client:
        """The environment's own connection to its daemon, or else to the private one."""
        return self._instance.client

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> Look:
        """Starts an episode. Without a seed, its own derives from the last.

        `options` may change the game's options and `opponent`, for this episode and those after it.
        """
        seed, setup = checked_seed(seed), self._instance.setup
        changes = options and setup.own_changes(options)
        looks = self._instance.reset(seed, setup.changed(changes) if changes else None)
        super().reset(seed=seed)
        return looks[0]

    def step(self, action: Any) -> Step:
        """Plays an action, given by number or name, up to the seat's next move."""
        return self._instance.play(action)

    def render(self) -> Any:
        """The screen for `rgb_array`, or the text view for `ansi`."""
        return render(self._instance, self.render_mode)

    def close(self) -> None:
        """Frees the game. An unfinished recording is stored as abandoned."""
        self._instance.close()

    def action_masks(self) -> Array:
        """Which actions mean something now, by the name that maskable agents look for."""
        return self._instance.setup.widen_mask(np.array(self.observe("mask"))).astype(bool)

    def observe(self, kind: str) -> Any:
        """Another observation of the game as it stands: `state`, `text` or `hash`, say."""
        return self._instance.observe(kind)

    def snapshot(self) -> Snapshot:
        """Keeps all that decides the future."""
        snapshot = self._instance.snapshot()
        snapshot._kept["form"] = self._instance.setup.form
        return snapshot

    def restore(self, snapshot: Snapshot, seed: int | None = None) -> Look:
        """Goes back to a snapshot, which stays, and gives what `reset` does.

        With a seed, the secrets and the future luck are drawn afresh, as a fair search needs.
        """
        snapshot._check_fits(self._instance.setup.form)
        return self._instance.restore(snapshot, checked_seed(seed))[0]

    def forget(self, snapshot: Snapshot) -> None:
        """Frees a snapshot. One that a daemon holds otherwise stays until `close`."""
        self._instance.forget(snapshot)

    def __copy__(self) -> Self:
        return deepcopy(self)

    # What the wrappers that were written for the Arcade Learning Environment ask for.

    def get_action_meanings(self) -> list[str]:
        """Names in that style. Wrappers insist that a FIRE is action 1, so ours is BUTTON."""
        names = ["NOOP", *(name.upper() for name in self.action_names[1:])]
        return ["BUTTON" if name == "FIRE" else name for name in names]

    @property
    def ale(self) -> "_Console":
        """The lives and the screen."""
        return _Console(self._instance)

    @property
    def _frameskip(self) -> int:
        return int(self._instance.setup.params["repeat"])


class _Console:
    def __init__(self, game: Single) -> None:
        self._game = game

    def lives(self) -> int:
        return self._game.lives()

    def getScreenRGB(self, out: Array | None = None) -> Array:  # noqa: N802
        return self._give(self._game.observe("rgb"), out)

    def getScreenGrayscale(self, out: Array | None = None) -> Array:  # noqa: N802
        return self._give(self._game.brightness(), out)

    @staticmethod
    def _give(screen: Array, out: Array | None) -> Array:
        if out is None:
            return screen
        if out.shape != screen.shape:
            raise ValueError(
                f"the screen is {screen.shape}, not {out.shape}: Atari wrappers need obs_type='rgb'"
                " and no img_size, as in playfield-rgb/Breakout-v1"
            )
        out[...] = screen
        return out

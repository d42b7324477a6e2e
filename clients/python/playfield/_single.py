"""Opens one game on the backend that it needs, behind the pipeline if it has one."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playfield import _native
from playfield._backend import Single, Snapshot
from playfield._encoding import Array, Look, Step
from playfield._instance import Instance
from playfield._local import LocalInstance
from playfield._setup import Setup
from playfield._viewer import Viewer
from playfield.client import Client


def open_single(setup: Setup, viewer: Viewer | None, *, copy: bool = True) -> Single:
    """With a viewer it is shown as it is played. Without `copy`, observations share one array."""
    game: Single = LocalInstance(setup) if setup.local else Instance(setup)
    plain = setup.pipeline.keys() <= {"img_size"} and copy and not viewer
    return game if plain else Pipeline(game, viewer, copy)


def render(game: Single, mode: str | None, row: int = 0) -> Any:
    """The screen, or the text of a held seat. A viewer has shown each step already."""
    return (
        game.observe("rgb" if mode == "rgb_array" else "text", row)
        if mode in ("rgb_array", "ansi")
        else None
    )


class Pipeline:
    """A `Single` that does to another what a vector's pipeline does to each of its games."""

    def __init__(self, game: Single, viewer: Viewer | None, copy: bool) -> None:
        self._game, self._viewer = game, viewer
        self._reused: dict[int, Array] | None = None if copy else {}
        self._frames: list[tuple[Any, ...]] = []  # by held seat, the oldest first
        self._lives: list[int] = []
        self._goes_on = False  # only a life has ended

    @property
    def setup(self) -> Setup:
        return self._game.setup

    @property
    def client(self) -> Client:
        return self._game.client

    def reset(self, seed: int | None, setup: Setup | None = None) -> Sequence[Look]:
        goes_on, self._goes_on = self._goes_on and seed is None and not setup, False
        looks = self._game.look() if goes_on else self._game.reset(seed, setup)
        if not goes_on and (noop_max := self.setup.pipeline.get("noop_max")):
            self._game.open_idly(noop_max)
            looks = self._game.look()
        self._frames = [(seen,) * self.setup.pipeline.get("frame_stack", 1) for seen, _ in looks]
        self._lives = [info.get("lives", 0) for _, info in looks]
        return self._present(looks)

    def step(self, *actions: Any) -> Sequence[Step]:
        steps, pipeline = self._game.step(*actions), self.setup.pipeline
        seen, rewards, (terminated, *_), (truncated, *_), infos = zip(*steps, strict=True)
        before, self._lives = self._lives, [info.get("lives", 0) for info in infos]
        lost = any(0 < now < then for now, then in zip(self._lives, before, strict=True))
        lost = lost and bool(pipeline.get("episodic_life"))
        self._goes_on = lost and not (terminated or truncated)
        self._frames = [(*old[1:], new) for old, new in zip(self._frames, seen, strict=True)]
        if pipeline.get("clip_reward"):
            rewards = tuple(float((each > 0) - (each < 0)) for each in rewards)
        looks = self._present(list(zip(seen, infos, strict=True)))
        return [
            (shaped, reward, terminated or lost, truncated, info)
            for (shaped, info), reward in zip(looks, rewards, strict=True)
        ]

    def play(self, action: Any) -> Step:
        return self.step(action)[0]

    def _present(self, looks: Sequence[Look]) -> list[Look]:
        if self._viewer:
            self._viewer.show(self._game.observe)
        return [(self._shaped(row), info) for row, (_, info) in enumerate(looks)]

    def _shaped(self, row: int) -> Any:
        frames, channels = self._frames[row], self.setup.pipeline.get("channels")
        if self.setup.obs_type == "text":
            return frames[0]
        if channels:
            shaped = np.dstack(frames)
            shaped = (
                np.ascontiguousarray(shaped.transpose(2, 0, 1)) if channels == "first" else shaped
            )
        else:
            shaped = np.array(frames if len(frames) > 1 else frames[0])
        if self._reused is not None:
            np.copyto(self._reused.setdefault(row, shaped), shaped)
            return self._reused[row]
        return shaped

    def look(self) -> Sequence[Look]:
        return self._present(self._game.look())

    def open_idly(self, noop_max: int) -> None:
        self._game.open_idly(noop_max)

    def observe(self, kind: str, row: int = 0) -> Any:
        return self._game.observe(kind, row)

    def lives(self) -> int:
        return self._game.lives()

    def brightness(self) -> Array:
        return self._game.brightness()

    def snapshot(self) -> Snapshot:
        snapshot = self._game.snapshot()
        snapshot._kept["pipeline"] = self._frames, self._lives, self._goes_on
        return snapshot

    def restore(self, snapshot: Snapshot, seed: int | None) -> Sequence[Look]:
        kept = snapshot._get("pipeline")
        looks = self._game.restore(snapshot, seed)
        self._frames, self._lives, self._goes_on = kept
        return self._present(looks)

    def forget(self, snapshot: Snapshot) -> None:
        self._game.forget(snapshot)

    def here(self) -> _native.Instance:
        return self._game.here()

    def close(self) -> None:
        self._game.close()
        if self._viewer:
            self._viewer.close()

"""One game on a daemon, under the Gymnasium and PettingZoo environments."""

import contextlib
import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from playfield import _native
from playfield._actions import number_of, random_seed
from playfield._backend import Snapshot
from playfield._encoding import Array, Json, Look, Step, decode_array
from playfield._hosted import History, Hosted, chained, listed
from playfield._prepared import Frame
from playfield._setup import Setup
from playfield.client import Client
from playfield.errors import DaemonError, NotFoundError, RefusedError

STEPS_A_REQUEST = 10_000  # of a history that is played again


class Instance(Hosted):
    """A `Single`. Its history has each step's action or pair, and redrawing seeds as strings."""

    module = "env"
    action_field = "action"

    def __init__(self, setup: Setup) -> None:
        self._started = False
        self._seed: str | None = None  # a ranked game hides it
        self._moves: History = ()
        self._opening: tuple[list[float], bool] | None = None  # its rewards, and whether it ended
        super().__init__(setup)

    def _has_history(self) -> bool:
        return not self._started or self._seed is not None

    def _check_copyable(self) -> None:
        if not self._has_history():
            raise RefusedError("a ranked game hides its seed, so it cannot be copied once reset")

    def __getstate__(self) -> Json:
        self._check_copyable()
        return super().__getstate__() | {"_moves": listed(self._moves)}

    def __setstate__(self, state: Json) -> None:
        vars(self).update(state, _moves=chained(state["_moves"]))

    def _create(self, client: Client) -> str:
        self._check_copyable()
        made = _create(client, self.setup, self._seed if self._started else None)
        if not self._started:
            self._begin_with(made)
        for redraws, events in itertools.groupby(listed(self._moves), lambda x: isinstance(x, str)):
            while part := list(itertools.islice(events, 1 if redraws else STEPS_A_REQUEST)):
                if redraws:
                    self._redraw(client, made["env"], int(part[0]))
                else:
                    client.call("env.run", env=made["env"], actions=part, observe=[])
        return str(made["env"])

    def _begin(self, seed: str | None, rewards: list[float], over: bool) -> None:
        opening = (rewards, over) if over or any(rewards) else None
        self._seed, self._moves, self._opening = seed, (), opening

    def _begin_with(self, made: Json) -> None:
        rewards = [seat["reward"] for seat in made["seats"]]
        self._begin(made.get("seed"), rewards, made["terminated"] or made["truncated"])

    def _note_reset(self, frame: Frame) -> None:
        self._begin(frame[1].news.get("seed"), _rows(frame, "reward").tolist(), any(_flags(frame)))
        self._started = True

    def reset(self, seed: int | None, setup: Setup | None = None) -> Sequence[Look]:
        """Starts an episode. The first is the one it was created with, unless there is a seed."""
        if self._link and not self._in_doubt and not setup:
            with contextlib.suppress(DaemonError, NotFoundError):
                if seed is None and not self._started:
                    self._started = True
                    return self.look()
                return self._looks(self.call_raw("reset", self._note_reset, seed=seed))
        if seed is None and self._started and self._seed is not None:
            seeds = [self._seed, *(each for each in listed(self._moves) if isinstance(each, str))]
            seed = _native.next_seed(int(seeds[-1]))
        setup, made = setup or self.setup, {}

        def create(client: Client) -> str:
            made.update(_create(client, setup, seed))
            return str(made["env"])

        self._relink(create, setup, in_doubt=True)
        self._started, self.setup = False, setup
        self._begin_with(made)
        self._started, self._in_doubt = True, False
        return self.look()

    def look(self) -> Sequence[Look]:
        return self._looks(self.call_raw("observe"))

    def _looks(self, frame: Frame) -> list[Look]:
        setup, layout = self.setup, frame[1]
        columns: dict[str, Any] = {}
        if setup.score:
            columns["score"] = _rows(frame, "score").tolist()
        if setup.action_mask:
            columns["action_mask"] = setup.widen_mask(_rows(frame, "mask"))
        if "lives" in layout.places:
            columns["lives"] = _rows(frame, "lives").tolist()
        if setup.seats > 1:
            columns["acting"] = _rows(frame, "acting").view(bool).tolist()
        news = layout.news if "replay" in layout.news else {}  # what became of a recorded episode
        return [
            (self._seen(frame, row), {key: values[row] for key, values in columns.items()} | news)
            for row in range(setup.seats)
        ]

    def _seen(self, frame: Frame, row: int) -> Any:
        kind = self.setup.obs_type
        if kind == "text":
            return self.observe("text", row)
        if size := self.setup.pipeline.get("img_size"):
            return _shrunk(_rows(frame, "rgb")[row], kind, *size)
        return _rows(frame, kind)[row]

    def _advance(self, move: tuple[int, ...]) -> Frame:
        text = b"%d" % move if len(move) == 1 else b"[%d,%d]" % move

        def note(_: Frame) -> None:
            self._moves = self._moves, move[0] if len(move) == 1 else move

        return self._ask(lambda to: to.step(text), note)

    def step(self, *actions: Any) -> Sequence[Step]:
        move = tuple(number_of(action, self.setup.action_names) for action in actions)
        if not self._started:
            self.link()
            raise ResetNeeded("call reset before step")
        owed, over = self._opening or (None, False)
        frame = self.call_raw("observe") if over else self._advance(move)
        self._opening = None
        rewards = _rows(frame, "reward")
        if owed:
            rewards += owed
        return [
            (seen, reward, *_flags(frame), info)
            for (seen, info), reward in zip(self._looks(frame), rewards.tolist(), strict=True)
        ]

    def play(self, action: Any) -> Step:
        return self.step(action)[0]

    def open_idly(self, noop_max: int) -> None:
        seed = random_seed() if self._seed is None else int(self._seed)
        for _ in range(_native.noops(noop_max, self.setup.params["repeat"], seed)):
            owed, over = self._opening or ([0.0] * self.setup.seats, False)
            if over:
                break
            frame = self._advance((0,) * self.setup.seats)
            self._opening = (_rows(frame, "reward") + owed).tolist(), any(_flags(frame))

    def observe(self, kind: str, row: int = 0) -> Any:
        seen = self.call("observe", observe=kind)["seats"][row]["obs"][kind]
        return decode_array(seen) if kind in ("gray", "rgb") else seen

    def lives(self) -> int:
        return int(self.call("observe", observe=[])["seats"][0].get("lives", 0))

    def brightness(self) -> Array:
        rgb = self.observe("rgb")
        return _shrunk(rgb, "gray", *rgb.shape[:2])

    def snapshot(self) -> Snapshot:
        if not self._started:
            raise ResetNeeded("call reset before snapshot")
        return super().snapshot()

    def restore(self, snapshot: Snapshot, seed: int | None) -> Sequence[Look]:
        then = snapshot._get("hosted")._detached()
        if seed is not None:
            then._moves = then._moves, str(seed)
        self._go_back(snapshot, then, seed)
        return self.look()

    def here(self) -> _native.Instance:
        self.link()
        if self._seed is None:
            raise RefusedError("a ranked game hides its seed, so it cannot be searched")
        game = _native.Instance(self.setup.prepared(), int(self._seed))
        for event in listed(self._moves):
            if isinstance(event, str):
                game = game.clone(int(event))
            else:
                game.step(*np.atleast_1d(event))
        return game


def _create(client: Client, setup: Setup, seed: int | str | None) -> Json:
    """Raw replies have no text and no small pictures, so those come another way."""
    kind = "rgb" if "img_size" in setup.pipeline else setup.obs_type
    observe = [kind] * (kind != "text") + ["mask"] * setup.action_mask
    return client.call("env.create", **setup.params | {"observe": observe}, seed=seed)


def _rows(frame: Frame, name: str) -> Array:
    block, layout = frame
    return layout.places[name].rows(block)


def _flags(frame: Frame) -> tuple[bool, bool]:
    """Whether it has terminated, and whether it is truncated."""
    block, layout = frame
    places = layout.places
    return block[places["terminated"].offset] != 0, block[places["truncated"].offset] != 0


def _shrunk(rgb: Array, kind: str, height: int, width: int) -> Array:
    """A small picture, in which each byte is halfway between the extremes of its patch."""
    values = rgb if kind == "rgb" else (rgb @ np.array([77, 150, 29]) + 128) >> 8
    rows, columns = (
        -(-np.arange(n) * whole // n) for n, whole in zip((height, width), rgb.shape, strict=False)
    )
    low, high = (
        extreme.reduceat(extreme.reduceat(values, rows), columns, axis=1).astype(np.uint16)
        for extreme in (np.minimum, np.maximum)
    )
    return np.asarray((low + high + 1) >> 1, np.uint8)

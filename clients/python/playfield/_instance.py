"""One hosted game, under the Gymnasium and PettingZoo environments."""

import operator
from dataclasses import dataclass
from typing import Any

from gymnasium.error import ResetNeeded

from playfield._encoding import Array, Json
from playfield._hosted import Hosted
from playfield._prepared import Frame
from playfield._setup import Setup
from playfield.client import Client
from playfield.errors import ProtocolError, RefusedError

RENDER_MODES = ["rgb_array", "ansi"]
STEPS_A_REQUEST = 10_000  # of a history that is played again

# What a step plays: an action, or one for each of two seats.
Move = int | tuple[int, ...]


@dataclass(frozen=True)
class Snapshot:
    """A moment that an environment can go back to. The daemon holds the game itself."""

    number: int
    handle: str
    seed: str | None
    moves: tuple[Move, ...]
    opening: tuple[list[float], bool] | None


class Instance(Hosted):
    """A game whose reset neither pays nor ends, as environments need.

    An opponent who moves first may do either. Then the first step reports it, as in a vector.
    """

    module = "env"
    action_field = "action"

    def __init__(self, setup: Setup) -> None:
        self._numbers: dict[object, int] = {name: i for i, name in enumerate(setup.action_names)}
        self._numbers.update((i, i) for i in range(len(setup.action_names)))
        self._started = False
        self._seed: str | None = None  # a ranked game hides it
        self._moves: list[Move] = []
        self._opening: tuple[list[float], bool] | None = None  # its rewards, and whether it ended
        super().__init__(setup)

    def _create(self, client: Client) -> str:
        self._check_copyable()
        view = client.call("env.create", **self.setup.params, seed=self._seed)
        for first in range(0, len(self._moves), STEPS_A_REQUEST):
            moves = self._moves[first : first + STEPS_A_REQUEST]
            client.call("env.run", env=view["env"], actions=moves, observe=[])
        if not self._started:
            rewards = [seat["reward"] for seat in view["seats"]]
            self._begin(view.get("seed"), rewards, view["terminated"] or view["truncated"])
        return str(view["env"])

    def _check_copyable(self) -> None:
        if self._started and self._seed is None:
            raise RefusedError("a ranked game hides its seed, so it cannot be copied once reset")

    def __getstate__(self) -> Json:
        self._check_copyable()
        return super().__getstate__()

    def _begin(self, seed: str | None, rewards: list[float], over: bool) -> None:
        self._seed, self._moves = seed, []
        self._opening = (rewards, over) if over or any(rewards) else None

    def number(self, action: Any) -> int:
        """Checks an action, which is a number of any integer type or a name."""
        try:
            return self._numbers[action if isinstance(action, str) else operator.index(action)]
        except (KeyError, TypeError):
            names = self.setup.action_names
            raise ValueError(
                f"an action is an integer from 0 to {len(names) - 1} or a name"
                f" such as {names[-1]!r}, not {action!r}"
            ) from None

    def reset(self, seed: int | None) -> Frame:
        """Starts an episode. The first is the one it was created with, unless there is a seed."""
        if not self._started and seed is None:
            frame = self.call_raw("observe")
        else:
            block, layout = frame = self.call_raw("reset", seed=seed)
            rewards = layout.places["reward"].rows(block).tolist()
            self._begin(layout.news.get("seed"), rewards, any(flags_of(frame)))
        self._started = True
        return frame

    def step(self, move: Move) -> Frame:
        """Plays checked actions."""
        if not self._started:
            raise ResetNeeded("call reset before step")
        call = (self._link or self.link()).step
        if self._opening:
            return self._first_step(move, *self._opening)
        self._moves.append(move)  # first, since an interrupted step is still played
        try:
            return call(b"%d" % move if isinstance(move, int) else b"[%d,%d]" % move)
        except ProtocolError:
            self._moves.pop()
            raise

    def _first_step(self, move: Move, rewards: list[float], over: bool) -> Frame:
        self._opening = None
        block, layout = self.call_raw("observe") if over else self.step(move)
        layout.places["reward"].rows(block)[:] += rewards
        return block, layout

    def render(self, mode: str | None, seat: int = 0) -> Array | str | None:
        """The screen, or the text view of one of the held seats."""
        if mode == "ansi":
            return str(self.call("observe", observe="text")["seats"][seat]["obs"]["text"])
        if mode == "rgb_array":
            block, layout = self.call_raw("observe", observe="rgb")
            picture: Array = layout.places["rgb"].rows(block)[0]
            return picture
        return None

    def snapshot(self) -> Snapshot:
        """Has the daemon keep the game as it stands."""
        if not self._started:
            raise ResetNeeded("call reset before snapshot")
        number = self.call("snapshot")["snapshot"]
        return Snapshot(number, self.link().handle, self._seed, tuple(self._moves), self._opening)

    def restore(self, snapshot: Snapshot) -> Frame:
        """Goes back to a snapshot."""
        frame = self.call_raw("restore", snapshot=self._own(snapshot))
        self._seed, self._moves = snapshot.seed, list(snapshot.moves)
        self._opening = snapshot.opening
        return frame

    def forget(self, snapshot: Snapshot) -> None:
        """Frees a snapshot."""
        self.call("forget", snapshot=self._own(snapshot))

    def _own(self, snapshot: Snapshot) -> int:
        if snapshot.handle != self.link().handle:
            raise ValueError("a snapshot belongs to the environment that took it, not to a copy")
        return snapshot.number


def flags_of(frame: Frame) -> tuple[bool, bool]:
    """Whether an instance has terminated, and whether it is truncated."""
    block, layout = frame
    places = layout.places
    return block[places["terminated"].offset] != 0, block[places["truncated"].offset] != 0


def infos_of(frame: Frame, setup: Setup) -> list[Json]:
    """The `info` of each held seat."""
    block, layout = frame
    infos: list[Json] = [{} for _ in range(setup.seats)]
    if setup.score:
        for info, score in zip(infos, layout.places["score"].rows(block).tolist(), strict=True):
            info["score"] = score
    if setup.action_mask:
        masks = setup.widen_mask(layout.places["mask"].rows(block))
        for info, mask in zip(infos, masks, strict=True):
            info["action_mask"] = mask
    if "replay" in layout.news:  # what became of a recorded episode
        for info in infos:
            info.update(layout.news)
    return infos

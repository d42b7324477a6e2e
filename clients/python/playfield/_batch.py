"""A hosted vector of games, under the vector environments."""

import binascii
import sys
from collections.abc import Sequence

import numpy as np
from gymnasium.error import ResetNeeded

from playfield._encoding import Array, Json
from playfield._hosted import Hosted
from playfield._prepared import Frame, PreparedCall
from playfield._setup import Setup
from playfield.client import Client
from playfield.errors import LimitError


def _packed(values: bytes) -> bytes:
    return b'"%s"' % binascii.b2a_base64(values, newline=False)


class Batch(Hosted):
    """`count` games. For copies it keeps up to `history_bytes` of what was done to them."""

    module = "vec"
    action_field = "actions"

    def __init__(self, setup: Setup, count: int, autoreset: str, history_bytes: int) -> None:
        if setup.params["ranked"]:
            raise ValueError("a vector enters no table; ranked play needs a single environment")
        self._params: Json = setup.params | {
            "count": count,
            "autoreset": autoreset,
            "score": setup.score,
        }
        self._seed: str | None = None
        self._started = False
        # The actions of each step and the parameters of each reset, or None once it is too long.
        self._history: list[bytes | Json] | None = []
        self._history_bytes = self._room_bytes = history_bytes
        super().__init__(setup)

    def _create(self, client: Client) -> str:
        history = self._whole_history()
        made = client.call("vec.create", **self._params, seed=self._seed, encoding="raw")
        self._seed = made["seed"]
        unseen = {"vec": made["vec"], "observe": [], "score": False}
        step = PreparedCall(client, "vec.step", unseen, self.action_field)
        for event in history:
            if isinstance(event, bytes):
                step(_packed(event))
            else:
                client.call("vec.reset", **unseen, **event)
        return str(made["vec"])

    def _whole_history(self) -> list[bytes | Json]:
        if self._history is None:
            raise LimitError(
                "this vector cannot be copied: its actions since it was last reset with a seed"
                f" take more than history_bytes, which is {self._history_bytes}"
            )
        return self._history

    def __getstate__(self) -> Json:
        self._whole_history()
        return super().__getstate__()

    def _remember(self, event: bytes | Json, size_bytes: int) -> None:
        self._room_bytes -= size_bytes
        if self._room_bytes < 0:
            self._history = None
        elif self._history is not None:
            self._history.append(event)

    def reset(self, seeds: Sequence[int | None] | None, mask: Array | None) -> Frame:
        """Starts new episodes in the instances of the mask, or in all."""
        event: Json = {"seeds": None if seeds is None else list(seeds)}
        if mask is not None:
            event["mask"] = binascii.b2a_base64(mask.tobytes(), newline=False).decode()
        afresh = seeds is not None and None not in seeds and (mask is None or mask.all())
        if afresh and not self._link:
            self._history = []  # a copy need not play what is about to be wiped out
        frame = self.call_raw("reset", **event)
        if afresh:
            self._history, self._room_bytes = [], self._history_bytes
        self._remember(event, sum(map(sys.getsizeof, [event, *event.values(), *(seeds or ())])))
        self._started = True
        return frame

    def step(self, actions: Array) -> Frame:
        """Checks and plays an action for each seat of each instance."""
        if not self._started:
            raise ResetNeeded("call reset before step")
        rows, limit = self._params["count"] * self.setup.seats, len(self.setup.action_names)
        if actions.shape != (rows,) or actions.dtype.kind not in "iu":
            raise ValueError(
                f"actions are {rows} integers, not {actions.dtype} of shape {actions.shape}"
            )
        wide = actions.astype(np.int64, copy=False).view(np.uint64)  # negatives become huge
        if wide.max() >= limit:
            row = int(np.argmax(wide >= limit))
            raise ValueError(f"action {row} is {actions[row]}, outside 0 to {limit - 1}")
        values = actions.astype("<u2").tobytes()
        call = (self._link or self.link()).step
        try:
            frame = call(_packed(values))
        except KeyboardInterrupt:  # the step is still played
            self._remember(values, sys.getsizeof(values))
            raise
        self._remember(values, sys.getsizeof(values))
        return frame

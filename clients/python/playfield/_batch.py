"""A vector of games on a daemon, under the vector environments."""

import binascii
import contextlib
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from playfield._actions import checked, random_seed
from playfield._backend import Snapshot
from playfield._encoding import Array, Json, Look, VectorStep
from playfield._hosted import History, Hosted, chained, listed
from playfield._prepared import Frame, PreparedCall
from playfield._setup import Setup
from playfield.client import Client
from playfield.errors import DaemonError, LimitError, NotFoundError


def _packed(values: bytes) -> bytes:
    return b'"%s"' % binascii.b2a_base64(values, newline=False)


class Batch(Hosted):
    """A `Many`. It keeps up to `history_bytes` of what was done to it.

    In its history, bytes are a step's actions, a dictionary is a reset's parameters, a list is an
    assignment's rows, and a number is a redrawing seed.
    """

    module = "vec"
    action_field = "actions"
    _rows: list[Json | None] | None = None  # the last that each game was assigned
    _arrays: Sequence[Array] = ()
    _sent: bytes | None = None
    _last: Frame | None = None

    def __init__(self, setup: Setup, count: int, autoreset: str, history_bytes: int) -> None:
        if setup.params["ranked"]:
            raise ValueError("a vector enters no table; ranked play needs a single environment")
        self._params: Json = {**setup.params, **setup.pipeline, "count": count}
        self._params |= {"autoreset": autoreset, "score": setup.score}
        self._params["lives"] = setup.description.get("lives") or None
        self._seed: str | None = None
        self._started = False
        self._history: History | None = ()  # None once it is too long
        self._history_bytes = self._room_bytes = history_bytes
        super().__init__(setup)

    @property
    def started(self) -> bool:
        return self._started

    def _has_history(self) -> bool:
        return self._history is not None

    def _whole_history(self) -> list[Any]:
        if self._history is None:
            raise LimitError(
                "this vector cannot be copied: its actions since it was last reset with a seed"
                f" take more than history_bytes, which is {self._history_bytes}"
            )
        return listed(self._history)

    def __getstate__(self) -> Json:
        return super().__getstate__() | {"_history": self._whole_history(), "_last": None}

    def __setstate__(self, state: Json) -> None:
        vars(self).update(state, _history=chained(state["_history"]))

    def _create(self, client: Client) -> str:
        history = self._whole_history()
        made = client.call("vec.create", **self._params, seed=self._seed, encoding="raw")
        self._seed = made["seed"]
        unseen = {"vec": made["vec"], "observe": [], "score": False}
        step = PreparedCall(client, "vec.step", unseen, self.action_field)
        for event in history:
            if isinstance(event, bytes):
                step(_packed(event))
            elif isinstance(event, dict):
                client.call("vec.reset", **unseen, **event)
            elif isinstance(event, list):
                client.call("vec.assign", vec=made["vec"], rows=event)
            else:
                self._redraw(client, made["vec"], event)
        return str(made["vec"])

    def _remember(self, event: Any, *parts: object) -> None:
        self._room_bytes -= sum(map(sys.getsizeof, (event, *parts)))
        whole = self._history is not None and self._room_bytes >= 0
        self._history = (self._history or (), event) if whole else None

    def _forget_the_past(self) -> None:
        history = chained([self._rows] if self._rows else [])
        self._history, self._room_bytes = history, self._history_bytes

    def reset(self, seeds: Array | None, mask: Array | None) -> Look:
        event: Json = {"seeds": None if seeds is None else seeds.tolist()}
        if mask is not None:
            event["mask"] = binascii.b2a_base64(mask.tobytes(), newline=False).decode()
        afresh = seeds is not None and (mask is None or mask.all())

        def note(_: Frame) -> None:
            if afresh:
                self._forget_the_past()
            self._remember(event, *event.values(), *(event["seeds"] or ()))
            self._started = True

        if self._link and not self._in_doubt:
            with contextlib.suppress(DaemonError, NotFoundError):
                return self._look(self.call_raw("reset", note, **event))
        # The past is played again only if it is whole, matters, and would not be stored twice.
        if afresh or self._history is None or (self._link and self._params["record"]):
            self._seed, self._started = str(random_seed()), False
            self._forget_the_past()
            if self._rows:
                self._remember({"seeds": None})  # for those that the mask leaves out
        return self._look(self.call_raw("reset", note, **event))

    def _look(self, frame: Frame, prefix: str = "") -> Look:
        block, layout = frame
        wanted = {"score": "score", "action_mask": "mask", "lives": "lives"}
        infos = {
            key: layout.places[prefix + name].rows(block)
            for key, name in wanted.items()
            if prefix + name in layout.places
        }
        if "action_mask" in infos:
            infos["action_mask"] = infos["action_mask"].view(np.int8)
        if self.setup.seats > 1 and not prefix:
            infos["acting"] = layout.places["acting"].rows(block).view(bool)
        infos |= {f"_{key}": np.ones(len(values), bool) for key, values in infos.items()}
        seen = layout.places[prefix + self.setup.obs_type].rows(block)
        if self._arrays and not prefix:
            np.copyto(self._arrays[0], seen)
            seen = self._arrays[0]
        return seen, infos

    def step(self, actions: Any) -> VectorStep:
        self.send(actions)
        result = self.recv()
        assert result
        return result

    def send(self, actions: Any) -> None:
        self._sent = None
        link = self.link()
        if not self._started:
            raise ResetNeeded("call reset before step")
        rows = self._params["count"] * self.setup.seats
        values = checked(actions, rows, len(self.setup.action_names)).astype("<u2").tobytes()
        self._in_doubt = True
        link.step.send(_packed(values))
        self._sent = values

    def recv(self) -> VectorStep | None:
        values, self._sent = self._sent, None
        if values is None:
            return None
        if not self._link:  # in the child of a fork
            return self.step(np.frombuffer(values, "<u2"))
        self._last = block, layout = self._settle(
            self._link, lambda to: to.step.receive(), lambda _: self._remember(values)
        )
        seen, infos = self._look(self._last)
        seats, places = self.setup.seats, layout.places
        results = [places["reward"].rows(block).astype(np.float64)]
        results += [
            places[name].view(block).view(bool).repeat(seats)
            for name in ("terminated", "truncated")
        ]
        for i, array in enumerate(self._arrays[1:]):
            np.copyto(array, results[i], casting="same_kind")
            results[i] = array
        if "replay" in places and (replays := places["replay"].view(block).repeat(seats)).any():
            infos.update(replay=replays, _replay=replays != 0)
        return seen, results[0], results[1], results[2], infos

    def finals(self) -> Look:
        assert self._last
        return self._look(self._last, "final_")

    def observe(self, kind: str) -> Array:
        block, layout = self.call_raw("observe", observe=kind)
        return layout.places[kind].rows(block)

    def fill(self, arrays: Sequence[Array]) -> None:
        self._arrays = arrays

    def assign(self, rows: list[Json | None]) -> None:
        def note(_: Json) -> None:
            before = self._rows or rows
            self._rows = [new or old for new, old in zip(rows, before, strict=True)]
            self._remember(rows, *rows)

        self.call("assign", note, rows=rows)

    def restore(self, snapshot: Snapshot, seed: int | None) -> None:
        then = snapshot._get("hosted")._detached()
        if seed is not None:
            then._remember(seed)
        self._go_back(snapshot, then, seed)

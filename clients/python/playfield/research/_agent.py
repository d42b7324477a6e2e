"""Plays a researcher's policies for the program, as its outside agent (docs/own-policy.md)."""

import inspect
import json
import math
import re
import socket
from collections.abc import Callable, Mapping
from typing import Any, BinaryIO, NamedTuple, Protocol, TypeVar, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Rows(NamedTuple):
    """What each row of a policy's observations is."""

    episode: NDArray[np.int64]  # its index in the run
    slot: NDArray[np.int64]  # a small number that no other row has until this episode ends
    first: NDArray[np.bool_]  # the episode begins, so forget what was kept for the slot
    reward: NDArray[np.int64]  # since its last move
    seat: int
    game: str
    task: str | None  # in a suite


@runtime_checkable
class StatefulPolicy(Protocol):
    """A policy that may remember. An attribute `observe` may name the view that it wants."""

    def act(self, obs: Any, mask: NDArray[np.bool_], rows: Rows, /) -> ArrayLike:
        """An action for each row. States and texts come as lists, and other views as arrays."""


BatchedPolicy = Callable[[NDArray[Any], NDArray[np.bool_]], ArrayLike]
OwnPolicy = BatchedPolicy | StatefulPolicy
Policy = str | OwnPolicy
T = TypeVar("T")

_LONGEST_NAME = 40


def name_for(label: str, taken: Mapping[str, OwnPolicy]) -> str:
    """A name that the program accepts, and that no other function has."""
    name = base = re.sub(r"[^A-Za-z0-9_.-]", "", label)[:_LONGEST_NAME] or "policy"
    for number in range(2, len(taken) + 2):
        if name in taken:
            name = f"{base}-{number}"
    return name


def serve(connection: socket.socket, functions: Mapping[str, OwnPolicy]) -> None:
    """Answers questions until the program closes its end."""
    stateful = {name for name, policy in functions.items() if remembers(policy)}
    with connection.makefile("rb") as stream:
        try:
            while line := _unless_gone(stream.readline):
                question = json.loads(line)
                count = question["count"]
                observations = question.get("observations") or _read(
                    stream, question["dtype"], (count, *question["shape"])
                )
                masks = _read(stream, "bool", (count, question["actions"]))
                name = question["policy"]
                policy: Any = functions[name]
                if name in stateful:
                    actions = policy.act(observations, masks, _rows(question))
                else:
                    actions = policy(observations, masks)
                answer = _encode(name, actions, count)
                _unless_gone(connection.sendall, answer)
        except _GoneError:
            return  # its exit status says why


def remembers(policy: object) -> bool:
    """Whether it is told of its rows. A function stays one, even if it has an `act` of its own."""
    if not isinstance(policy, StatefulPolicy):
        return False
    try:
        inspect.signature(policy.act).bind(None, None, None)
    except TypeError:
        return False
    return not callable(policy) or "rows" in inspect.signature(policy.act).parameters


def _rows(question: Mapping[str, Any]) -> Rows:
    episode, slot, first, reward = (np.array(question[key], np.int64) for key in Rows._fields[:4])
    about = question["seat"], question["game"], question.get("task")
    return Rows(episode, slot, first.astype(bool), reward, *about)


class _GoneError(Exception):
    """Apart from ConnectionError, which a researcher's function may raise for its own reasons."""


def _unless_gone(call: Callable[..., T], *arguments: Any) -> T:
    try:
        return call(*arguments)
    except ConnectionError as error:
        raise _GoneError from error


def _read(stream: BinaryIO, dtype: str, shape: tuple[int, ...]) -> NDArray[Any]:
    size = math.prod(shape) * np.dtype(dtype).itemsize
    data = bytearray(_unless_gone(stream.read, size))  # writable, as PyTorch wants
    if len(data) < size:
        raise _GoneError
    return np.frombuffer(data, dtype).reshape(shape)


def _encode(name: str, answer: ArrayLike, count: int) -> bytes:
    actions = np.asarray(answer)
    if actions.shape != (count,) or actions.dtype.kind not in "biu":
        raise ValueError(
            f"the policy {name} must return {count} integers, one for each observation, "
            f"not {actions.dtype} of shape {actions.shape}"
        )
    packed = actions.astype("<u2")
    if (wrong := actions[packed != actions]).size:
        raise ValueError(f"the policy {name} returned the unknown action {wrong[0]}")
    return packed.tobytes()

"""Plays a researcher's functions for the program, as its outside agent (docs/odds.md)."""

import json
import math
import re
import socket
from collections.abc import Callable, Mapping
from typing import Any, BinaryIO, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

BatchedPolicy = Callable[[NDArray[Any], NDArray[np.bool_]], ArrayLike]
Policy = str | BatchedPolicy

T = TypeVar("T")

_LONGEST_NAME = 40


def name_for(label: str, taken: Mapping[str, BatchedPolicy]) -> str:
    """A name that the program accepts, and that no other function has."""
    name = base = re.sub(r"[^A-Za-z0-9_.-]", "", label)[:_LONGEST_NAME] or "policy"
    for number in range(2, len(taken) + 2):
        if name in taken:
            name = f"{base}-{number}"
    return name


def serve(connection: socket.socket, functions: Mapping[str, BatchedPolicy]) -> None:
    """Answers questions until the program closes its end."""
    with connection.makefile("rb") as stream:
        try:
            while line := _unless_gone(stream.readline):
                question = json.loads(line)
                count = question["count"]
                observations = _read(stream, question["dtype"], (count, *question["shape"]))
                masks = _read(stream, "bool", (count, question["actions"]))
                name = question["policy"]
                answer = _encode(name, functions[name](observations, masks), count)
                _unless_gone(connection.sendall, answer)
        except _GoneError:
            return  # its exit status says why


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

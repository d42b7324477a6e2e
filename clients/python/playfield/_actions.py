"""Checks what a caller gives to `step` and `reset`, alike for both backends."""

import operator
import secrets
from typing import Any

import numpy as np

from playfield._encoding import Array
from playfield.errors import InvalidError


def checked(actions: Any, rows: int, limit: int) -> Array:
    """A vector's actions as uint16."""
    actions = np.asarray(actions)
    if actions.shape != (rows,) or actions.dtype.kind not in "iu":
        raise ValueError(
            f"actions are {rows} integers, not {actions.dtype} of shape {actions.shape}"
        )
    wide = actions.astype(np.int64, copy=False).view(np.uint64)  # negatives become huge
    if wide.max() >= limit:
        row = int(np.argmax(wide >= limit))
        raise ValueError(f"action {row} is {actions[row]}, outside 0 to {limit - 1}")
    return np.ascontiguousarray(actions, np.uint16)


def number_of(action: Any, names: list[str]) -> int:
    """One action, which is a number of any integer type or a name."""
    try:
        number = names.index(action) if isinstance(action, str) else operator.index(action)
    except (TypeError, ValueError):
        number = -1
    if not 0 <= number < len(names):
        raise ValueError(
            f"an action is an integer from 0 to {len(names) - 1} or a name"
            f" such as {names[-1]!r}, not {action!r}"
        )
    return number


def checked_seed(seed: Any) -> int | None:
    """A seed as an int. It may be any integer, or the decimal string that a replay has."""
    if seed is None:
        return None
    decimal = isinstance(seed, str) and seed.isascii() and seed.isdigit()
    if (decimal or isinstance(seed, int | np.integer)) and 0 <= int(seed) < 1 << 64:
        return int(seed)
    raise InvalidError(
        f"a seed is a whole number from 0 to 2**64 - 1, not {seed!r}", -32602, "seed"
    )


def random_seed() -> int:
    """A seed from the operating system."""
    return secrets.randbits(64)

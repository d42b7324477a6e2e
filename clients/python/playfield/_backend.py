"""What the environments ask of a game, whether it is in this process or on a daemon."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from playfield import _native
from playfield._encoding import Array, Json, Look, Step, VectorStep
from playfield._setup import Setup
from playfield.client import Client
from playfield.errors import NotFoundError

_numbers = itertools.count(1)


@dataclass(frozen=True)
class Snapshot:
    """A moment that an environment, or a copy of it, can go back to."""

    number: int
    handle: str  # of the daemon's game that has it too, or empty
    seed: str | None
    moves: tuple[Any, ...]
    opening: tuple[list[float], bool] | None
    _kept: Json = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def _of(cls, kept: Json, number: int | None = None, handle: str = "") -> "Snapshot":
        """One that holds `kept`."""
        return cls(number or next(_numbers), handle, None, (), None, kept)

    def _check_fits(self, form: object) -> None:
        """Refuses an environment whose results it would change the form of."""
        if self._get("form") != form:
            raise ValueError(
                "that snapshot is of an environment with another game or other keywords"
            )

    def _get(self, name: str) -> Any:
        """A part of what it holds."""
        kept = getattr(self, "_kept", {})
        if not kept:
            raise NotFoundError("that snapshot was forgotten", 1, "snapshot")
        if name not in kept:
            raise ValueError("that snapshot is of another kind of environment")
        return kept[name]


class Single(Protocol):
    """One game. Its results have an item for each held seat.

    A reset neither pays nor ends. An opponent who moves first may do either; then the first step
    reports it, as in a vector.
    """

    @property
    def setup(self) -> Setup: ...
    @property
    def client(self) -> Client: ...
    def reset(self, seed: int | None, setup: Setup | None = None) -> Sequence[Look]: ...
    def look(self) -> Sequence[Look]: ...
    def step(self, *actions: Any) -> Sequence[Step]: ...
    def play(self, action: Any, /) -> Step:
        """`step` for one held seat."""

    def open_idly(self, noop_max: int) -> None:
        """Plays the opening steps of action 0, and leaves their rewards to the next step."""

    def observe(self, kind: str, row: int = 0) -> Any: ...
    def lives(self) -> int: ...
    def brightness(self) -> Array:
        """The whole screen in gray."""

    def snapshot(self) -> Snapshot: ...
    def restore(self, snapshot: Snapshot, seed: int | None) -> Sequence[Look]: ...
    def forget(self, snapshot: Snapshot) -> None: ...
    def here(self) -> _native.Instance:
        """The episode as it stands, in this process."""

    def close(self) -> None: ...


class Many(Protocol):
    """A vector. Its results have a row for each held seat of each game."""

    @property
    def started(self) -> bool: ...
    @property
    def client(self) -> Client: ...
    def reset(self, seeds: Array | None, mask: Array | None) -> Look: ...
    def step(self, actions: Any, /) -> VectorStep: ...
    def send(self, actions: Any) -> None: ...
    def recv(self) -> VectorStep | None:
        """The result of the step that was sent, if there is one."""

    def finals(self) -> Look:
        """In `same_step` mode, what the rows that have just ended last saw."""

    def observe(self, kind: str) -> Array: ...
    def fill(self, arrays: Sequence[Array]) -> None:
        """Has every result written to these arrays."""

    def assign(self, rows: list[Json | None]) -> None: ...
    def snapshot(self) -> Snapshot: ...
    def restore(self, snapshot: Snapshot, seed: int | None) -> None: ...
    def forget(self, snapshot: Snapshot) -> None: ...
    def close(self) -> None: ...

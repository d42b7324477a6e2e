"""Games in this process. A copy or a pickle holds the state itself."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from gymnasium.error import ClosedEnvironmentError, ResetNeeded

from playfield import _native
from playfield._actions import random_seed
from playfield._backend import Snapshot
from playfield._encoding import Array, Json, Look, Step, VectorStep, encode
from playfield._setup import Setup
from playfield.client import Client


class _Local:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._closed = False
        self._client: Client | None = None

    @property
    def client(self) -> Client:
        """A connection to the private daemon, which knows nothing of this game."""
        self._check_open()
        self._client = self._client or self.setup.connect()
        return self._client

    def _check_open(self) -> None:
        if self._closed:
            raise ClosedEnvironmentError("the environment is closed")

    def forget(self, snapshot: Snapshot) -> None:
        snapshot._get("local")
        snapshot._kept.clear()

    def close(self) -> None:
        self._closed = True
        if self._client:
            self._client.close()


def _not_started(*_: Any) -> NoReturn:
    raise ResetNeeded("call reset before step")


def _closed(*_: Any) -> NoReturn:
    raise ClosedEnvironmentError("the environment is closed")


class LocalInstance(_Local):
    """A `Single`. Its `play` and `step` are the extension's own methods."""

    play: Callable[[Any], Step]
    step: Callable[..., Sequence[Step]]

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        setup.prepared()
        self._take(setup, None)

    def _take(self, setup: Setup, game: _native.Instance | None) -> None:
        otherwise = _closed if self._closed else _not_started
        play, step = (game.play, game.step) if game else (otherwise, otherwise)
        self.setup, self._game, self.play, self.step = setup, game, play, step

    def __getstate__(self) -> Json:
        return {
            "setup": self.setup,
            "closed": self._closed,
            "game": self._game and self._game.dump(),
        }

    def __setstate__(self, state: Json) -> None:
        super().__init__(state["setup"])
        self._closed = state["closed"]
        game = state["game"] and _native.Instance(self.setup.prepared(), 0)
        if game:
            game.load(*state["game"])
        self._take(self.setup, game)

    def here(self) -> _native.Instance:
        self._check_open()
        # Before the first reset there is a game to look at, but it decides nothing.
        return self._game or _native.Instance(self.setup.prepared(), random_seed())

    def reset(self, seed: int | None, setup: Setup | None = None) -> Sequence[Look]:
        self._check_open()
        setup = setup or self.setup
        if seed is None:
            seed = _native.next_seed(self._game.seed()) if self._game else random_seed()
        game = _native.Instance(setup.prepared(), seed)
        self._take(setup, game)
        return game.look()

    def look(self) -> Sequence[Look]:
        return self.here().look()

    def open_idly(self, noop_max: int) -> None:
        game = self.here()
        game.idle(_native.noops(noop_max, self.setup.params["repeat"], game.seed()))

    def observe(self, kind: str, row: int = 0) -> Any:
        seen = self.here().observe(kind, self.setup.first_seat + row)
        # The protocol gives these two as lists, with each float in its shortest form.
        if kind == "vector":
            return [int(x) if x % 1 == 0 else float(str(x)) for x in seen]
        return seen.tolist() if kind == "mask" else seen

    def lives(self) -> int:
        return self.here().lives()

    def brightness(self) -> Array:
        return self.here().brightness()

    def _twin(self, seed: int | None) -> "LocalInstance":
        twin = LocalInstance(self.setup)
        twin._take(self.setup, self.here().clone(seed))
        return twin

    def snapshot(self) -> Snapshot:
        self._check_open()
        if not self._game:
            raise ResetNeeded("call reset before snapshot")
        return Snapshot._of({"local": self._twin(None)})

    def restore(self, snapshot: Snapshot, seed: int | None) -> Sequence[Look]:
        self._check_open()
        kept = snapshot._get("local")
        self._take(kept.setup, kept.here().clone(seed))
        return self.look()

    def close(self) -> None:
        super().close()
        self._take(self.setup, None)


class LocalBatch(_Local):
    """A `Many`. Its `step` is the extension's own method."""

    step: Callable[[Any], VectorStep]

    def __init__(self, setup: Setup, count: int, autoreset: str, threads: int | None) -> None:
        super().__init__(setup)
        self._shape = count, autoreset, threads
        self._arrays: Sequence[Array] = ()
        vector = _native.Vector(setup.prepared(), count, autoreset, threads or _native.processors())
        self._take(vector, started=False)

    def _take(self, vector: _native.Vector, *, started: bool) -> None:
        if self._arrays:
            vector.fill(*self._arrays)
        self._vector, self.started, self.step = (
            vector,
            started,
            vector.step if started else _not_started,
        )

    def __getstate__(self) -> Json:
        saved = None if self._closed else self._vector.dump()
        state = {"setup": self.setup, "shape": self._shape, "arrays": self._arrays}
        return state | {"started": self.started, "saved": saved}

    def __setstate__(self, state: Json) -> None:
        LocalBatch.__init__(self, state["setup"], *state["shape"])
        if not state["saved"]:
            self.close()
            return
        rows_now, episodes, rows_next = state["saved"]
        self._vector.assign(rows_now)
        self._vector.load(episodes)
        self._vector.assign(rows_next)
        self._arrays = state["arrays"]
        self._take(self._vector, started=state["started"])

    def _open(self) -> _native.Vector:
        self._check_open()
        return self._vector

    def reset(self, seeds: Array | None, mask: Array | None) -> Look:
        result = self._open().reset(seeds, mask)
        self._take(self._vector, started=True)
        return result

    def send(self, actions: Any) -> None:
        (self._open().send if self.started else _not_started)(actions)

    def recv(self) -> VectorStep | None:
        return self._open().recv()

    def finals(self) -> Look:
        return self._open().finals()

    def observe(self, kind: str) -> Array:
        return self._open().observe(kind)

    def fill(self, arrays: Sequence[Array]) -> None:
        self._open().fill(*arrays)
        self._arrays = arrays

    def assign(self, rows: list[Json | None]) -> None:
        self._open().assign(encode(rows))

    def snapshot(self) -> Snapshot:
        twin = object.__new__(LocalBatch)
        vars(twin).update(vars(self), _arrays=(), _client=None)
        twin._take(self._open().copy(None), started=True)
        return Snapshot._of({"local": twin})

    def restore(self, snapshot: Snapshot, seed: int | None) -> None:
        self._check_open()
        self._take(snapshot._get("local")._vector.copy(seed), started=True)

    def close(self) -> None:
        super().close()
        self.step = _closed
        vars(self).pop("_vector", None)

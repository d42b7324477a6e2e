"""A game as a value, for search."""

import functools
import json
import time
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from playfield import _native
from playfield._actions import checked_seed, random_seed
from playfield._assets import Asset, resolve, resolve_policy
from playfield._encoding import Array, Json, encode
from playfield._setup import Setup

_KEPT_SETUPS = 64
_SLICE_S = 0.05  # of roll-outs, between which Ctrl-C is heard
_FIRST_SLICE = 64
_NO_HORIZON = 2**32 - 1


class _Prepared(_native.Setup):
    """A setup that remembers what it was made from."""

    text: bytes  # its parameters, but for `seats`
    assets: tuple[Asset, ...]
    params: Json
    description: Json


@functools.lru_cache(_KEPT_SETUPS)
def _described(game: str, rules: int | None) -> Json:
    return _native.describe(encode({"game": game, "rules": rules}))


@functools.lru_cache(_KEPT_SETUPS)
def _prepared(text: bytes, assets: tuple[Asset, ...], seats: tuple[str, ...] = ()) -> _Prepared:
    for asset in assets:
        _native.load_asset(*asset)
    params = json.loads(text)
    description = _native.describe(encode({k: params[k] for k in ("game", "rules", "options")}))
    made = _Prepared(encode(params | {"seats": seats or ["me"] * description["seats"]}))
    made.text, made.assets, made.params, made.description = text, assets, params, description
    return made


class _Loader(list[Asset]):
    """Loads assets, and lists them."""

    def __call__(self, asset: Asset) -> str:
        self.append(asset)
        return _native.load_asset(*asset)


class State(_native.State):
    """An episode in which you play every seat. Copying one takes well under a microsecond.

    `clone()` has the same future, so a search with it knows what no player could. `clone(seed)` has
    its secrets and luck drawn afresh. States are equal if all of them is, secrets too; `key()`
    tells apart only what the players can.
    """

    __slots__ = ()

    def __new__(
        cls,
        game: str,
        seed: int | None = None,
        options: Mapping[str, Any] | None = None,
        *,
        rules: int | None = None,
        repeat: int = 1,
        max_steps: int | None = None,
        **more_options: Any,
    ) -> Self:
        description, assets = _described(game, rules), _Loader()
        chosen = resolve(assets, description["options"], {**(options or {}), **more_options})
        params = {"game": game, "rules": description["rules"], "options": chosen}
        text = encode(params | {"repeat": repeat, "max_steps": max_steps})
        seed = checked_seed(seed)
        start = random_seed() if seed is None else seed
        return super().__new__(cls, _prepared(text, tuple(assets)), start)

    @classmethod
    def _of_setup(cls, setup: Setup, start: int | _native.Instance) -> Self:
        names = ("game", "rules", "options", "repeat", "max_steps")
        prepared = _prepared(encode({name: setup.params[name] for name in names}), setup._assets)
        return _native.State.__new__(cls, prepared, start)

    @classmethod
    def of(cls, env: Any, seed: int | None = None) -> Self:
        """The game of an `Env` or a PettingZoo environment as it stands, with its luck redrawn.

        Without a seed, one is taken from the operating system.
        """
        game = env.unwrapped._instance
        seed = checked_seed(seed)
        return cls._of_setup(game.setup, game.here()).clone(random_seed() if seed is None else seed)

    @property
    def description(self) -> Json:
        """The game's, as `game.describe` gives it for these options."""
        return dict(self._setup.description)

    @property
    def action_names(self) -> list[str]:
        """The name of each action."""
        return list(self._setup.description["actions"])

    def observe(self, kind: str = "vector", seat: int | None = None) -> Any:
        """What a seat sees: by default the first that has a move."""
        return self._observe(kind, next(iter(self.acting), 0) if seat is None else seat)

    def rollouts(
        self,
        count: int,
        policies: str | Sequence[str] = "random",
        *,
        seed: int | None = None,
        action: Any = None,
        max_ticks: int | None = None,
        num_threads: int | None = None,
    ) -> Array:
        """The returns, [count, seats], of so many futures, each with its own luck and secrets.

        `policies` play the seats. `action`, as for `step`, is played first; where a pair has None,
        that seat's policy chooses. A future stops early after `max_ticks`.
        """
        own, assets = self._setup, _Loader(self._setup.assets)
        seats = own.description["seats"]
        specs = [policies] * seats if isinstance(policies, str) else list(policies)
        if len(specs) != seats or {"me", "open"} & set(specs):
            raise ValueError(f"give one policy, or one for each of {seats} seats, not {policies!r}")
        if count < 0 or (max_ticks is not None and not 0 <= max_ticks <= _NO_HORIZON):
            raise ValueError(f"count and max_ticks cannot be {count} and {max_ticks}")
        specs = [resolve_policy(assets, own.description, spec) for spec in specs]
        players = _prepared(own.text, tuple(assets), tuple(specs))
        seed = checked_seed(seed)
        seed = random_seed() if seed is None else seed
        ticks = _NO_HORIZON if max_ticks is None else max_ticks
        threads = num_threads or _processors()
        returns, done, size = np.empty((count, seats), np.int64), 0, _FIRST_SLICE
        while done < count:
            started, size = time.monotonic(), min(size, count - done)
            returns[done : done + size] = self._rollouts(
                players, action, seed, done, size, ticks, threads
            )
            done += size
            size *= 8 if time.monotonic() - started < _SLICE_S / 8 else 1
        return returns

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (type(self), self._setup.text, self._setup.assets, self._dump())

    def __str__(self) -> str:
        return str(self.observe("text"))

    def __repr__(self) -> str:
        return f"<State of {self._setup.params['game']} at tick {self.ticks}>"


_processors = functools.cache(_native.processors)


def _load(kind: type[State], text: bytes, assets: tuple[Asset, ...], dump: Any) -> State:
    state = _native.State.__new__(kind, _prepared(text, assets), 0)
    state._load(*dump)
    return state

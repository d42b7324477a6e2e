"""`odds`, `arena` and `solve`, as the commands of those names run them.

A policy is a built-in one's name, or a function `f(obs, mask)` that takes the observations and
legal-action masks of many episodes and returns an action for each.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict, Unpack

from playfield.research import _command, _ray
from playfield.research._agent import BatchedPolicy, Policy
from playfield.research._command import Settings
from playfield.research.result import Result

__all__ = ["BatchedPolicy", "Policy", "Result", "arena", "odds", "solve"]


class Sampling(Settings, TypedDict, total=False):
    """What `odds` and `arena` take beyond the settings that they share with `solve`."""

    episodes: int | float | None
    seed: int | None
    observe: Literal["vector", "gray", "rgb"] | None


def odds(
    game: str,
    policies: _command.Policies = (),
    *,
    precision: float | None = None,
    metric: str | None = None,
    backend: Literal["local", "ray"] = "local",
    shards: int | None = None,
    **settings: Unpack[Sampling],
) -> Result:
    """Estimates a game's figures. `policies` take the seats in order."""
    flags = {"precision": precision, "metric": metric, **settings}
    return _sample(_command.Command("odds", game, policies, flags), backend, shards)


def arena(
    game: str,
    policies: _command.Policies,
    *,
    backend: Literal["local", "ray"] = "local",
    shards: int | None = None,
    **settings: Unpack[Sampling],
) -> Result:
    """Ranks policies in a round robin on `episodes` paired seeds."""
    return _sample(_command.Command("arena", game, policies, settings), backend, shards)


def solve(
    game: str,
    policies: Sequence[str] = (),
    *,
    target: Mapping[str, float] | None = None,
    vary: Mapping[str, tuple[int, int]] | None = None,
    **settings: Unpack[Settings],
) -> Result:
    """Exact values; or the machines nearest to `target`, with options in the ranges of `vary`."""
    search = {
        "target": [f"{name}={value}" for name, value in (target or {}).items()],
        "vary": [f"{key}={low}..{high}" for key, (low, high) in (vary or {}).items()],
    }
    return _command.Command("solve", game, policies, {**search, **settings}).run()


def _sample(command: _command.Command, backend: str, shards: int | None) -> Result:
    if backend == "ray":
        return _ray.run(command, shards)
    if backend != "local":
        raise ValueError(f"backend must be 'local' or 'ray', not {backend!r}")
    if shards is not None:
        raise ValueError("shards go with backend='ray'")
    return command.run()

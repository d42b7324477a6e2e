"""`odds`, `arena`, `exploit` and `solve`, as the commands of those names run them.

A policy is a built-in one's name, or a function `f(obs, mask)` that takes the observations and
legal-action masks of many episodes and returns an action for each; or an object
with memory, whose `act(obs, mask, rows)` is also told what each row is.
"""

import os
import tempfile
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, TypedDict, Unpack

from playfield.research import _command, _ray
from playfield.research._agent import BatchedPolicy, Policy, Rows, StatefulPolicy
from playfield.research._command import Settings
from playfield.research.result import Result

if TYPE_CHECKING:
    import pandas

__all__ = [
    "BatchedPolicy",
    "Policy",
    "Result",
    "Rows",
    "StatefulPolicy",
    "arena",
    "episodes",
    "exploit",
    "odds",
    "solve",
]


class Sampling(Settings, TypedDict, total=False):
    """What `odds` and `arena` take beyond the settings that they share with `solve`."""

    episodes: int | float | None
    seed: int | None
    observe: Literal["vector", "state", "text", "gray", "rgb"] | None
    repeat: int | None
    sticky: float | None
    seats: Literal[0, 1, "both"] | None  # that those two bind
    replay: str | os.PathLike[str] | None  # with `step`, the position to start from
    step: int | None


def odds(
    game: str,
    policies: _command.Policies = (),
    *,
    precision: float | None = None,
    metric: str | None = None,
    backend: Literal["local", "ray"] = "local",
    shards: int | None = None,
    rows: str | os.PathLike[str] | None = None,
    **settings: Unpack[Sampling],
) -> Result:
    """Estimates a game's figures. `policies` take the seats in order.

    `rows` names a file that gets a line of CSV for each episode.
    """
    if rows is not None and backend != "local":
        raise ValueError("rows are written by one process, so they need backend='local'")
    flags = {"precision": precision, "metric": metric, "rows": rows, **settings}
    return _sample(_command.Command("odds", game, policies, flags), backend, shards)


def episodes(
    game: str, policies: _command.Policies = (), **settings: Unpack[Sampling]
) -> "pandas.DataFrame":
    """The episodes of `odds`, as a data frame with a row for each."""
    import pandas

    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        odds(game, policies, rows=file.name, **settings)
        return pandas.read_csv(file.name, dtype={"seed": "uint64", "truncated": "bool"})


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


def exploit(
    game: str,
    policy: str,
    *,
    method: Literal["best", "exact", "search"] = "best",
    effort: int = 1,
    start: str | None = None,
    episodes: int | None = None,
    seed: int | None = None,
    replays: str | os.PathLike[str] | None = None,
    **settings: Unpack[Settings],
) -> Result:
    """How much a best response takes from a policy, over both seats: see `result["score"]`.

    `start` has the search improve on that policy. `replays` names a folder for some of its wins.
    """
    flags = {"method": method, "effort": effort, "episodes": episodes, "seed": seed}
    policies = [policy, *([start] if start else [])]
    return _command.Command(
        "exploit", game, policies, {**flags, "replays": replays, **settings}
    ).run()


def solve(
    game: str,
    policies: Sequence[str] = (),
    *,
    target: Mapping[str, float | tuple[float, float]] | None = None,
    vary: Mapping[str, tuple[int, int] | tuple[str, str]] | None = None,
    horizons: Sequence[int] = (),
    output: str | os.PathLike[str] | None = None,
    **settings: Unpack[Settings],
) -> Result:
    """Exact values; or the machines nearest to `target`, with options in the ranges of `vary`.

    A target may be a value and its tolerance. `output` names a file for the design that is found.
    """
    search = {
        "target": [
            f"{name}={'+-'.join(map(str, value)) if isinstance(value, tuple) else value}"
            for name, value in (target or {}).items()
        ],
        "vary": [f"{key}={low}..{high}" for key, (low, high) in (vary or {}).items()],
        "horizon": list(horizons),
        "output": output,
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

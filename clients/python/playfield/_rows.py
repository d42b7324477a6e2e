"""Options and opponents that differ from one game of a vector to the next."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from playfield._encoding import Json
from playfield._setup import Setup


def _is_column(value: Any) -> bool:
    return isinstance(value, list | tuple | range) or (
        isinstance(value, np.ndarray) and value.ndim > 0
    )


def _check_length(name: str, values: Sequence[Any], count: int) -> None:
    if len(values) != count:
        raise ValueError(f"{name} has {len(values)} values, but there are {count} games")


def spread(changes: Mapping[str, Any], count: int) -> list[Json]:
    """Each game's share of some changes, whose values are for all games or are lists."""
    columns = {name: values for name, values in changes.items() if _is_column(values)}
    for name, values in columns.items():
        _check_length(name, values, count)
    return [
        {**changes, **{name: values[i] for name, values in columns.items()}} for i in range(count)
    ]


def take_columns(keywords: Json, count: int) -> list[Json] | None:
    """What differs by game among a vector's keywords, if anything. They are left as the first's."""
    options = keywords.pop("options", None) or {}
    by_game = list(options) if _is_column(options) else None
    own = Setup.__init__.__kwdefaults__ or {}
    names = [name for name in keywords if name not in own or name == "opponent"]
    changes = {**({} if by_game else options), **{name: keywords[name] for name in names}}
    if not by_game and not any(map(_is_column, changes.values())):
        keywords["options"] = options
        return None
    rows = spread(changes, count)
    if by_game:
        _check_length("options", by_game, count)
        rows = [{**(each or {}), **row} for each, row in zip(by_game, rows, strict=True)]
    for name in names:
        del keywords[name]
    keywords["options"] = {name: value for name, value in rows[0].items() if name != "opponent"}
    keywords["opponent"] = rows[0].get("opponent")
    return rows

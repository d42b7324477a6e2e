"""The comparisons, and the ratio that each must reach."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import players
from players import CORES, REPEAT, STACK, Player

Maker = Callable[[], Player]


class Ours(NamedTuple):
    """A way to run Playfield, and the least ratio to the fastest peer, if it has a target."""

    name: str
    make: Maker
    wanted: float | None


class Row(NamedTuple):
    """One piece of work."""

    work: str
    ours: list[Ours]
    peers: dict[str, Maker]


def _threaded(
    game: str, count: int, wanted: float, wanted_of_one: float | None = None, **keywords: Any
) -> list[Ours]:
    make = partial(players.playfield_vector, game, count, **keywords)
    return [
        Ours(f"Playfield, {CORES} cores", make, wanted),
        Ours("Playfield, one thread", partial(make, num_threads=1), wanted_of_one),
    ]


def _beside_puffer(game: str, count: int, wanted: float, wanted_of_one: float | None = None) -> Row:
    theirs = "breakout" if game == "breakout" else "pong"
    return Row(
        f"{count:,} {game}, vector view, one frame a step",
        _threaded(game, count, wanted, wanted_of_one),
        {f"PufferLib's {theirs}": partial(players.puffer_vector, theirs, count)},
    )


def _beside_emulators(game: str, count: int, wanted: float) -> Row:
    return Row(
        f"{count} {game}, 84x84 gray, repeat {REPEAT}, stack of {STACK}",
        _threaded(game, count, wanted, obs_type="gray", repeat=REPEAT, frame_stack=STACK),
        {
            "ALE's vector": partial(players.ale_vector, game, count),
            "EnvPool": partial(players.envpool_vector, game, count),
        },
    )


ROWS = {
    "pong-4096": _beside_puffer("pong", 4096, 2, 1),
    "breakout-4096": _beside_puffer("breakout", 4096, 2, 1),
    "pong-64": _beside_puffer("pong", 64, 0.75),
    "breakout-64": _beside_puffer("breakout", 64, 0.75),
    "env": Row(
        f"one Env of pong, vector view, repeat {REPEAT}",
        [Ours("Playfield", players.playfield_single, 150)],
        {"ALE with RAM": players.ale_single},
    ),
    "state": Row(
        "State.clone().step() of double-dare",
        [Ours("Playfield", players.playfield_state, 1)],
        {
            "OpenSpiel's pig, clone": partial(players.openspiel_pig, child=False),
            "OpenSpiel's pig, child": partial(players.openspiel_pig, child=True),
        },
    ),
    "breakout-gray": _beside_emulators("breakout", 64, 40),
    "defender-gray": _beside_emulators("defender", 64, 15),
    "transfer-1024": _beside_puffer("transfer", 1024, 0.1),
}

"""Measures `odds` with each kind of policy: a network, a Python function, a plugin and `mixed`."""

import itertools
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

os.environ.setdefault("OMP_NUM_THREADS", "1")  # more only wait, on matrices this small

import numpy as np
from numpy.typing import NDArray

import playfield

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 5

# The very source of the built-in `track`, under another name.
PLUGIN = """
#include "ai/paddles/track.c"
#include "sim/core/plugin.h"
static pf_policy_kind twin;
__attribute__((constructor)) static void copy(void) {
    twin = pf_policy_pong_track;
    twin.name = "twin";
    twin.rules = PF_RULES(1);
}
PF_PLUGIN(PF_POLICIES(&twin));
"""


def race(game: str, rivals: list[list[Any]], **settings: Any) -> list[float]:
    """Each one's best rate of episodes, from rounds taken in turn. All must play the same."""
    rounds = [[playfield.odds(game, each, **settings) for each in rivals] for _ in range(ROUNDS)]
    ticks = [result["ticks"] for result in rounds[0]]
    if max(ticks) > 1.01 * min(ticks):
        raise SystemExit(f"the rivals played different games, of {ticks} ticks")
    return [
        max(result["episodes"] / result["elapsed_s"] for result in results)
        for results in zip(*rounds, strict=True)
    ]


def show(work: str, rate: float, beside: str, figure: float, wanted: float) -> None:
    """Prints a rate, and whether `figure` reaches its target."""
    verdict = "met" if figure >= wanted else "MISSED"
    print(f"{work:44}{rate:10,.0f} a second  {beside}  ({wanted:.3g} wanted: {verdict})")


def network(folder: Path) -> None:
    """Two layers of 64, in C and in NumPy."""
    rng = np.random.default_rng(1)
    weights = [
        rng.normal(0, (2 / inputs) ** 0.5, (outputs, inputs)).astype("f4")
        for inputs, outputs in itertools.pairwise((237, 64, 64, 6))
    ]
    policy = playfield.nets.save(folder / "net", [(each, None) for each in weights])

    def function(obs: NDArray[Any], mask: NDArray[np.bool_]) -> Any:
        for each in weights[:-1]:
            obs = np.maximum(obs @ each.T, 0)
        return np.where(mask, obs @ weights[-1].T, -np.inf).argmax(axis=1)

    for threads in (1, 2):
        net, python = race("transfer", [[policy], [function]], episodes=8192, threads=threads)
        beside = f"{net / python:.2f} times a Python function's {python:,.0f}"
        show(f"duels of a network, on {threads} threads", net, beside, net / python, 4)


def plugin(folder: Path) -> None:
    """One policy's code, built in and loaded."""
    (folder / "twin.c").write_text(PLUGIN)
    flags = ["-O3", "-shared", "-fPIC", "-fvisibility=hidden", f"-I{ROOT}"]
    subprocess.run(["cc", *flags, folder / "twin.c", "-o", folder / "twin.so"], check=True)
    playfield.load_plugin(folder / "twin.so")
    twin, track = race("pong", [["twin"], ["track"]], episodes=5000, threads=1)
    beside = f"{twin / track:.2f} times the same code built in"
    show("games of pong by a plugin, on one core", twin, beside, twin / track, 1 / 1.5)


def mixed() -> None:
    """Against the robot, and against itself."""
    for edition, foe in itertools.product(("c64", "p90"), (None, "mixed")):
        options = {"edition": edition, "player_droid": 516}
        policies = ["mixed", foe or edition]
        (rate,) = race("transfer", [policies], options=options, episodes=40, threads=1)
        show(f"duels of mixed v {policies[1]} in {edition}, on one core", rate, "", rate, 20)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        network(Path(scratch))
        plugin(Path(scratch))
    mixed()

"""Measures Playfield from Python beside ALE and EnvPool, in one run and on the same cores."""

import argparse
import contextlib
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from importlib import metadata
from typing import NamedTuple

import players
import playfield
from players import CORES, REPEAT, Player

PICTURE_GAMES = ("pong", "breakout", "defender")
PICTURE_COUNT = 64
BIG_COUNT = 4096  # as in baseline.c
TIMES_THE_PEER = 5
SHARE_OF_C = 0.25


class Rate(NamedTuple):
    """Steps in a second on the clock, and in a second of processor time, the daemon's included."""

    wall: float
    processor: float


def processor_s() -> float:
    """The processor time of this process and its daemon."""
    daemon_clock = ~playfield.private_daemon().process.pid << 3 | 2  # as clock_getcpuclockid gives
    return time.process_time() + time.clock_gettime(daemon_clock)


def time_player(play: Player, seconds: float) -> Rate:
    """Plays for a while."""
    steps, used_s, started = 0, processor_s(), time.perf_counter()
    while (elapsed := time.perf_counter() - started) < seconds:
        steps += play()
    return Rate(steps / elapsed, steps / (processor_s() - used_s))


def time_baseline(program: str) -> Rate:
    """The C program times itself, by its processor time on one core."""
    rate = float(subprocess.run([program], capture_output=True, check=True).stdout)
    return Rate(rate, rate)


def race(entrants: dict[str, Callable[[], Rate]], rounds: int) -> dict[str, Rate]:
    """Times each in turn, after a round to warm up, and gives their medians."""
    _, *timed = [{name: run() for name, run in entrants.items()} for _ in range(rounds + 1)]
    return {
        name: Rate(
            statistics.median(each[name].wall for each in timed),
            statistics.median(each[name].processor for each in timed),
        )
        for name in entrants
    }


def report(work: str, rates: dict[str, Rate], wanted: float) -> None:
    """Prints the rates, and Playfield's ratio to the fastest of the others."""
    print(f"\n{work}")
    for name, rate in rates.items():
        print(f"  {name:<22}{rate.wall:>13,.0f} steps/s{rate.processor:>13,.0f} a processor second")
    others = {name: rate for name, rate in rates.items() if name != "Playfield"}
    if not others:
        print("  no peer to compare with")
        return
    best = max(others, key=lambda name: others[name].wall)
    ratio = rates["Playfield"].wall / others[best].wall
    verdict = "ok" if ratio >= wanted else "MISSED"
    print(f"  {ratio:.2f} times {best}; wanted {wanted:g}: {verdict}", flush=True)


def versions() -> str:
    """Names each peer with its version, or says that it is missing."""
    found = dict.fromkeys(("ale-py", "envpool"), "could not be installed")
    for name in found:
        with contextlib.suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return ", ".join(f"{name} {version}" for name, version in found.items())


def enter(makers: dict[str, Callable[[], Player]], seconds: float) -> dict[str, Callable[[], Rate]]:
    """Sets the players up, leaving out a peer that cannot be loaded."""
    entrants: dict[str, Callable[[], Rate]] = {}
    for name, make in makers.items():
        try:
            entrants[name] = partial(time_player, make(), seconds)
        except ImportError as error:
            print(f"\n{name} is left out of the next row: {error}")
    return entrants


def main() -> None:
    """Runs the rows."""
    parser = argparse.ArgumentParser(prog="./run bench --peers", description=__doc__)
    parser.add_argument("--baseline", required=True, help=argparse.SUPPRESS)
    parser.add_argument("--only", choices=("single", "pictures", "big"), help="one kind of row")
    parser.add_argument("--rounds", type=int, default=5, help="timings of each player (5)")
    parser.add_argument("--seconds", type=float, default=1.0, help="the length of each (1)")
    args = parser.parse_args()
    if args.rounds < 1 or not args.seconds > 0:
        parser.error("--rounds and --seconds must be above 0")

    print(f"Random actions from Python on {CORES} cores; medians of {args.rounds}. {versions()}.")
    print("The games differ: the peers emulate Atari 2600 cartridges, and Playfield runs its own")
    print("games of the same names. The figures compare what a learner gets, not the same work.")
    if args.only in (None, "single"):
        makers: dict[str, Callable[[], Player]] = {
            "Playfield": players.playfield_single,
            "ALE": players.ale_single,
        }
        rates = race(enter(makers, args.seconds), args.rounds)
        report(f"One Env of pong, vector view (ALE: RAM), repeat {REPEAT}", rates, TIMES_THE_PEER)
    for game in PICTURE_GAMES if args.only in (None, "pictures") else ():
        makers = {
            "Playfield": partial(
                players.playfield_batch, game, PICTURE_COUNT, obs_type="gray", repeat=REPEAT
            ),
            "ALE": partial(players.ale_batch, game, PICTURE_COUNT),
            "EnvPool": partial(players.envpool_batch, game, PICTURE_COUNT),
        }
        rates = race(enter(makers, args.seconds), args.rounds)
        work = f"VectorEnv of {PICTURE_COUNT} {game}, 84x84 gray, repeat {REPEAT}"
        report(work, rates, TIMES_THE_PEER)
    if args.only in (None, "big"):
        makers = {"Playfield": partial(players.playfield_batch, "pong", BIG_COUNT)}
        entrants = enter(makers, args.seconds)
        entrants["C in the process"] = partial(time_baseline, args.baseline)
        work = f"VectorEnv of {BIG_COUNT:,} pong, vector view"
        report(work, race(entrants, args.rounds), SHARE_OF_C)


if __name__ == "__main__":
    main()

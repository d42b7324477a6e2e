"""Measures Playfield from Python beside its peers, in one run and on the same cores."""

import argparse
import contextlib
import statistics
import time
from importlib import metadata
from typing import NamedTuple

from players import CORES, Player
from rows import ROWS, Row

PEERS = ("pufferlib", "ale-py", "envpool", "open_spiel")
PIECE_S = 0.01  # of play between looks at the clock, at least


class Rate(NamedTuple):
    """Steps in a second on the clock, and in a second of all threads' processor time."""

    wall: float
    processor: float


def time_player(player: Player, seconds: float) -> Rate:
    """Plays for a while."""
    calls, piece, elapsed = 0, 1, 0.0
    used_s, started = time.process_time(), time.perf_counter()
    while elapsed < seconds:
        player.play(piece)
        calls += piece
        before, elapsed = elapsed, time.perf_counter() - started
        if elapsed - before < PIECE_S:
            piece *= 2
    steps = calls * player.steps
    return Rate(steps / elapsed, steps / (time.process_time() - used_s))


def race(players: dict[str, Player], rounds: int, seconds: float) -> dict[str, Rate]:
    """Times each in turn, after a round to warm up, and gives their medians."""
    _, *timed = [
        {name: time_player(player, seconds) for name, player in players.items()}
        for _ in range(rounds + 1)
    ]
    return {
        name: Rate(
            statistics.median(each[name].wall for each in timed),
            statistics.median(each[name].processor for each in timed),
        )
        for name in players
    }


def run(row: Row, rounds: int, seconds: float) -> None:
    """Prints the rates, and Playfield's ratios to the fastest peer that can be loaded."""
    peers: dict[str, Player] = {}
    for name, make in row.peers.items():
        try:
            peers[name] = make()
        except ImportError as error:
            print(f"  {name} is left out: {error}")
    rates = race({each.name: each.make() for each in row.ours} | peers, rounds, seconds)
    for name, rate in rates.items():
        print(f"  {name:<24}{rate.wall:>13,.0f} steps/s{rate.processor:>13,.0f} a processor second")
    if not peers:
        print("  no peer to compare with")
        return
    best = max(peers, key=lambda name: rates[name].wall)
    for name, _, wanted in row.ours:
        ratio = rates[name].wall / rates[best].wall
        verdict = f"; wanted {wanted:g}: {'ok' if ratio >= wanted else 'MISSED'}" if wanted else ""
        print(f"  {name}: {ratio:.2f} times {best}{verdict}", flush=True)


def versions() -> str:
    """Names each peer with its version, or says that it is missing."""
    found = dict.fromkeys(PEERS, "could not be installed")
    for name in found:
        with contextlib.suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return ", ".join(f"{name} {version}" for name, version in found.items())


def main() -> None:
    """Runs the rows."""
    parser = argparse.ArgumentParser(prog="./run bench --peers", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)} (all)")
    parser.add_argument("--rounds", type=int, default=5, help="timings of each player (5)")
    parser.add_argument("--seconds", type=float, default=1.0, help="the length of each (1)")
    args = parser.parse_args()
    if args.rounds < 1 or not args.seconds > 0:
        parser.error("--rounds and --seconds must be above 0")
    if unknown := [name for name in args.rows if name not in ROWS]:
        parser.error(f"unknown row {unknown[0]!r}; the rows are {', '.join(ROWS)}")

    print(f"Random actions from Python on {CORES} cores; medians of {args.rounds}.\n{versions()}.")
    print("The games differ: ALE and EnvPool emulate Atari 2600 cartridges, and the others have")
    print("games of their own. The figures compare what a learner gets, not the same work.")
    print("Playfield returns fresh arrays; PufferLib reuses its own, and steps on one core.")
    for name in args.rows or ROWS:
        print(f"\n{name}: {ROWS[name].work}")
        run(ROWS[name], args.rounds, args.seconds)


if __name__ == "__main__":
    main()

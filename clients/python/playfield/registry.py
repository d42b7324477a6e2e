"""Gives Gymnasium an id for each rules version of each game that the program has."""

import json
import subprocess
import warnings

import gymnasium

from playfield._encoding import Json
from playfield.daemon import START_TIMEOUT_S, program
from playfield.errors import DaemonError


def env_id(game: str, rules: int) -> str:
    """The id of a game: `playfield/DoubleDare-v1` for `double-dare` under rules version 1."""
    return f"playfield/{game.title().replace('-', '')}-v{rules}"


def list_games(*flags: str) -> list[Json]:
    """What `playfield games` lists."""
    command = [program(), "games", "--json", *flags]
    listing = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, timeout=START_TIMEOUT_S
    )
    if listing.returncode:
        said = listing.stderr.decode(errors="replace").strip()
        raise DaemonError(said.removeprefix("playfield: "))
    return list(json.loads(listing.stdout)["games"])


def register(games: list[Json]) -> list[str]:
    """Registers those that are new, and gives their ids."""
    added = []
    for game in games:
        for rules in game["versions"]:
            if (name := env_id(game["game"], rules)) in gymnasium.registry:
                continue
            added.append(name)
            gymnasium.register(
                name,
                entry_point="playfield.env:Env",
                vector_entry_point="playfield.vector:VectorEnv",
                kwargs={"game": game["game"], "rules": rules},
                order_enforce=False,  # Env does that itself, and is faster without wrappers
                disable_env_checker=True,
            )
    return added


def register_games() -> None:
    """Registers them all. Without the program it warns, since `Client` can do without."""
    try:
        register(list_games())
    except (OSError, subprocess.TimeoutExpired) as error:
        warnings.warn(f"no playfield games are registered with Gymnasium: {error}", stacklevel=2)

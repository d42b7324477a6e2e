"""Gives Gymnasium an id for each rules version of each game that the program has."""

import json
import subprocess
import warnings

import gymnasium

from playfield.daemon import START_TIMEOUT_S, program
from playfield.errors import DaemonError


def env_id(game: str, rules: int) -> str:
    """The id of a game: `playfield/DoubleDare-v1` for `double-dare` under rules version 1."""
    return f"playfield/{game.title().replace('-', '')}-v{rules}"


def register_games() -> None:
    """Registers them all. Without the program it warns, since `Client` can do without."""
    try:
        command = [program(), "games", "--json"]
        listing = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=START_TIMEOUT_S
        )
        if listing.returncode:
            raise DaemonError(listing.stderr.decode(errors="replace").strip())
    except (OSError, subprocess.TimeoutExpired) as error:
        warnings.warn(f"no playfield games are registered with Gymnasium: {error}", stacklevel=2)
        return
    for game in json.loads(listing.stdout)["games"]:
        for rules in game["versions"]:
            gymnasium.register(
                env_id(game["game"], rules),
                entry_point="playfield.env:Env",
                vector_entry_point="playfield.vector:VectorEnv",
                kwargs={"game": game["game"], "rules": rules},
                order_enforce=False,  # Env does that itself, and is faster without wrappers
                disable_env_checker=True,
            )

"""Gives Gymnasium an id for each rules version of each game."""

import gymnasium

from playfield import _native


def env_id(game: str, rules: int) -> str:
    """The id of a game: `playfield/DoubleDare-v1` for `double-dare` under rules version 1."""
    return f"playfield/{game.title().replace('-', '')}-v{rules}"


def _register(name: str, **keywords: object) -> None:
    gymnasium.register(
        name,
        entry_point="playfield.env:Env",
        vector_entry_point="playfield.vector:VectorEnv",
        kwargs=keywords,
        order_enforce=False,  # Env does that itself, and is faster without wrappers
        disable_env_checker=True,
    )


def register_games() -> list[str]:
    """Registers those that are new, and gives their ids.

    Each also gets an id in the namespace `playfield-rgb`, for code that takes only an id and
    expects the screen, as wrappers for Atari games do.
    """
    added = []
    for game in _native.games():
        for rules in game["versions"]:
            if (name := env_id(game["game"], rules)) not in gymnasium.registry:
                added.append(name)
                _register(name, game=game["game"], rules=rules)
                _register(
                    name.replace("/", "-rgb/"), game=game["game"], rules=rules, obs_type="rgb"
                )
    return added

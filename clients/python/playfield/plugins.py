"""Games and policies from shared objects."""

import os
from pathlib import Path

from playfield import _native, daemon, registry
from playfield.errors import InvalidError

VARIABLE = "PLAYFIELD_PLUGINS"


def loaded() -> list[str]:
    """The paths of this process's plugins."""
    return [os.path.abspath(path) for path in os.environ.get(VARIABLE, "").split(":") if path]


def load_named() -> None:
    """Loads those that the environment names."""
    for path in loaded():
        _native.load_plugin(os.fsencode(path))


def load_plugin(path: str | os.PathLike[str]) -> list[str]:
    """Loads a plugin, and gives the Gymnasium ids of the games that it adds.

    It enters PLAYFIELD_PLUGINS, so daemons and workers that start from now on have it too.
    """
    file = str(Path(path).resolve())
    if ":" in file:
        raise InvalidError(f"{file}: a plugin's path cannot have a colon, as in {VARIABLE}")
    _native.load_plugin(os.fsencode(file))
    if file not in loaded():
        os.environ[VARIABLE] = ":".join([*loaded(), file])
        daemon.retire_private_daemon()
    return registry.register_games()

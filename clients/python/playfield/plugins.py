"""Games and policies from shared objects."""

import os
from pathlib import Path

from playfield import daemon, registry
from playfield.errors import DaemonError, InvalidError

VARIABLE = "PLAYFIELD_PLUGINS"


def loaded() -> list[str]:
    """The paths of this process's plugins."""
    return [os.path.abspath(path) for path in os.environ.get(VARIABLE, "").split(":") if path]


def load_plugin(path: str | os.PathLike[str]) -> list[str]:
    """Loads a plugin, and gives the Gymnasium ids of the games that it adds.

    It enters PLAYFIELD_PLUGINS, so daemons and workers that start from now on have it too.
    """
    file = str(Path(path).resolve())
    if ":" in file:
        raise InvalidError(f"{file}: a plugin's path cannot have a colon, as in {VARIABLE}")
    if file in loaded():
        return []
    try:
        games = registry.list_games("--plugin", file)
    except DaemonError as error:
        raise InvalidError(str(error)) from None
    os.environ[VARIABLE] = ":".join([*loaded(), file])
    daemon.retire_private_daemon()
    return registry.register(games)

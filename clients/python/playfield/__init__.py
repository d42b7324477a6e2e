"""Playfield: fast, deterministic 8- and 16-bit games for simulation and AI research."""

import importlib
from typing import TYPE_CHECKING

from playfield import data, language, nets
from playfield._backend import Snapshot
from playfield._encoding import decode_array
from playfield.client import Client, Notification
from playfield.daemon import Daemon, private_daemon, program
from playfield.env import Env
from playfield.errors import (
    DaemonError,
    DeniedError,
    InvalidError,
    LimitError,
    NotFoundError,
    PlayfieldError,
    ProtocolError,
    RefusedError,
)
from playfield.expert import Expert
from playfield.plugins import load_named, load_plugin
from playfield.registry import env_id, register_games
from playfield.research import Result, arena, episodes, exploit, odds, solve
from playfield.research.suites import Task, suite, suite_tasks
from playfield.state import State
from playfield.vector import SelfPlay, VectorEnv

if TYPE_CHECKING:
    from playfield import openspiel as openspiel
    from playfield import pettingzoo as pettingzoo
    from playfield import sb3 as sb3
else:

    def __getattr__(name: str) -> object:
        """Imports the modules that load another library only when they are used."""
        if name in ("openspiel", "pettingzoo", "sb3"):
            return importlib.import_module(f"playfield.{name}")
        raise AttributeError(f"module 'playfield' has no attribute {name!r}")


__all__ = [
    "Client",
    "Daemon",
    "DaemonError",
    "DeniedError",
    "Env",
    "Expert",
    "InvalidError",
    "LimitError",
    "NotFoundError",
    "Notification",
    "PlayfieldError",
    "ProtocolError",
    "RefusedError",
    "Result",
    "SelfPlay",
    "Snapshot",
    "State",
    "Task",
    "VectorEnv",
    "arena",
    "data",
    "decode_array",
    "env_id",
    "episodes",
    "exploit",
    "language",
    "load_plugin",
    "nets",
    "odds",
    "private_daemon",
    "program",
    "solve",
    "suite",
    "suite_tasks",
]

load_named()
register_games()

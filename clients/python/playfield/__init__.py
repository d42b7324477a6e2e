"""Playfield: fast, deterministic 8- and 16-bit games for simulation and AI research."""

from playfield._encoding import decode_array
from playfield.client import Client, Notification
from playfield.daemon import Daemon, private_daemon, program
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
from playfield.research import Result, arena, odds, solve

__all__ = [
    "Client",
    "Daemon",
    "DaemonError",
    "DeniedError",
    "InvalidError",
    "LimitError",
    "NotFoundError",
    "Notification",
    "PlayfieldError",
    "ProtocolError",
    "RefusedError",
    "Result",
    "arena",
    "decode_array",
    "odds",
    "private_daemon",
    "program",
    "solve",
]

"""`playfield-mcp`: the games as tools for a language model, over the Model Context Protocol."""

import argparse
import contextlib
import functools
import os
import sys

from playfield.client import Client
from playfield.daemon import Daemon
from playfield.errors import PlayfieldError
from playfield.mcp_server.keeper import shared_daemon
from playfield.plugins import load_plugin


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="playfield-mcp",
        description="Lets a language model play Playfield's games. "
        "An MCP host runs this, and talks to it on standard input and output.",
        epilog="Example: playfield-mcp --db scores.db --player my-model",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--connect",
        metavar="HOST:PORT",
        help="play on this daemon, with the token in PLAYFIELD_TOKEN if it needs one",
    )
    where.add_argument(
        "--db", metavar="FILE", help="keep replays and scores here (default: only until it exits)"
    )
    parser.add_argument("--tls", action="store_true", help="reach --connect through a TLS proxy")
    parser.add_argument("--player", metavar="NAME", help="the name that all games are played under")
    parser.add_argument(
        "--plugin", metavar="FILE", action="append", default=[], help="load games and policies"
    )
    return parser


def main() -> None:
    """Serves one host, until it closes standard input."""
    parser = _parser()
    args = parser.parse_args()
    if args.tls and not args.connect:
        parser.error("--tls goes with --connect")
    if args.plugin and args.connect:
        parser.error("--plugin cannot go with --connect: that daemon has its own plugins")
    if not args.connect:
        os.environ.pop("PLAYFIELD_TOKEN", None)  # it is for some other daemon
    try:
        from playfield.mcp_server.tools import Tools, server_of
    except ImportError as error:
        sys.exit(f"playfield-mcp: {error}; install the MCP SDK: pip install 'playfield[mcp]'")
    try:
        with contextlib.ExitStack() as stack:
            for path in args.plugin:
                load_plugin(path)
            if args.db not in (None, "", ":memory:"):
                address = stack.enter_context(shared_daemon(args.db))
            else:
                address = args.connect or stack.enter_context(Daemon()).address
            tools = Tools(functools.partial(Client, address, tls=args.tls), args.player)
            stack.callback(tools.close)
            server_of(tools).run()
    except (PlayfieldError, ValueError) as error:
        sys.exit(f"playfield-mcp: {error}")
    except KeyboardInterrupt:
        sys.exit(130)

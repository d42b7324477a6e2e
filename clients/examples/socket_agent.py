"""An agent that needs nothing but Python and a running `playfield serve`. It plays at random.

python socket_agent.py transfer                         against the game's own opponent
python socket_agent.py transfer --host --player ada     prints an invite, and waits
python socket_agent.py --join INVITE --player bob       takes the open seat
python socket_agent.py --resume HANDLE                  goes on after a crash or a lost connection
"""

import argparse
import json
import os
import random
import socket
import sys
from typing import Any

Json = dict[str, Any]


class Connection:
    """JSON-RPC 2.0, one message to a line and one request at a time."""

    def __init__(self, address: str) -> None:
        host, _, port = address.rpartition(":")
        self.stream = socket.create_connection((host.strip("[]"), int(port))).makefile("rwb")

    def call(self, method: str, **params: Any) -> Json:
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        self.stream.write(json.dumps(request).encode() + b"\n")
        self.stream.flush()
        if not (line := self.stream.readline()):
            raise ConnectionError("the daemon hung up")
        reply = json.loads(line)
        if "error" in reply:
            raise ValueError(reply["error"]["message"])
        return dict(reply["result"])


def choose(seat: Json) -> str:
    """The agent itself. seat["obs"]["state"] has the game's fields."""
    return str(random.choice(seat["legal"]))


def sit_down(daemon: Connection, args: argparse.Namespace) -> str:
    """Takes a seat, and gives the handle that holds it from any connection."""
    if args.join:
        view = daemon.call("env.join", invite=args.join, player=args.player)
    else:
        seats = ["me", "open"] if args.host else None
        view = daemon.call("env.create", game=args.game, seats=seats, player=args.player)
    print("id", view["id"])
    print("handle", view["env"])
    for invite in view.get("invites", {}).values():
        print("invite", invite)
    sys.stdout.flush()
    return str(view["env"])


def play(daemon: Connection, handle: str) -> Json:
    """Plays to the end, and gives the last view."""
    view = daemon.call("env.observe", env=handle, wait=True)  # for our turn
    while not (view["terminated"] or view["truncated"]):
        view = daemon.call("env.step", env=handle, action=choose(view["seats"][0]))
    return view


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays one game at random.")
    way = parser.add_mutually_exclusive_group(required=True)
    way.add_argument("game", nargs="?")
    way.add_argument("--join", metavar="INVITE")
    way.add_argument("--resume", metavar="HANDLE")
    parser.add_argument("--host", action="store_true", help="leave the other seat open")
    parser.add_argument("--player", metavar="NAME")
    parser.add_argument("--connect", metavar="HOST:PORT", default="127.0.0.1:6510")
    args = parser.parse_args()
    try:
        daemon = Connection(args.connect)
        if token := os.environ.get("PLAYFIELD_TOKEN"):
            daemon.call("auth", token=token)
        view = play(daemon, args.resume or sit_down(daemon, args))
    except (OSError, ValueError) as error:
        sys.exit(f"{args.connect}: {error}")
    print("return", view["seats"][0]["return"])
    print("replay", view.get("replay"))


if __name__ == "__main__":
    main()

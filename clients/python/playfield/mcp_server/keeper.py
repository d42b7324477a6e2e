"""One daemon for all the MCP servers that name one database, which takes only one writer.

A host starts a server for each of its windows, and ends them in any order. So the daemon belongs to
a keeper, a process that lasts until the last server has let go of it, however that one ends.
"""

import contextlib
import hashlib
import json
import os
import select
import socket
import struct
import subprocess
import sys
import time
from collections.abc import Iterator

from playfield import plugins
from playfield.daemon import START_TIMEOUT_S, STOP_TIMEOUT_S, Daemon
from playfield.errors import DaemonError, PlayfieldError


def _socket_name(db: str) -> str:
    """An abstract one, which leaves no file behind."""
    digest = hashlib.sha256(os.fsencode(os.path.realpath(db))).hexdigest()
    return f"\0playfield-mcp-{os.getuid()}-{digest[:32]}"


def _is_own(connection: socket.socket) -> bool:
    credentials = connection.getsockopt(
        socket.SOL_SOCKET, socket.SO_PEERCRED, struct.calcsize("3i")
    )
    return bool(struct.unpack("3i", credentials)[1] == os.getuid())


def _start_keeper(db: str) -> None:
    """The listening socket is made here, so that of two servers only one starts a keeper."""
    with socket.socket(socket.AF_UNIX) as listener, contextlib.suppress(OSError):
        listener.bind(_socket_name(db))
        listener.listen()
        program = "from playfield.mcp_server.keeper import keep; keep()"
        subprocess.run(
            [
                sys.executable,
                "-c",
                f"import os; os.fork() and os._exit(0); {program}",
                db,
                str(listener.fileno()),
            ],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[listener.fileno()],
            start_new_session=True,
        )


def _greeting(connection: socket.socket, db: str) -> bytes:
    """Nothing, if the keeper has just gone."""
    try:
        connection.connect(_socket_name(db))
        if not _is_own(connection):
            raise DaemonError(f"another user's process stands in for the keeper of {db}")
        with connection.makefile("rb") as stream:
            return stream.readline()
    except (ConnectionError, TimeoutError):
        return b""


@contextlib.contextmanager
def shared_daemon(db: str) -> Iterator[str]:
    """The address of the database's daemon. The last to leave waits until all is stored."""
    deadline = time.monotonic() + START_TIMEOUT_S
    while time.monotonic() < deadline:
        _start_keeper(db)
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(START_TIMEOUT_S + STOP_TIMEOUT_S)
            if not (line := _greeting(connection, db)):
                continue
            daemon = json.loads(line)
            if "error" in daemon:
                raise DaemonError(daemon["error"])
            if lacking := set(plugins.loaded()) - set(daemon["plugins"]):
                raise DaemonError(
                    f"{db} is already being served, without the plugin {min(lacking)}"
                )
            try:
                yield daemon["address"]
            finally:
                with contextlib.suppress(OSError):
                    connection.shutdown(socket.SHUT_WR)
                    connection.recv(1)
            return
    raise DaemonError(f"the daemon for {db} did not start")


def _serve(
    listener: socket.socket, greeting: dict[str, object], daemon: Daemon | None
) -> list[socket.socket]:
    """Greets servers until none is left, and gives the last to go."""
    users: list[socket.socket] = []
    while ready := select.select([listener, *users], [], [], None if users else START_TIMEOUT_S)[0]:
        if listener in ready:
            if daemon and not daemon.running:
                break  # the newcomer tries again, and starts another
            users.append(listener.accept()[0])
            with contextlib.suppress(OSError):
                if _is_own(users[-1]):
                    users[-1].sendall(json.dumps(greeting).encode() + b"\n")
                else:
                    users.pop().close()
        elif len(ready) == len(users):
            break
        else:
            users.remove(ready[0])
            ready[0].close()
    return users


def keep() -> None:
    """The keeper's program. Its arguments are the database and the listening socket."""
    daemon, last = None, []
    with socket.socket(fileno=int(sys.argv[2])) as listener:
        try:
            daemon = Daemon(db=sys.argv[1])
            last = _serve(
                listener, {"address": daemon.address, "plugins": plugins.loaded()}, daemon
            )
        except PlayfieldError as error:
            last = _serve(listener, {"error": str(error)}, None)
        finally:
            if daemon:
                daemon.close()
    for connection in last:
        connection.close()

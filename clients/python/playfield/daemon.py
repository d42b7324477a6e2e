"""Finds the `playfield` program, and runs daemons that end with this process."""

import atexit
import importlib.resources
import json
import os
import select
import shutil
import subprocess
import threading
from typing import Self

from playfield.errors import DaemonError

START_TIMEOUT_S = 60
STOP_TIMEOUT_S = 30


def program() -> str:
    """The path of the program: PLAYFIELD_PROGRAM, the package's own, or the one on the PATH."""
    if named := os.environ.get("PLAYFIELD_PROGRAM"):
        found = shutil.which(named)
        if not found:
            raise DaemonError(f"PLAYFIELD_PROGRAM names {named!r}, which is not a program")
    else:
        # In an editable install, the package's files are in the build folder.
        own = importlib.resources.files("playfield") / "bin" / "playfield"
        found = shutil.which(str(own)) or shutil.which("playfield")
        if not found:
            raise DaemonError("the playfield program is missing; name it in PLAYFIELD_PROGRAM")
    return os.path.abspath(found)


class Daemon:
    """A daemon on a free loopback port, which ends with this process at the latest.

    `flags` are further arguments for `playfield serve`. It keeps its replays and scores in memory
    unless `db` names a file, and with `http` it serves the web page on `http_port`.
    """

    def __init__(
        self, *flags: str, db: str | os.PathLike[str] = ":memory:", http: bool = False
    ) -> None:
        command = [program(), "serve", "--db", os.fspath(db), *flags]
        command += (
            [] if any(flag.partition("=")[0] == "--port" for flag in flags) else ["--port", "0"]
        )
        command += ["--json", "--quiet", "--exit-with-parent"] + ([] if http else ["--no-http"])
        try:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,  # Ctrl-C in a notebook or shell is not meant for it
            )
        except OSError as error:
            raise DaemonError(f"cannot run {command[0]}: {error.strerror}") from error
        self._parent = os.getpid()
        atexit.register(self.close)
        try:
            ports = self._read_ports()
        except BaseException:
            self.close()
            raise
        self.port: int = ports["port"]
        self.http_port: int | None = ports["http_port"]
        self.address = f"127.0.0.1:{self.port}"

    def _read_ports(self) -> dict[str, int]:
        assert self.process.stdout
        with self.process.stdout as output:
            poller = select.poll()
            poller.register(output, select.POLLIN)
            line = output.readline() if poller.poll(START_TIMEOUT_S * 1000) else b""
            if line.startswith(b"{"):
                return dict(json.loads(line))
            self.close()
            said = (line + output.read()).decode(errors="replace").strip()
        raise DaemonError(f"the daemon did not start: {said or 'it said nothing'}")

    @property
    def running(self) -> bool:
        """Whether it is alive, and this process started it."""
        return self._parent == os.getpid() and self.process.poll() is None

    def close(self) -> None:
        """Stops it, once it has stored what is pending. In a forked child, does nothing."""
        if self._parent != os.getpid():
            return
        atexit.unregister(self.close)
        self.process.terminate()
        try:
            self.process.wait(STOP_TIMEOUT_S)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def __del__(self) -> None:
        # In a forked child this finds that the daemon is another's, so that nothing warns of it.
        if hasattr(self, "process"):
            self.process.poll()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


_private: Daemon | None = None
_starting = threading.Lock()


def private_daemon() -> Daemon:
    """The daemon of all that is given no address. Each process starts its own, on first use."""
    global _private
    with _starting:
        if not (_private and _private.running):
            _private = Daemon()
        return _private


def retire_private_daemon() -> None:
    """Has the next use start a new one. The old one goes on serving those who have it."""
    global _private
    with _starting:
        _private = None


def _after_fork() -> None:
    global _starting
    _starting = threading.Lock()  # another thread may have held it


os.register_at_fork(after_in_child=_after_fork)

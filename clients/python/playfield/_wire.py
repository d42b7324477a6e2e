"""One connection to a daemon, as lines and raw bytes. No wait on it outlasts a dead daemon."""

import select
import socket
import ssl
import time

from playfield.errors import DaemonError

DEFAULT_PORT = 6510
READ_BYTES = 1 << 16

# A reply may rightly take minutes, so a silent daemon is asked for a sign of life.
PING_ID = 0
PING = b'{"jsonrpc":"2.0","id":%d,"method":"server.info"}\n' % PING_ID

# Falling asleep and being woken takes longer than a small step, so a reply is first awaited by
# polling. Each time that fails, more of the next waits go without, up to a limit.
SPIN_S = 300e-6
MAX_SPINS_SKIPPED = 256

_NOT_READY = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)


def split_address(address: str) -> tuple[str, int]:
    """Reads `host`, `host:port`, `:port`, an IPv6 address, or one in brackets with a port."""
    host, port = address, str(DEFAULT_PORT)
    if "]:" in address or address.count(":") == 1:
        host, _, port = address.rpartition(":")
    if "/" in address or not (port.isascii() and port.isdigit() and 0 < int(port) < 1 << 16):
        raise ValueError(f"an address is HOST or HOST:PORT, not {address!r}")
    return host.strip("[]") or "127.0.0.1", int(port)


def _connect(address: str, tls: ssl.SSLContext | None, timeout: float | None) -> socket.socket:
    host, port = split_address(address)
    plain = socket.create_connection((host, port), timeout)
    plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return tls.wrap_socket(plain, server_hostname=host) if tls else plain


class Wire:
    """A connection. `unread` holds what has been received and not yet taken."""

    def __init__(self, address: str, tls: ssl.SSLContext | None, timeout: float | None) -> None:
        self.address = address
        try:
            self._socket = _connect(address, tls, timeout)
        except OSError as error:
            raise DaemonError(
                f"cannot connect to a daemon at {address}: {error.strerror or error}"
            ) from error
        self._socket.setblocking(False)
        self._timeout = timeout
        self._poller = select.poll()
        self._poller.register(self._socket, select.POLLIN)
        self._may_spin = not tls  # TLS may hold bytes that polling does not see
        self._spins_to_skip = self._next_skip = 0
        self._silent_s = 0.0
        self._pinged = False
        self.unread = bytearray()

    def close(self) -> None:
        """Lets go of the socket. A process that shares it through a fork keeps it."""
        self._socket.close()

    def failure(self, reason: object) -> DaemonError:
        """Closes the connection, and gives the exception that says why."""
        self.close()
        return DaemonError(f"lost the daemon at {self.address}: {reason}")

    def send(self, data: bytes | memoryview) -> None:
        """Sends all of `data`."""
        while True:
            try:
                sent = self._socket.send(data)
            except _NOT_READY:
                self._await_room()
                continue
            except OSError as error:
                raise self.failure(error.strerror or error) from error
            if sent == len(data):
                return
            data = memoryview(data)[sent:]

    def _await_room(self) -> None:
        poller = select.poll()
        poller.register(self._socket, select.POLLOUT)
        if not poller.poll(self._timeout and self._timeout * 1000):
            raise self.failure(f"it has read nothing for {self._timeout:g} seconds")

    def spin(self) -> None:
        """Waits a moment for input without sleeping, if that has lately paid."""
        if self._spins_to_skip:
            self._spins_to_skip -= 1
        elif self._may_spin:
            poll, clock = self._poller.poll, time.perf_counter
            deadline = clock() + SPIN_S
            while not poll(0):
                if clock() > deadline:
                    self._spins_to_skip = self._next_skip
                    self._next_skip = min(2 * self._next_skip + 1, MAX_SPINS_SKIPPED)
                    return
            self._next_skip = 0

    def receive(self, room: bytearray | memoryview, deadline: float | None = None) -> int:
        """Reads some bytes from the socket, past `unread`. Gives 0 only at the deadline."""
        while True:
            try:
                size = self._socket.recv_into(room)
            except _NOT_READY:
                if not self._await_input(deadline):
                    return 0
                continue
            except OSError as error:
                raise self.failure(error.strerror or error) from error
            if not size:
                raise self.failure("it closed the connection")
            self._silent_s, self._pinged = 0.0, False
            return size

    # Only time spent in waiting counts as silence, so a laptop may sleep and a debugger pause.
    def _await_input(self, deadline: float | None) -> bool:
        wait_s = None if deadline is None else max(deadline - time.monotonic(), 0)
        if self._timeout is None:
            return bool(self._poller.poll(wait_s and wait_s * 1000))
        patience_s = self._timeout / 2 - self._silent_s
        if wait_s is not None and wait_s < patience_s:
            self._silent_s += wait_s
            return bool(self._poller.poll(wait_s * 1000))
        if not self._poller.poll(patience_s * 1000):
            if self._pinged:
                raise self.failure(f"it has not answered for {self._timeout:g} seconds")
            self.send(PING)
            self._silent_s, self._pinged = 0.0, True
        return True

    def read_line(self, deadline: float | None = None) -> bytes | None:
        """Takes a line, with its end. Gives None only at the deadline, in monotonic time."""
        searched = 0
        while (end := self.unread.find(b"\n", searched)) < 0:
            searched = len(self.unread)
            room = bytearray(READ_BYTES)
            size = self.receive(room, deadline)
            if not size:
                return None
            self.unread += memoryview(room)[:size]
        line = bytes(self.unread[: end + 1])
        del self.unread[: end + 1]
        return line

    def fill(self, room: memoryview) -> None:
        """Takes exactly as many bytes as there is room for."""
        filled = min(len(self.unread), len(room))
        room[:filled] = self.unread[:filled]
        del self.unread[:filled]
        while filled < len(room):
            filled += self.receive(room[filled:])

"""A client of the daemon's protocol."""

import itertools
import json
import os
import ssl
import threading
import time
import weakref
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from playfield import _assets
from playfield._encoding import Json, decode_array, encode_request, places_of
from playfield._wire import PING_ID, Wire
from playfield.daemon import private_daemon
from playfield.errors import DaemonError, error_from

DEFAULT_TIMEOUT_S = 60.0
MAX_KEPT_NOTIFICATIONS = 10_000  # beyond these, the oldest are dropped


class Notification(NamedTuple):
    """A message that the daemon sent unasked, such as `env.frame`."""

    method: str
    params: Json


class Reply(NamedTuple):
    """A result, and the bytes that it came as: its line, and then any raw arrays."""

    result: Json
    block: bytearray
    line_size: int


class Client:
    """A connection to the daemon at `address`, or without one to this process's private daemon.

    `token` is PLAYFIELD_TOKEN by default. `tls` is True or a context, for a daemon behind a proxy.
    A call may wait for as long as it needs, but a daemon that gives no sign of life for `timeout`
    seconds is a `DaemonError`.

    Threads may share a client, and take turns. After a lost connection, an interrupted call or a
    fork, the next call connects again. No request is ever sent twice.
    """

    def __init__(
        self,
        address: str | None = None,
        *,
        token: str | None = None,
        tls: bool | ssl.SSLContext = False,
        timeout: float | None = DEFAULT_TIMEOUT_S,
    ) -> None:
        if timeout is not None and not timeout > 0:
            raise ValueError(f"timeout must be above 0 or None, not {timeout!r}")
        if address is None and tls:
            raise ValueError("tls needs an address")
        self.address = private_daemon().address if address is None else address
        self._token = token or (address and os.environ.get("PLAYFIELD_TOKEN"))
        self._tls = ssl.create_default_context() if tls is True else tls or None
        self._timeout = timeout
        self._ids = itertools.count(PING_ID + 1)
        self._notifications: deque[Notification] = deque(maxlen=MAX_KEPT_NOTIFICATIONS)
        self._lock = threading.RLock()
        # An exchange takes the wire, and puts it back only when it has ended in good order.
        self._wire: Wire | None = None
        # One that was left in disorder stays open, since games live while their connection does.
        self._wires: list[Wire] = []
        self._closer = weakref.finalize(self, _close_all, self._wires)
        _clients.add(self)
        self._wire = self._take_wire()

    def call(self, method: str, /, **params: Any) -> Json:
        """Calls a method and gives its result, or raises a `ProtocolError`.

        A parameter that is None is left out, and `from_` stands for `from`. Parameters may hold
        NumPy's values, and seeds may be any 64-bit integers. A result's `arrays` are NumPy's.
        A `pathlib.Path` among a game's `options` is uploaded, and its hash is sent.
        """
        options = params.get("options")
        if isinstance(options, dict) and any(isinstance(v, os.PathLike) for v in options.values()):
            game = self.call("game.describe", game=params.get("game"), rules=params.get("rules"))
            params["options"] = _assets.resolve(self._put, game["options"], options)
        result, block, line_size = self._exchange(method, params)
        if "arrays" in result and "bytes" in result:
            places = places_of(result, line_size)
            result["arrays"] = {name: place.view(block) for name, place in places.items()}
        elif "arrays" in result:
            result["arrays"] = {name: decode_array(a) for name, a in result["arrays"].items()}
        return result

    def put_asset(self, type: str, path: str | os.PathLike[str]) -> str:
        """Uploads a file as an asset of a type, and gives the hash by which options name it."""
        return _assets.put_file(self._put, type, path)

    def _put(self, asset: _assets.Asset) -> str:
        return str(self.call("asset.put", **asset.params())["asset"])

    def notifications(self, timeout: float | None = None) -> Iterator[Notification]:
        """Yields notifications as they come, until none has come for `timeout` seconds."""
        while notification := self._next_notification(timeout):
            yield notification

    def close(self) -> None:
        """Disconnects for good."""
        self._wire = None
        self._closer()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Client({self.address!r})"

    def _exchange(self, method: str, params: Json) -> Reply:
        request_id = next(self._ids)
        request = encode_request(request_id, method, params)
        with self._lock:
            wire = self._take_wire()
            wire.send(request)
            return self._read_reply(wire, request_id)

    def _take_wire(self) -> Wire:
        wire, self._wire = self._wire, None
        if wire:
            return wire
        if not self._closer.alive:
            raise DaemonError("the client is closed")
        wire = Wire(self.address, self._tls, self._timeout)
        self._wires.append(wire)
        if self._token:
            request_id = next(self._ids)
            try:
                wire.send(encode_request(request_id, "auth", {"token": self._token}))
                self._read_reply(wire, request_id)
            except BaseException:
                self._wires.pop().close()
                raise
            finally:
                self._wire = None
        return wire

    def _parse(self, wire: Wire, line: bytes) -> Json:
        """Reads a message, and keeps it if it is a notification."""
        try:
            message = json.loads(line)
        except ValueError:
            message = None
        if not isinstance(message, dict) or "jsonrpc" not in message:
            raise wire.failure(f"this is not Playfield's protocol: {line[:60]!r}")
        if "method" in message:
            self._notifications.append(Notification(message["method"], message["params"]))
        return message

    def _read_reply(self, wire: Wire, request_id: int) -> Reply:
        """Reads up to a request's reply, and puts the wire back."""
        while True:
            line = wire.read_line() or b""
            message = self._parse(wire, line)
            # An error has a null id if the daemon could not read the request.
            if message.get("id", PING_ID) in (request_id, None):
                break
        if "error" in message:
            self._wire = wire
            raise error_from(message["error"])
        result = message["result"]
        block = bytearray(len(line) + result.get("bytes", 0) if "arrays" in result else 0)
        if block:
            block[: len(line)] = line
            wire.fill(memoryview(block)[len(line) :])
        self._wire = wire
        return Reply(result, block, len(line))

    def _next_notification(self, timeout: float | None) -> Notification | None:
        deadline = None if timeout is None else time.monotonic() + timeout
        with self._lock:
            while not self._notifications:
                wire = self._wire = self._take_wire()  # an interruption here does it no harm
                try:
                    line = wire.read_line(deadline)
                    if line is None:
                        return None
                    self._parse(wire, line)
                except DaemonError:
                    self._wire = None
                    raise
            return self._notifications.popleft()


def _close_all(wires: list[Wire]) -> None:
    while wires:
        wires.pop().close()


_clients: weakref.WeakSet[Client] = weakref.WeakSet()


# A child that spoke on its parent's sockets would take the parent's replies.
def _after_fork() -> None:
    for client in _clients:
        client._lock = threading.RLock()
        client._wire = None
        _close_all(client._wires)


os.register_at_fork(after_in_child=_after_fork)

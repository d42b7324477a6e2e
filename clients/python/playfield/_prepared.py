"""The fast path of a step: a request that is encoded once, and a reply that is not parsed.

The line of a raw reply only says where its arrays lie. With a constant id it is the same on every
ordinary step, so comparing it with the last one stands in for reading it.
"""

from collections.abc import Mapping
from typing import Any

from playfield._encoding import Json, Place, encode_request, places_of
from playfield.client import Client

_END = b"}}\n"


class Layout:
    """What the line of a raw reply says: the `places` of its arrays, and any other `news`."""

    __slots__ = ("line", "news", "places", "size")

    def __init__(self, result: Json, block: bytearray, line_size: int) -> None:
        self.line = bytes(block[:line_size])
        self.size = len(block)
        self.places: dict[str, Place] = places_of(result, line_size)
        self.news: Json = {k: v for k, v in result.items() if k not in ("arrays", "bytes")}


# A reply's bytes, which nothing else shares, and how to read them.
Frame = tuple[bytearray, Layout]


def call_raw(client: Client, method: str, params: Mapping[str, Any]) -> Frame:
    """Calls a method whose result is raw arrays."""
    reply = client._exchange(method, {**params, "encoding": "raw"})
    return reply.block, Layout(*reply)


class PreparedCall:
    """`call_raw` for a call that is made again and again, with a new value for one `field`."""

    def __init__(self, client: Client, method: str, params: Mapping[str, Any], field: str) -> None:
        self._client = client
        self._id = next(client._ids)
        request = encode_request(self._id, method, {**params, "encoding": "raw"})
        self._start = request.removesuffix(_END) + b',"%s":' % field.encode()
        self._usual: Layout | None = None

    def __call__(self, value: bytes) -> Frame:
        """Calls with `value`, which is JSON."""
        with self._client._lock:
            self.send(value)
            return self.receive()

    def send(self, value: bytes) -> None:
        """The first half of a call. It keeps the client's connection until `receive`."""
        with self._client._lock:
            wire = self._client._take_wire()
            wire.send(self._start + value + _END)
            self._wire = wire

    def receive(self) -> Frame:
        """The second half."""
        client, layout, wire = self._client, self._usual, self._wire
        with client._lock:
            if layout and not wire.unread:
                block = bytearray(layout.size)
                wire.spin()
                size = wire.receive(block)
                if block.startswith(layout.line):
                    if size < layout.size:
                        wire.fill(memoryview(block)[size:])
                    client._wire = wire
                    return block, layout
                wire.unread += memoryview(block)[:size]
            reply = client._read_reply(wire, self._id)
        layout = Layout(*reply)
        if not layout.news:
            self._usual = layout
        return reply.block, layout

"""Turns parameters into request lines, and the arrays of a reply into NumPy's."""

import base64
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Json = dict[str, Any]
Array = NDArray[Any]

# What Gymnasium's `reset` and `step` give, for one seat or for a vector.
Look = tuple[Any, Json]
Step = tuple[Any, float, bool, bool, Json]
VectorStep = tuple[Any, Array, Array, Array, Json]


class Place(NamedTuple):
    """Where an array lies in the bytes of a raw reply."""

    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    offset: int

    def view(self, block: bytearray) -> Array:
        """The array itself, which shares the block's memory."""
        return np.ndarray(self.shape, self.dtype, block, self.offset)

    def rows(self, block: bytearray) -> Array:
        """An array of [instances, seats, ...] with a row for each seat of each instance."""
        instances, seats, *rest = self.shape
        return np.ndarray((instances * seats, *rest), self.dtype, block, self.offset)


def _plain(value: object) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"a {type(value).__name__} cannot be sent as a parameter")


# JSON's numbers stop being exact at 2^53.
def _seed(value: object) -> object:
    whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
    return str(value) if whole else value


def encode(value: object) -> bytes:
    """JSON, which may hold NumPy's values."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False, default=_plain).encode()


def encode_request(request_id: int, method: str, params: Mapping[str, Any]) -> bytes:
    """A request's line. None leaves a parameter out, and `from_` stands for `from`."""
    sent = {name.removesuffix("_"): value for name, value in params.items() if value is not None}
    if "seed" in sent:
        sent["seed"] = _seed(sent["seed"])
    if isinstance(sent.get("seeds"), list | tuple | range | np.ndarray):
        sent["seeds"] = [_seed(seed) for seed in sent["seeds"]]
    request = {"jsonrpc": "2.0", "id": request_id, "method": method, "params": sent}
    return encode(request) + b"\n"


def _dtype(array: Json) -> np.dtype[Any]:
    name: str = array["dtype"]
    return np.dtype(name).newbyteorder("<")


def decode_array(array: Json) -> Array:
    """A writable array from `{dtype, shape, data}`, as a picture in a view is written."""
    block = bytearray(base64.b64decode(array["data"]))
    return Place(tuple(array["shape"]), _dtype(array), 0).view(block)


def places_of(result: Json, start: int = 0) -> dict[str, Place]:
    """The places of a raw reply's arrays, in a block where its bytes begin at `start`."""
    return {
        name: Place(tuple(array["shape"]), _dtype(array), start + array["offset"])
        for name, array in result["arrays"].items()
    }

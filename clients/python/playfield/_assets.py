"""Finds the files among a game's options and a policy's parameters, and puts hashes for them."""

import base64
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from playfield._encoding import Json
from playfield.errors import InvalidError

_NO_FILE = re.compile("[0-9a-f]{64}|none")


class Asset(NamedTuple):
    """A file as it was when it was read."""

    type: str
    content: bytes

    def params(self) -> Json:
        """The parameters of `asset.put`."""
        return {"type": self.type, "data": base64.b64encode(self.content).decode()}


# Loads an asset somewhere, and gives its hash.
Put = Callable[[Asset], str]


def put_file(put: Put, kind: str, path: str | os.PathLike[str]) -> str:
    """Puts a file. If it is wrong, the error begins with its path."""
    try:
        return put(Asset(kind, Path(path).read_bytes()))
    except InvalidError as error:
        raise InvalidError(f"{path}: {error}", error.code, error.field) from None


def resolve(put: Put, described: list[Json], values: Mapping[str, Any]) -> Json:
    """The values of some options or parameters, with a hash in place of each path."""
    resolved = dict(values)
    for each in described:
        value = values.get(each["name"])
        is_path = isinstance(value, str) and not _NO_FILE.fullmatch(value)
        if each["type"] == "asset" and (is_path or isinstance(value, os.PathLike)):
            resolved[each["name"]] = put_file(put, each["asset"]["type"], values[each["name"]])
    return resolved


def resolve_policy(put: Put, description: Json, spec: str) -> str:
    """The same for a policy, as in "name:file=PATH". What is wrong with it is left to be found."""
    name, colon, rest = spec.partition(":")
    known = [each["parameters"] for each in description["policies"] if each["name"] == name]
    if not (colon and known):
        return spec
    pairs = [part.partition("=") for part in rest.split(",")]
    return f"{name}:" + ",".join(
        f"{key}{equals}{resolve(put, known[0], {key.strip(): value})[key.strip()]}"
        for key, equals, value in pairs
    )

"""What the daemon hosts for an environment, and how that survives copies, pickles and forks.

A game is a pure function of its seed and actions. So an environment keeps those, and a copy of it,
in any process and at any later time, plays them again on its first use.
"""

import contextlib
import os
import weakref
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from gymnasium.error import ClosedEnvironmentError

from playfield._encoding import Json
from playfield._prepared import Frame, PreparedCall, call_raw
from playfield._setup import Setup
from playfield.client import Client
from playfield.errors import DaemonError, NotFoundError


class Link(NamedTuple):
    """The live side of an environment, which no copy shares."""

    client: Client
    handle: str
    step: PreparedCall


class Hosted(ABC):
    """An instance or a vector."""

    module: str  # of methods, which is also the name of the handle
    action_field: str

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._link: Link | None = None
        self._closed = False
        self.link()

    @abstractmethod
    def _create(self, client: Client) -> str:
        """Has the daemon host it as its history says, and gives the handle."""

    def link(self) -> Link:
        """The connection and handle, which a copy makes when it first needs them."""
        if self._link:
            return self._link
        if self._closed:
            raise ClosedEnvironmentError("the environment is closed")
        client = self.setup.connect()
        try:
            handle = self._create(client)
        except BaseException:
            client.close()
            raise
        step = PreparedCall(client, f"{self.module}.step", {self.module: handle}, self.action_field)
        self._link = Link(client, handle, step)
        _linked.add(self)
        return self._link

    def call(self, verb: str, **params: Any) -> Json:
        """Calls one of the module's methods on the handle."""
        client, handle, _ = self.link()
        return client.call(f"{self.module}.{verb}", **{self.module: handle}, **params)

    def call_raw(self, verb: str, **params: Any) -> Frame:
        """The same, for a reply of arrays."""
        client, handle, _ = self.link()
        return call_raw(client, f"{self.module}.{verb}", {self.module: handle, **params})

    def close(self) -> None:
        """Frees it. That it has gone already is no error."""
        if self._link:
            with self._link.client, contextlib.suppress(DaemonError, NotFoundError):
                self.call("close")
        self._link, self._closed = None, True

    def __getstate__(self) -> Json:
        return {**self.__dict__, "_link": None}


_linked: weakref.WeakSet[Hosted] = weakref.WeakSet()


# A child's environments are copies: it must neither step nor close its parent's.
def _after_fork() -> None:
    for hosted in _linked:
        hosted._link = None


os.register_at_fork(after_in_child=_after_fork)

"""What the daemon hosts for an environment, and how that survives copies, forks and mishaps.

A game is a pure function of its seed and actions. So an environment keeps those as its history, and
has a daemon play them again whenever it lacks a game that it can trust: in a copy, after Ctrl-C in
the middle of a request, or after the daemon has gone.
"""

import contextlib
import os
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Self, TypeVar

from gymnasium.error import ClosedEnvironmentError

from playfield._backend import Snapshot
from playfield._encoding import Json
from playfield._prepared import Frame, PreparedCall, call_raw
from playfield._setup import Setup
from playfield.client import Client
from playfield.errors import DaemonError, NotFoundError, PlayfieldError, ProtocolError

T = TypeVar("T")

# Events as (the earlier ones, the last), so that a snapshot shares them and costs nothing.
History = tuple["History", Any] | tuple[()]


def chained(events: Iterable[Any]) -> History:
    """The history of these events."""
    history: History = ()
    for event in events:
        history = history, event
    return history


def listed(history: History) -> list[Any]:
    """Its events, in order."""
    events = []
    while history:
        history, event = history
        events.append(event)
    return events[::-1]


class Link(NamedTuple):
    """The live side of an environment, which no copy shares."""

    client: Client
    handle: str
    step: PreparedCall


class Hosted(ABC):
    """An instance or a vector."""

    module: str  # of methods, which is also the name of the handle
    action_field: str
    _in_doubt = False  # a request was cut short, so the daemon's game may differ from the history

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._link: Link | None = None
        self._closed = False
        self.link()

    @abstractmethod
    def _create(self, client: Client) -> str:
        """Has the daemon host it as its history says, and gives the handle."""

    @abstractmethod
    def _has_history(self) -> bool:
        """Whether `_create` can do that."""

    @property
    def client(self) -> Client:
        """The environment's own connection."""
        return self.link().client

    def link(self) -> Link:
        """The connection and handle, which are made anew if need be."""
        if self._link and not self._in_doubt:
            return self._link
        self._relink(self._create if self._has_history() or not self._link else self._rejoin)
        assert self._link
        return self._link

    def _rejoin(self, client: Client) -> str:
        assert self._link
        client.call(f"{self.module}.observe", **{self.module: self._link.handle}, observe=[])
        return self._link.handle

    def _relink(
        self, create: Callable[[Client], str], setup: Setup | None = None, *, in_doubt: bool = False
    ) -> None:
        """If it fails, the old link stays. It is `in_doubt` if the history has yet to change."""
        if self._closed:
            raise ClosedEnvironmentError("the environment is closed")
        client = (setup or self.setup).connect()
        try:
            handle = create(client)
        except BaseException:
            client.close()
            raise
        step = PreparedCall(client, f"{self.module}.step", {self.module: handle}, self.action_field)
        _linked.add(self)
        old, self._link, self._in_doubt = self._link, Link(client, handle, step), in_doubt
        if old:
            with old.client, contextlib.suppress(PlayfieldError):
                if old.handle != handle:  # on this connection, since the old one may be broken
                    client.call(f"{self.module}.close", **{self.module: old.handle})

    def _ask(self, request: Callable[[Link], T], note: Callable[[T], None] | None = None) -> T:
        """Makes a request, which `note` adds to the history. Until then the game is in doubt."""
        return self._settle(self.link(), request, note)

    def _settle(
        self, link: Link, request: Callable[[Link], T], note: Callable[[T], None] | None
    ) -> T:
        self._in_doubt = True
        try:
            result = request(link)
        except ProtocolError as error:  # nothing has changed, unless the game has gone
            self._in_doubt = isinstance(error, NotFoundError) and error.field != "snapshot"
            raise
        if note:
            note(result)
        self._in_doubt = False
        return result

    def call(self, verb: str, note: Callable[[Json], None] | None = None, /, **params: Any) -> Json:
        """Calls one of the module's methods on the handle."""
        method = f"{self.module}.{verb}"
        return self._ask(
            lambda to: to.client.call(method, **{self.module: to.handle}, **params), note
        )

    def call_raw(
        self, verb: str, note: Callable[[Frame], None] | None = None, /, **params: Any
    ) -> Frame:
        """The same, for a reply of arrays."""
        method = f"{self.module}.{verb}"
        return self._ask(
            lambda to: call_raw(to.client, method, {self.module: to.handle, **params}), note
        )

    def _redraw(self, client: Client, handle: str, seed: int) -> None:
        """Plays a seeded restore again."""
        on: Json = {self.module: handle}
        on["snapshot"] = client.call(f"{self.module}.snapshot", **on)["snapshot"]
        client.call(f"{self.module}.restore", **on, seed=seed)
        client.call(f"{self.module}.forget", **on)

    def _detached(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _link=None, _in_doubt=False)
        return twin

    def snapshot(self) -> Snapshot:
        """Has the daemon keep the game as it stands."""
        number = self.call("snapshot")["snapshot"]
        return Snapshot._of({"hosted": self._detached()}, number, self.link().handle)

    def _is_hosted(self, snapshot: Snapshot) -> bool:
        return bool(self._link and not self._in_doubt and self._link.handle == snapshot.handle)

    def _go_back(self, snapshot: Snapshot, then: Self, seed: int | None) -> None:
        """Restores a snapshot, and takes on the history of `then`."""
        past = {k: v for k, v in vars(then).items() if k not in ("_link", "_in_doubt", "_arrays")}
        if self._is_hosted(snapshot):
            self.call(
                "restore", lambda _: vars(self).update(past), snapshot=snapshot.number, seed=seed
            )
        else:
            self._relink(then._create, then.setup, in_doubt=True)
            vars(self).update(past, _in_doubt=False)

    def forget(self, snapshot: Snapshot) -> None:
        """Frees a snapshot."""
        snapshot._get("hosted")
        if self._is_hosted(snapshot):
            self.call("forget", snapshot=snapshot.number)
        snapshot._kept.clear()

    def close(self) -> None:
        """Frees it. That it has gone already is no error."""
        link, self._link, self._closed = self._link, None, True
        if link:
            with link.client, contextlib.suppress(DaemonError, NotFoundError):
                link.client.call(f"{self.module}.close", **{self.module: link.handle})

    def __getstate__(self) -> Json:
        return vars(self._detached())


_linked: weakref.WeakSet[Hosted] = weakref.WeakSet()


# A child's environments are copies: it must neither step nor close its parent's.
def _after_fork() -> None:
    for hosted in _linked:
        hosted._link = None


os.register_at_fork(after_in_child=_after_fork)

"""The exceptions of the package."""

from typing import Any


class PlayfieldError(Exception):
    """The base of them all."""


class DaemonError(PlayfieldError, ConnectionError):
    """The daemon cannot be started or reached, has gone, or has stopped answering."""


class ProtocolError(PlayfieldError):
    """The daemon refused a request. `field` names the parameter at fault, if one is."""

    def __init__(self, message: str, code: int = 0, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.field = field


class InvalidError(ProtocolError, ValueError):
    """A method, parameter, game, option, policy or action is wrong."""


class KeywordError(InvalidError, TypeError):
    """An environment was given a keyword that is neither its own nor one of the game's options."""


class ProgramError(PlayfieldError):
    """The program failed or was killed, through no fault of its input."""


class NotFoundError(ProtocolError, LookupError):
    """There is no such handle, snapshot, replay or job."""


class RefusedError(ProtocolError):
    """The request is well formed, but not allowed just now or in this kind of game."""


class DeniedError(ProtocolError):
    """A token is missing, unknown or not enough."""


class LimitError(ProtocolError):
    """The request would pass one of the limits that `server.info` reports."""


_BY_CODE: dict[int, type[ProtocolError]] = {
    1: NotFoundError,
    2: RefusedError,
    3: DeniedError,
    4: LimitError,
}


def error_from(error: dict[str, Any]) -> ProtocolError:
    """The exception for the `error` member of a reply."""
    code = error["code"]
    kind = InvalidError if code < 0 else _BY_CODE.get(code, ProtocolError)
    return kind(error["message"], code, error.get("data", {}).get("field"))

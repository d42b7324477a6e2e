"""Runs one of the program's commands, and reads its result."""

import json
import os
import socket
import subprocess
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypedDict

from playfield import plugins
from playfield.daemon import program
from playfield.errors import InvalidError, ProgramError
from playfield.research import _agent
from playfield.research._agent import OwnPolicy, Policy
from playfield.research.result import Result

Value = bool | int | str | os.PathLike[str]
Policies = Sequence[Policy] | Mapping[str, Policy]  # a mapping's keys name its functions

_BAD_INPUT = 2
_FLAGS = {"address": "connect", "observe": "agent-observe"}


class Settings(TypedDict, total=False):
    """What all three commands take."""

    options: Mapping[str, Value] | None
    sweep: Mapping[str, Iterable[Value] | str] | None
    rules: int | None
    max_steps: int | None
    threads: int | None
    report: str | os.PathLike[str] | None  # an HTML file to write
    report_csv: str | os.PathLike[str] | None  # and one for its tables
    address: str | None  # a daemon to run it on, as a job
    token: str | None


class Command:
    """A command line, with the functions that play in it. It can be pickled by Ray."""

    def __init__(self, kind: str, game: str, policies: Policies, flags: Mapping[str, Any]) -> None:
        self.kind = kind
        self.game = game
        self.flags = {name: value for name, value in flags.items() if value is not None}
        self.functions: dict[str, OwnPolicy] = {}
        if isinstance(policies, Mapping):
            labelled = list(policies.items())
        elif isinstance(policies, str) or callable(policies) or _agent.remembers(policies):
            raise TypeError(f"policies must be a list, as in [{policies!r}]")
        else:
            labelled = [(getattr(each, "__name__", type(each).__name__), each) for each in policies]
        self.flags["plugin"] = plugins.loaded()  # a cluster's workers have their own environment
        self.flags["policy"] = [self.enter(label, policy) for label, policy in labelled]

    def enter(self, label: str, policy: Policy) -> str:
        """The policy as the program takes it."""
        if isinstance(policy, str):
            return policy
        if not (callable(policy) or _agent.remembers(policy)):
            raise TypeError(
                "a policy is a name or a function f(obs, mask), or has a method "
                f"act(obs, mask, rows), unlike {policy!r}"
            )
        name = _agent.name_for(label, self.functions)
        self.functions[name] = policy
        if isinstance(view := getattr(policy, "observe", None), str):
            views = self.flags.get("observe", [])
            self.flags["observe"] = [
                *([views] if isinstance(views, str) else views),
                f"{name}={view}",
            ]
        return f"@{name}"

    def run(self, **changes: object) -> Result:
        """Runs it, with some flags changed; None takes one away."""
        flags: dict[str, Any] = self.flags | changes
        token = flags.pop("token", None)
        words = [word for name, value in flags.items() for word in _words(name, value)]
        return run_program([self.kind, *words, "--", self.game], self.functions, token)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)  # the program reads True and False in any case


def _words(name: str, value: Any) -> list[str]:
    if value is None:
        return []
    if name == "options":
        return [f"--set={key}={_text(each)}" for key, each in value.items()]
    if name == "sweep":
        lists = {key: each if isinstance(each, Iterable) else [each] for key, each in value.items()}
        return [
            f"--sweep={key}={each if isinstance(each, str) else ','.join(map(_text, each))}"
            for key, each in lists.items()
        ]
    values = value if isinstance(value, list) else [value]
    return [f"--{_FLAGS.get(name, name.replace('_', '-'))}={_text(each)}" for each in values]


def run_program(
    words: Sequence[str], functions: Mapping[str, OwnPolicy], token: str | None = None
) -> Result:
    """Runs the program with --json. It is ended if a function raises or Python is interrupted."""
    ours, theirs = socket.socketpair()
    agent = [f"--agent-fd={theirs.fileno()}"] if functions else []
    with (
        ours,
        theirs,
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            [program(), words[0], "--json", *agent, *words[1:]],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            pass_fds=[theirs.fileno()],
            env=os.environ | {"PLAYFIELD_TOKEN": token} if token else None,
        ) as process,
        ThreadPoolExecutor(1) as reader,
    ):
        theirs.close()
        output = reader.submit(process.communicate)
        try:
            _agent.serve(ours, functions)
            document = output.result()[0]
        except BaseException:
            process.terminate()  # it cancels its job, if it has one
            ours.shutdown(socket.SHUT_RDWR)
            raise
        errors.seek(0)
        message = errors.read().decode(errors="replace").strip().removeprefix("playfield: ")
    if process.returncode == _BAD_INPUT:
        raise InvalidError(message)
    if process.returncode:
        raise ProgramError(message or f"playfield ended with status {process.returncode}")
    return Result(json.loads(document))

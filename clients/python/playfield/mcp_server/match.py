"""One seat in one game, played by runs of named actions."""

import concurrent.futures
import contextlib
import math
import threading
import time
from typing import Any, NamedTuple

from playfield._encoding import Json
from playfield.client import Client
from playfield.errors import PlayfieldError, RefusedError

MAX_BOARDS = 20  # in one call
PATIENCE_S = 20.0  # for the other player; hosts give up on a tool after a minute or so
POLL_S = 0.1
CLOSE_S = 1.0


class Run(NamedTuple):
    """How far a run of actions got."""

    asked: int
    played: int
    reward: int
    stopped: str  # why it went no further, or nothing
    boards: list[tuple[int, str]]  # on the way, after so many actions


class Match:
    """Has a connection of its own, so that waiting for another player holds up nothing else."""

    def __init__(self, client: Client, description: Json, view: Json, repeat: int = 1) -> None:
        self.description = description
        self.repeat = repeat
        self.view = view
        self.invites: list[str] = list(view.get("invites", {}).values())
        self.lock = threading.Lock()  # hosts may call tools side by side
        self._client = client
        self._handle = view["env"]
        self._step: concurrent.futures.Future[Json] | None = None  # sent, and not yet answered

    @property
    def seat(self) -> Json:
        """The held seat's part of the view."""
        return dict(self.view["seats"][0])

    @property
    def board(self) -> str:
        """The game's own text for the seat."""
        return str(self.seat["obs"]["text"]).rstrip()

    @property
    def over(self) -> bool:
        """Whether the game has ended, either way."""
        return bool(self.view["terminated"] or self.view["truncated"])

    @property
    def waiting(self) -> bool:
        """Whether the game is waiting for another player to join or move."""
        ready = self.seat["acting"] and self.view.get("started", True) and not self._step
        return not (ready or self.over)

    def catch_up(self, deadline: float) -> None:
        """Brings the view up to date, and waits until `deadline` for the seat to have a move."""
        self._collect_step(deadline)
        while not (self._step or self.over):
            self.view = self._client.call("env.observe", env=self._handle)
            if not self.waiting or time.monotonic() >= deadline:
                return
            time.sleep(POLL_S)

    def play(
        self, actions: list[str], until_reward: bool, until_death: bool, show_every: int
    ) -> Run:
        """Plays them while that makes sense."""
        deadline = time.monotonic() + PATIENCE_S
        if self.over:
            raise RefusedError("This game is over. Call start for another.")
        if show_every and len(actions) > show_every * MAX_BOARDS:
            least = math.ceil(len(actions) / MAX_BOARDS)
            raise ValueError(f"For {len(actions)} actions, show_every must be at least {least}.")
        self.catch_up(deadline)
        first_step, first_return = self.view["step"], self.seat["return"]
        boards, played, reason, died = [], 0, "", False
        for action in actions:
            rewarded = until_reward and self.seat["return"] != first_return
            skipped = self.view["step"] > first_step + played * self.repeat
            if reason := self._reason_to_stop(action, rewarded, died, skipped, deadline):
                break
            if show_every and played and played % show_every == 0:
                boards.append((played, self.board))
            lives = self.seat.get("lives", 0)
            self._step = self._send("env.step", action=action)
            self._collect_step(deadline)
            died = until_death and self.seat.get("lives", 0) < lives
            played += 1
        return Run(len(actions), played, self.seat["return"] - first_return, reason, boards)

    def picture(self) -> str | None:
        """The screen as a PNG in base64, unless a step is still waiting."""
        return None if self._step else self._client.call("env.render", env=self._handle)["data"]

    def close(self) -> None:
        """Gives up the seat. If the daemon is slow to hear that, it reaps the seat later."""
        closing = self._send("env.close")
        closing.add_done_callback(lambda _: self._client.close())
        with contextlib.suppress(PlayfieldError, TimeoutError):
            closing.result(CLOSE_S)

    def _reason_to_stop(
        self, action: str, rewarded: bool, died: bool, skipped: bool, deadline: float
    ) -> str:
        if self.over:
            return "the game ended"
        if self.waiting:
            return "it is not your move"
        if died:
            return "you lost a life"
        if rewarded:
            return "a reward came"
        if skipped:
            return "your turn ended, and this is a new one"
        # The daemon would play action 0 in its place, which is seldom what the plan meant.
        if action in self.description["action_help"] and action not in self.seat["legal"]:
            return f"{action} is not legal now"
        return "the call ran out of time" if time.monotonic() >= deadline else ""

    def _send(self, method: str, **params: Any) -> concurrent.futures.Future[Json]:
        """Calls on a thread that, unlike an executor's, does not keep the process from ending."""
        reply: concurrent.futures.Future[Json] = concurrent.futures.Future()

        def call() -> None:
            try:
                reply.set_result(self._client.call(method, env=self._handle, **params))
            except Exception as error:
                reply.set_exception(error)

        threading.Thread(target=call, daemon=True).start()
        return reply

    def _collect_step(self, deadline: float) -> None:
        if self._step and concurrent.futures.wait([self._step], deadline - time.monotonic()).done:
            step, self._step = self._step, None
            self.view = step.result()

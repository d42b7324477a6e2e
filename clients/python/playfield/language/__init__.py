"""A language model as a policy, for the suite's text tasks or any other game."""

import json
import os
import re
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playfield import _native
from playfield._encoding import Json, encode
from playfield._plans import parse_actions
from playfield.language.endpoint import Endpoint, EndpointError, Messages
from playfield.research._agent import Rows

__all__ = ["Endpoint", "EndpointError", "LanguageModel", "Messages"]


@dataclass
class _Episode:
    plan: deque[int] = field(default_factory=deque)
    history: Messages = field(default_factory=list)
    moves: int = 0
    reward: int = 0
    fault: str = ""  # in its last reply


class LanguageModel:
    """Plays from the text view by asking `model`, which takes chat messages and gives a reply.

    A reply's last line names up to `plan` actions, which are played while they are legal. A reply
    that names none plays action 0. The model sees its last `history` exchanges again, and
    `parallel` episodes ask at once. Each exchange is added to the file `transcript`, as JSON.
    """

    observe = "text"

    def __init__(
        self,
        model: Callable[[Messages], str],
        *,
        plan: int = 8,
        history: int = 0,
        parallel: int = 1,
        transcript: str | os.PathLike[str] | None = None,
    ) -> None:
        if plan < 1 or history < 0 or parallel < 1:
            raise ValueError("plan and parallel are at least 1, and history at least 0")
        self._model, self._plan, self._history, self._parallel = model, plan, history, parallel
        self._transcript = transcript
        self._episodes: dict[int, _Episode] = {}
        self._games: dict[str, Json] = {}
        self.replies = self.unreadable = 0
        self._record()  # a wrong path should cost no reply

    def instructions(self, game: Json) -> str:
        """The system message, from a game's description."""
        names = game["actions"]
        actions = "".join(f"- {name}: {meaning}\n" for name, meaning in game["action_help"].items())
        return (
            f"You are playing {game['title']}. {game['description']} Where the board's numbers "
            f"differ from these, the board is right.\n\nThe actions:\n{actions}\n"
            f"End your reply with a line that has only your next actions, at most {self._plan}"
            + (f', such as "{names[1]}*2 {names[0]}".' if self._plan > 2 else ".")
        )

    def act(self, obs: Sequence[str], mask: NDArray[np.bool_], rows: Rows) -> list[int]:
        """The next action of each row's plan, after asking about those that have none."""
        if not isinstance(obs[0], str):
            raise ValueError("a language model needs the text view, as in the suite text-1")
        if rows.game not in self._games:
            self._games[rows.game] = _native.describe(encode({"game": rows.game}))
        for slot in rows.slot[rows.first].tolist():
            self._episodes[slot] = _Episode()
        episodes = [self._episodes[slot] for slot in rows.slot.tolist()]
        for episode, legal, reward in zip(episodes, mask, rows.reward.tolist(), strict=True):
            episode.reward += reward
            if episode.plan and episode.plan[0] < len(legal) and not legal[episode.plan[0]]:
                episode.plan.clear()
        game = self._games[rows.game]
        asking = [i for i, episode in enumerate(episodes) if not episode.plan]
        chats = [self._chat(game, episodes[i], obs[i], mask[i]) for i in asking]
        pool = ThreadPoolExecutor(self._parallel)
        try:
            replies = (
                pool.map(self._model, chats) if self._parallel > 1 else map(self._model, chats)
            )
            for i, chat, reply in zip(asking, chats, replies, strict=True):
                about = {"task": rows.task, "game": rows.game, "seat": rows.seat}
                self._hear(
                    game, episodes[i], chat, reply, about | {"episode": int(rows.episode[i])}
                )
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        for episode in episodes:
            episode.moves += 1
        return [episode.plan.popleft() for episode in episodes]

    def _chat(self, game: Json, episode: _Episode, board: str, mask: NDArray[np.bool_]) -> Messages:
        legal = " ".join(game["actions"][action] for action in np.flatnonzero(mask))
        prompt = f"{episode.fault}{board}\nReward so far: {episode.reward}. Legal now: {legal}"
        system = {"role": "system", "content": self.instructions(game)}
        return [system, *episode.history, {"role": "user", "content": prompt}]

    def _hear(self, game: Json, episode: _Episode, chat: Messages, reply: str, about: Json) -> None:
        if not isinstance(reply, str):
            raise TypeError(f"a language model must return text, not {reply!r}")
        names = read_reply(reply, game)[: self._plan]
        self.replies += 1
        self.unreadable += not names
        episode.fault = (
            ""
            if names
            else f"Your last reply named no action, so {game['actions'][0]} was played.\n"
        )
        episode.plan.extend([game["actions"].index(name) for name in names] or [0])
        exchanges = [*chat[1:], {"role": "assistant", "content": reply}]
        episode.history = exchanges[max(len(exchanges) - 2 * self._history, 0) :]
        opening = {"system": chat[0]["content"]} if not episode.moves else {}
        said = {"prompt": chat[-1]["content"], "reply": reply, "actions": names}
        self._record(about | {"move": episode.moves, "reward": episode.reward} | opening | said)

    def _record(self, *exchanges: Any) -> None:
        if self._transcript is not None:
            with open(self._transcript, "a") as file:
                file.writelines(json.dumps(each) + "\n" for each in exchanges)


def read_reply(reply: str, game: Json) -> list[str]:
    """The actions of a reply's last line; or failing that, the last action that it mentions."""
    lines = [line for line in reply.splitlines() if line.strip(" `")]
    try:
        return parse_actions(lines[-1].rpartition(":")[2].strip(" `'\".*[]"), game)
    except (ValueError, IndexError):
        return [word for word in re.findall(r"\w+", reply.lower()) if word in game["actions"]][-1:]

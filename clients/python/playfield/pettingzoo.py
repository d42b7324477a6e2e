"""PettingZoo environments for the games with two seats."""

import copy
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pettingzoo
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from playfield._actions import checked_seed, number_of
from playfield._backend import Single
from playfield._encoding import Array, Json
from playfield._setup import RENDER_MODES, Setup
from playfield._single import open_single, render
from playfield._viewer import Viewer
from playfield.client import Client
from playfield.errors import ProtocolError
from playfield.state import State

AGENTS = ("player_0", "player_1")
_PROBED_STEPS = 32


def _moves_at_once(setup: Setup) -> bool:
    """Whether both seats soon have a move together. False of a game that only a daemon has."""
    try:
        state = State._of_setup(setup, 0)
    except ProtocolError:
        return False
    for _ in range(_PROBED_STEPS):
        if len(state.acting) == 1:
            state.step(state.legal()[-1])
    return len(state.acting) == 2


class _Table:
    """What both kinds of environment share: a game with both seats held."""

    def __init__(
        self,
        game: str,
        *,
        render_mode: str | None = None,
        action_mask: bool = True,
        **keywords: Any,
    ) -> None:
        setup = Setup(game, all_seats=True, action_mask=action_mask, **keywords)
        name = f"{game.replace('-', '_')}_v{setup.description['rules']}"
        self.metadata = setup.metadata({"name": name, "render_modes": RENDER_MODES}, render_mode)
        viewer = Viewer(setup.description["title"], self.metadata["render_fps"])
        self._instance: Single = open_single(setup, viewer if render_mode == "human" else None)
        self.metadata["is_parallelizable"] = _moves_at_once(setup)
        self.render_mode = render_mode
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self.observation_spaces = {agent: setup.observation_space() for agent in AGENTS}
        self.action_spaces = {agent: setup.action_space() for agent in AGENTS}
        size = len(AGENTS) * setup.description["observations"]["vector"]["shape"][0]
        self.state_space = spaces.Box(-1.0, 1.0, (size,), np.float32)
        self.action_names = setup.action_names
        self.description = setup.description
        self._acting: list[str] = []

    @property
    def client(self) -> Client:
        """The environment's own connection to its daemon, or else to the private one."""
        return self._instance.client

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The agent's space, which is the same object on every call."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The agent's space, which is the same object on every call."""
        return self.action_spaces[agent]

    def state(self) -> Array:
        """Both seats' vectors end to end, for a central critic. It has no secrets."""
        seen = [self._instance.observe("vector", row) for row in range(len(AGENTS))]
        return np.concatenate(seen).astype(np.float32)

    def render(self) -> Any:
        """The screen for `rgb_array`, or for `ansi` the text view of the first seat to move."""
        seat = AGENTS.index(self._acting[0]) if self._acting else 0
        return render(self._instance, self.render_mode, seat)

    def close(self) -> None:
        """Frees the game."""
        self._instance.close()

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def _start(
        self, seed: int | None, options: Json | None
    ) -> tuple[dict[str, Array], dict[str, Json]]:
        setup = self._instance.setup
        changes = setup.own_changes(options)
        looks = self._instance.reset(
            checked_seed(seed), setup.changed(changes) if changes else None
        )
        self.agents = list(AGENTS)
        observations, infos = self._by_agent(looks)
        return observations, infos

    def _by_agent(self, results: Sequence[tuple[Any, ...]]) -> Any:
        """Each part of the seats' results, of which the last is `info`, by agent."""
        self._acting = [
            agent for agent, each in zip(AGENTS, results, strict=True) if each[-1]["acting"]
        ]
        return tuple(dict(zip(AGENTS, part, strict=True)) for part in zip(*results, strict=True))

    def _play(
        self, actions: dict[str, Any]
    ) -> tuple[
        dict[str, Array], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Json]
    ]:
        steps = self._instance.step(*(actions.get(agent, 0) for agent in AGENTS))
        observations, rewards, terminated, truncated, infos = self._by_agent(steps)
        return observations, rewards, terminated, truncated, infos

    def _check_under_way(self) -> None:
        if not self.agents:
            raise ResetNeeded("no episode is under way; call reset")


class ParallelEnv(_Table, pettingzoo.ParallelEnv[str, Array, Any]):
    """Both agents step at once. One whose `info["acting"]` is false needs no action."""

    def reset(
        self, seed: int | None = None, options: Json | None = None
    ) -> tuple[dict[str, Array], dict[str, Json]]:
        """Starts an episode. Without a seed, its own derives from the last."""
        return self._start(seed, options)

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[
        dict[str, Array], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Json]
    ]:
        """Plays the agents' actions, which are numbers or names."""
        self._check_under_way()
        if not set(self._acting) <= actions.keys() <= set(AGENTS):
            raise ValueError(f"actions are needed for {self._acting}, not for {list(actions)}")
        result = _, _, terminated, truncated, _ = self._play(actions)
        if terminated[AGENTS[0]] or truncated[AGENTS[0]]:
            self.agents = []
        return result


class AECEnv(_Table, pettingzoo.AECEnv[str, Array, Any]):
    """The agents that have a move take turns. Of two at once, neither sees the other's choice.

    In a game whose seats move at once, both are asked on every step, as PettingZoo's conversions
    need. One that has no move just then has only action 0 in its mask.
    """

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        """Starts an episode. Without a seed, its own derives from the last."""
        self._observations, self.infos = self._start(seed, options)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self._chosen: dict[str, int] = {}
        self._select()

    def observe(self, agent: str) -> Any:
        """What the agent sees now."""
        return copy.copy(self._observations[agent])

    def step(self, action: Any) -> None:
        """Takes the selected agent's action, and plays once every acting agent has chosen."""
        self._check_under_way()
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        chosen = {**self._chosen, agent: number_of(action, self.action_names)}
        if len(chosen) < len(self._asked()):
            self._chosen = chosen
            self.rewards = dict.fromkeys(AGENTS, 0.0)
        else:
            played = self._play(chosen)
            self._observations, self.rewards, self.terminations, self.truncations = played[:4]
            self.infos = played[4]
            self._chosen = {}
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self._select()

    def _asked(self) -> Sequence[str]:
        return AGENTS if self.metadata.get("is_parallelizable") else self._acting

    def _select(self) -> None:
        waiting = (agent for agent in self._asked() if agent not in self._chosen)
        self.agent_selection = next(waiting, AGENTS[0])


def env(game: str, **keywords: Any) -> AECEnv:
    """A game in which agents take turns. It takes the keywords of `playfield.Env`."""
    return AECEnv(game, **keywords)


def parallel_env(game: str, **keywords: Any) -> ParallelEnv:
    """A game in which agents step at once. It takes the keywords of `playfield.Env`."""
    return ParallelEnv(game, **keywords)

"""PettingZoo environments for the games with two seats."""

import copy
from typing import Any, Self

import pettingzoo
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from playfield._encoding import Array, Json
from playfield._instance import RENDER_MODES, Instance, flags_of, infos_of
from playfield._prepared import Frame
from playfield._setup import Setup
from playfield.client import Client

AGENTS = ("player_0", "player_1")


class _Table:
    """What both kinds of environment share: a game with both seats held, and its latest view."""

    def __init__(
        self,
        game: str,
        *,
        render_mode: str | None = None,
        action_mask: bool = True,
        **keywords: Any,
    ) -> None:
        self._setup = setup = Setup(game, all_seats=True, action_mask=action_mask, **keywords)
        self._instance = Instance(setup)
        name = f"{game.replace('-', '_')}_v{setup.description['rules']}"
        self.metadata = setup.metadata({"name": name, "render_modes": RENDER_MODES}, render_mode)
        self.render_mode = render_mode
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self.observation_spaces: dict[str, spaces.Space[Array]] = {
            agent: setup.observation_space() for agent in AGENTS
        }
        self.action_spaces = {agent: setup.action_space() for agent in AGENTS}
        self.action_names = setup.action_names
        self.description = setup.description
        self._acting: list[str] = []

    @property
    def client(self) -> Client:
        """The environment's own connection to its daemon."""
        return self._instance.link().client

    def observation_space(self, agent: str) -> spaces.Space[Array]:
        """The agent's space, which is the same object on every call."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The agent's space, which is the same object on every call."""
        return self.action_spaces[agent]

    def render(self) -> Array | str | None:
        """The screen for `rgb_array`, or for `ansi` the text view of the first seat to move."""
        seat = AGENTS.index(self._acting[0]) if self._acting else 0
        return self._instance.render(self.render_mode, seat)

    def close(self) -> None:
        """Frees the game."""
        self._instance.close()

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def _start(self, seed: int | None) -> tuple[dict[str, Array], dict[str, Json]]:
        view = self._view(self._instance.reset(seed))
        self.agents = list(AGENTS)
        return view

    def _view(self, frame: Frame) -> tuple[dict[str, Array], dict[str, Json]]:
        block, layout = frame
        infos = _by_agent(infos_of(frame, self._setup))
        for agent, acting in _by_agent(layout.places["acting"].rows(block)).items():
            infos[agent]["acting"] = bool(acting)
        self._acting = [agent for agent in AGENTS if infos[agent]["acting"]]
        return _by_agent(layout.places[self._setup.obs_type].rows(block)), infos

    def _play(
        self, actions: dict[str, Any]
    ) -> tuple[
        dict[str, Array], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Json]
    ]:
        move = tuple(self._instance.number(actions.get(agent, 0)) for agent in AGENTS)
        frame = block, layout = self._instance.step(move)
        observations, infos = self._view(frame)
        rewards = _by_agent(layout.places["reward"].rows(block).tolist())
        terminated, truncated = (dict.fromkeys(AGENTS, flag) for flag in flags_of(frame))
        return observations, rewards, terminated, truncated, infos

    def _check_under_way(self) -> None:
        if not self.agents:
            raise ResetNeeded("no episode is under way; call reset")


def _by_agent(values: Any) -> dict[str, Any]:
    return dict(zip(AGENTS, values, strict=True))


class ParallelEnv(_Table, pettingzoo.ParallelEnv[str, Array, Any]):
    """Both agents step at once. One whose `info["acting"]` is false needs no action."""

    def reset(
        self, seed: int | None = None, options: Json | None = None
    ) -> tuple[dict[str, Array], dict[str, Json]]:
        """Starts an episode. Without a seed, its own derives from the last."""
        return self._start(seed)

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
    """The agents that have a move take turns. Of two at once, neither sees the other's choice."""

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        """Starts an episode. Without a seed, its own derives from the last."""
        self._observations, self.infos = self._start(seed)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self._chosen: dict[str, int] = {}
        self._select()

    def observe(self, agent: str) -> Array:
        """What the agent sees now."""
        return self._observations[agent].copy()

    def step(self, action: Any) -> None:
        """Takes the selected agent's action, and plays once every acting agent has chosen."""
        self._check_under_way()
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        chosen = {**self._chosen, agent: self._instance.number(action)}
        if len(chosen) < len(self._acting):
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

    def _select(self) -> None:
        waiting = (agent for agent in self._acting if agent not in self._chosen)
        self.agent_selection = next(waiting, AGENTS[0])


def env(game: str, **keywords: Any) -> AECEnv:
    """A game in which agents take turns. It takes the keywords of `playfield.Env`."""
    return AECEnv(game, **keywords)


def parallel_env(game: str, **keywords: Any) -> ParallelEnv:
    """A game in which agents step at once. It takes the keywords of `playfield.Env`."""
    return ParallelEnv(game, **keywords)

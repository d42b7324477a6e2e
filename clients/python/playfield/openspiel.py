"""The games for OpenSpiel's algorithms, such as its MCTS. It needs the `openspiel` extra.

    game = playfield.openspiel.load("double-dare", target=60)

A search may not know the future, so each move is followed by a chance node. Its outcomes are those
that the move has under `samples` fresh draws of the luck and secrets, with their frequencies. Seats
that move at once take turns, and the first one's choice is left out of every observation.
"""

import hashlib
import json
import os
from typing import Any

import numpy as np

from playfield._encoding import Json, encode
from playfield.state import State

try:
    import pyspiel
except ModuleNotFoundError as error:
    error.add_note("playfield.openspiel needs: pip install 'playfield[openspiel]'")
    raise

_PARAMETERS = {"game": "double-dare", "keywords": "", "seed": 0, "samples": 64}
_NO_BOUND = float(2**53)


def _game_type(contest: bool) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name="playfield",
        long_name="Playfield",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if contest else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=2,
        min_num_players=1,
        provides_information_state_string=False,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


class Game(pyspiel.Game):  # type: ignore[misc]
    """Any game. `keywords` are `State`'s, as JSON in hexadecimal, which a game string can hold."""

    def __init__(self, params: Json | None = None) -> None:
        params = dict[str, Any](_PARAMETERS) | (params or {})
        if params["samples"] < 1:
            raise ValueError(f"samples is at least 1, not {params['samples']}")
        self.name, self.seed, self.samples = params["game"], params["seed"], params["samples"]
        self.keywords = json.loads(bytes.fromhex(params["keywords"].removeprefix("x")) or "{}")
        self.description = known = State(self.name, 0, **self.keywords).description
        ticks = self.keywords.get("max_steps") or known["max_steps"]
        info = pyspiel.GameInfo(
            num_distinct_actions=known["minimal_actions"],
            max_chance_outcomes=self.samples,
            num_players=known["seats"],
            min_utility=float(known["worst_return"]),
            max_utility=-float(known["worst_return"]) if known["contest"] else _NO_BOUND,
            utility_sum=0.0 if known["contest"] else None,
            max_game_length=known["seats"] * ticks,
        )
        super().__init__(_game_type(known["contest"]), info, params)
        luck = _mixed(self.seed)
        deals = [State(self.name, luck + i, **self.keywords) for i in range(self.samples)]
        self.opening = _chance(deals[0], luck, deals)

    def new_initial_state(self) -> "GameState":
        """A chance node, which deals the opening position."""
        return GameState(self)

    def max_chance_nodes_in_history(self) -> int:
        """One for each move, and the first."""
        return int(self.max_game_length()) + 1

    def make_py_observer(self, iig_obs_type: Any = None, params: Json | None = None) -> "Observer":
        """The `vector` as a tensor, and the `text` as a string."""
        return Observer(self.description["observations"]["vector"]["shape"][0])


class _Node:
    """All of a state, which never changes, and so is shared by its clones."""

    def __init__(
        self, state: State, luck: int, chosen: dict[int, int] | None = None, outcomes: Any = ()
    ) -> None:
        self.state, self.luck = state, luck  # the seed of the next chance node
        self.chosen = chosen or {}  # by seat, while another has yet to choose
        self.outcomes: list[tuple[State, float]] = outcomes

    def __deepcopy__(self, memo: object) -> "_Node":
        return self


def _mixed(*numbers: int) -> int:
    return int.from_bytes(hashlib.blake2b(repr(numbers).encode(), digest_size=7).digest())


def _chance(before: State, luck: int, futures: list[State]) -> _Node:
    """The node at which one of these comes true. Those that look alike count as one."""
    alike: dict[int, list[State]] = {}
    for future in futures:
        alike.setdefault(future.key(), []).append(future)
    outcomes = [(group[0], len(group) / len(futures)) for group in alike.values()]
    return _Node(before, luck, outcomes=outcomes) if len(outcomes) > 1 else _Node(futures[0], luck)


class GameState(pyspiel.State):  # type: ignore[misc]
    """A position, or the chance node that follows a move."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._samples = game.samples
        self._node = game.opening

    @property
    def state(self) -> State:
        """The game itself, to look at or to roll out. Its luck is not that of this one."""
        return self._node.state.clone()

    def current_player(self) -> Any:
        node = self._node
        if node.outcomes:
            return pyspiel.PlayerId.CHANCE
        waiting = (seat for seat in node.state.acting if seat not in node.chosen)
        return next(waiting, pyspiel.PlayerId.TERMINAL)

    def _legal_actions(self, player: int) -> list[int]:
        return list(self._node.state.legal(player))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(i, chance) for i, (_, chance) in enumerate(self._node.outcomes)]

    def _apply_action(self, action: int) -> None:
        node = self._node
        luck = _mixed(node.luck, action)
        if node.outcomes:
            self._node = _Node(node.outcomes[action][0], luck)
            return
        chosen = {**node.chosen, self.current_player(): action}
        if len(chosen) < len(node.state.acting):
            self._node = _Node(node.state, luck, chosen)
            return
        move = [chosen.get(seat) for seat in range(len(node.state.returns))]
        futures = [node.state.clone(luck + i) for i in range(self._samples)]
        for future in futures:
            future.step(move)
        self._node = _chance(node.state, luck, futures)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"outcome {action}"
        return str(self._node.state._setup.description["actions"][action])

    def is_terminal(self) -> bool:
        return not self._node.outcomes and self._node.state.over

    def returns(self) -> list[float]:
        return [float(each) * self.is_terminal() for each in self._node.state.returns]

    def __str__(self) -> str:
        return str(self._node.state)


class Observer:
    """What a seat sees."""

    def __init__(self, size: int) -> None:
        self.tensor = np.zeros(size, np.float32)
        self.dict = {"vector": self.tensor}

    def set_from(self, state: GameState, player: int) -> None:
        self.tensor[:] = state._node.state.observe("vector", player)

    def string_from(self, state: GameState, player: int) -> str:
        return str(state._node.state.observe("text", player))


def load(game: str, *, seed: int = 0, samples: int = 64, **keywords: Any) -> Game:
    """A game for OpenSpiel. It takes the keywords of `State`; `seed` decides the samples."""
    named = {
        name: os.fspath(x) if isinstance(x, os.PathLike) else x for name, x in keywords.items()
    }
    return Game(
        {"game": game, "keywords": "x" + encode(named).hex(), "seed": seed, "samples": samples}
    )


pyspiel.register_game(_game_type(True), Game)

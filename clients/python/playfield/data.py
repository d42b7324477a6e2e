"""Episodes as arrays of transitions and as Minari datasets, for imitation and offline learning."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from playfield import _native
from playfield._encoding import Array, Json, encode
from playfield._setup import Setup
from playfield.errors import InvalidError
from playfield.expert import Expert
from playfield.research._agent import Policy, Rows, remembers
from playfield.state import State
from playfield.vector import VectorEnv

Replay = str | os.PathLike[str] | Mapping[str, Any]  # a file, or its document

_SIDE_BY_SIDE = 64


class Episode(NamedTuple):
    """One seat's part in an episode. It has one more observation and mask than it has actions."""

    observations: Array
    masks: Array  # of the legal actions, in the minimal set
    actions: Array
    rewards: Array
    terminated: bool
    truncated: bool  # it was cut off, or left
    seed: int
    game: str


def _document(replay: Replay) -> Json:
    if isinstance(replay, Mapping):
        document = replay
    else:
        try:
            document = json.loads(Path(replay).read_bytes())
        except ValueError as error:
            raise InvalidError(f"this is not JSON: {error}") from None
    inner = document.get("replay") if isinstance(document, Mapping) else None
    return dict(inner) if isinstance(inner, Mapping) else document  # type: ignore[return-value]


def _play_through(replay: Replay, seat: int, obs_type: str) -> Episode:
    document = _document(replay)
    tape = np.frombuffer(_native.replay_actions(encode(document)), "<u2")
    seed, ticks = int(document["seed"]), document["ticks"]
    cap = ticks if document["truncated"] else ticks + 1
    state = State(
        document["game"], seed, document.get("options"), rules=document["rules"], max_steps=cap
    )
    seen, masks = [], []
    actions: list[int] = []
    returns: list[float] = []
    for moves in [*tape.reshape(ticks, len(state.returns)).tolist(), None]:
        if moves is None or seat in state.acting:
            seen.append(state.observe(obs_type, seat))
            masks.append(state.observe("mask", seat))
            returns.append(state.returns[seat] if returns else 0)
            actions += moves[seat : seat + 1] if moves else []
        if moves:
            state.step(moves)
    ends = document["terminated"], not document["terminated"]
    arrays = np.array(seen), np.array(masks, bool), np.array(actions, np.int64), np.diff(returns)
    return Episode(*arrays, *ends, seed, document["game"])


def from_replays(
    replays: Iterable[Replay], *, seat: int = 0, obs_type: str = "vector"
) -> Iterator[Episode]:
    """Checks replays and plays them through, with a step for each tick on which the seat moves."""
    if isinstance(replays, str | os.PathLike | Mapping):
        raise TypeError("replays must be a list of files or documents")
    for number, replay in enumerate(replays):
        try:
            yield _play_through(replay, seat, obs_type)
        except InvalidError as error:
            name = f"replay {number}" if isinstance(replay, Mapping) else replay
            raise InvalidError(f"{name}: {error}", error.code, error.field) from None


def _play_together(envs: VectorEnv, policy: Any, seeds: range, first: int) -> list[Episode]:
    count, game, rows = len(seeds), envs.description["game"], np.arange(len(seeds))
    minimal, seat = envs.description["minimal_actions"], envs._setup.first_seat
    obs, info = envs.reset(seed=list(seeds))
    steps: list[list[tuple[Any, ...]]] = [[] for _ in seeds]
    episodes: dict[int, Episode] = {}
    rewards, going = np.zeros(count), np.ones(count, bool)
    while going.any():
        seen, masks = np.asarray(obs), info["action_mask"][:, :minimal].astype(bool)
        actions = np.zeros(count, np.int64)
        if isinstance(policy, Expert):
            actions = policy(envs)
        elif remembers(policy):
            begins = np.array([not steps[i] for i in rows[going]])
            about = rows[going] + first, rows[going], begins, rewards[going].astype(np.int64)
            actions[going] = policy.act(seen[going], masks[going], Rows(*about, seat, game, None))
        else:
            actions[going] = policy(seen[going], masks[going])
        obs, rewards, terminated, truncated, info = envs.step(actions)
        for i in rows[going].tolist():
            steps[i].append((seen[i].copy(), masks[i], actions[i], int(rewards[i])))
            if terminated[i] or truncated[i]:
                before, legal, played, paid = zip(*steps[i], strict=True)
                last = info["action_mask"][i, :minimal]
                arrays = np.array([*before, obs[i]]), np.array([*legal, last], bool)
                ends = bool(terminated[i]), bool(truncated[i])
                episodes[i] = Episode(
                    *arrays, np.array(played), np.array(paid), *ends, seeds[i], game
                )
                going[i], steps[i] = False, []
    return [episodes[i] for i in range(count)]


def from_policy(
    game: str, policy: Policy, episodes: int, *, seed: int = 0, **keywords: Any
) -> Iterator[Episode]:
    """Plays a policy, with the keywords of an `Env`. Episode i has the seed `seed` + i."""
    keywords |= {"action_mask": True, "full_action_space": True}
    for first in range(0, episodes, _SIDE_BY_SIDE):
        seeds = range(seed + first, seed + min(first + _SIDE_BY_SIDE, episodes))
        envs = VectorEnv(game, len(seeds), **keywords)
        try:
            yield from _play_together(
                envs, Expert(policy) if isinstance(policy, str) else policy, seeds, first
            )
        finally:
            envs.close()


def _listed(episodes: Iterable[Episode]) -> Sequence[Episode]:
    listed = [each for each in episodes if len(each.actions)]
    if not listed:
        raise ValueError("there is no episode in which the seat made a move")
    if len(games := {each.game for each in listed}) > 1:
        raise ValueError(f"the episodes are of different games: {', '.join(sorted(games))}")
    return listed


def _on_last_step(episode: Episode, flag: bool) -> Array:
    return np.asarray(np.arange(len(episode.actions), 0, -1) == flag)


def transitions(episodes: Iterable[Episode]) -> dict[str, Array]:
    """Flat arrays with a row for each step, under D4RL's names, for `numpy.savez` or a learner."""
    parts = [
        {
            "observations": each.observations[:-1],
            "masks": each.masks[:-1],
            "actions": each.actions,
            "rewards": each.rewards,
            "next_observations": each.observations[1:],
            "terminals": _on_last_step(each, each.terminated),
            "timeouts": _on_last_step(each, each.truncated),
            "episodes": np.full(len(each.actions), number),
        }
        for number, each in enumerate(_listed(episodes))
    ]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def to_minari(episodes: Iterable[Episode], dataset_id: str, **about: Any) -> Any:
    """Makes a local Minari dataset. `about` is for `minari.create_dataset_from_buffers`."""
    try:
        import minari
        from minari.data_collector import EpisodeBuffer
    except ImportError as error:
        raise ImportError("to_minari needs: pip install 'playfield[minari]'") from error
    listed = _listed(episodes)
    sample = listed[0].observations
    space: spaces.Space[Any]
    if sample.dtype.kind == "U":
        space = Setup(listed[0].game, obs_type="text").observation_space()
    else:
        space = spaces.Box(
            *((0, 255) if sample.dtype == np.uint8 else (-1, 1)),
            sample.shape[1:],
            sample.dtype.type,
        )
    described = _native.describe(encode({"game": listed[0].game}))
    minimal = all(each.actions.max() < described["minimal_actions"] for each in listed)
    buffers = [
        EpisodeBuffer(
            seed=each.seed,
            observations=each.observations.tolist()
            if sample.dtype.kind == "U"
            else each.observations,
            actions=each.actions,
            rewards=each.rewards.astype(np.float64).tolist(),
            terminations=_on_last_step(each, each.terminated).tolist(),
            truncations=_on_last_step(each, each.truncated).tolist(),
            infos={"action_mask": each.masks},
        )
        for each in listed
    ]
    actions = spaces.Discrete(
        described["minimal_actions"] if minimal else len(described["actions"])
    )
    about = {"jpeg_encoding": False} | about  # pictures stay exact
    return minari.create_dataset_from_buffers(
        dataset_id, buffers, observation_space=space, action_space=actions, **about
    )

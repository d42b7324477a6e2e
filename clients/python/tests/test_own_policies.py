"""Policies with state, the conditions of a study, experts, and the data that they make."""

import json
import subprocess

import minari
import numpy as np
import pytest

import playfield
from games import GAMES
from playfield import data


class Counter:
    """Acts by its count of moves, and notes what it is told."""

    def __init__(self, observe="vector"):
        self.observe = observe
        self.moves, self.owners, self.rewards = {}, {}, {}

    def act(self, obs, mask, rows):
        self.seen = obs[0]
        actions = []
        for episode, slot, first, reward in zip(*rows[:4], strict=True):
            if first:
                assert episode not in self.rewards
                self.moves[slot], self.owners[slot], self.rewards[episode] = 0, episode, 0
            assert self.owners[slot] == episode
            self.moves[slot] += 1
            self.rewards[episode] += reward
            actions.append(self.moves[slot] // 7 % mask.shape[1])
        return actions


def save_replay(path, *flags):
    command = [playfield.program(), "odds", *flags, "--save-episode", "0", "-o", path]
    subprocess.run(command, check=True, capture_output=True)
    return json.loads(path.read_text())


@pytest.mark.parametrize(("repeat", "sticky"), [(1, 0), (3, 0), (2, 0.25)])
def test_a_policy_with_state_plays_as_it_does_in_an_env(repeat, sticky):
    policy, keywords = Counter(), {"repeat": repeat, "sticky": sticky, "max_steps": 900}
    rows = playfield.episodes("breakout", [policy], episodes=6, threads=2, **keywords)
    assert sorted(policy.rewards) == list(range(6))
    for seed, total, ticks in zip(rows["seed"], rows["return"], rows["ticks"], strict=True):
        (episode,) = data.from_policy("breakout", Counter(), 1, seed=int(seed), **keywords)
        assert episode.rewards.sum() == total
        assert len(episode.actions) == -(-ticks // repeat)


@pytest.mark.parametrize(("view", "kind"), [("text", str), ("state", dict), ("rgb", np.ndarray)])
def test_it_chooses_its_view(view, kind):
    policy = Counter(view)
    playfield.odds("pong", [policy], episodes=1, max_steps=3)
    assert isinstance(policy.seen, kind)


@pytest.mark.parametrize(
    ("policy", "binding"), [("pilot", {"repeat": 4}), ("tap", {"sticky": 0.5})]
)
def test_a_built_in_policy_is_bound_as_an_envs_player_is(policy, binding):
    rows = playfield.episodes("uridium", [policy], episodes=3, max_steps=2000, **binding)
    free = playfield.episodes("uridium", [policy], episodes=3, max_steps=2000)
    assert list(rows["return"]) != list(free["return"])
    for seed, total in zip(rows["seed"], rows["return"], strict=True):
        (played,) = data.from_policy(
            "uridium", policy, 1, seed=int(seed), max_steps=2000, **binding
        )
        assert played.rewards.sum() == total


def test_a_study_starts_from_a_replays_step(tmp_path):
    replay = save_replay(tmp_path / "r.json", "transfer", "--policy", "planner")
    late = {"replay": tmp_path / "r.json", "step": replay["ticks"] - 1}
    assert (
        playfield.odds("transfer", ["idle"], episodes=50, **late)["metrics"]["win_rate"]["mean"]
        == 1
    )
    early = playfield.odds("transfer", ["idle"], episodes=50, **late | {"step": 1})
    assert early["metrics"]["win_rate"]["mean"] < 0.5
    pair = playfield.arena("transfer", ["idle", "tap"], episodes=10, **late)["pairs"][0]
    assert (pair["seat_0"]["mean"], pair["seat_1"]["mean"]) == (1, 0)
    with pytest.raises(playfield.InvalidError, match="step"):
        playfield.odds("transfer", **late | {"step": replay["ticks"] + 1})
    with pytest.raises(playfield.InvalidError, match="transfer"):
        playfield.odds("pong", **late)


@pytest.mark.parametrize("game", ["transfer", "ladder"])
def test_without_hints_only_the_views_change(game):
    hinted, bare = (
        next(data.from_policy(game, "random", 1, seed=4, options={"hints": hints}))
        for hints in (True, False)
    )
    assert np.array_equal(hinted.actions, bare.actions)
    differ = (hinted.observations != bare.observations).any(axis=0)
    assert differ.any()
    assert not bare.observations[:, differ].any()
    state = playfield.State("transfer", 1, {"hints": False})
    state.step([4, 0])
    assert "gain" not in state.observe("text") + json.dumps(state.observe("state"))


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_becomes_the_transitions_that_its_policy_makes(tmp_path, game):
    replay = save_replay(tmp_path / "r.json", game, "--policy", "random", "--max-steps", "300")
    (stored,) = data.from_replays([tmp_path / "r.json"])
    (fresh,) = data.from_policy(game, "random", 1, seed=int(replay["seed"]), max_steps=300)
    for ours, theirs in zip(stored, fresh, strict=True):
        assert np.array_equal(ours, theirs)
    steps = data.transitions([stored, fresh])
    assert (steps["terminals"] | steps["timeouts"]).sum() == 2
    assert np.array_equal(steps["next_observations"][0], stored.observations[1])


def test_a_forged_replay_makes_no_data(tmp_path):
    replay = save_replay(tmp_path / "r.json", "breakout")
    with pytest.raises(playfield.InvalidError, match="replay 1"):
        list(data.from_replays([replay, replay | {"scores": [9999]}]))


def test_an_expert_answers_alike_of_a_state_an_env_and_a_vector():
    state, env, envs = (
        playfield.State("breakout", 5),
        playfield.Env("breakout"),
        playfield.VectorEnv("breakout", 2),
    )
    env.reset(seed=5)
    envs.reset(seed=[5, 6])
    experts, advice = [playfield.Expert("track") for _ in range(3)], set()
    for step in range(60):
        answers = experts[0](state), experts[1](env), experts[2](envs)[0]
        assert len(set(answers)) == 1
        advice.add(answers[0])
        action = step // 9 % 3  # whatever it said
        state.step([action])
        env.step(action)
        envs.step([action, 0])
    assert len(advice) > 1
    envs.close()


@pytest.mark.filterwarnings("ignore::UserWarning")  # Minari would like an author
@pytest.mark.parametrize("view", ["vector", "gray", "text"])
def test_minari_loads_a_dataset(tmp_path, monkeypatch, view):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    episodes = list(data.from_policy("pong", "track", 2, obs_type=view, max_steps=9))
    data.to_minari(episodes, "playfield/pong-v0")
    loaded = list(minari.load_dataset("playfield/pong-v0").iterate_episodes())
    for ours, theirs in zip(episodes, loaded, strict=True):
        assert np.array_equal(ours.observations, theirs.observations)
        assert np.array_equal(ours.actions, theirs.actions)
        assert theirs.truncations[-1]

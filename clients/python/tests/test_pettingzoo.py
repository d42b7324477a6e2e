"""The PettingZoo environments, under PettingZoo's own tests and against each other."""

import copy
import pickle

import pytest
import supersuit
from gymnasium.error import ResetNeeded
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, render_test, seed_test
from pettingzoo.test.state_test import state_test
from pettingzoo.utils.conversions import aec_to_parallel

from games import GAMES, TWO_SEAT_GAMES, assert_same, parallel, random_actions, turns

pytestmark = [
    pytest.mark.filterwarnings("error"),
    pytest.mark.filterwarnings("ignore:reset ignores"),  # PettingZoo's tests give one
    pytest.mark.usefixtures("backend"),
]
every_game = pytest.mark.parametrize("game", TWO_SEAT_GAMES)


@every_game
@pytest.mark.parametrize("obs_type", ["vector", "gray"])
def test_the_api_tests_pass(game, obs_type):
    keywords = {"obs_type": obs_type, "max_steps": 120, "render_mode": "ansi"}
    api_test(turns(game, **keywords), num_cycles=200)
    parallel_api_test(parallel(game, **keywords), num_cycles=200)


@every_game
def test_the_seed_tests_pass(game):
    seed_test(lambda: turns(game, sticky=0.2), num_cycles=100)
    parallel_seed_test(lambda: parallel(game, sticky=0.2), num_cycles=100)


@pytest.mark.parametrize("game", sorted(set(GAMES) - set(TWO_SEAT_GAMES)))
def test_a_game_for_one_is_refused(game):
    with pytest.raises(ValueError, match="1 seat"):
        turns(game)


@every_game
def test_turns_play_the_same_game_as_parallel_steps(game):
    aec, duel = turns(game, max_steps=400), parallel(game, max_steps=400)
    aec.reset(seed=6)
    observations, infos = duel.reset(seed=6)
    returns, paid = dict.fromkeys(duel.agents, 0), dict.fromkeys(duel.agents, 0)
    for row in random_actions(duel, 400, 2):
        asked = [a for a in duel.agents if infos[a]["acting"] or aec.metadata["is_parallelizable"]]
        actions = {a: each for a, each in zip(duel.agents, row, strict=True) if a in asked}
        for agent, action in actions.items():
            assert aec.agent_selection == agent
            observation, reward, *_ = aec.last()
            assert_same([observation], [observations[agent]])
            paid[agent] += reward
            aec.step(action)
        observations, rewards, _, _, infos = duel.step(actions)
        returns = {agent: returns[agent] + rewards[agent] for agent in returns}
        if not duel.agents:
            break
    for agent in aec.agent_iter(2):
        paid[agent] += aec.last()[1]
        aec.step(None)
    assert not aec.agents
    assert paid == returns


@every_game
def test_a_copy_goes_on_identically_and_independently(game):
    def go_on(env, count):
        seen = []
        for action in random_actions(env, count, seed=count):
            seen.append(env.last())
            env.step(None if any(seen[-1][2:4]) else action)
            if not env.agents:
                env.reset()
        return seen

    env = turns(game, sticky=0.3)
    env.reset(seed=1)
    go_on(env, 21)  # odd, so that a choice is pending
    copies = [copy.copy(env), pickle.loads(pickle.dumps(env))]
    expected = go_on(env, 50)
    for twin in copies:
        assert_same(go_on(twin, 50), expected)


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="both seats"):
        parallel("pong", opponent="vic")
    duel = parallel("pong")
    with pytest.raises(ResetNeeded):
        duel.step({})
    duel.reset()
    with pytest.raises(ValueError, match="player_1"):
        duel.step({"player_0": 0})
    with pytest.raises(ValueError, match="nobody"):
        duel.step({"player_0": 0, "player_1": 0, "nobody": 0})


@every_game
def test_the_state_and_render_tests_pass(game, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("time.sleep", lambda _: None)
    state_test(turns(game), parallel(game), num_cycles=5)
    render_test(lambda **keywords: turns(game, **keywords))


@every_game
def test_a_game_whose_seats_move_at_once_is_parallelizable(game):
    aec, duel = turns(game, max_steps=150), parallel(game, max_steps=150)
    assert aec.metadata["is_parallelizable"] == (game in ("pong", "transfer"))
    if aec.metadata["is_parallelizable"]:
        converted = aec_to_parallel(aec)
        assert_same(converted.reset(seed=1), duel.reset(seed=1))
        for row in random_actions(duel, 150, 2):
            if actions := dict(zip(duel.agents, row, strict=False)):
                assert_same(map_to_dicts(converted.step(actions)), duel.step(actions))


def map_to_dicts(result):
    return [dict(part) for part in result]


def test_supersuit_wraps_and_vectorises_it():
    env = supersuit.resize_v1(
        supersuit.color_reduction_v0(parallel("pong", obs_type="rgb", max_steps=5)), 40, 32
    )
    env = supersuit.pettingzoo_env_to_vec_env_v1(supersuit.frame_stack_v2(env, 3))
    envs = supersuit.concat_vec_envs_v1(env, 3, base_class="gymnasium")
    assert envs.reset(seed=1)[0].shape == (6, 32, 40, 3)
    assert [envs.step([1, 2] * 3)[3].all() for _ in range(6)] == [0, 0, 0, 0, 1, 0]

"""The PettingZoo environments, under PettingZoo's own tests and against each other."""

import copy
import pickle

import pytest
from gymnasium.error import ResetNeeded
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

from games import GAMES, TWO_SEAT_GAMES, assert_same, random_actions
from playfield import pettingzoo

pytestmark = pytest.mark.filterwarnings("error")
every_game = pytest.mark.parametrize("game", TWO_SEAT_GAMES)


@every_game
@pytest.mark.parametrize("obs_type", ["vector", "gray"])
def test_the_api_tests_pass(game, obs_type):
    keywords = {"obs_type": obs_type, "max_steps": 120, "render_mode": "ansi"}
    api_test(pettingzoo.env(game, **keywords), num_cycles=200)
    parallel_api_test(pettingzoo.parallel_env(game, **keywords), num_cycles=200)


@every_game
def test_the_seed_tests_pass(game):
    seed_test(lambda: pettingzoo.env(game, sticky=0.2), num_cycles=100)
    parallel_seed_test(lambda: pettingzoo.parallel_env(game, sticky=0.2), num_cycles=100)


@pytest.mark.parametrize("game", sorted(set(GAMES) - set(TWO_SEAT_GAMES)))
def test_a_game_for_one_is_refused(game):
    with pytest.raises(ValueError, match="1 seat"):
        pettingzoo.env(game)


@every_game
def test_turns_play_the_same_game_as_parallel_steps(game):
    turns, duel = pettingzoo.env(game, max_steps=400), pettingzoo.parallel_env(game, max_steps=400)
    turns.reset(seed=6)
    observations, infos = duel.reset(seed=6)
    returns, paid = dict.fromkeys(duel.agents, 0), dict.fromkeys(duel.agents, 0)
    for row in random_actions(duel, 400, 2):
        actions = {a: each for a, each in zip(duel.agents, row, strict=True) if infos[a]["acting"]}
        for agent, action in actions.items():
            assert turns.agent_selection == agent
            observation, reward, *_ = turns.last()
            assert_same([observation], [observations[agent]])
            paid[agent] += reward
            turns.step(action)
        observations, rewards, _, _, infos = duel.step(actions)
        returns = {agent: returns[agent] + rewards[agent] for agent in returns}
        if not duel.agents:
            break
    for agent in turns.agent_iter(2):
        paid[agent] += turns.last()[1]
        turns.step(None)
    assert not turns.agents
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

    env = pettingzoo.env(game, sticky=0.3)
    env.reset(seed=1)
    go_on(env, 21)  # odd, so that a choice is pending
    copies = [copy.copy(env), pickle.loads(pickle.dumps(env))]
    expected = go_on(env, 50)
    for twin in copies:
        assert_same(go_on(twin, 50), expected)


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="both seats"):
        pettingzoo.parallel_env("pong", opponent="vic")
    duel = pettingzoo.parallel_env("pong")
    with pytest.raises(ResetNeeded):
        duel.step({})
    duel.reset()
    with pytest.raises(ValueError, match="player_1"):
        duel.step({"player_0": 0})
    with pytest.raises(ValueError, match="nobody"):
        duel.step({"player_0": 0, "player_1": 0, "nobody": 0})

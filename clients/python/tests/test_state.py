"""States for search, alone and under OpenSpiel."""

import copy
import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts

import playfield
import playfield.openspiel
from games import GAMES, assert_same, make
from playfield import State

every_game = pytest.mark.parametrize("game", GAMES)


def walk(state, steps, seed=0):
    """Plays legal moves at random, and gives each step's rewards and first view."""
    rng, seen = np.random.default_rng(seed), []
    while len(seen) < steps and not state.over:
        seats = range(len(state.returns))
        move = [rng.choice(state.legal(seat)) if seat in state.acting else None for seat in seats]
        move = ["pull"] if "pull" in state.action_names and len(move) == 1 else move  # do not stop
        seen.append((state.step(move), state.observe("vector", 0).tobytes()))
    return seen


@every_game
def test_it_is_the_game_that_the_daemon_plays(game, client):
    state, rng = State(game, seed=7, max_steps=80), np.random.default_rng(0)
    seats = ["me"] * len(state.returns)
    view = client.call("env.create", game=game, seed=7, seats=seats, max_steps=80, record=False)
    handle = view["env"]
    while not state.over:
        assert state.acting == tuple(i for i, seat in enumerate(view["seats"]) if seat["acting"])
        for seat in state.acting:
            assert [state.action_names[i] for i in state.legal(seat)] == view["seats"][seat][
                "legal"
            ]
            assert state.observe("state", seat) == view["seats"][seat]["obs"]["state"]
        move = rng.integers(state.description["minimal_actions"], size=len(seats)).tolist()
        view = client.call("env.step", env=handle, action=move if len(move) > 1 else move[0])
        assert state.step(move) == tuple(seat["reward"] for seat in view["seats"])
    assert state.returns == tuple(seat["return"] for seat in view["seats"])
    assert (state.ticks, state.truncated) == (view["step"], view["truncated"])


@every_game
def test_clones_and_pickles_are_equal_and_go_on_alike(game):
    state = State(game, seed=1)
    walk(state, 5)
    twins = [
        state.clone(),
        copy.copy(state),
        copy.deepcopy(state),
        pickle.loads(pickle.dumps(state)),
    ]
    assert len({state, *twins}) == 1
    expected = walk(state, 50)
    assert state not in twins
    for twin in twins:
        assert walk(twin, 50) == expected


@pytest.mark.parametrize("game", ["slots", "double-dare", "take-it", "breakout", "defender"])
def test_a_seeded_clone_looks_the_same_but_has_another_future(game):
    state = State(game, seed=1)
    clones = [state.clone(seed) for seed in range(12)]
    assert {each.key() for each in clones} == {state.key()}
    assert len(set(clones)) == 12
    assert clones[3] == state.clone(seed=3)
    assert len({tuple(walk(each, 400)) for each in clones}) > 1


def test_a_state_of_an_environment_does_not_know_its_future(backend):
    env = make("slots", pot=500)
    env.reset(seed=1)
    seen = env.step("pull")[0]
    state = State.of(env, seed=2)
    assert_same([state.observe()], [seen])
    assert [state.step("pull")[0] for _ in range(40)] != [env.step("pull")[1] for _ in range(40)]


def test_rollouts_agree_with_odds_whatever_the_threads():
    state = State("double-dare", seed=1)
    returns = state.rollouts(20_000, ["optimal", "random"], seed=1, num_threads=3)
    np.testing.assert_array_equal(
        state.rollouts(999, ["optimal", "random"], seed=1, num_threads=1), returns[:999]
    )
    assert (returns.sum(axis=1) == 0).all()
    [odds] = playfield.odds(
        "double-dare", ["optimal", "random"], episodes=10**6, seed=1
    ).to_records()
    assert abs(returns[:, 0].mean() - odds["return"]) < 0.02
    assert state.ticks == 0


def test_rollouts_begin_with_an_action_and_stop_at_a_horizon():
    state = State("slots", seed=1, pot=500)
    once = state.rollouts(4000, "random", action="pull", max_ticks=1, seed=1)[:, 0]
    by_hand = [state.clone(seed).step("pull")[0] for seed in range(4000)]
    assert once.min() == min(by_hand) < 0 < once.max()
    assert abs((once < 0).mean() - np.less(by_hand, 0).mean()) < 0.04


def test_mistakes_are_named_and_change_nothing():
    state = State("pong", seed=1, max_steps=1)
    before = state.clone()
    for move in [1, (1,), (1, 2, 3), (1, 999), (1, "jump"), (1, None), 1.5]:
        with pytest.raises(ValueError, match="action"):
            state.step(move)
    for wrong in [lambda: state.legal(2), lambda: state.observe("vector", -1)]:
        with pytest.raises(ValueError, match="seat"):
            wrong()
    with pytest.raises(ValueError, match="vic"):
        state.rollouts(1, "vick")
    with pytest.raises(ValueError, match="points"):
        State("pong", pionts=1)
    assert state == before
    state.step((0, 0))
    with pytest.raises(playfield.RefusedError, match="over"):
        state.step((0, 0))


@every_game
def test_openspiels_own_checks_pass(game):
    adapted = playfield.openspiel.load(game, samples=4, max_steps=12)
    pyspiel.random_sim_test(adapted, num_sims=2, serialize=True, verbose=False)


def test_openspiels_mcts_beats_a_random_player():
    game, rng = (
        playfield.openspiel.load("double-dare", target=20, samples=16),
        np.random.RandomState(1),
    )
    bot = mcts.MCTSBot(
        game, 2, 30, mcts.RandomRolloutEvaluator(1, rng), random_state=rng, solve=False
    )
    total = 0
    for number in range(30):
        state, seat = game.new_initial_state(), number % 2
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choice(outcomes, p=chances))
            else:
                mine = state.current_player() == seat
                state.apply_action(bot.step(state) if mine else rng.choice(state.legal_actions()))
        total += state.returns()[seat]
    assert total >= 6

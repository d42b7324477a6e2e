"""A planner's clones know no future, and rewards add up to the score, in every game."""

import numpy as np
import pytest

import playfield
from games import GAMES, random_actions

EPISODES = 150
WITHOUT_LUCK = {"paddle-demo"}


def futures(client, game):
    """The last vector and return of real episodes, and of reseeded clones that act as they do."""
    actions = client.call("game.describe", game=game)["minimal_actions"]
    rng = np.random.default_rng(1)
    real, cloned = [], []
    for seed in range(EPISODES):
        env = client.call("env.create", game=game, seed=seed, record=False, observe="vector")["env"]
        client.call("env.run", env=env, actions=[0] * 3)
        clone = client.call("env.clone", env=env, seed=EPISODES + seed)["env"]
        # Action 0 is common, since in the slot games the others end the play.
        plan = rng.integers(actions, size=250) * (rng.random(250) < 0.2)
        for handle, results in [(env, real), (clone, cloned)]:
            (seat,) = client.call("env.run", env=handle, actions=plan)["seats"]
            results.append([*seat["obs"]["vector"], seat["return"]])
            client.call("env.close", env=handle)
    return np.array(real), np.array(cloned)


@pytest.mark.parametrize("game", GAMES)
def test_reseeded_clones_have_other_futures_with_the_same_chances(client, game):
    real, cloned = futures(client, game)
    gaps = real - cloned
    differing = gaps.any(axis=1).mean()
    assert differing == 0 if game in WITHOUT_LUCK else differing > 0.1
    # If both have one distribution, each gap is as likely to be negative as positive.
    signs = np.sign(gaps)
    assert (abs(signs.sum(axis=0)) <= 4.5 * np.sqrt(abs(signs).sum(axis=0))).all()


@pytest.mark.parametrize("game", GAMES)
def test_a_vectors_rewards_sum_to_the_returns_of_single_games(client, game):
    count, keywords = 6, {"repeat": 4, "max_steps": 1200}
    envs = playfield.VectorEnv(game, count, **keywords)
    envs.reset(seed=30)
    plans = random_actions(envs, 1200, count)
    totals, playing = np.zeros(count), np.ones(count, bool)
    for actions in plans:
        _, rewards, terminated, truncated, _ = envs.step(actions)
        totals += rewards * playing
        playing &= ~(terminated | truncated)
        if not playing.any():
            break
    for i, total in enumerate(totals):
        env = client.call("env.create", game=game, seed=30 + i, record=False, **keywords)["env"]
        (seat,) = client.call("env.run", env=env, actions=plans[:, i])["seats"]
        assert seat["return"] == total
    assert totals.any() or game == "paddle-demo"


def test_rewards_sum_to_a_score_that_outgrows_32_bits():
    pays = ["bar", "two_bars", "three_bars", "three_slashes", "three_checkers", "three_circles"]
    options = {"pot": 10**9, "bank": 10**9, "pulls": 800_000} | {f"pay_{p}": 9999 for p in pays}
    env = playfield.Env("slots", options=options, repeat=1000, max_steps=800_000, score=True)
    total, ended = env.reset(seed=1)[1]["score"], False
    while not ended:
        _, reward, terminated, truncated, info = env.step("pull")
        total, ended = total + reward, terminated or truncated
        assert total == info["score"]
    assert total > 2**31

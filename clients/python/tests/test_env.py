"""The Gymnasium environment, for every game and on both backends."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import playfield
from games import BACKEND, GAMES, SPECS, assert_same, make, make_vec, parallel, play, random_actions

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.usefixtures("backend")]
every_game = pytest.mark.parametrize("game", GAMES)


def test_every_game_has_an_id(client):
    assert sorted(game["game"] for game in client.call("game.list")["games"]) == GAMES
    assert SPECS["double-dare"].id == "playfield/DoubleDare-v1"


@every_game
@pytest.mark.parametrize("obs_type", ["vector", "gray", "rgb", "text"])
def test_check_env_passes_without_warnings(game, obs_type):
    with make(game, obs_type=obs_type) as env:
        check_env(env)


@every_game
def test_check_env_passes_with_every_keyword(game):
    keywords = {"repeat": 3, "sticky": 0.25, "action_mask": True, "full_action_space": True}
    with make(
        game, **keywords, score=True, frame_stack=2, noop_max=3, render_mode="rgb_array"
    ) as env:
        check_env(env)


@every_game
def test_it_shows_what_the_protocol_does(game, client):
    env = make(game, action_mask=True, score=True, max_steps=150)
    view = client.call("env.create", game=game, seed=3, observe="vector", max_steps=150)
    handle = view["env"]
    env.reset(seed=3)
    total = 0
    for action in random_actions(env, 150):
        observation, reward, terminated, truncated, info = env.step(action)
        view = client.call("env.step", env=handle, action=action)
        seat = view["seats"][0]
        np.testing.assert_array_equal(observation, np.float32(seat["obs"]["vector"]), strict=True)
        assert (terminated, truncated) == (view["terminated"], view["truncated"])
        assert [env.action_names[i] for i in info["action_mask"].nonzero()[0]] == seat["legal"]
        assert info["score"] == seat["score"]
        total += reward
        assert total == seat["return"]
        if terminated or truncated:
            break
    assert terminated or truncated


@every_game
@pytest.mark.parametrize("sticky", [0, 0.5])
def test_a_copy_goes_on_identically_and_independently(game, sticky):
    env = make(game, sticky=sticky, repeat=2, max_steps=90)
    env.reset(seed=5)
    play(env, random_actions(env, 60))
    copies = [copy.copy(env), copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    state = env.observe("hash")
    actions = random_actions(env, 60, seed=1)
    expected = play(env, actions)
    env.close()
    for twin in copies:
        assert twin.observe("hash") == state
        assert_same(play(twin, actions), expected)


def test_a_copy_plays_a_long_episode_again():
    env = make("slots", bank=10**6, pulls=20_000)
    env.reset(seed=1)
    assert not any(any(env.step("pull")[2:4]) for _ in range(10_050))
    assert copy.deepcopy(env).observe("hash") == env.observe("hash")


@pytest.mark.parametrize("maker", [make, make_vec, parallel])
def test_copies_from_before_the_first_reset_draw_their_own_seeds(maker):
    env = maker("transfer")
    copies = [env, copy.deepcopy(env), copy.copy(env), pickle.loads(pickle.dumps(env))]
    assert len({pickle.dumps(each.reset()[0]) for each in copies}) == 4


@every_game
@pytest.mark.parametrize("sticky", [0, 0.5])
def test_a_restore_brings_back_the_screen_and_the_future(game, sticky):
    env = make(game, sticky=sticky, obs_type="gray", max_steps=50)
    env.reset(seed=2)
    play(env, random_actions(env, 20))
    kinds = ["state", "vector", "text", "rgb", "gray", "mask", "hash"]
    seen = [env.observe(kind) for kind in kinds]
    snapshot = env.snapshot()
    actions = random_actions(env, 60, seed=1)
    expected = play(env, actions)

    np.testing.assert_array_equal(env.restore(snapshot)[0], seen[4])
    assert_same([env.observe(kind) for kind in kinds], seen)
    twin = copy.deepcopy(env)
    assert_same(play(env, actions), expected)
    assert_same(play(twin, actions), expected)


def test_a_snapshot_is_gone_once_forgotten_and_suits_only_its_like():
    env = make("pong")
    start = env.reset()
    snapshot = env.snapshot()
    env.step(1)
    assert_same(copy.deepcopy(env).restore(pickle.loads(pickle.dumps(snapshot))), start)
    with pytest.raises(ValueError, match="another game"):
        make("breakout").restore(snapshot)
    env.forget(snapshot)
    with pytest.raises(playfield.NotFoundError):
        env.restore(snapshot)


@every_game
def test_awkward_seeds_are_stored_whole(game):
    env = make(game, record=True, max_steps=1)
    for seed in [0, 2**32, 2**53 + 1, 2**64 - 1]:
        env.reset(seed=seed)
        replay = env.step(0)[4]["replay"]
        assert env.client.call("replay.get", id=replay)["replay"]["seed"] == str(seed)


def test_awkward_seeds_differ():
    env = make("transfer")
    seeds = [0, 2**32, 2**53, 2**53 + 1, 2**64 - 1, np.int64(7)]
    assert len({env.reset(seed=seed)[0].tobytes() for seed in seeds}) == len(seeds)


def test_the_cap_fires_on_the_exact_step_inside_a_repeat():
    env = make("pong", repeat=4, max_steps=10, record=True)
    env.reset(seed=0)
    results = [env.step(0) for _ in range(3)]
    assert [result[2:4] for result in results] == [(False, False), (False, False), (False, True)]
    assert env.client.call("replay.get", id=results[2][4]["replay"])["replay"]["ticks"] == 10


@every_game
@pytest.mark.parametrize("obs_type", ["vector", "gray"])
def test_kept_observations_stay_as_they_were(game, obs_type):
    env = make(game, obs_type=obs_type, max_steps=40)
    env.reset(seed=1)
    kept = []
    for action in random_actions(env, 100):
        observation = play(env, [action])[0][0]
        kept.append((observation, observation.copy()))
    assert len({then.tobytes() for _, then in kept}) > 1
    assert_same(*zip(*kept, strict=True))


def test_an_episode_that_the_opponent_ends_first_ends_on_the_first_step():
    env = make("double-dare", seat=1, max_steps=1, record=True)
    for seed in [None, 1]:
        observation, _ = env.reset(seed=seed)
        for each in [copy.deepcopy(env), env]:
            assert_same(each.step(0)[:4], [observation, 0.0, False, True])
        with pytest.raises(playfield.RefusedError, match="over"):
            env.step(0)


def test_seat_opponent_and_options_reach_the_game():
    env = make("pong", seat=1, opponent="track", options={"points": 2}, record=True, score=True)
    env.reset(seed=1)
    _, _, terminated, _, info = next(r for r in iter(lambda: env.step(0), None) if any(r[2:4]))
    replay = env.client.call("replay.get", id=info["replay"])["replay"]
    assert terminated
    assert replay["options"] == {"points": 2}
    assert replay["scores"][1] == info["score"] < replay["scores"][0]


def test_nothing_is_recorded_unless_asked(daemon):
    with make("pong", address=daemon.address, max_steps=1) as env:
        env.reset()
        assert env.step(0)[4] == {}
        assert env.client.call("replay.list")["replays"] == []


def test_ranked_play_enters_the_table_and_refuses_seeds_and_copies(daemon):
    env = make("slots", address=daemon.address, ranked=True, player="Zoë")
    env.reset()
    with pytest.raises(playfield.RefusedError, match="seed"):
        env.reset(seed=1)
    with pytest.raises(playfield.RefusedError, match="ranked"):
        copy.deepcopy(env)
    info = next(r for r in iter(lambda: env.step("pull"), None) if any(r[2:4]))[4]
    [row] = env.client.call("score.top", game="slots")["scores"]
    assert (row["player"], row["replay"], row["episodes"]) == ("Zoë", info["replay"], 1)


def test_the_full_action_set():
    env = make("pong", full_action_space=True, action_mask=True)
    assert (make("pong").action_space.n, env.action_space.n) == (4, 516)
    observation, info = env.reset(seed=1)
    assert env.action_space.sample(info["action_mask"]) in env.action_space
    assert not np.array_equal(env.step(515)[0], observation)


def test_rendering():
    env = make("breakout", obs_type="rgb", render_mode="rgb_array", repeat=4)
    np.testing.assert_array_equal(env.reset()[0], env.render(), strict=True)
    assert env.metadata["render_fps"] == env.description["ticks_per_second"] / 4
    env = make("slots", render_mode="ansi")
    env.reset()
    assert env.render() == env.observe("text") != ""


@pytest.mark.parametrize("action", [-1, 4, 1.0, "jump", None, [1], np.array([1, 2])])
def test_a_bad_action_is_named_and_changes_nothing(action):
    env = make("pong")
    env.reset(seed=1)
    state = env.observe("hash")
    with pytest.raises(ValueError, match="an action is an integer from 0 to 3"):
        env.step(action)
    assert env.observe("hash") == copy.deepcopy(env).observe("hash") == state


def test_an_action_may_be_a_name_or_any_integer():
    env = make("pong")
    results = []
    for action in [1, np.uint8(1), np.array(1), env.action_names[1], 2]:
        env.reset(seed=1)
        results.append(env.step(action)[0].tobytes())
    assert len(set(results[:4])) == 1
    assert results[4] != results[0]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"pionts": 3}, "points"),
        ({"points": -1}, "points"),
        ({"opponent": "vick"}, "vic"),
        ({"opponent": "open"}, "policy"),
        ({"obs_type": "ram"}, "obs_type"),
        ({"repeat": 0}, "repeat"),
        ({"sticky": 2}, "sticky"),
        ({"seat": 2}, "seat"),
        ({"render_mode": "window"}, "render_mode"),
        ({"address": "http://localhost"}, "HOST:PORT"),
    ],
)
def test_a_bad_keyword_is_named(keywords, message):
    with pytest.raises(ValueError, match=message):
        playfield.Env("pong", **BACKEND | keywords)


def test_steps_out_of_order_are_errors():
    env = make("pong", max_steps=1)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    with pytest.raises(ValueError, match="seed"):
        env.reset(seed=-1)
    env.reset()
    env.step(0)
    with pytest.raises(playfield.RefusedError, match="over"):
        env.step(0)
    env.close()
    env.close()
    with pytest.raises(gymnasium.error.ClosedEnvironmentError):
        env.reset()


def test_a_seeded_restore_redraws_the_future():
    env = make("slots", pot=500)
    seen = env.reset(seed=1)
    snapshot, futures = env.snapshot(), []
    for seed in [None, 1, 2, 1]:
        assert_same(env.restore(snapshot, seed), seen)
        twin = copy.deepcopy(env)
        futures.append([env.step("pull")[1] for _ in range(30)])
        assert [twin.step("pull")[1] for _ in range(30)] == futures[-1]
    assert futures[0] != futures[1] == futures[3] != futures[2]


def test_reset_applies_the_games_options_and_warns_of_others():
    env = make("slots")
    with pytest.warns(UserWarning, match="colour"):
        env.reset(seed=1, options={"pot": 5, "colour": "red"})
    env.reset()
    assert env.observe("state")["pot"] == 5
    with pytest.raises(ValueError, match="pot"):
        env.reset(options={"pot": -5})
    env.reset()
    assert copy.deepcopy(env).observe("state")["pot"] == 5


def test_an_unknown_keyword_is_the_usual_type_error():
    with pytest.raises(TypeError, match="unexpected keyword argument 'from_pixels'"):
        make("pong", from_pixels=False)


def test_without_copy_one_array_is_reused():
    reusing, fresh = make("pong", copy=False), make("pong")
    first = reusing.reset(seed=1)[0]
    fresh.reset(seed=1)
    assert_same(reusing.step(1), fresh.step(1))
    assert reusing.step(1)[0] is first


@pytest.mark.parametrize("maker", [make, make_vec])
def test_a_human_sees_a_window_or_else_the_terminal(maker, monkeypatch, capsys):
    import pygame

    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    capsys.readouterr()
    env, twin = maker("breakout", render_mode="human"), make("breakout")
    env.reset(seed=1)
    twin.reset(seed=1)
    assert capsys.readouterr().out == twin.observe("text") + "\n"
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    env.step(1 if maker is make else [1])
    twin.step(1)
    window = pygame.surfarray.array3d(pygame.display.get_surface()).transpose(1, 0, 2)
    np.testing.assert_array_equal(window[::3, ::3], twin.observe("rgb"))
    env.close()
    assert not pygame.display.get_init()

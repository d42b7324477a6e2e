"""The native vector environments, against Gymnasium's own and the single environment."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import playfield
from games import GAMES, SPECS, TWO_SEAT_GAMES, assert_same, make, play, random_actions

pytestmark = pytest.mark.filterwarnings("error")
every_game = pytest.mark.parametrize("game", GAMES)


def assert_infos_agree(ours, theirs):
    """Compares every row that Gymnasium knows."""
    assert ours.keys() == theirs.keys()
    for key in (key for key in theirs if key[0] != "_"):
        known = theirs["_" + key]
        if key.startswith("final"):
            np.testing.assert_array_equal(ours["_" + key], known, strict=True)
        if key == "final_info":
            assert_infos_agree(ours[key], theirs[key])
        else:
            assert ours["_" + key][known].all()
            assert_same(ours[key][known], theirs[key][known])


@every_game
@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(("obs_type", "count"), [("vector", 9), ("gray", 2)])
def test_each_mode_matches_sync_vector_env(game, mode, obs_type, count):
    keywords = {"obs_type": obs_type, "repeat": 3, "sticky": 0.2, "max_steps": 40}
    keywords["action_mask"] = keywords["score"] = obs_type == "vector"
    ours = gymnasium.make_vec(SPECS[game].id, count, autoreset_mode=mode, **keywords)
    theirs = SyncVectorEnv([lambda: make(game, **keywords)] * count, autoreset_mode=mode)
    assert isinstance(ours, playfield.VectorEnv)
    assert ours.metadata["autoreset_mode"] is mode
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space

    def compare(method, *arguments, **keywords):
        *found, infos = getattr(ours, method)(*arguments, **keywords)
        *expected, expected_infos = getattr(theirs, method)(*arguments, **keywords)
        assert_same(found, expected)
        assert_infos_agree(infos, expected_infos)
        return found

    compare("reset", seed=11)
    endings = 0
    for step, actions in enumerate(random_actions(ours, 45, count)):
        _, _, terminated, truncated = compare("step", actions)
        ended = terminated | truncated
        endings += ended.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            compare("reset", options={"reset_mask": ended})
        if step == 4:  # so that episodes end at different times
            compare("reset", seed=70, options={"reset_mask": np.arange(count) % 2 == 0})
    compare("reset", seed=[None, *range(count - 1)])
    compare("reset")
    assert endings >= 2 * count


@every_game
@pytest.mark.parametrize("mode", ["next_step", "same_step"])
def test_a_copy_goes_on_identically_and_independently(game, mode):
    envs = playfield.VectorEnv(game, 3, sticky=0.3, max_steps=20, autoreset_mode=mode)
    envs.reset()
    play(envs, random_actions(envs, 30, 3))
    envs.reset(seed=4, options={"reset_mask": np.array([True, False, False])})
    copies = [copy.copy(envs), pickle.loads(pickle.dumps(envs))]
    actions = random_actions(envs, 30, 3, seed=1)
    expected = play(envs, actions)
    envs.close()
    for twin in copies:
        assert_same(play(twin, actions), expected)


def test_a_history_that_is_too_long_refuses_copies_until_a_seeded_reset():
    envs = playfield.VectorEnv("pong", 4, history_bytes=2000)
    envs.reset()
    play(envs, random_actions(envs, 100, 4))
    with pytest.raises(playfield.LimitError, match="history_bytes"):
        pickle.dumps(envs)
    envs.reset(seed=1)
    twin = copy.deepcopy(envs)
    assert_same(twin.step([1, 2, 3, 0]), envs.step([1, 2, 3, 0]))


@pytest.mark.parametrize(("obs_type", "count"), [("vector", 4096), ("rgb", 3)])
def test_kept_results_stay_as_they_were(obs_type, count):
    envs = playfield.VectorEnv("pong", count, obs_type=obs_type, max_steps=30)
    envs.reset(seed=1)
    kept = []
    for actions in random_actions(envs, 100, count):
        result = envs.step(actions)
        kept.append((result, copy.deepcopy(result)))
    assert len({then[0].tobytes() for _, then in kept}) > 10
    assert kept[-1][0][0] in envs.observation_space
    assert_same(*zip(*kept, strict=True))


def test_results_do_not_depend_on_the_daemons_threads():
    results = []
    for threads in "13":
        with playfield.Daemon("--threads", threads) as daemon:
            envs = playfield.VectorEnv("defender", 40, obs_type="gray", address=daemon.address)
            envs.reset(seed=2**64 - 3)
            results.append(play(envs, random_actions(envs, 10, 40)))
    assert_same(*results)


def test_max_episode_steps_truncates():
    envs = gymnasium.make_vec("playfield/Pong-v1", 2, max_episode_steps=3, repeat=4)
    envs.reset()
    assert [envs.step([0, 0])[3].all() for _ in range(4)] == [False, False, True, False]


@pytest.mark.parametrize("mode", ["next_step", "same_step"])
def test_a_recording_vector_names_its_replays(mode):
    envs = playfield.VectorEnv("pong", 2, record=True, max_steps=1, autoreset_mode=mode)
    envs.reset(seed=2**53)
    infos = envs.step([0, 0])[4]
    replays = infos.get("final_info", infos)["replay"]
    seeds = [envs.client.call("replay.get", id=each)["replay"]["seed"] for each in replays]
    assert seeds == [str(2**53), str(2**53 + 1)]


def test_rendering_gives_each_screen():
    envs = playfield.VectorEnv("transfer", 2, obs_type="rgb", render_mode="rgb_array")
    assert_same(envs.reset()[0], envs.render())


def test_gymnasiums_wrappers_take_it():
    envs = playfield.VectorEnv("pong", 3, max_steps=5, autoreset_mode="same_step")
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    envs.reset(seed=1)
    infos = [envs.step(np.zeros(3, int))[4] for _ in range(10)][-1]
    assert infos.get("final_info", {}).get("episode", infos.get("episode"))["l"].tolist() == [5] * 3


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 4], "action 1 is 4"),
        ([-1, 0], "action 0 is -1"),
        ([0, 65536], "action 1 is 65536"),
        (np.int8([0, -1]), "action 1 is -1"),
        ([0], "2 integers"),
        ([[0], [0]], "2 integers"),
        ([0.5, 1], "float64"),
    ],
)
def test_bad_actions_are_named_and_change_nothing(actions, message):
    envs = playfield.VectorEnv("pong", 2)
    envs.reset(seed=1)
    twin = copy.deepcopy(envs)
    with pytest.raises(ValueError, match=message):
        envs.step(actions)
    assert_same(envs.step([1, 2]), twin.step([1, 2]))


def test_other_mistakes_are_named():
    with pytest.raises(ValueError, match="autoreset_mode"):
        playfield.VectorEnv("pong", autoreset_mode="never")
    with pytest.raises(ValueError, match="ranked"):
        playfield.VectorEnv("pong", ranked=True, player="a")
    with pytest.raises(ValueError, match="1 seat"):
        playfield.SelfPlay("breakout")
    envs = playfield.VectorEnv("pong", 2, max_steps=1, autoreset_mode="disabled")
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(ValueError, match="seeds"):
        envs.reset(seed=[1])
    with pytest.raises(ValueError, match="seed"):
        envs.reset(seed=-1)
    with pytest.raises(ValueError, match="reset_mask"):
        envs.reset(options={"reset_mask": [1, 0]})
    envs.reset()
    envs.step([0, 0])
    with pytest.raises(playfield.RefusedError, match="reset it"):
        envs.step([0, 0])
    assert_same(copy.deepcopy(envs).reset(), envs.reset())


@pytest.mark.parametrize("game", TWO_SEAT_GAMES)
def test_self_play_matches_pettingzoo_game_by_game(game):
    keywords = {"max_steps": 30, "action_mask": True, "score": True}
    envs = playfield.SelfPlay(game, 2, **keywords, autoreset_mode="same_step")
    duel = playfield.pettingzoo.parallel_env(game, **keywords)
    assert envs.num_envs == 4
    assert_same(envs.reset(seed=8)[0][2:], duel.reset(seed=9)[0].values())
    endings = 0
    for actions in random_actions(envs, 70, 4):
        *found, infos = envs.step(actions)
        *expected, rows = duel.step(dict(zip(duel.agents, actions[2:], strict=True)))
        if not duel.agents:
            endings += 1
            assert_same(infos["final_obs"][2:], expected[0].values())
            expected[0], rows = duel.reset()
        for array, by_agent in zip(found, expected, strict=True):
            np.testing.assert_array_equal(array[2:], list(by_agent.values()))
        for key in ("acting", "score", "action_mask"):
            np.testing.assert_array_equal(infos[key][2:], [row[key] for row in rows.values()])
    assert endings >= 2

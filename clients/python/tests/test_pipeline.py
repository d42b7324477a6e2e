"""The pipeline: vectors against Gymnasium's, the backends against each other, and the wrappers."""

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers import AtariPreprocessing, FrameStackObservation

import playfield
from games import BACKEND, GAMES, SPECS, assert_same, make, make_vec, play, random_actions

pytestmark = pytest.mark.filterwarnings("error")
every_game = pytest.mark.parametrize("game", GAMES)

LIFE = {"episodic_life": True, "clip_reward": True, "noop_max": 30, "frameskip": 12}
KEYWORDS = {
    "vector": {"repeat": 3, "sticky": 0.2, "action_mask": True, "score": True},
    "lanes": {"frame_stack": 3, "full_action_space": True, "action_mask": True},
    "life": {**LIFE, "frame_stack": 2, "max_steps": 200},
    "limit": {"max_episode_steps": 7, "max_steps": None, "noop_max": 4},
    "gray": {"obs_type": "gray", "repeat": 3, "frame_stack": 4, "channels": "last"},
    "small": {"obs_type": "gray", "repeat": 3, "img_size": (30, 47), "frame_stack": 2},
    "rgb": {"obs_type": "rgb", "repeat": 3, "img_size": 33, "frame_stack": 2, "channels": "first"},
    "text": {"obs_type": "text", "repeat": 3},
}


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
@pytest.mark.parametrize("name", KEYWORDS)
@pytest.mark.usefixtures("backend")
def test_a_vector_matches_sync_vector_env(game, name):
    keywords = {"max_steps": 20 if name == "lanes" else 40, **KEYWORDS[name]}
    count = 2 if "obs_type" in keywords else 17
    for mode in AutoresetMode:
        ours = gymnasium.make_vec(SPECS[game].id, count, autoreset_mode=mode, **keywords, **BACKEND)
        theirs = SyncVectorEnv(
            [lambda: gymnasium.make(SPECS[game].id, **keywords)] * count, autoreset_mode=mode
        )
        assert isinstance(ours, playfield.VectorEnv)
        assert ours.metadata["autoreset_mode"] is mode
        assert ours.observation_space == theirs.observation_space
        assert ours.action_space == theirs.action_space
        assert count_endings_alike(ours, theirs) >= 2 * count


def count_endings_alike(ours, theirs):
    def compare(method, *arguments, **keywords):
        *found, infos = getattr(ours, method)(*arguments, **keywords)
        *expected, expected_infos = getattr(theirs, method)(*arguments, **keywords)
        assert_same(found, expected)
        assert_infos_agree(infos, expected_infos)
        return found

    compare("reset", seed=11)
    endings, count = 0, ours.num_envs
    for step, actions in enumerate(random_actions(ours, 50, count)):
        _, _, terminated, truncated = compare("step", actions)
        ended = terminated | truncated
        endings += ended.sum()
        if ours.autoreset_mode is AutoresetMode.DISABLED and ended.any():
            compare("reset", options={"reset_mask": ended})
        if step == 4:  # so that episodes end at different times
            compare("reset", seed=70, options={"reset_mask": np.arange(count) % 2 == 0})
    compare("reset", seed=[None, *range(count - 1)])
    compare("reset")
    return endings


@every_game
@pytest.mark.parametrize("name", KEYWORDS)
def test_one_game_gives_the_same_bytes_on_both_backends(game, name):
    results = []
    for address in (None, playfield.private_daemon().address):
        env = make(game, **{"max_steps": 30, **KEYWORDS[name]}, address=address)
        results.append([env.reset(seed=4), *play(env, random_actions(env.unwrapped, 36))])
        env = env.unwrapped
        results[-1] += [env.restore(env.snapshot(), seed=8), *play(env, random_actions(env, 9))]
        results[-1] += map(env.observe, ["state", "text", "vector", "mask", "gray", "rgb", "hash"])
        assert results[-1][0][0] in env.observation_space
    assert_same(*results)


@pytest.mark.parametrize("obs_type", ["vector", "gray", "rgb"])
def test_a_stack_is_gymnasiums(obs_type):
    ours = make("breakout", obs_type=obs_type, frame_stack=3)
    theirs = FrameStackObservation(make("breakout", obs_type=obs_type), 3)
    assert ours.observation_space == theirs.observation_space
    actions = random_actions(ours, 9)
    assert_same(*([env.reset(seed=1), *map(env.step, actions)] for env in (ours, theirs)))


def test_channels_are_each_frames_colours_from_the_oldest_on():
    def last_seen(**keywords):
        envs = make_vec("defender", obs_type="rgb", img_size=(20, 40), frame_stack=2, **keywords)
        envs.reset(seed=1)
        return play(envs, random_actions(envs, 40, 1))[-1][0][0]

    old, new = last_seen()
    assert (old != new).any()
    np.testing.assert_array_equal(last_seen(channels="last"), np.dstack([old, new]))
    np.testing.assert_array_equal(
        last_seen(channels="first"), np.dstack([old, new]).transpose(2, 0, 1)
    )


@every_game
def test_a_small_picture_of_the_screens_size_is_the_screen(game):
    small, whole = make(game, obs_type="rgb", img_size=(256, 320)), make(game, obs_type="rgb")
    assert_same(small.reset(seed=1), whole.reset(seed=1))


def test_each_life_is_an_episode_and_the_game_goes_on():
    lives, whole = make("breakout", episodic_life=True), make("breakout")
    assert lives.reset(seed=1)[1] == whole.reset(seed=1)[1] == {"lives": 5}
    ended_at = []
    while not ended_at or ended_at[-1]:
        seen, reward, terminated, _, info = lives.step("left")
        assert_same([seen, reward], whole.step("left")[:2])
        if terminated:
            ended_at.append(info["lives"])
            assert lives.reset()[1]["lives"] == (info["lives"] or 5)
    assert ended_at == [4, 3, 2, 1, 0]


def test_clipping_leaves_the_sign():
    rewards = []
    for clip in (False, True):
        envs = make_vec("slots", 9, clip_reward=clip)
        envs.reset(seed=1)
        rewards.append(np.array([step[1] for step in play(envs, random_actions(envs, 99, 9))]))
    assert rewards[0].max() > 1
    np.testing.assert_array_equal(rewards[1], np.sign(rewards[0]))


def test_an_episode_opens_with_one_to_noop_max_idle_ticks():
    env, ticks = make("defender", noop_max=5), set()
    for seed in range(60):
        env.reset(seed=seed)
        ticks.add(playfield.State.of(env).ticks)
    assert ticks == {1, 2, 3, 4, 5}


@every_game
@pytest.mark.usefixtures("backend")
def test_atari_preprocessing_takes_every_game(game):
    name = SPECS[game].id.replace("/", "-rgb/")
    for gray in (True, False):
        env = gymnasium.make(name, **BACKEND, max_steps=30)
        env = AtariPreprocessing(env, noop_max=3, terminal_on_life_loss=True, grayscale_obs=gray)
        seen, over = [env.reset(seed=1)[0]], False
        while not over:
            observation, _, *ends, _ = env.step(1)
            seen.append(observation)
            over = any(ends)
        assert all(each in env.observation_space and each.std() > 1 for each in seen)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"frame_stack": 0}, "frame_stack"),
        ({"frame_stack": 2, "obs_type": "text"}, "frame_stack"),
        ({"img_size": 64}, "img_size"),
        ({"img_size": 999, "obs_type": "rgb"}, "img_size"),
        ({"img_size": (1, 2, 3), "obs_type": "rgb"}, "img_size"),
        ({"img_size": 8.5, "obs_type": "rgb"}, "img_size"),
        ({"channels": "middle", "obs_type": "rgb"}, "channels"),
        ({"channels": "first"}, "channels"),
        ({"noop_max": -1}, "noop_max"),
        ({"frameskip": 2, "repeat": 3}, "frameskip"),
    ],
)
@pytest.mark.usefixtures("backend")
def test_a_bad_pipeline_is_named(keywords, message):
    for maker in (make, make_vec):
        with pytest.raises(ValueError, match=message):
            maker("pong", **keywords)

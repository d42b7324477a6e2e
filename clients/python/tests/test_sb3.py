"""The Stable-Baselines3 vector, against that library's own. It runs only where PyTorch is."""

import numpy as np
import pytest

import playfield
from games import assert_same, make, random_actions

pytest.importorskip("torch", reason="Stable-Baselines3 needs PyTorch, which is not installed")

from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_atari_env
from stable_baselines3.common.vec_env import DummyVecEnv, VecFrameStack, VecMonitor


@pytest.mark.parametrize("game", ["pong", "take-it", "defender"])
def test_it_matches_dummy_vec_env(game):
    keywords = {"max_steps": 25, "action_mask": True, "score": True, "render_mode": "rgb_array"}
    ours = playfield.sb3.VecEnv(game, 3, **keywords)
    theirs = DummyVecEnv([lambda: make(game, **keywords)] * 3)
    assert ours.seed(4) == theirs.seed(4)
    assert_same(ours.reset(), theirs.reset())
    endings = 0
    for actions in random_actions(ours.vector, 80, 3):
        result = ours.step(actions)
        assert_same(result, theirs.step(actions))
        assert_same(ours.reset_infos, theirs.reset_infos)
        endings += result[2].sum()
    assert endings >= 9
    assert_same(ours.env_method("action_masks"), theirs.env_method("action_masks"))
    np.testing.assert_array_equal(ours.render(), theirs.render())


@pytest.mark.parametrize(
    ("policy", "keywords"),
    [("MlpPolicy", {}), ("MlpPolicy", {"self_play": True}), ("CnnPolicy", {"obs_type": "gray"})],
)
def test_ppo_trains_on_it(policy, keywords):
    envs = VecFrameStack(VecMonitor(playfield.sb3.VecEnv("pong", 4, max_steps=10, **keywords)), 2)
    model = PPO(policy, envs, n_steps=16, batch_size=32, n_epochs=1, seed=0).learn(128)
    assert [episode["l"] for episode in model.ep_info_buffer] == [10] * 12


@pytest.mark.parametrize("name", ["Breakout", "Defender", "Pong", "Uridium"])
def test_make_atari_env_takes_it(name):
    envs = VecFrameStack(make_atari_env(f"playfield-rgb/{name}-v1", 2, seed=1), 4)
    assert envs.reset().shape == (2, 84, 84, 4)
    actions = np.random.default_rng(0).integers(envs.action_space.n, size=(5000, 2))
    assert any(envs.step(pair)[2].any() for pair in actions)


def test_torchrl_takes_an_id():
    envs = pytest.importorskip("torchrl.envs")
    assert envs.GymEnv("playfield/Pong-v1", frame_skip=2).rollout(3)["observation"].shape == (3, 10)
    pixels = envs.GymEnv("playfield/Breakout-v1", from_pixels=True).rollout(2)["pixels"]
    assert pixels.shape == (2, 256, 320, 3)

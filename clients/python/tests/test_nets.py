"""Networks played in C, beside NumPy, and the files that are refused."""

import itertools

import numpy as np
import pytest
import safetensors.numpy

import playfield
from playfield import nets

ACTIVATIONS = {
    "relu": lambda x: np.maximum(x, 0),
    "tanh": np.tanh,
    "elu": lambda x: np.where(x > 0, x, np.expm1(np.minimum(x, 0))),
    "silu": lambda x: x / (1 + np.exp(-x)),
}


def seeded_layers(game, hidden=(64, 64), seed=0):
    with playfield.Env(game) as env:
        sizes = (env.observation_space.shape[0], *hidden, int(env.action_space.n))
    rng = np.random.default_rng(seed)
    return [
        (rng.normal(0, 2 / inputs**0.5, (outputs, inputs)), rng.normal(0, 0.1, outputs))
        for inputs, outputs in itertools.pairwise(sizes)
    ]


def logits_of(layers, obs, activation="relu"):
    for weight, bias in layers[:-1]:
        obs = ACTIVATIONS[activation](obs @ weight.T + bias)
    return obs @ layers[-1][0].T + layers[-1][1]


def played(game, policy, episodes=20, **keywords):
    episodes = playfield.data.from_policy(game, policy, episodes, max_steps=200, **keywords)
    return playfield.data.transitions(episodes)


def assert_greedy(steps, logits):
    logits = np.where(steps["masks"], logits, -np.inf)
    chosen = logits[np.arange(len(logits)), steps["actions"]]
    assert len(set(steps["actions"])) > 1
    assert (logits.max(axis=1) - chosen).max() < 1e-4


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_c_plays_what_numpy_would(tmp_path, activation):
    layers = seeded_layers("transfer")
    steps = played("transfer", nets.save(tmp_path / "n", layers, activation=activation))
    assert_greedy(steps, logits_of(layers, steps["observations"], activation))


def test_sampling_follows_the_softmax(tmp_path):
    layers = seeded_layers("pong", hidden=(7,))
    steps = played("pong", nets.save(tmp_path / "n", layers) + ",sample=true", episodes=50)
    chances = np.exp(logits_of(layers, steps["observations"])) * steps["masks"]
    chances /= chances.sum(axis=1, keepdims=True)
    counts = np.bincount(steps["actions"], minlength=chances.shape[1])
    spread = np.sqrt((chances * (1 - chances)).sum(axis=0))
    assert (abs(counts - chances.sum(axis=0)) < 4 * spread).all()


@pytest.mark.parametrize("more", ["", ",sample=true", ",repeat=3"])
def test_every_simd_level_and_thread_count_gives_one_result(tmp_path, monkeypatch, more):
    policy = nets.save(tmp_path / "n", seeded_layers("transfer", (33, 70)), activation="tanh")
    usual = playfield.odds("transfer", [policy + more], episodes=150, threads=2)["digest"]
    monkeypatch.setenv("PLAYFIELD_SIMD", "portable")
    assert playfield.odds("transfer", [policy + more], episodes=150, threads=1)["digest"] == usual


def test_a_batch_plays_as_the_function_does(tmp_path):
    layers = seeded_layers("pong")

    def function(obs, mask):
        return np.where(mask, logits_of(layers, obs), -np.inf).argmax(axis=1)

    results = [
        playfield.odds("pong", [policy], episodes=20, max_steps=400)["metrics"]
        for policy in (nets.save(tmp_path / "n", layers), function)
    ]
    assert results[0] == results[1]


def test_it_is_an_opponent_here_and_at_a_daemon(tmp_path, daemon):
    policy = nets.save(tmp_path / "n", seeded_layers("pong"))
    seen = []
    for keywords in ({}, {"address": daemon.address}, {"opponent": "idle"}):
        envs = playfield.VectorEnv("pong", 4, **{"opponent": policy, **keywords})
        envs.reset(seed=1)
        seen.append(np.array([envs.step(np.zeros(4, int))[0].copy() for _ in range(100)]))
        envs.close()
    assert np.array_equal(seen[0], seen[1])
    assert not np.array_equal(seen[0], seen[2])


def test_the_safetensors_library_writes_what_is_read_and_reads_what_is_written(tmp_path):
    layers = [(w.astype("f2"), b.astype("f2")) for w, b in seeded_layers("pong", (8,) * 6)]
    named = {
        f"actor.{2 * depth}.{part}": values
        for depth, layer in enumerate(layers)
        for part, values in zip(("weight", "bias"), layer, strict=True)
    }
    safetensors.numpy.save_file(named, tmp_path / "theirs")
    policies = f"net:file={tmp_path}/theirs", nets.save(tmp_path / "ours", layers)
    theirs, ours = (played("pong", policy + ",sample=true")["actions"] for policy in policies)
    assert np.array_equal(theirs, ours)
    assert np.array_equal(safetensors.numpy.load_file(tmp_path / "ours")["6.bias"], layers[6][1])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda t: t | {"1.weight": t["1.weight"][:, :-1].copy()}, "takes 4 inputs"),
        (lambda t: t | {"0.weight": t["0.weight"][:, :-1].copy()}, "inputs"),
        (lambda t: t | {"0.bias": t["0.bias"][:-1]}, "must have the shape"),
        (lambda t: t | {"1.bias": t["1.bias"] * np.nan}, "'1.bias' holds a NaN"),
        (lambda t: t | {"0.weight": t["0.weight"] * np.inf}, "an infinity"),
        (lambda t: t | {"0.weight": t["0.weight"].astype("i4")}, "I32"),
        (lambda t: t | {"log_std": t["0.bias"]}, "log_std"),
        (lambda t: {name: t[name] for name in ("0.weight", "0.bias")}, "5 outputs"),
    ],
)
def test_a_wrong_network_is_refused_with_the_cause(tmp_path, change, cause):
    nets.save(tmp_path / "n", seeded_layers("pong", (5,)))
    safetensors.numpy.save_file(change(safetensors.numpy.load_file(tmp_path / "n")), tmp_path / "x")
    with pytest.raises(playfield.InvalidError, match=cause):
        playfield.odds("pong", [f"net:file={tmp_path}/x"], episodes=1)


def test_a_file_that_is_cut_off_anywhere_or_is_for_another_game_is_refused(tmp_path):
    policy = nets.save(tmp_path / "n", seeded_layers("pong", (4,)), game="breakout")
    with pytest.raises(playfield.InvalidError, match="breakout"):
        playfield.Env("pong", opponent=policy)
    content = (tmp_path / "n").read_bytes()
    for size in range(0, len(content), 37):
        (tmp_path / "n").write_bytes(content[:size])
        with pytest.raises(playfield.InvalidError, match="cut off"):
            playfield.Env("pong", opponent=policy)


def test_models_of_pytorch_and_stable_baselines3_play_as_they_do_there(tmp_path):
    torch = pytest.importorskip("torch", reason="PyTorch is not installed")
    from stable_baselines3 import DQN, PPO

    torch.manual_seed(1)
    nn, env = torch.nn, playfield.Env("pong")
    inputs, outputs = env.observation_space.shape[0], env.action_space.n
    plain = nn.Sequential(nn.Linear(inputs, 9), nn.SiLU(), nn.Linear(9, outputs, bias=False))
    ppo, dqn = PPO("MlpPolicy", env, seed=1), DQN("MlpPolicy", env, buffer_size=1, seed=2)
    for model in (plain, ppo.policy, dqn.policy):
        for values in model.parameters():
            nn.init.normal_(values, 0, 1 if values.dim() > 1 else 0.01)
    for export, model, logits in (
        (nets.from_torch, plain, plain),
        (nets.from_sb3, ppo, lambda obs: ppo.policy.get_distribution(obs).distribution.logits),
        (nets.from_sb3, dqn, dqn.q_net),
    ):
        steps = played("pong", export(model, tmp_path / "n"))
        assert_greedy(steps, logits(torch.tensor(steps["observations"])).detach().numpy())
    with pytest.raises(ValueError, match="LayerNorm"):
        nets.from_torch([plain[0], nn.LayerNorm(9), plain[2]], tmp_path / "n")

"""Trains an agent by proximal policy optimisation, in NumPy alone, and then measures it.

python ppo.py pong --opponent vic:level=3
python ppo.py transfer --opponent c64
python ppo.py --task breakout --steps 2e7 --save breakout.safetensors
"""

import argparse
import contextlib
import itertools
import json
import os
import tempfile
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

# Before NumPy loads. On matrices this small, more threads only wait, and change the rounding.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import gymnasium
import numpy as np
from numpy.typing import NDArray

import playfield

Array = NDArray[Any]

GAMES = 256  # played side by side
HORIZON = 64  # steps of each game between updates
HIDDEN = (64, 64)
EPOCHS, MINIBATCH = 2, 1024
LEARNING_RATE = 3e-3  # falls to 0 over the run
DISCOUNT, TRACE_DECAY = 0.99, 0.95
CLIP, VALUE_WEIGHT, ENTROPY_WEIGHT = 0.2, 0.5, 0.01


class Network:
    """A ReLU perceptron whose outputs are a logit for each action and then the state's value."""

    def __init__(self, inputs: int, actions: int, rng: np.random.Generator) -> None:
        shapes = list(itertools.pairwise((inputs, *HIDDEN, actions + 1)))
        self.weights = [rng.normal(0, (2 / n) ** 0.5, (n, m)).astype(np.float32) for n, m in shapes]
        self.weights[-1] *= 0.01  # so that it starts by playing at random
        self.biases = [np.zeros(m, np.float32) for _, m in shapes]

    def forward(self, obs: Array, mask: Array) -> tuple[Array, Array]:
        """The log of each action's chance, and the value, for each row."""
        self.layers = [obs]
        for weight, bias in zip(self.weights[:-1], self.biases[:-1], strict=True):
            self.layers.append(np.maximum(self.layers[-1] @ weight + bias, 0))
        out = self.layers[-1] @ self.weights[-1] + self.biases[-1]
        logits = np.where(mask, out[:, :-1], np.float32(-1e9))
        logits -= logits.max(axis=1, keepdims=True)
        return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True)), out[:, -1]

    def backward(self, slope: Array) -> list[Array]:
        """The gradients of the weights and then the biases, from that of the last outputs."""
        of_weights: list[Array] = []
        of_biases: list[Array] = []
        for depth, layer in reversed(list(enumerate(self.layers))):
            of_weights.insert(0, layer.T @ slope)
            of_biases.insert(0, slope.sum(axis=0))
            if depth:
                slope = slope @ self.weights[depth].T * (layer > 0)
        return of_weights + of_biases

    def save(self, path: str, game: str, repeat: int) -> str:
        """Writes it without the value, and gives the policy that plays its likeliest actions."""
        layers = [(weight.T, bias) for weight, bias in zip(self.weights, self.biases, strict=True)]
        layers[-1] = layers[-1][0][:-1], layers[-1][1][:-1]
        return playfield.nets.save(path, layers, game=game, repeat=repeat)


class RewardScale:
    """Divides rewards by the spread of the discounted returns so far.

    Otherwise, in a game that pays in hundreds, the value's error drowns out the policy's loss.
    """

    def __init__(self) -> None:
        self.returns = np.zeros(GAMES)
        self.count = self.sum = self.squares = 0.0

    def __call__(self, reward: Array, ended: Array) -> Array:
        self.returns = DISCOUNT * self.returns + reward
        self.count += GAMES
        self.sum += self.returns.sum()
        self.squares += float(self.returns @ self.returns)
        self.returns[ended] = 0
        variance = self.squares / self.count - (self.sum / self.count) ** 2
        return np.asarray(np.clip(reward / max(variance, 1) ** 0.5, -10, 10))


class Adam:
    """Kingma and Ba's optimiser. It changes the parameters in place."""

    def __init__(self, parameters: list[Array]) -> None:
        self.state = [(each, np.zeros_like(each), np.zeros_like(each)) for each in parameters]
        self.steps = 0

    def step(self, gradients: list[Array], rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for (parameter, mean, square), gradient in zip(self.state, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            parameter -= rate * mean / (np.sqrt(square) + 1e-6)


class Batch(NamedTuple):
    """Steps to learn from, one to a row."""

    obs: Array
    mask: Array
    action: Array
    log_chance: Array  # of the action, when it was played
    advantage: Array
    target: Array  # for the value


def experience(
    envs: gymnasium.vector.VectorEnv[Array, Array, Array], net: Network, rng: np.random.Generator
) -> Iterator[tuple[Batch, list[float]]]:
    """Plays for ever. Yields each HORIZON steps, and the returns of the episodes that ended."""
    obs, info = envs.reset(seed=int(rng.integers(1 << 31)))  # among a suite's training seeds
    totals, ended, scale = np.zeros(GAMES), np.zeros(GAMES, bool), RewardScale()
    while True:
        steps, outcomes, returns = [], [], []
        for _ in range(HORIZON):
            mask = info["action_mask"].astype(bool)
            log_chances, value = net.forward(obs, mask)
            action = (log_chances + rng.gumbel(size=mask.shape)).argmax(axis=1)
            # The step after an episode's end only resets that game, so it teaches nothing.
            steps.append((obs, mask, action, log_chances[np.arange(GAMES), action], value, ~ended))
            obs, reward, terminated, truncated, info = envs.step(action)
            ended = terminated | truncated
            outcomes.append((scale(reward, ended), terminated, ended))
            totals += reward
            returns += totals[ended].tolist()
            totals[ended] = 0
        *columns, values, real = map(np.stack, zip(*steps, strict=True))
        last_value = net.forward(obs, info["action_mask"])[1]
        advantage = advantages(outcomes, np.vstack([values, last_value]))
        yield Batch(*(each[real] for each in (*columns, advantage, advantage + values))), returns


def advantages(outcomes: list[tuple[Array, Array, Array]], values: Array) -> Array:
    """Generalised advantage estimates. A truncated episode keeps the value of its last state."""
    estimates = np.zeros_like(values)
    for t, (reward, terminated, ended) in reversed(list(enumerate(outcomes))):
        surprise = reward + DISCOUNT * values[t + 1] * ~terminated - values[t]
        estimates[t] = surprise + DISCOUNT * TRACE_DECAY * estimates[t + 1] * ~ended
    return estimates[:-1]


def gradients(net: Network, batch: Batch) -> list[Array]:
    """Those of the loss: the clipped objective, the value's squared error, and less entropy."""
    log_chances, value = net.forward(batch.obs, batch.mask)
    chances, played = np.exp(log_chances), (np.arange(len(value)), batch.action)
    advantage = (batch.advantage - batch.advantage.mean()) / (batch.advantage.std() + 1e-8)
    ratio = np.exp(log_chances[played] - batch.log_chance)
    push = advantage * ratio * np.where(advantage > 0, ratio < 1 + CLIP, ratio > 1 - CLIP)
    entropy = -(chances * log_chances).sum(axis=1, keepdims=True)
    slope = chances * (push[:, None] + ENTROPY_WEIGHT * (log_chances + entropy))
    slope[played] -= push
    slope = np.column_stack([slope, VALUE_WEIGHT * (value - batch.target)])
    return net.backward(slope / len(value))


def train(envs: playfield.VectorEnv, steps: float, seed: int) -> Network:
    """Learns from about `steps` steps, and prints the learning curve as it goes."""
    rng = np.random.default_rng(seed)
    net = Network(envs.reset()[0].shape[1], len(envs.action_names), rng)
    adam = Adam(net.weights + net.biases)
    updates, started = max(1, round(steps / (GAMES * HORIZON))), time.monotonic()
    recent: list[float] = []
    print(f"{'steps':>10} {'seconds':>8} {'episodes':>9} {'return':>9}")
    for update, (batch, returns) in enumerate(
        itertools.islice(experience(envs, net, rng), updates)
    ):
        for _ in range(EPOCHS):
            order = rng.permutation(len(batch.obs))
            for rows in np.array_split(order, max(1, len(order) // MINIBATCH)):
                part = Batch(*(column[rows] for column in batch))
                adam.step(gradients(net, part), LEARNING_RATE * (1 - update / updates))
        recent += returns
        if len(recent) >= GAMES and (updates - 1 - update) % (1 + updates // 40) == 0:
            done, seconds = (update + 1) * GAMES * HORIZON, time.monotonic() - started
            print(f"{done:10} {seconds:8.1f} {len(recent):9} {np.mean(recent):9.3f}", flush=True)
            recent.clear()
    return net


def measure(game: str, settings: dict[str, Any], policy: str, episodes: int) -> None:
    """Plays the network, in C, beside the policies that it ought to beat."""
    seat = settings["seat"]
    print(f"\nOn fresh seeds, with 95% intervals{' (for the opponent, in seat 0)' * seat}:")
    others = [settings["opponent"]] if settings["opponent"] else []
    same: dict[str, Any] = {
        key: settings.get(key) for key in ("rules", "options", "repeat", "sticky", "max_steps")
    }
    for name in ("ppo", "random", "idle", "tap"):
        players = [*others]
        players.insert(seat, policy if name == "ppo" else name)
        result = playfield.odds(game, players, episodes=episodes, seed=0, seats=seat, **same)
        for metric in ("win_rate", "return"):
            if figures := result["metrics"].get(metric):
                interval = "" if figures["low"] is None else "  ({low:.3f} to {high:.3f})"
                print(f"{name:7} {metric:9} {figures['mean']:9.3f}{interval.format(**figures)}")


def arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="Trains an agent by PPO, and measures it.")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("game", nargs="?")
    what.add_argument("--task", help="a task of the suite vector-1, which fixes the next four")
    parser.add_argument("--opponent", help="the policy in the other seat (default: the game's)")
    parser.add_argument("--options", type=json.loads, help="the game's, as a JSON object")
    parser.add_argument(
        "--repeat", type=int, default=1, help="the steps that an action is held for"
    )
    parser.add_argument("--sticky", type=float, default=0, help="the chance of the last action")
    parser.add_argument("--seat", type=int, default=0, choices=(0, 1), help="the learner's")
    parser.add_argument("--steps", type=float, default=2e6, help="to learn from (default: 2e6)")
    parser.add_argument("--episodes", type=int, default=2000, help="to measure (default: 2000)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", metavar="FILE", help="keep the network, for net:file=FILE")
    return parser


def run(args: argparse.Namespace, path: str) -> None:
    game = args.game
    settings = {key: vars(args)[key] for key in ("opponent", "options", "repeat", "sticky", "seat")}
    if args.task:
        tasks = playfield.suite_tasks("vector-1")
        if args.task not in tasks:
            raise ValueError(f"the tasks are {', '.join(tasks)}, not {args.task!r}")
        game, settings = tasks[args.task].game, {**tasks[args.task].keywords, "seat": 0}
    with contextlib.closing(playfield.VectorEnv(game, GAMES, action_mask=True, **settings)) as envs:
        settings["opponent"] = settings["opponent"] or (
            args.seat and envs.description["default_policy"]
        )
        policy = train(envs, args.steps, args.seed).save(path, game, settings["repeat"])
    if args.episodes:
        measure(game, settings, policy, args.episodes)


def main() -> None:
    parser = arguments()
    args = parser.parse_args()
    try:
        with tempfile.NamedTemporaryFile() as unkept:
            if args.save:
                open(args.save, "a").close()  # a wrong path should not wait for the training
            run(args, args.save or unkept.name)
    except (playfield.PlayfieldError, ValueError, OSError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()

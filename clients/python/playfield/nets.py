"""Saves networks as files that the policy `net:file=FILE` plays, in C."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playfield import _native

Layer = tuple[ArrayLike, ArrayLike | None]  # weights as [outputs, inputs], and biases

_ACTIVATIONS = {"ReLU": "relu", "Tanh": "tanh", "ELU": "elu", "SiLU": "silu"}
_WITHOUT_EFFECT = ("Dropout", "Flatten", "Identity")


def save(
    path: str | os.PathLike[str],
    layers: Sequence[Layer],
    *,
    activation: str = "relu",
    game: str | None = None,
    repeat: int = 1,
) -> str:
    """Writes a perceptron as safetensors, and gives the policy that plays it.

    `activation` follows every layer but the last, which gives a logit for each action. With `game`,
    other games refuse it. It holds each action for `repeat` moves, as it did in training.
    """
    metadata = {"activation": activation, "repeat": str(repeat)} | ({"game": game} if game else {})
    header: dict[str, Any] = {"__metadata__": metadata}
    data = bytearray()
    for depth, (weight, bias) in enumerate(layers):
        for part, values in (("weight", weight), ("bias", bias)):
            if values is not None:
                array = np.asarray(values, "<f4")
                offsets = [len(data), len(data) + array.nbytes]
                entry = {"dtype": "F32", "shape": array.shape, "data_offsets": offsets}
                header[f"{depth}.{part}"] = entry
                data += array.tobytes()
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 8)
    content = len(text).to_bytes(8, "little") + text + data
    if "," in os.fspath(path):
        raise ValueError(f"a policy's file cannot have a comma in its path: {path}")
    _native.load_asset("network", content)  # a wrong one is refused before it replaces a file
    Path(path).write_bytes(content)
    return f"net:file={os.fspath(path)}"


def _modules(module: Any) -> Iterator[Any]:
    """Those that run, in order. `children` would leave out one that is used twice."""
    if type(module).__name__ in ("Sequential", "ModuleList") or isinstance(module, list | tuple):
        for part in module:
            yield from _modules(part)
    elif type(module).__name__ not in _WITHOUT_EFFECT:
        yield module


def _array(tensor: Any) -> Any:
    return None if tensor is None else tensor.detach().cpu().float().numpy()


def _activation_of(module: Any) -> str:
    name = _ACTIVATIONS.get(type(module).__name__)
    if not name or getattr(module, "alpha", 1) != 1:
        raise ValueError(
            f"a net is a Sequential of Linear layers with {', '.join(_ACTIVATIONS)} between them, "
            f"so it cannot have {module!r} there"
        )
    return name


def _read(model: Any) -> tuple[list[Layer], str]:
    modules = list(_modules(model))
    while modules and type(modules[-1]).__name__ in ("Softmax", "LogSoftmax"):
        modules.pop()
    activations = {_activation_of(module) for module in modules[1::2]}
    for module in modules[::2]:
        if type(module).__name__ != "Linear":
            raise ValueError(f"a net has a Linear layer where this has {module!r}")
    if len(modules) % 2 == 0:
        raise ValueError("a net ends with a Linear layer that gives a logit for each action")
    if len(activations) > 1:
        raise ValueError(f"a net has one activation, not {' and '.join(sorted(activations))}")
    layers: list[Layer] = [(_array(each.weight), _array(each.bias)) for each in modules[::2]]
    return layers, min(activations, default="relu")


def from_torch(
    model: Any, path: str | os.PathLike[str], *, game: str | None = None, repeat: int = 1
) -> str:
    """`save` for a `torch.nn.Sequential`, or for a list of modules that run in turn."""
    layers, activation = _read(model)
    return save(path, layers, activation=activation, game=game, repeat=repeat)


def from_sb3(
    model: Any, path: str | os.PathLike[str], *, game: str | None = None, repeat: int = 1
) -> str:
    """`save` for the MlpPolicy of Stable-Baselines3's PPO, A2C or DQN, without its value."""
    policy = model.policy
    actor = getattr(policy, "q_net", policy)
    extractor = getattr(actor, "pi_features_extractor", None) or actor.features_extractor
    if type(extractor).__name__ != "FlattenExtractor":
        raise ValueError(f"a net needs an MlpPolicy, not one with a {type(extractor).__name__}")
    if hasattr(policy, "lstm_actor"):
        raise ValueError("a net has no memory, so it cannot play a recurrent policy")
    normalizer = model.get_vec_normalize_env()
    if normalizer and normalizer.norm_obs:
        raise ValueError(
            "a net sees the vector as it is, already within -1..1; train with norm_obs=False"
        )
    parts = [policy.mlp_extractor.policy_net, policy.action_net] if actor is policy else actor.q_net
    return from_torch(parts, path, game=game, repeat=repeat)

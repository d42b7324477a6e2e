"""The released package's names, signatures and pickles, which every later one must honour.

Run as a script, this adds to the records in released/ what is new in the package on the path.
"""

import ast
import hashlib
import importlib
import importlib.util
import inspect
import json
import pickle
import subprocess
import sys
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np
import pettingzoo
import pytest

import playfield
from games import GAMES

RELEASED = Path(__file__).parent / "released"
MODULES = ["", ".client", ".daemon", ".env", ".errors", ".mcp_server", ".pettingzoo", ".registry"]
MODULES += [".research", ".research.result", ".vector", ".state", ".openspiel", ".plugins"]
PROTOCOLS = ["__init__", "__enter__", "__exit__", "__copy__"]
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")

# What goes through `**keywords`, where no signature shows it; each with its default.
KEYWORDS = {"rules": None, "obs_type": "vector", "repeat": 1, "sticky": 0.0, "max_steps": None}
KEYWORDS |= {"seat": 0, "opponent": None, "full_action_space": False, "action_mask": False}
KEYWORDS |= {"score": False, "record": None, "ranked": False, "player": None, "address": None}
KEYWORDS |= {"token": None, "tls": False, "timeout": 60.0, "options": None, "points": 15}
SETTINGS = ["options", "sweep", "rules", "max_steps", "threads", "report", "address", "token"]

MAKERS = {
    "env": lambda: gymnasium.make("playfield/Pong-v1", points=3, sticky=0.25, repeat=2),
    "env-gray": lambda: playfield.Env("defender", obs_type="gray", score=True, wave=3),
    "env-second-seat": lambda: playfield.Env(
        "take-it", seat=1, opponent="random", action_mask=True
    ),
    "vector": lambda: gymnasium.make_vec("playfield/Breakout-v1", 3, max_steps=25),
    "self-play": lambda: playfield.SelfPlay("transfer", 2, autoreset_mode="same_step"),
    "parallel": lambda: playfield.pettingzoo.parallel_env("uridium"),
    "aec": lambda: playfield.pettingzoo.env("double-dare", target=1000),
    "pipeline": lambda: playfield.Env("breakout", frame_stack=3, episodic_life=True, noop_max=9),
    "rows": lambda: playfield.VectorEnv("pong", 2, frame_stack=2, points=[1, 2], noop_max=9),
}
# In this process a pickle holds the state's own bytes, so these fix each game's layout.
MAKERS |= {f"local-{game}": partial(playfield.Env, game, sticky=0.25) for game in GAMES}


def parameters(function):
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def is_ours(value):
    return getattr(value, "__module__", "").startswith("playfield")


def names_of_class(path, kind):
    bases = [each for each in kind.__mro__[1:] if not each.__name__.startswith(("_", "pybind"))]
    names = {path: {"bases": [each.__name__ for each in bases]}}
    for name, value in inspect.getmembers(kind):
        ours = any(name in vars(each) for each in kind.__mro__ if is_ours(each))
        if ours and (not name.startswith("_") or name in PROTOCOLS):
            signed = inspect.isfunction(value)
            names[f"{path}.{name}"] = {"parameters": parameters(value)} if signed else {}
    if hasattr(kind, "_fields"):
        names[f"{path}.__new__"] = {"parameters": parameters(kind)}
    return names


def names_of_sb3():
    """Read from the source, since the module cannot be imported without PyTorch."""
    tree = ast.parse(Path(importlib.util.find_spec("playfield.sb3").origin).read_text())
    names = {}
    for kind in (node for node in tree.body if isinstance(node, ast.ClassDef)):
        for method in (node for node in kind.body if isinstance(node, ast.FunctionDef)):
            for argument in ast.walk(method.args):
                argument.annotation = None
            function = eval(f"lambda {ast.unparse(method.args)}: None")
            names[f"playfield.sb3.{kind.name}.{method.name}"] = {"parameters": parameters(function)}
    return names


def public_names():
    names = names_of_sb3()
    for module in (importlib.import_module(f"playfield{name}") for name in MODULES):
        for name, value in vars(module).items():
            path = f"{module.__name__}.{name}"
            own = getattr(value, "__module__", None) == module.__name__ and name[0] != "_"
            if not own and name not in getattr(module, "__all__", ()):
                continue
            if inspect.isclass(value):
                names |= names_of_class(path, value)
            else:
                names[path] = {"parameters": parameters(value)} if inspect.isfunction(value) else {}
    with playfield.Daemon() as daemon, playfield.Client() as client:
        made = [make() for make in MAKERS.values()]
        for each in [daemon, client, playfield.ProtocolError("message"), *made]:
            ours = [name for kind in type(each).__mro__ if is_ours(kind) for name in vars(kind)]
            known = [name for name in [*vars(each), *ours] if name[0] != "_"]
            names |= {f"{type(each).__name__} object's {name}": {} for name in known}
        for env in made:
            env.close()
    ids = [name for name in gymnasium.registry if name.startswith("playfield/")]
    return names | {f"Gymnasium id {name}": {} for name in ids}


def broken_calls(then, now):
    """The ways in which a call that suited the parameters `then` may not suit those of `now`."""
    places = {name: place for place, (name, _, _) in enumerate(now)}
    kinds = [kind for _, kind, _ in now]
    for place, (name, kind, default) in enumerate(then):
        if kind.startswith("VAR_"):
            if kind not in kinds:
                yield f"*{name} is gone"
        elif name not in places:
            yield f"{name} is gone"
        else:
            _, new_kind, new_default = now[places[name]]
            if new_kind not in (kind, "POSITIONAL_OR_KEYWORD"):
                yield f"{name} was {kind}, and is now {new_kind}"
            if kind in POSITIONAL and places[name] != place:
                yield f"{name} has moved"
            if default not in (None, new_default):
                yield f"{name} had the default {default}, and now has {new_default}"
    old = {name: kind for name, kind, _ in then}
    for name, kind, default in now:
        if name not in old and default is None and not kind.startswith("VAR_"):
            yield f"{name} is new and required"
        if name not in old and kind in POSITIONAL and "VAR_POSITIONAL" in old.values():
            yield f"{name} is new and takes an argument's place"


def released(result):
    """Without the keys that `info` has gained."""
    if isinstance(result, dict):
        return {key: released(x) for key, x in result.items() if key not in ("lives", "_lives")}
    return [released(x) for x in result] if isinstance(result, list | tuple) else result


def play(env, steps):
    """Plays on, and gives a hash of all that comes back."""
    seen = hashlib.sha256()
    for step in range(steps):
        if isinstance(env, pettingzoo.AECEnv):
            env.step(int(step % 3 == 2))
            result = [env.agent_selection, *env.last()]
        elif isinstance(env, pettingzoo.ParallelEnv):
            result = env.step(dict.fromkeys(env.agents, step * 7 % 11))
        elif isinstance(env, gymnasium.vector.VectorEnv):
            result = env.step((np.arange(env.num_envs) + step) % 4)
        else:
            result = env.step(step * 7 % 11 % int(env.action_space.n))
            if result[2] or result[3]:
                result += env.reset()
        seen.update(
            json.dumps(released(result), default=lambda x: x.tolist(), sort_keys=True).encode()
        )
    return seen.hexdigest()


def recorded(name):
    return json.loads((RELEASED / name).read_text())


def test_every_released_name_takes_the_calls_that_it_did():
    names, broken = public_names(), []
    for name, then in recorded("names.json").items():
        if name not in names or set(then) != set(names[name]):
            broken.append(f"{name} is gone, or is another kind of thing")
            continue
        lost = set(then.get("bases", ())) - set(names[name].get("bases", ()))
        broken += [f"{name} is no longer a {base}" for base in lost]
        calls = broken_calls(then.get("parameters", []), names[name].get("parameters", []))
        broken += [f"{name}: {how}" for how in calls]
    assert not broken, "\n".join(broken)


def test_every_released_keyword_is_taken_and_has_its_default():
    futures = []
    for env in (playfield.Env("pong"), playfield.Env("pong", **KEYWORDS)):
        env.reset(seed=1)
        futures.append((env.action_space, play(env, 200)))
        env.close()
    assert futures[0] == futures[1]
    settings = dict.fromkeys(SETTINGS)
    assert playfield.solve("slots", **settings)["values"] == playfield.solve("slots")["values"]
    settings |= {"episodes": 9, "seed": 1, "observe": None}
    assert playfield.odds("pong", **settings)["episodes"] == 9
    assert playfield.arena("pong", ["idle", "vic"], **settings)["standings"]


def test_the_mcp_server_has_its_released_flags():
    flags = ["--connect", "host:1", "--tls", "--player", "Ada"], ["--db", "file"]
    for words in flags:
        line = [sys.executable, "-m", "playfield.mcp_server", *words, "--no-such-flag"]
        said = subprocess.run(line, capture_output=True, text=True).stderr
        assert "unrecognized arguments: --no-such-flag\n" in said


@pytest.mark.skipif(np.__version__ < "2", reason="NumPy 1 cannot load the generators of NumPy 2")
@pytest.mark.parametrize("name", MAKERS)
def test_a_released_pickle_goes_on_as_it_would_have(name):
    env = pickle.loads((RELEASED / f"{name}.pickle").read_bytes())
    again = pickle.loads(pickle.dumps(env))
    for each in (env, again):
        assert play(each, 60) == recorded("futures.json")[name]
        each.reset(seed=1)
        each.close()


def test_released_pickles_of_results_and_errors_load():
    result, error = pickle.loads((RELEASED / "others.pickle").read_bytes())
    assert result.to_records()[0]["episodes"] == 9
    assert (type(error), error.code, error.field) == (playfield.InvalidError, -32602, "game")


def test_a_released_state_and_snapshot_go_on_as_they_would_have():
    state, snapshot = pickle.loads((RELEASED / "search.pickle").read_bytes())
    assert state == playfield.State("take-it", seed=5)
    env = playfield.Env("pong")
    assert (env.restore(snapshot)[0] == env.reset(seed=5)[0]).all()


def add_to(file, new):
    known = recorded(file) if (RELEASED / file).exists() else {}
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in (new | known).items()]
    (RELEASED / file).write_text("{\n" + ",\n".join(sorted(lines)) + "\n}\n")


def record():
    add_to("names.json", public_names())
    for name, make in MAKERS.items():
        if not (path := RELEASED / f"{name}.pickle").exists():
            env = make()
            env.reset(seed=2**53 + 1)
            play(env, 40)
            path.write_bytes(pickle.dumps(env))
            add_to("futures.json", {name: play(env, 60)})
    if not (path := RELEASED / "search.pickle").exists():
        env = playfield.Env("pong")
        env.reset(seed=5)
        path.write_bytes(pickle.dumps((playfield.State("take-it", seed=5), env.snapshot())))
    if not (path := RELEASED / "others.pickle").exists():
        error = playfield.InvalidError("unknown game", -32602, "game")
        path.write_bytes(pickle.dumps((playfield.odds("pong", episodes=9), error)))


if __name__ == "__main__":
    record()

"""The daemon's methods, the games' options, and the fields that methods and routes answer with."""

import contextlib
import http.client
import json
import math
import re
import socket
import subprocess

from build_under_test import RELEASED, TIMEOUT_S, BrokenError

TOKEN = "a-token-for-the-promises"

# Each with all of its query's parameters. `converse` leaves replay 1, live game 1 and job 1.
ROUTES = """
/ /healthz /metrics /api/info /api/games /api/games/pong?rules=1 /api/tables?game=pong
/api/scores/pong?rules=1&board=open&period=all_time&by=best&seat=0&opponent=idle&limit=3&options=%7B%22points%22:1%7D
/api/replays?game=pong&player=Ada&board=open&limit=5&cursor=99 /api/replays/1 /api/replays/1/file
/api/replays/1/frames?from=1&count=2&stride=2 /api/replays/1/picture?step=1
/api/demos/pong?seed=2 /api/demos/pong/frames?seed=2&from=1&count=2&stride=2
/api/demos/pong/picture?seed=2&step=1 /api/live /api/live/1?max_fps=5 /api/live/1/picture
/api/jobs /api/jobs/1 /api/jobs/1/report
"""

KINDS = {bool: "boolean", int: "number", float: "number", str: "string"}


def shape(name, value):
    """The path and type of everything in a JSON value."""
    if isinstance(value, dict):
        return {k: v for key in value for k, v in shape(f"{name}.{key}", value[key]).items()}
    if isinstance(value, list):
        kinds = {}
        for item in value:
            for path, kind in shape(f"{name}[]", item).items():
                kinds.setdefault(path, set()).update(kind.split(" or "))
        return {path: " or ".join(sorted(found)) for path, found in kinds.items()}
    return {} if value is None else {name: KINDS[type(value)]}


class Connection:
    """Calls methods, and notes the shape of all that comes back."""

    def __init__(self, stream):
        self.stream, self.facts = stream, {}

    def __call__(self, method, **params):
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        self.stream.write(json.dumps(request).encode() + b"\n")
        self.stream.flush()
        while "id" not in (reply := self.receive()):
            pass
        if "error" in reply:
            raise BrokenError(f"{method} {json.dumps(params)[:200]}: {reply['error']['message']}")
        if method != "rpc.discover":
            for path, kind in shape(f"{method} gives result", reply["result"]).items():
                # The options of one game may lack a type that those of another have.
                seen = self.facts.get(path, kind) if path.endswith(".default") else kind
                self.facts[path] = " or ".join(sorted({*seen.split(" or "), *kind.split(" or ")}))
        return reply["result"]

    def receive(self):
        line = self.stream.readline()
        if not line:
            raise BrokenError("the daemon closed the connection")
        message = json.loads(line)
        if "method" in message:
            self.facts |= shape(f"{message['method']} has params", message["params"])
        return message


def methods(call):
    facts = {}
    for method in call("rpc.discover")["methods"]:
        name, params = method["name"], method["params"]
        facts[f"{name} is open to"] = method["x-access"]
        facts[f"{name} requires"] = [param["name"] for param in params if param["required"]]
        for param in params:
            schema, about = param["schema"], f"{name} parameter {param['name']}"
            types = [schema["type"]] if isinstance(schema.get("type"), str) else schema.get("type")
            if types and "number" in types:
                types = [*types, "integer"]
            facts[f"{about} as its type accepts"] = types
            if not types or "integer" in types:
                facts[f"{about} at least"] = schema.get("minimum", -math.inf)
                facts[f"{about} at most"] = schema.get("maximum", math.inf)
            if not types or "string" in types:
                facts[f"{about} accepts"] = schema.get("enum")
                facts[f"{about} in bytes at most"] = schema.get("maxLength", math.inf)
    return facts


def settings(about, items):
    facts = {}
    for item in items:
        name = f"{about} {item['name']}"
        facts[f"{name} by default"] = item["default"]
        if item["type"] != "boolean":
            facts[f"{name} accepts"] = item.get("choices")
        if "min" in item:
            facts[f"{name} at least"], facts[f"{name} at most"] = item["min"], item["max"]
    return facts


def games(call):
    facts = {}
    for listed in call("game.list")["games"]:
        game = call("game.describe", game=listed["game"], rules=1)
        name = game["game"]
        for key in ("seats", "max_steps", "default_policy", "minimal_actions"):
            facts[f"{name} {key}"] = game[key]
        facts[f"{name} list of actions begins with"] = game["actions"][: game["minimal_actions"]]
        facts[f"{name} last action"] = [len(game["actions"]) - 1, game["actions"][-1]]
        facts[f"{name} list of options begins with"] = [each["name"] for each in game["options"]]
        facts |= {f"{name} metric {metric}": True for metric in game["metrics"]}
        facts |= settings(f"{name} option", game["options"])
        for policy in game["policies"]:
            facts[f"{name} policy {policy['name']}"] = True
            facts |= settings(f"{name} policy {policy['name']} parameter", policy["parameters"])
    return facts


def play_alone(call):
    pong = {"game": "pong", "options": {"points": 1}, "seats": ["me", "idle"], "seed": 1}
    kinds = ["state", "text", "vector", "mask", "rgb", "gray", "hash"]
    made = call("env.create", **pong, player="Ada", observe=kinds)
    env = made["env"]
    call("env.step", env=env, action="fire")
    call("env.run", env=env, actions=["up", "fire"] * 200)
    call("env.reset", env=env, seed=2)
    call("env.watch", id=made["id"], png=True)
    call("env.step", env=env, action=0)
    while not any(name.startswith("env.frame") for name in call.facts):
        call.receive()
    call("env.unwatch", id=made["id"])
    snapshot = call("env.snapshot", env=env)["snapshot"]
    call("env.restore", env=env, snapshot=snapshot)
    call("env.forget", env=env, snapshot=snapshot)
    call("env.observe", env=env)
    call("env.render", env=env)
    call("env.close", env=call("env.clone", env=env, seed=3)["env"])
    call("env.import", replay=call("env.export", env=env)["replay"])


def converse(call):
    """Calls every method."""
    play_alone(call)
    call("env.join", invite=call("env.create", game="pong", seats=["me", "open"])["invites"]["1"])
    call("env.list")
    vec = call("vec.create", game="pong", count=2, score=True, autoreset="same_step")["vec"]
    call("vec.step", vec=vec, actions=[0, 1])
    call("vec.reset", vec=vec, seed=1)
    call("vec.observe", vec=vec)
    call("vec.close", vec=vec)
    replay = json.loads((RELEASED / "replays/breakout_hard.json").read_text())
    call("replay.verify", replay=replay)
    imported = call("replay.import", replay=replay, player="Ada")
    call("replay.list")
    call("replay.get", id=1)
    call("score.top", game="breakout", board="open", options=replay["options"])
    call("score.tables")
    call("admin.remove", replay=imported["id"])
    call("admin.prune", before="2000-01-01")
    for job in (
        {"kind": "odds", "game": "transfer", "episodes": 100},
        {"kind": "arena", "game": "transfer", "episodes": 100, "policies": ["c64", "random"]},
        {"kind": "solve", "game": "slots"},
    ):
        job = call("job.submit", **job)["job"]
        call("job.get", job=job, wait_ms=60000)
    call("job.cancel", job=job)
    call("job.list")
    call("display.render", scene={"writes": [["COLOR00", "$F80"]]})
    call("server.info")


def route(port, path):
    name = f"GET {path.partition('?')[0]}"
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, TIMEOUT_S)) as visitor:
        visitor.request("GET", path)
        reply = visitor.getresponse()
        if reply.status != 200:
            raise BrokenError(f"GET {path} gives {reply.status}: {reply.read().decode()}")
        facts = {name: (kind := reply.headers.get_content_type())}
        if kind == "application/json":
            facts |= shape(f"{name} gives body", json.load(reply))
        elif kind == "text/plain":
            for metric, sort in re.findall(r"^# TYPE (\S+) (\S+)", reply.read().decode(), re.M):
                facts[f"{name} has {metric}"] = sort
        elif kind == "text/event-stream":
            lines = (line.decode().strip() for line in reply)
            for event in ("game", "frame"):
                next(line for line in lines if line == f"event: {event}")
                facts |= shape(f"{name} sends {event}", json.loads(next(lines)[len("data:") :]))
    return facts


@contextlib.contextmanager
def serving(build, *flags):
    """A new daemon's HTTP port, and a connection to it."""
    line = [build.program, "serve", "--port", "0", "--http-port", "0", "--db", ":memory:", *flags]
    line += ["--json", "--quiet", "--exit-with-parent"]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as daemon:
        try:
            ports = json.loads(daemon.stdout.readline())
            address = ("127.0.0.1", ports["port"])
            with socket.create_connection(address, TIMEOUT_S) as link, link.makefile("rwb") as both:
                yield ports["http_port"], Connection(both)
        finally:
            daemon.terminate()


def everything(build):
    tokens = build.scratch / "tokens"
    tokens.write_text(f"Ada:{TOKEN}:admin\n")
    with serving(build, "--token-file", tokens) as (_, call):
        call("auth", token=TOKEN)
        facts = methods(call) | games(call) | call.facts
    with serving(build) as (port, call):
        converse(call)
        for path in ROUTES.split():
            facts |= route(port, path)
        return facts | call.facts

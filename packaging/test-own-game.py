"""Does what "Your own game" tells its reader, in the current folder, with installed files alone.

`playfield` must be on the PATH, and the package importable.
"""

import json
import subprocess
import time
from pathlib import Path
from typing import Any

import gymnasium

import playfield


def run(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def mean_return() -> float:
    odds = run("playfield", "odds", "starfall", "--plugin", PLUGIN, "--episodes", "200", "--json")
    return float(json.loads(odds)["metrics"]["return"]["mean"])


def build() -> None:
    started = time.monotonic()
    run("make", "-B", "-C", "starfall")
    print(f"built in {time.monotonic() - started:.1f} s")


def play_ranked(address: str) -> tuple[int, float]:
    with gymnasium.make("playfield/Starfall-v1", address=address, ranked=True, player="Ada") as env:
        seen, info = env.reset()
        total, over = 0.0, False
        while not over:
            action = "left" if seen[1] < 0 else "right" if seen[1] > 0 else "noop"
            seen, reward, over, _, info = env.step(action)
            total += float(reward)
    return info["replay"], total


def ask(browser: subprocess.Popen[bytes], method: str, to: str | None, **params: object) -> Any:
    """Calls a method of Chromium's DevTools protocol, whose messages end with a zero byte."""
    assert browser.stdin
    assert browser.stdout
    request = {"id": 1, "method": method, "params": params} | ({"sessionId": to} if to else {})
    browser.stdin.write(json.dumps(request).encode() + b"\0")
    browser.stdin.flush()
    message = bytearray()
    while byte := browser.stdout.read(1):
        if byte != b"\0":
            message += byte
        elif "id" in (reply := json.loads(message)):
            return reply.get("result", {})
        else:
            message.clear()
    raise EOFError("the browser has ended")


def drawn_page(url: str) -> str:
    """Loads a page once, and gives its HTML when it has drawn a step, or after a minute."""
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", "chromium", "--headless"]
    command += ["--no-sandbox", "--disable-gpu", "--no-proxy-server", "--remote-debugging-pipe"]
    command += ["--disable-background-networking", "--log-level=3", "--user-data-dir=browser"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as browser:
        target = ask(browser, "Target.createTarget", None, url=url)
        tab = ask(browser, "Target.attachToTarget", None, **target, flatten=True)["sessionId"]
        page, deadline = "", time.monotonic() + 60
        while "data-step" not in page and time.monotonic() < deadline:
            time.sleep(0.1)
            found = ask(browser, "Runtime.evaluate", tab, expression="document.body.outerHTML")
            page = found.get("result", {}).get("value", "")
        ask(browser, "Browser.close", None)
    return page


PLUGIN = "starfall/starfall.so"

run("playfield", "new", "game", "starfall")
build()
before = mean_return()

source = Path("starfall/starfall.c")
source.write_text(source.read_text().replace("POINTS_FOR_A_STAR = 1", "POINTS_FOR_A_STAR = 5"))
build()
assert "FAILED" not in run("playfield", "check", "starfall", "--plugin", PLUGIN)
assert before > 1
assert abs(mean_return() - 5 * before) < 1e-6

assert playfield.load_plugin(PLUGIN) == ["playfield/Starfall-v1"]
with gymnasium.make("playfield/Starfall-v1", obs_type="rgb", lives=1) as made:
    assert made.reset(seed=1)[0].any()

with playfield.Daemon(http=True) as daemon, playfield.Client(daemon.address) as client:
    replay, score = play_ranked(daemon.address)
    [top] = client.call("score.top", game="starfall")["scores"]
    assert (top["player"], top["score"], top["replay"]) == ("Ada", score, replay)
    assert client.call("replay.verify", id=replay)["valid"]
    page = drawn_page(f"http://127.0.0.1:{daemon.http_port}/#/replays/{replay}")
    assert "starfall" in page
    assert "data-step" in page, page
print("An outside game works.")

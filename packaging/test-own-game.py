"""Does what "Your own game" tells its reader, in the current folder, with installed files alone.

`playfield` must be on the PATH, and the package importable.
"""

import json
import subprocess
import time
from pathlib import Path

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


def page_at(port: int | None, address: str) -> str:
    browser = ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--no-proxy-server"]
    browser += ["--disable-background-networking", "--log-level=3", "--user-data-dir=browser"]
    url = f"http://127.0.0.1:{port}/#/{address}"
    return run(*browser, "--virtual-time-budget=3000", "--dump-dom", url)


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
    for _ in range(5):  # on a busy machine the browser's virtual time can end before it draws
        page = page_at(daemon.http_port, f"replays/{replay}")
        if "data-step" in page:
            break
    assert "starfall" in page
    assert "data-step" in page, page
print("An outside game works.")

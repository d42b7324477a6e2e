import asyncio
import copy
import os
import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from mcp import ClientSession, StdioServerParameters, stdio_client

import playfield

ROOT = Path(__file__).parents[3]


def run(*command, **keywords):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **keywords).stdout


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugin")
    run(playfield.program(), "new", "game", "star-fall", cwd=folder)
    run("make", cwd=folder / "star-fall")
    return folder / "star-fall/star-fall.so"


def test_an_outside_game_gets_everything_from_the_installed_files_alone(tmp_path):
    build, installed = Path(playfield.program()).parent, tmp_path / "installed"
    run("meson", "install", "-C", build, "--quiet", "--destdir", installed)
    program = next(installed.rglob("bin/playfield"))
    env = os.environ | {"PLAYFIELD_PROGRAM": str(program)}
    env["PATH"] = f"{program.parent}:{env['PATH']}"
    assert run("playfield", "--include-dir", env=env).startswith(str(installed))
    said = run(sys.executable, ROOT / "packaging/test-own-game.py", cwd=tmp_path, env=env)
    assert "An outside game works." in said


def test_a_plugin_reaches_studies_vectors_and_workers(plugin, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(f"""
import gymnasium, playfield
if __name__ == "__main__":
    earlier = gymnasium.make("playfield/Pong-v1", record=True)
    earlier.reset(seed=1)
    assert playfield.load_plugin({str(plugin)!r}) == ["playfield/StarFall-v1"]
    assert playfield.load_plugin({str(plugin)!r}) == []
    earlier.step(0)
    print(playfield.odds("star-fall", episodes=10)["policies"])
    ours = gymnasium.make_vec("playfield/StarFall-v1", 2, record=True)
    theirs = gymnasium.make_vec("playfield/StarFall-v1", 2, "async", {{"context": "spawn"}})
    print((ours.reset(seed=5)[0] == theirs.reset(seed=5)[0]).all())
    theirs.close()
""")
    assert run(sys.executable, script).split() == ["['chaser']", "True"]


def test_a_wrong_plugin_is_refused_and_leaves_no_trace(tmp_path):
    (tmp_path / "text.so").write_text("not a shared object")
    with pytest.raises(playfield.InvalidError, match=r"text\.so"):
        playfield.load_plugin(tmp_path / "text.so")
    assert "text.so" not in os.environ.get("PLAYFIELD_PLUGINS", "")


def test_a_language_model_can_play_a_plugin(plugin):
    arguments = ["-m", "playfield.mcp_server", "--plugin", str(plugin)]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))

    async def start():
        async with stdio_client(server) as pipes, ClientSession(*pipes) as session:
            await session.initialize()
            return await session.call_tool("start", {"game": "star-fall"})

    assert "Lives 3" in asyncio.run(start()).content[0].text


@pytest.fixture
def fleet(tmp_path):
    path = tmp_path / "fleet.txt"
    run(playfield.program(), "asset", "uridium", "fleet", "--set=fleets=1", "--seed=7", "-o", path)
    return path


@pytest.mark.parametrize("record", [False, True])
def test_an_option_takes_a_path_and_a_copy_outlives_the_file(fleet, record):
    with gymnasium.make("playfield/Uridium-v1", fleet=str(fleet), record=record) as env:
        env.reset(seed=1)
        for _ in range(400):
            env.step(0)
        fleet.unlink()
        script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).observe('hash'))"
        done = subprocess.run(
            [sys.executable, "-c", script], input=pickle.dumps(env), capture_output=True
        )
        assert done.stdout.decode().strip() == env.observe("hash"), done.stderr
        with copy.deepcopy(env) as twin:
            assert np.array_equal(twin.step(1)[0], env.step(1)[0])


def test_clients_and_studies_upload_by_themselves(fleet, daemon):
    here = playfield.odds("uridium", episodes=4, max_steps=900, options={"fleet": fleet})
    there = playfield.odds(
        "uridium", episodes=4, max_steps=900, options={"fleet": fleet}, address=daemon.address
    )
    assert here["digest"] == there["digest"]
    with playfield.Client(daemon.address) as client:
        table = client.call("score.top", game="uridium", options={"fleet": fleet})
        assert table["options"] == here["options"]
        assert client.put_asset("uridium-fleet", fleet) == here["options"]["fleet"]


def test_a_wrong_file_gets_its_path_line_and_cause(fleet):
    fleet.write_text(fleet.read_text().replace("OO", "Q", 1))
    with pytest.raises(playfield.InvalidError, match=r"fleet\.txt: line \d+: tile \d+ is 'Q'"):
        playfield.Env("uridium", fleet=fleet)

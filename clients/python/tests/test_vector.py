"""The vector environments on both backends."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest

import playfield
from games import (
    BACKEND,
    GAMES,
    TWO_SEAT_GAMES,
    assert_same,
    make_vec,
    parallel,
    play,
    random_actions,
)

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.usefixtures("backend")]
every_game = pytest.mark.parametrize("game", GAMES)


@every_game
@pytest.mark.parametrize("mode", ["next_step", "same_step"])
def test_a_copy_goes_on_identically_and_independently(game, mode):
    envs = make_vec(game, 3, sticky=0.3, max_steps=20, autoreset_mode=mode)
    envs.reset()
    play(envs, random_actions(envs, 30, 3))
    envs.reset(seed=4, options={"reset_mask": np.array([True, False, False])})
    copies = [copy.copy(envs), pickle.loads(pickle.dumps(envs))]
    actions = random_actions(envs, 30, 3, seed=1)
    expected = play(envs, actions)
    envs.close()
    for twin in copies:
        assert_same(play(twin, actions), expected)


def test_a_history_that_is_too_long_refuses_copies_until_a_seeded_reset():
    envs = make_vec("pong", 4, history_bytes=2000, address=playfield.private_daemon().address)
    envs.reset()
    play(envs, random_actions(envs, 100, 4))
    with pytest.raises(playfield.LimitError, match="history_bytes"):
        pickle.dumps(envs)
    envs.reset(seed=1)
    twin = copy.deepcopy(envs)
    assert_same(twin.step([1, 2, 3, 0]), envs.step([1, 2, 3, 0]))


@pytest.mark.parametrize(("obs_type", "count"), [("vector", 4096), ("rgb", 3)])
def test_kept_results_stay_as_they_were(obs_type, count):
    envs = make_vec("pong", count, obs_type=obs_type, max_steps=30)
    envs.reset(seed=1)
    kept = []
    for actions in random_actions(envs, 100, count):
        result = envs.step(actions)
        kept.append((result, copy.deepcopy(result)))
    assert len({then[0].tobytes() for _, then in kept}) > 10
    assert kept[-1][0][0] in envs.observation_space
    assert_same(*zip(*kept, strict=True))


def test_results_do_not_depend_on_the_threads(backend):
    results = []
    for threads in [1, 3]:
        with playfield.Daemon("--threads", str(threads)) as daemon:
            address = daemon.address if backend == "daemon" else None
            envs = make_vec("defender", 40, obs_type="gray", address=address, num_threads=threads)
            envs.reset(seed=2**64 - 3)
            results.append(play(envs, random_actions(envs, 10, 40)))
    assert_same(*results)


def test_max_episode_steps_truncates():
    envs = gymnasium.make_vec("playfield/Pong-v1", 2, max_episode_steps=3, repeat=4, **BACKEND)
    envs.reset()
    assert [envs.step([0, 0])[3].all() for _ in range(4)] == [False, False, True, False]


@pytest.mark.parametrize("mode", ["next_step", "same_step"])
def test_a_recording_vector_names_its_replays(mode):
    envs = make_vec("pong", 2, record=True, max_steps=1, autoreset_mode=mode)
    envs.reset(seed=2**53)
    infos = envs.step([0, 0])[4]
    replays = infos.get("final_info", infos)["replay"]
    seeds = [envs.client.call("replay.get", id=each)["replay"]["seed"] for each in replays]
    assert seeds == [str(2**53), str(2**53 + 1)]


def test_rendering_gives_each_screen():
    envs = make_vec("transfer", 2, obs_type="rgb", render_mode="rgb_array")
    assert_same(envs.reset()[0], envs.render())


def test_gymnasiums_wrappers_take_it():
    envs = make_vec("pong", 3, max_steps=5)
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    envs.reset(seed=1)
    infos = [envs.step(np.zeros(3, int))[4] for _ in range(11)][-1]
    assert infos["episode"]["l"].tolist() == [5] * 3


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 4], "action 1 is 4"),
        ([-1, 0], "action 0 is -1"),
        ([0, 65536], "action 1 is 65536"),
        (np.int8([0, -1]), "action 1 is -1"),
        ([0], "2 integers"),
        ([[0], [0]], "2 integers"),
        ([0.5, 1], "float64"),
    ],
)
def test_bad_actions_are_named_and_change_nothing(actions, message):
    envs = make_vec("pong", 2)
    envs.reset(seed=1)
    twin = copy.deepcopy(envs)
    with pytest.raises(ValueError, match=message):
        envs.step(actions)
    assert_same(envs.step([1, 2]), twin.step([1, 2]))


def test_other_mistakes_are_named():
    with pytest.raises(ValueError, match="autoreset_mode"):
        make_vec("pong", autoreset_mode="never")
    with pytest.raises(ValueError, match="ranked"):
        make_vec("pong", ranked=True, player="a")
    with pytest.raises(ValueError, match="1 seat"):
        playfield.SelfPlay("breakout")
    envs = make_vec("pong", 2, max_steps=1, autoreset_mode="disabled")
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(ValueError, match="seeds"):
        envs.reset(seed=[1])
    with pytest.raises(ValueError, match="seed"):
        envs.reset(seed=-1)
    with pytest.raises(ValueError, match="reset_mask"):
        envs.reset(options={"reset_mask": [1, 0]})
    envs.reset()
    envs.step([0, 0])
    with pytest.raises(playfield.RefusedError, match="reset it"):
        envs.step([0, 0])
    assert_same(copy.deepcopy(envs).reset(), envs.reset())


@pytest.mark.parametrize("game", TWO_SEAT_GAMES)
def test_self_play_matches_pettingzoo_game_by_game(game):
    keywords = {"max_steps": 30, "action_mask": True, "score": True}
    envs = playfield.SelfPlay(game, 2, **BACKEND, **keywords, autoreset_mode="same_step")
    duel = parallel(game, **keywords)
    assert envs.num_envs == 4
    assert_same(envs.reset(seed=8)[0][2:], duel.reset(seed=9)[0].values())
    endings = 0
    for actions in random_actions(envs, 70, 4):
        *found, infos = envs.step(actions)
        *expected, rows = duel.step(dict(zip(duel.agents, actions[2:], strict=True)))
        if not duel.agents:
            endings += 1
            assert_same(infos["final_obs"][2:], expected[0].values())
            expected[0], rows = duel.reset()
        for array, by_agent in zip(found, expected, strict=True):
            np.testing.assert_array_equal(array[2:], list(by_agent.values()))
        for key in ("acting", "score", "action_mask"):
            np.testing.assert_array_equal(infos[key][2:], [row[key] for row in rows.values()])
    assert endings >= 2


def test_a_sent_step_is_the_same_step():
    keywords = {"obs_type": "gray", "frame_stack": 2, "max_steps": 9, "autoreset_mode": "same_step"}
    envs, plain = make_vec("breakout", 5, **keywords), make_vec("breakout", 5, **keywords)
    assert_same(envs.reset(seed=1), plain.reset(seed=1))
    for step, actions in enumerate(random_actions(envs, 30, 5)):
        mine = actions.copy()
        envs.send(mine)
        mine[:] = 99
        twin = copy.deepcopy(envs) if step % 7 == 0 else None
        expected = plain.step(actions)
        assert_same(envs.recv(), expected)
        if twin:
            assert_same(twin.recv(), expected)
    with pytest.raises(playfield.RefusedError, match="send first"):
        envs.recv()
    envs.send(actions)
    for early in (envs.send, envs.step):
        with pytest.raises(playfield.RefusedError, match="recv first"):
            early(actions)
    assert_same(envs.reset(seed=2), plain.reset(seed=2))
    envs.send(actions)
    envs.close()


@pytest.mark.parametrize("mode", ["next_step", "same_step"])
def test_without_copy_the_arrays_are_reused_or_are_the_callers(mode):
    keywords = {"max_steps": 7, "autoreset_mode": mode, "frame_stack": 3}
    mine = {"observations": np.zeros((9, 3, 10), "f"), "rewards": np.zeros(9, "f")}
    mine["truncations"] = np.zeros(9, np.uint8)
    ways = [{}, {"copy": False}, {"buffers": mine}]
    fresh, reusing, filling = (make_vec("pong", 9, **keywords, **way) for way in ways)
    first = [envs.reset(seed=1)[0] for envs in (fresh, reusing, filling)]
    for actions in random_actions(fresh, 30, 9):
        expected, reused, filled = (envs.step(actions) for envs in (fresh, reusing, filling))
        assert_same(reused, expected)
        assert reused[0] is first[1]
        for name, at in [("observations", 0), ("rewards", 1), ("truncations", 3)]:
            assert filled[at] is mine[name]
            np.testing.assert_array_equal(mine[name], expected[at])
    for wrong in [np.zeros(9, int), np.zeros(8), np.zeros(18)[::2], [0.0] * 9]:
        with pytest.raises(ValueError, match="rewards must be"):
            make_vec("pong", 9, buffers={"rewards": wrong})


def test_each_row_plays_its_own_options_and_opponent():
    rows = [{"points": 1, "opponent": "track"}, {"points": 2, "opponent": "idle"}] * 9
    keywords = {"repeat": 8, "autoreset_mode": "same_step"}
    envs = make_vec("pong", 18, points=[1, 2] * 9, opponent=["track", "idle"] * 9, **keywords)
    listed = make_vec("pong", 18, options=rows, **keywords)
    singles = [playfield.Env("pong", repeat=8, **row) for row in rows]
    assert_same(envs.reset(seed=3), listed.reset(seed=3))
    for i, env in enumerate(singles):
        env.reset(seed=3 + i)
    later, changed = {}, 0
    for step, actions in enumerate(random_actions(envs, 200, 18)):
        if step == 50:
            envs.set_options(np.arange(18) < 5, points=3, opponent="vic:level=1")
            later = {i: {"points": 3, "opponent": "vic:level=1"} for i in range(5)}
        if step == 55:
            envs = pickle.loads(pickle.dumps(envs))
        seen, rewards, terminated, *_ = envs.step(actions)
        for i, env in enumerate(singles):
            expected, reward, over, *_ = env.step(actions[i])
            if over:
                changed += i in later
                expected = env.reset(options=later.pop(i, None))[0]
            assert_same([seen[i], float(rewards[i]), bool(terminated[i])], [expected, reward, over])
    assert changed == 5


def test_a_bad_row_is_named_and_changes_nothing():
    with pytest.raises(ValueError, match="points has 3 values"):
        make_vec("pong", 2, points=[1, 2, 3])
    envs, plain = make_vec("pong", 2), make_vec("pong", 2)
    with pytest.raises(ValueError, match=r"row 1.*points"):
        envs.set_options(points=[1, -1])
    with pytest.raises(ValueError, match=r"row 0.*vic"):
        envs.set_options(opponent="vick")
    actions = random_actions(envs, 300, 2)
    assert_same(
        [envs.reset(seed=1), *play(envs, actions)], [plain.reset(seed=1), *play(plain, actions)]
    )


@every_game
def test_a_restore_brings_back_the_future_and_a_seeded_one_does_not(game):
    envs = make_vec(game, 9, sticky=0.3, frame_stack=2, max_steps=60)
    envs.reset(seed=1)
    seen = play(envs, random_actions(envs, 10, 9))[-1][0]
    snapshot, actions = envs.snapshot(), random_actions(envs, 70, 9, seed=1)
    expected = play(envs, actions)
    for each in (envs, copy.deepcopy(envs)):
        np.testing.assert_array_equal(each.restore(snapshot)[0], seen)
        assert_same(play(each, actions), expected)
    np.testing.assert_array_equal(envs.restore(snapshot, seed=5)[0], seen)
    twin, redrawn = pickle.loads(pickle.dumps(envs)), play(envs, actions)
    assert_same(play(twin, actions), redrawn)
    assert any((one[0] != other[0]).any() for one, other in zip(redrawn, expected, strict=True))
    with pytest.raises(ValueError, match="other keywords"):
        make_vec(game, 8, frame_stack=2).restore(snapshot)
    envs.forget(snapshot)
    with pytest.raises(playfield.NotFoundError):
        envs.restore(snapshot)

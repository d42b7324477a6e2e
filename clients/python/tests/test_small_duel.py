"""The value of a small duel, found again by linear programming over the hosted game itself."""

import functools
import json

import numpy as np
import pytest
from scipy.optimize import linprog

import playfield

NOOP, FIRE, LEFT, RIGHT = 0, 3, 4, 5
# Each of the eight inner slots is a changer or plain wire, at even odds.
OPTIONS = (
    {"wires": 4, "play_steps": 5, "player_base_shots": 1, "robot_base_shots": 2}
    | {"player_droid": 1, "robot_droid": 1, "changer_weight": 1, "wire_weight": 1}
    | {f"{element}_weight": 0 for element in ("dead_end", "generator", "splitter", "joiner")}
)


def after(state, *moves):
    state = state.clone()
    state.step(moves)
    return state


@functools.cache
def matrix_value(rows):
    payoffs = np.array(rows)
    if payoffs.min(axis=1).max() == payoffs.max(axis=0).min():
        return payoffs.min(axis=1).max()
    # The value is the last variable. No column pays less against the mixture of rows.
    count, width = payoffs.shape
    bounds = np.column_stack([-payoffs.T, np.ones(width)]), np.zeros(width)
    return -linprog([0] * count + [-1], *bounds, [[1] * count + [0]], [1]).fun


def moves_of(state, seat):
    """On the last step, where a cursor goes no longer matters."""
    last = state.ticks == OPTIONS["play_steps"]
    return [move for move in state.legal(seat) if not last or move in (NOOP, FIRE)]


def board_value(state, draw, known):
    """Seat 0's chance, if a draw leaves it the chance `draw`."""
    if state.over:
        return float(state.returns[0] > 0)
    if LEFT in state.legal(0):  # a new board
        return draw
    if (key := state.key()) not in known:
        own, foes = moves_of(state, 0), moves_of(state, 1)
        rows = [[board_value(after(state, a, b), draw, known) for b in foes] for a in own]
        known[key] = matrix_value(tuple(map(tuple, rows)))
    return known[key]


@pytest.mark.slow
@pytest.mark.timeout(1200)
def test_the_value_is_what_linear_programming_finds():
    boards = {}
    for seed in range(10_000):
        state = playfield.State("transfer", seed, OPTIONS)
        boards[json.dumps(after(state, LEFT, 0).observe("state"))] = state
    assert len(boards) % 2**8 == 0
    solved = playfield.solve("transfer", options=OPTIONS)["values"]
    assert 0 < solved["win_rate"] < 1
    assert solved["mixed_rate"] > 0
    # Only the true value is the value of a duel in which a draw is worth that much.
    values = [
        max(board_value(after(state, side, 0), solved["win_rate"], {}) for side in (LEFT, RIGHT))
        for state in boards.values()
    ]
    assert np.mean(values) == pytest.approx(solved["win_rate"], abs=1e-6)

"""What a policy would do in a game that someone else is playing."""

from typing import Any

from playfield import _native
from playfield._actions import checked_seed
from playfield._assets import resolve_policy
from playfield._local import LocalBatch
from playfield._setup import Setup
from playfield.state import State, _Loader, _prepared
from playfield.vector import VectorEnv


class Expert:
    """A built-in policy, a plugin's or a net, to ask about a `State`, an `Env` or a `VectorEnv`.

    Ask it once on each step. Its memory follows the episode whatever is played, and starts afresh
    with the next. With the default `seed`, it has the luck that it would have had in that seat.
    It may name actions beyond the minimal set, which need `full_action_space=True`.
    """

    def __init__(self, policy: str, seed: int = 0) -> None:
        self.policy = policy
        self._seed = checked_seed(seed) or 0
        self._for: tuple[object, int] | None = None

    def __call__(self, game: Any, seat: int | None = None) -> Any:
        """The action of a seat (by default the caller's or the first to move), or of each row."""
        if isinstance(game, State):
            seat = next(iter(game.acting), 0) if seat is None else seat
            return self._ready(game._setup, 1).in_episode(game, seat)
        game = game.unwrapped
        if not isinstance(game, VectorEnv):
            setup = game._instance.setup
            seat = setup.first_seat if seat is None else seat
            return self._ready(setup, 1).in_episode(game._instance.here(), seat)
        batch = game._idle()
        if not (isinstance(batch, LocalBatch) and batch.started and seat is None):
            raise ValueError("an expert follows all the rows of a local vector, after its reset")
        return self._ready(game._setup, game.num_games).in_vector(batch._open())

    def _ready(self, setup: Any, count: int) -> _native.Expert:
        if self._for != (setup, count):
            own = State._of_setup(setup, 0)._setup if isinstance(setup, Setup) else setup
            assets = _Loader(own.assets)
            spec = resolve_policy(assets, own.description, self.policy)
            players = _prepared(own.text, tuple(assets), (spec,) * own.description["seats"])
            self._expert, self._for = _native.Expert(players, count, self._seed), (setup, count)
        return self._expert

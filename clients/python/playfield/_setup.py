"""The keywords that every environment takes, and the spaces that follow from them."""

import ssl
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from gymnasium import spaces

from playfield._assets import Asset, resolve, resolve_policy
from playfield._encoding import Array, Json
from playfield.client import DEFAULT_TIMEOUT_S, Client

OBS_TYPES = ("vector", "gray", "rgb")
TURN_BASED_FPS = 4  # for showing a game that has no rate of its own


class Setup:
    """A game and how it is played. Keywords that are not named here are the game's options."""

    _assets: tuple[Asset, ...] = ()  # kept, since a copy may meet another daemon

    def __init__(
        self,
        game: str,
        *,
        all_seats: bool = False,
        rules: int | None = None,
        obs_type: str = "vector",
        repeat: int = 1,
        sticky: float = 0.0,
        max_steps: int | None = None,
        seat: int = 0,
        opponent: str | None = None,
        full_action_space: bool = False,
        action_mask: bool = False,
        score: bool = False,
        record: bool | None = None,
        ranked: bool = False,
        player: str | None = None,
        address: str | None = None,
        token: str | None = None,
        tls: bool | ssl.SSLContext = False,
        timeout: float | None = DEFAULT_TIMEOUT_S,
        options: Mapping[str, Any] | None = None,
        **more_options: Any,
    ) -> None:
        if obs_type not in OBS_TYPES:
            raise ValueError(f"obs_type is one of {', '.join(OBS_TYPES)}, not {obs_type!r}")
        self._connection: Json = {"address": address, "token": token, "tls": tls}
        self._connection["timeout"] = timeout
        with self.connect() as client:
            self.description = client.call("game.describe", game=game, rules=rules)

            def put(asset: Asset) -> str:
                self._assets += (asset,)
                return client._put(asset)

            options = resolve(put, self.description["options"], {**(options or {}), **more_options})
            opponent = opponent and resolve_policy(put, self.description, opponent)
        if all_seats and any(each["name"] == "players" for each in self.description["options"]):
            options.setdefault("players", 2)

        self.obs_type = obs_type
        self.action_mask = action_mask
        self.score = score
        self.seats = 2 if all_seats else 1  # that the caller plays
        self.action_names: list[str] = self.description["actions"][
            : None if full_action_space else self.description["minimal_actions"]
        ]
        self.params: Json = {
            "game": game,
            "rules": self.description["rules"],
            "options": options,
            "seats": _seating(all_seats, seat, opponent),
            "observe": [obs_type, "mask"] if action_mask else obs_type,
            "repeat": repeat,
            "sticky": sticky,
            "max_steps": max_steps,
            "record": ranked if record is None else record,
            "ranked": ranked or None,
            "player": player,
            "idle_ms": None if address else 0,  # nobody comes back to a private daemon
        }

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def connect(self) -> Client:
        """A new connection to the daemon."""
        client = Client(**self._connection)
        for asset in self._assets:
            client._put(asset)
        return client

    def observation_space(self) -> spaces.Box:
        """A new space for one seat's observation."""
        shape = tuple(self.description["observations"][self.obs_type]["shape"])
        if self.obs_type == "vector":
            return spaces.Box(-1.0, 1.0, shape, np.float32)
        return spaces.Box(0, 255, shape, np.uint8)

    def action_space(self) -> spaces.Space[Any]:
        """A new space for one seat's action."""
        return spaces.Discrete(len(self.action_names))

    def widen_mask(self, mask: Array) -> Array:
        """A mask as spaces take it. The daemon's covers the minimal set; the rest are legal."""
        wide = np.ones((*mask.shape[:-1], len(self.action_names)), np.int8)
        wide[..., : mask.shape[-1]] = mask
        return wide

    def metadata(self, metadata: Json, render_mode: str | None) -> Json:
        """Checks a render mode against a class's metadata, and adds the game's rate to that."""
        modes = metadata["render_modes"]
        if render_mode is not None and render_mode not in modes:
            raise ValueError(f"render_mode is None, {' or '.join(modes)}, not {render_mode!r}")
        rate = self.description["ticks_per_second"] / self.params["repeat"]
        return {**metadata, "render_fps": rate or TURN_BASED_FPS}


def _seating(all_seats: bool, seat: int, opponent: str | None) -> list[str | None]:
    if all_seats:
        if seat or opponent:
            raise ValueError("this environment plays both seats, so it takes no seat or opponent")
        return ["me", "me"]
    if seat not in (0, 1):
        raise ValueError(f"seat is 0 or 1, not {seat!r}")
    if opponent in ("me", "open"):
        raise ValueError(f"opponent names a policy, not {opponent!r}; SelfPlay holds both seats")
    if seat == 1:
        return [opponent, "me"]
    return ["me"] if opponent is None else ["me", opponent]

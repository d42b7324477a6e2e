"""The keywords that every environment takes, and the spaces that follow from them."""

import copy
import difflib
import operator
import ssl
import string
import warnings
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from gymnasium import spaces

from playfield import _native
from playfield._assets import Asset, resolve, resolve_policy
from playfield._encoding import Array, Json, encode
from playfield.client import DEFAULT_TIMEOUT_S, Client
from playfield.errors import KeywordError

OBS_TYPES = ("vector", "gray", "rgb", "text")
RENDER_MODES = ["rgb_array", "ansi", "human"]
TURN_BASED_FPS = 4  # for showing a game that has no rate of its own
MAX_TEXT_LENGTH = 40 * 81


class Setup:
    """A game and how it is played. Keywords that are not named here are the game's options."""

    # Those that a pickle may lack.
    local = False  # whether it needs no daemon
    pipeline: Mapping[str, Any] = {}  # the protocol's parameters, where they are not the defaults
    _assets: tuple[Asset, ...] = ()  # kept, since a copy may meet another daemon or process
    _prepared: _native.Setup | None = None

    def __init__(
        self,
        game: str,
        *,
        all_seats: bool = False,
        rules: int | None = None,
        obs_type: str = "vector",
        repeat: int = 1,
        frameskip: int = 1,
        sticky: float = 0.0,
        max_steps: int | None = None,
        seat: int = 0,
        opponent: str | None = None,
        full_action_space: bool = False,
        action_mask: bool = False,
        score: bool = False,
        frame_stack: int = 1,
        img_size: int | tuple[int, int] | None = None,
        channels: str | None = None,
        episodic_life: bool = False,
        clip_reward: bool = False,
        noop_max: int = 0,
        record: bool | None = None,
        ranked: bool = False,
        ranked_episodes: int | None = None,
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
        if len({repeat, frameskip} - {1}) > 1:
            raise ValueError(f"frameskip is another name for repeat: give {frameskip} or {repeat}")
        self.local = not (address or record or ranked or tls)
        self._connection: Json = {"address": address, "token": token, "tls": tls}
        self._connection["timeout"] = timeout
        self.description = self._describe({"game": game, "rules": rules})
        self._check_names(more_options)
        options = {**(options or {}), **more_options}
        if all_seats and "players" in self.option_names:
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
            "options": resolve(self._put, self.description["options"], options),
            "seats": self._seating(seat, opponent),
            "observe": [obs_type, "mask"] if action_mask else obs_type,
            "repeat": frameskip if repeat == 1 else repeat,
            "sticky": sticky,
            "max_steps": max_steps,
            "record": ranked if record is None else record,
            "ranked": ranked or None,
            **({"ranked_episodes": ranked_episodes} if ranked_episodes else {}),
            "player": player,
            "idle_ms": None if address else 0,  # nobody comes back to a private daemon
        }
        pipeline = {
            "frame_stack": (frame_stack, 1),
            "img_size": (_size(img_size), None),
            "channels": (channels, None),
            "episodic_life": (episodic_life, False),
            "clip_reward": (clip_reward, False),
            "noop_max": (noop_max, 0),
        }
        self.pipeline = {name: value for name, (value, usual) in pipeline.items() if value != usual}
        if self.pipeline:  # it is checked here alike for both backends; any game would do
            _native.Setup(encode({"game": "pong", "observe": obs_type, **self.pipeline}))

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __getstate__(self) -> Json:
        return {**self.__dict__, "_prepared": None}

    def _describe(self, params: Json) -> Json:
        if self.local:
            return _native.describe(encode(params))
        with self.connect() as client:
            return client.call("game.describe", **params)

    @property
    def option_names(self) -> list[str]:
        """Those of the game's options."""
        return [each["name"] for each in self.description["options"]]

    def _check_names(self, keywords: Mapping[str, Any]) -> None:
        for name in (name for name in keywords if name not in self.option_names):
            known = [*self.option_names, *(Setup.__init__.__kwdefaults__ or ())]
            guess = "".join(
                f"; did you mean {x!r}?" for x in difflib.get_close_matches(name, known, 1)
            )
            raise KeywordError(
                f"{self.description['game']} got an unexpected keyword argument {name!r}{guess}"
                f" (its options: {', '.join(self.option_names) or 'none'})",
                -32602,
                "options",
            )

    def _put(self, asset: Asset) -> str:
        if self.local:
            name = _native.load_asset(*asset)
        else:
            with Client(**self._connection) as client:
                name = client._put(asset)
        if asset not in self._assets:
            self._assets += (asset,)
        return name

    def _seating(self, seat: int, opponent: str | None) -> list[str | None]:
        if self.seats == 2:
            if seat or opponent:
                raise ValueError(
                    "this environment plays both seats, so it takes no seat or opponent"
                )
            return ["me", "me"]
        if seat not in (0, 1):
            raise ValueError(f"seat is 0 or 1, not {seat!r}")
        if opponent in ("me", "open") or not isinstance(opponent, str | None):
            raise ValueError(
                f"opponent names a policy, not {opponent!r}; SelfPlay holds both seats"
            )
        opponent = opponent and resolve_policy(self._put, self.description, opponent)
        if seat == 1:
            return [opponent, "me"]
        return ["me"] if opponent is None else ["me", opponent]

    @property
    def first_seat(self) -> int:
        """The first seat that the caller plays."""
        return int(self.params["seats"].index("me"))

    @property
    def form(self) -> object:
        """All that no reset can change."""
        fixed = [self.params[name] for name in ("game", "rules", "observe", "repeat")]
        return fixed, dict(self.pipeline), self.score, self.seats, len(self.action_names)

    def own_changes(self, options: Mapping[str, Any] | None) -> Json:
        """Those of `reset`'s options that are the game's, or `opponent`. It warns of the rest."""
        known = [*self.option_names, "opponent"]
        if unknown := [name for name in options or () if name not in known]:
            warnings.warn(
                f"reset ignores the options {unknown}; {self.params['game']} has {known}",
                stacklevel=3,
            )
        return {name: value for name, value in (options or {}).items() if name in known}

    def row(self, changes: Mapping[str, Any], before: Mapping[str, Any] | None = None) -> Json:
        """The `options`, `seats` and `max_steps` that changes make of `before`, or of its own."""
        before = before or self.params
        options = {name: value for name, value in changes.items() if name != "opponent"}
        self._check_names(options)
        seats = before["seats"]
        if "opponent" in changes:
            seats = self._seating(self.first_seat, changes["opponent"])
        options = before["options"] | resolve(self._put, self.description["options"], options)
        return {"options": options, "seats": seats, "max_steps": before["max_steps"]}

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A setup with other options, or another opponent."""
        row = self.row(changes)
        made = copy.copy(self)
        made.params = self.params | row
        return made

    def connect(self) -> Client:
        """A new connection to the daemon, which has been given the assets."""
        client = Client(**self._connection)
        for asset in self._assets:
            client._put(asset)
        return client

    def prepared(self) -> _native.Setup:
        """The same in this process."""
        if not self._prepared:
            for asset in self._assets:
                _native.load_asset(*asset)
            params = {**self.params, **self.pipeline, "record": False}
            del params["ranked"]
            all_actions = len(self.action_names) > self.description["minimal_actions"]
            self._prepared = _native.Setup(encode(params), all_actions, self.score)
        return self._prepared

    def observation_space(self) -> spaces.Space[Any]:
        """A new space for one seat's observation."""
        if self.obs_type == "text":
            return _AnyText(MAX_TEXT_LENGTH, charset=string.printable[:-5] + "\n")
        shape = tuple(self.description["observations"][self.obs_type]["shape"])
        shape = (*self.pipeline.get("img_size", shape[:2]), *shape[2:])
        stack, channels = self.pipeline.get("frame_stack", 1), self.pipeline.get("channels")
        if channels:
            count = stack * (3 if self.obs_type == "rgb" else 1)
            shape = (count, *shape[:2]) if channels == "first" else (*shape[:2], count)
        elif stack > 1:
            shape = (stack, *shape)
        if self.obs_type == "vector":
            return spaces.Box(-1.0, 1.0, shape, np.float32)
        return spaces.Box(0, 255, shape, np.uint8)

    def action_space(self) -> spaces.Space[Any]:
        """A new space for one seat's action."""
        return spaces.Discrete(len(self.action_names))

    def widen_mask(self, mask: Array) -> Array:
        """A mask as spaces take it. The game's covers the minimal set; the rest are legal."""
        wide = np.ones((*mask.shape[:-1], len(self.action_names)), np.int8)
        wide[..., : mask.shape[-1]] = mask
        return wide

    def metadata(self, metadata: Json, render_mode: str | None) -> Json:
        """Checks a render mode against a class's metadata, and adds the game's rate to that."""
        modes = metadata["render_modes"]
        if render_mode is not None and render_mode not in modes:
            raise ValueError(f"render_mode is None, {' or '.join(modes)}, not {render_mode!r}")
        repeat = self.params["repeat"]  # a wrong one is refused by the backend
        rate = self.description["ticks_per_second"] / repeat if repeat in range(1, 1 << 32) else 0
        return {**metadata, "render_fps": rate or TURN_BASED_FPS}


class _AnyText(spaces.Text):
    """Samples are ASCII, as the built-in games' text is, but a plugin may write any character."""

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and self.min_length <= len(x) <= self.max_length


def _size(img_size: Any) -> list[Any] | None:
    if img_size is None:
        return None
    try:
        return [operator.index(img_size)] * 2
    except TypeError:
        if np.ndim(img_size) != 1:
            raise ValueError(
                f"img_size is a number, or a height and a width, not {img_size!r}"
            ) from None
        return list(img_size)

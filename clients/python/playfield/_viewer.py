"""`render_mode="human"`: a window if pygame and a display are there, and else the terminal."""

import importlib.util
import os
import sys
import time
from collections.abc import Callable
from typing import Any

SCALE = 3
_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")


class Viewer:
    """Shows frames at the game's own rate."""

    def __init__(self, title: str, fps: float) -> None:
        self._title, self._fps = title, fps
        self._window: Any = None
        self._due = 0.0

    def __reduce__(self) -> tuple[Any, ...]:
        return Viewer, (self._title, self._fps)

    def show(self, observe: Callable[[str], Any]) -> None:
        """`observe` gives the `rgb` or the `text` of the game."""
        time.sleep(max(self._due - time.monotonic(), 0))
        self._due = time.monotonic() + 1 / self._fps
        if any(map(os.environ.get, _DISPLAYS)) and importlib.util.find_spec("pygame"):
            self._draw(observe("rgb"))
        else:
            clear = "\x1b[H\x1b[2J" if sys.stdout.isatty() else ""
            print(clear + observe("text"), flush=True)

    def _draw(self, rgb: Any) -> None:
        import pygame

        height, width, _ = rgb.shape
        if not (self._window and pygame.display.get_init()):
            pygame.display.init()
            pygame.display.set_caption(self._title)
            self._window = pygame.display.set_mode((SCALE * width, SCALE * height))
        picture = pygame.image.frombuffer(rgb.tobytes(), (width, height), "RGB")
        self._window.blit(pygame.transform.scale(picture, self._window.get_size()), (0, 0))
        pygame.event.pump()
        pygame.display.flip()

    def close(self) -> None:
        """Closes the window, if there is one."""
        if self._window:
            self._window = None
            sys.modules["pygame"].display.quit()

"""Shows scenes on FS-UAE's cycle-exact A500, in an X server of its own, and reads the screen."""

import os
import select
import struct
import subprocess
import tempfile
import time
import tty
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import rom
from numpy.typing import NDArray

Picture = NDArray[np.uint8]

# The window has high-resolution pixels and the rows of both fields, from x = $5C on line 26.
WIDTH, HEIGHT, FIRST_X, FIRST_LINE = 752, 572, 0x5C, 26
PATIENCE_SECONDS, GLANCE_SECONDS = 120, 0.06
SETTINGS = {
    "amiga_model": "A500",
    "accuracy": 1,
    "slow_memory": 0,
    "floppy_drive_count": 0,
    "window_width": WIDTH,
    "window_height": HEIGHT,
    "window_border": 0,
    "zoom": "full",
    "stretch": 1,
    "keep_aspect": 0,
    "texture_filter": "nearest",
    "fade_in_duration": 0,
    "notification_duration": 1,
    "suppress_warning_hud": 1,
    "initial_input_grab": 0,
    "video_sync": 0,
}


@contextmanager
def running(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(2)
            except subprocess.TimeoutExpired:
                process.kill()


def read_screen(folder: Path) -> Picture:
    """Xvfb keeps its screen in a file, as an XWD picture."""
    dump = (folder / "Xvfb_screen0").read_bytes()
    (header_bytes,), (colours,) = struct.unpack_from(">I", dump), struct.unpack_from(">I", dump, 76)
    pixels = np.frombuffer(dump, np.uint8, 4 * WIDTH * HEIGHT, header_bytes + 12 * colours)
    return pixels.reshape(HEIGHT, WIDTH, 4)[:, :, 2::-1]


def marked(picture: Picture) -> NDArray[np.bool_]:
    """Which pixels have the colour that the ROM shows between scenes."""
    marker = [(rom.MARKER >> shift & 15) * 17 for shift in (8, 4, 0)]
    return np.asarray((picture[8:-4:2, 16:-32:4] == marker).all(axis=2))


def watch(folder: Path, wanted: Callable[[Picture], bool], glances: int) -> Picture:
    """The first picture that is wanted, and stays as it is for some glances."""
    deadline, last, same = time.monotonic() + PATIENCE_SECONDS, read_screen(folder), 0
    while same < glances or not wanted(last):
        if time.monotonic() > deadline:
            raise TimeoutError("the emulator's picture never settled")
        time.sleep(GLANCE_SECONDS)
        picture = read_screen(folder)
        last, same = picture, same + 1 if np.array_equal(picture, last) else 0
    return last


def show_next(folder: Path, serial: int) -> Picture:
    watch(folder, lambda picture: bool(marked(picture).all()), 0)
    os.write(serial, b"!")
    if not select.select([serial], [], [], PATIENCE_SECONDS)[0]:
        raise TimeoutError("the emulator did not answer")
    os.read(serial, 16)
    picture = watch(folder, lambda picture: bool(marked(picture).mean() < 0.25), 3)
    os.write(serial, b"!")
    return picture


def show_rom(image: bytes, count: int) -> Iterator[Picture]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        serial, port = os.openpty()
        stack.callback(os.close, serial)
        stack.callback(os.close, port)
        tty.setraw(port)
        (folder / "scenes.rom").write_bytes(image)
        settings = SETTINGS | {
            "base_dir": folder,
            "kickstart_file": folder / "scenes.rom",
            "serial_port": os.ttyname(port),
        }
        screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", str(folder)]
        xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", *screen]
        server = stack.enter_context(running(xvfb, stdout=subprocess.PIPE))
        assert server.stdout
        environment = os.environ | {
            "DISPLAY": f":{int(server.stdout.readline())}",
            "HOME": str(folder),
            "ALSOFT_DRIVERS": "null",
            "SDL_AUDIODRIVER": "dummy",
            "LP_NUM_THREADS": "0",
        }
        command = ["fs-uae", *(f"--{name}={value}" for name, value in settings.items())]
        stack.enter_context(running(command, env=environment, stdout=subprocess.DEVNULL))
        for _ in range(count):
            yield show_next(folder, serial)


def show(scenes: Sequence[rom.Scene]) -> Iterator[Picture]:
    """The emulator's whole window for each scene."""
    while scenes:
        image, count = rom.build(scenes)
        yield from show_rom(image, count)
        scenes = scenes[count:]

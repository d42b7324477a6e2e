"""Compares the display model with FS-UAE's cycle-exact A500, pixel for pixel.

    scripts/python.sh run python scripts/a500/compare_scenes.py --random 100
    scripts/python.sh run python scripts/a500/compare_scenes.py my-scene.json --keep pictures/

It needs Debian's fs-uae, xvfb and libgl1-mesa-dri, and takes about a second for each scene.
"""

import argparse
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import emulator
import numpy as np
import random_scenes
from emulator import Picture
from PIL import Image
from rom import Scene

PROGRAM = os.environ.get("PLAYFIELD_PROGRAM", str(Path(__file__).parents[2] / "build/playfield"))
STANDARD_FIRST_X, STANDARD_FIRST_LINE, OVERSCAN_WIDTH, OVERSCAN_HEIGHT = 0x81, 0x2C, 362, 286


def model_picture(name: str, scene: Scene) -> Picture:
    command = [PROGRAM, "display", "-", "-o", "-"]
    done = subprocess.run(command, input=json.dumps(scene).encode(), capture_output=True)
    if done.returncode:
        sys.exit(f"{name}: {done.stderr.decode().strip()}")
    return np.asarray(Image.open(io.BytesIO(done.stdout)).convert("RGB"))


def compare(name: str, scene: Scene, ours: Picture, window: Picture, keep: Path | None) -> bool:
    """Says whether ours is identical to the part of the emulator's window that it covers."""
    down = 1 if ours.shape[0] > OVERSCAN_HEIGHT else 2
    across = 1 if ours.shape[1] > OVERSCAN_WIDTH else 2
    x, line = emulator.FIRST_X, emulator.FIRST_LINE
    if not scene.get("overscan"):
        x, line = STANDARD_FIRST_X, STANDARD_FIRST_LINE
    theirs = window[2 * (line - emulator.FIRST_LINE) :, 2 * (x - emulator.FIRST_X) :]
    theirs = theirs[: down * ours.shape[0], : across * ours.shape[1]]
    unlike = np.argwhere((theirs != ours.repeat(down, 0).repeat(across, 1)).any(axis=2)) // 2
    if keep:
        (keep / f"{name}.json").write_text(json.dumps(scene) + "\n")
        Image.fromarray(theirs[::down, ::across]).save(keep / f"{name}.png", optimize=True)
    verdict = "identical"
    if len(unlike):
        lines = len(set(unlike[:, 0]))
        verdict = f"{lines} lines differ, from x ${x + unlike[0, 1]:X} on ${line + unlike[0, 0]:X}"
    print(f"{name}: {verdict}", flush=True)
    return not len(unlike)


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="SCENE.json")
    add("--random", type=int, default=0, metavar="N", help="compare N random scenes")
    add("--seed", type=int, default=0, help="the first of their seeds")
    add("--feature", action="append", choices=random_scenes.FEATURES, help="try only this in them")
    add(
        "--reckless", action="store_true", help="try also what FS-UAE is known to draw out of order"
    )
    add("--keep", type=Path, metavar="FOLDER", help="save each scene, and the emulator's picture")
    arguments = parser.parse_args()
    if not arguments.files and arguments.random < 1:
        parser.error("give some scenes, or --random N")
    if missing := [program for program in ("fs-uae", "Xvfb") if not shutil.which(program)]:
        parser.error(f"{missing[0]} is missing: apt-get install fs-uae xvfb libgl1-mesa-dri")
    return arguments


def main() -> int:
    arguments = read_arguments()
    scenes = [(path.stem, json.loads(path.read_bytes())) for path in arguments.files]
    for seed in range(arguments.seed, arguments.seed + arguments.random):
        scene = random_scenes.make_scene(seed, arguments.feature or (), arguments.reckless)
        scenes.append((f"seed-{seed}", scene))
    if arguments.keep:
        arguments.keep.mkdir(parents=True, exist_ok=True)
    pictures = [model_picture(name, scene) for name, scene in scenes]
    windows = emulator.show([scene for _, scene in scenes])
    identical = sum(
        compare(name, scene, ours, window, arguments.keep)
        for (name, scene), ours, window in zip(scenes, pictures, windows, strict=True)
    )
    print(f"{identical} of {len(scenes)} are identical")
    return identical != len(scenes)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, ValueError) as error:
        sys.exit(str(error))

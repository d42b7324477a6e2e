"""The `playfield` command. It is outside the package, whose imports would slow every start."""

import os
import signal
import sys


def main() -> None:
    """Becomes the package's own program."""
    program = os.path.join(os.path.dirname(__file__), "playfield", "bin", "playfield")
    if not os.path.exists(program):  # in an editable install, it is in the build folder
        import importlib.resources

        program = str(importlib.resources.files("playfield") / "bin" / "playfield")
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(program, [program, *sys.argv[1:]])

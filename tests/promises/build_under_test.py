"""A build folder as a user meets it: the program, and the files that `meson install` gives."""

import functools
import os
import re
import shlex
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
RELEASED = HERE / "released"
TIMEOUT_S = 300


class BrokenError(Exception):
    """Something that worked in the release fails outright."""


def run(*command, env=None, **keywords):
    """The output of a command that must succeed."""
    done = subprocess.run(
        command, capture_output=True, timeout=TIMEOUT_S, env=os.environ | (env or {}), **keywords
    )
    if done.returncode:
        words, said = shlex.join(map(str, command)), done.stderr.decode(errors="replace")
        raise BrokenError(f"{words} exits with {done.returncode}:\n{said}")
    return done.stdout.decode()


class Build:
    def __init__(self, folder, scratch):
        self.folder, self.scratch = folder, scratch
        self.program = folder / "playfield"

    @functools.cached_property
    def libraries(self):
        """Installs the build, and gives the folder of its libraries."""
        root = self.scratch / "installed"
        run("meson", "install", "-C", self.folder, "--no-rebuild", "--quiet", "--destdir", root)
        return next(root.rglob("playfield.pc")).parent.parent

    @functools.cached_property
    def flags(self):
        """What pkg-config tells a program's compiler."""
        file = self.libraries / "pkgconfig/playfield.pc"
        prefix = f"{self.scratch}/installed" + run("pkg-config", "--variable=prefix", file).strip()
        options = [f"--define-variable=prefix={prefix}", "--cflags", "--libs"]
        return shlex.split(run("pkg-config", *options, file))

    @functools.cached_property
    def headers(self):
        """The folder that playfield.h is in."""
        return next(Path(flag[2:]) for flag in self.flags if flag.endswith("include/playfield"))

    @functools.cached_property
    def soname(self):
        dynamic = run("readelf", "-d", self.libraries / "libplayfield.so")
        return re.search(r"\[libplayfield\.so\.(\d+)\]", dynamic)[1]

    def compile(self, source, *flags):
        """Builds a C file against the installed files alone, and gives the result's path."""
        made = self.scratch / Path(source).stem
        strict = ["-std=c11", "-Wall", "-Werror", f"-Wl,-rpath,{self.libraries}"]
        run("cc", "-o", made, source, *flags, *strict, *self.flags)
        return made

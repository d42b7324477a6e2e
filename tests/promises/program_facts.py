"""The program's commands and flags."""

import re
import subprocess

from build_under_test import TIMEOUT_S, run


def complaint(build, *arguments):
    """Why a line is refused. It ends with a flag that no command has, so that nothing runs."""
    line = [build.program, *arguments, "--no-such-flag"]
    return subprocess.run(line, capture_output=True, text=True, timeout=TIMEOUT_S).stderr


def parses(build, *arguments):
    return "unknown flag '--no-such-flag'" in complaint(build, *arguments)


def commands(build):
    facts = {"--version starts": run(build.program, "--version").split()[0]}
    for command in re.findall(r"^  ([a-z-]+)  ", run(build.program, "--help"), re.M):
        text = run(build.program, command, "--help")
        facts[command] = "command"
        for action in re.findall(r"^  ([a-z]+)(?: [A-Z]\S*)?  ", text, re.M):
            facts[f"{command} {action}"] = "action"
        for letter, flag, value in re.findall(r"^  (?:(-\w), )?(--\S+) (\S?)", text, re.M):
            use = [flag, "1"] if value else [flag]
            if parses(build, command, *use):
                facts[f"{command} {flag}"] = "takes a value" if value else "switch"
            if parses(build, command, *use, *use):
                facts[f"{command} {flag} may repeat"] = True
            if letter and parses(build, command, letter, *use[1:]):
                facts[f"{command} {letter}"] = flag
    return facts

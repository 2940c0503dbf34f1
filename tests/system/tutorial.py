"""Runs the steps of a tutorial, and holds what they print against its page."""

import os
import re
import subprocess

from tool import PROGRAM, SOURCE

GIT_IDENTITY = {f"GIT_{role}_{part}": value for role in ["AUTHOR", "COMMITTER"]
                for part, value in [("NAME", "test"), ("EMAIL", "test@example.invalid")]}


def read_page(name):
    return (SOURCE / "docs" / name).read_text()


def steps_of(page):
    """Each `sh` block, with the `text` block right after it or else an empty text."""
    return re.findall(r"```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?", page, re.DOTALL)


def without_figures(line):
    """Errors and cycles depend a little on the compiler, and counts of cases on the sweep."""
    return re.sub(r"[\d.e+-]*\d", "N", " ".join(line.split()))


def check_step(step, status, folder):
    commands, shown = step
    path = f"{PROGRAM.parent.resolve()}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(["bash", "-e", "-c", commands], cwd=folder, capture_output=True,
                            text=True, env={**os.environ, **GIT_IDENTITY, "PATH": path})
    assert result.returncode == status, result.stderr
    printed = "\n".join(map(without_figures, (result.stdout + result.stderr).splitlines()))
    for line in shown.splitlines():
        assert without_figures(line) in printed

"""Runs the built program as a user would."""

import json
import os
import re
import shlex
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BENCHRVV_BUILD", SOURCE / "build"))
PROGRAM = BUILD / "bin" / "benchrvv"
OWN_QEMU = BUILD / "libexec/benchrvv/emulator/qemu-riscv64"
# The emulator that the program will choose.
QEMU = os.environ.get("BENCHRVV_QEMU") or (str(OWN_QEMU) if OWN_QEMU.exists() else "qemu-riscv64")
DRIVERS = re.findall(
    r"X\(\w+, (\w+)\)", (SOURCE / "src/kernels/api/benchrvv/families.hpp").read_text())


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str

    @cached_property
    def document(self):
        return json.loads(self.stdout)

    @property
    def cases(self):
        return self.document["cases"]

    @property
    def case(self):
        (only,) = self.cases
        return only


def qemu_version(program=QEMU):
    words = subprocess.check_output([program, "--version"], text=True).split()
    return tuple(int(number) for number in words[2].split(".")[:2])


def run(command, *, env=None, cwd=None, program=PROGRAM):
    """`command` is split as a shell would split it. `env` adds to the environment."""
    process = subprocess.run(
        [program, *shlex.split(command)],
        capture_output=True,
        text=True,
        cwd=cwd,
        env={**os.environ, **(env or {})},
    )
    return Run(process.returncode, process.stdout, process.stderr)


def passing(command, **settings):
    result = run(command, **settings)
    assert result.status == 0, result.stderr[-4000:]
    return result


def refusal(command, **settings):
    """The message for a command that must be refused before anything runs."""
    result = run(command, **settings)
    assert (result.status, result.stdout) == (2, ""), result.stderr
    return result.stderr


def git(folder, *words):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *identity, *words], cwd=folder, check=True, capture_output=True)


def commit_all(folder):
    """Makes the folder a repository, whose branch main has its files."""
    git(folder, "init", "--quiet", "--initial-branch=main")
    git(folder, "add", ".")
    git(folder, "commit", "--quiet", "--message=Start")

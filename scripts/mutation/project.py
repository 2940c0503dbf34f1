"""The kernels of a project file, and running benchrvv on one of them."""

import fnmatch
import json
import os
import re
import shlex
import subprocess
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BUILD = Path(os.environ.get("BENCHRVV_BUILD", Path(__file__).resolve().parents[2] / "build"))
PROGRAM = BUILD / "bin" / "benchrvv"
Record = dict[str, Any]


class Unusable(Exception):
    """Says why a kernel cannot be measured."""


@dataclass(frozen=True)
class Copy:
    """A changed copy, which stands in for one of a kernel's files."""

    original: Path
    path: Path

    @property
    def project(self) -> Path:
        return self.path.with_name("benchrvv.toml")


def as_toml(keys: dict[str, Any]) -> str:
    return "".join(f"{key} = {json.dumps(one, ensure_ascii=False)}\n" for key, one in keys.items())


@dataclass
class Kernel:
    name: str
    project: Path
    keys: dict[str, Any]

    def values(self, key: str) -> list[str]:
        value = self.keys.get(key, [])
        return [str(one) for one in (value if isinstance(value, list) else [value])]

    def text(self, key: str) -> str:
        return " ".join(self.values(key)).replace("\n", " ")

    def files(self, copy: Copy | None = None) -> list[Path]:
        paths = [self.project.parent / name for name in self.values("source")]
        return [copy.path if copy and path == copy.original else path for path in paths]

    @property
    def cases(self) -> list[str]:
        return shlex.split(self.text("cases"))

    @property
    def driver(self) -> str:
        return self.cases[0].removeprefix("--")

    @property
    def options(self) -> dict[str, str]:
        """Whatever the project file sets, as a key or in `cases`."""
        pairs = (word.removeprefix("--").partition("=") for word in self.cases)
        return {**{key: self.text(key) for key in self.keys}, **{key: one for key, _, one in pairs}}

    @property
    def names(self) -> set[str]:
        """The words of the call, without those that it only discards."""
        return set(re.findall(r"\w+", re.sub(r"\(void\)\s*\w+", "", self.text("call"))))

    def command(self, copy: Copy | None, words: list[str]) -> list[str]:
        project = copy.project if copy else self.project
        return [str(PROGRAM), f"--project={project}", f"--kernel={self.name}", *words]

    def write_project(self, copy: Copy) -> None:
        """It is in another folder, so its paths must be whole ones."""
        def whole(match: re.Match[str]) -> str:
            return match[1] + shlex.quote(str((self.project.parent / match[2]).resolve()))

        flags = re.sub(r"((?<!\S)-(?:I|L|iquote|isystem) ?)([^\s'\"]+)", whole, self.text("cflags"))
        flags += " -iquote" + shlex.quote(str(copy.original.parent.resolve()))
        own = {"source": [str(path.resolve()) for path in self.files(copy)], "cflags": flags}
        top = {key: value for key, value in self.keys.items() if key not in own}
        copy.project.write_text(f'{as_toml(top)}[kernel."{self.name}"]\n{as_toml(own)}')

    def result(self, copy: Copy | None, words: list[str]) -> Record:
        command = self.command(copy, ["--jobs=1", *words])
        finished = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if finished.returncode not in (0, 1):
            raise Unusable(finished.stderr.strip())
        return dict(json.loads(finished.stdout))

    def run(self, copy: Copy | None, words: list[str]) -> list[Record]:
        return list(self.result(copy, words)["cases"])


def failures_in(records: list[Record]) -> list[Record]:
    return [record for record in records if record["status"] not in ("passed", "skipped")]


def kernels_of(project: Path, patterns: list[str]) -> list[Kernel]:
    keys = tomllib.loads(project.read_text())
    kernels = keys.pop("kernel", {})
    return [Kernel(name, project, {**keys, **own}) for name, own in kernels.items()
            if any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns)]

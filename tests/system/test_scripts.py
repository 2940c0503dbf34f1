"""The shell scripts on other people's systems, which mock programs stand for."""

import shlex
import shutil
import subprocess

import pytest
from tool import SOURCE

SCRIPTS = [
    str(path.relative_to(SOURCE))
    for path in sorted([*SOURCE.glob("scripts/*"), SOURCE / ".ci/run"])
    if path.is_file() and path.read_text().partition("\n")[0].endswith("sh") and not path.suffix
]
# Like apt, it makes room for a package by removing one that conflicts, unless it is told not to.
APT = """
case " $* " in *" install "*) ;; *) exit 0 ;; esac
case " $* " in
    *" $CONFLICTING "*)
        case " $* " in *" --no-remove "*) exit 100 ;; esac
        echo "removed a package" >> "$LOG" ;;
esac
case " $* " in *" --simulate "*) ;; *) echo "$*" >> "$LOG" ;; esac
"""


class System:
    """A PATH with only the programs that a test gives it."""

    def __init__(self, folder):
        self.folder = folder
        self.log = folder / "log"
        self.log.touch()
        self.lend("dirname", "sed")

    def lend(self, *names):
        for name in names:
            (self.folder / name).symlink_to(shutil.which(name))

    def mock(self, name, body):
        (self.folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (self.folder / name).chmod(0o755)

    def run(self, *command, **variables):
        env = {"PATH": self.folder, "LOG": self.log, "BENCHRVV_BUILD": self.folder / "build"}
        return subprocess.run(command, env=env | variables, cwd=self.folder, capture_output=True,
                              text=True)


@pytest.fixture
def debian(tmp_path):
    system = System(tmp_path)
    system.lend("bash", "env", "readlink", "uname", "grep")
    system.mock("apt-get", APT)
    system.mock("apt-cache", "echo '  Depends: g++-14-riscv64-linux-gnu'")
    system.mock("sudo", '"$@"')
    return system


@pytest.mark.parametrize("script", sorted(set(SCRIPTS) - {"scripts/boot"}))
def test_a_script_stops_rather_than_remove_a_package(debian, script):
    result = debian.run(SOURCE / script, CONFLICTING="ninja-build")
    assert (result.returncode, debian.log.read_text()) == (2, "")
    assert "removed nothing" in result.stderr


@pytest.mark.parametrize("script", ["scripts/run", "scripts/test"])
def test_a_script_goes_on_to_the_build_beside_multilib(debian, script):
    debian.mock("cmake", 'echo configured >> "$LOG"; exit 1')
    debian.run(SOURCE / script, CONFLICTING="g++-riscv64-linux-gnu")
    log = debian.log.read_text()
    assert "ninja-build" in log and log.endswith("configured\n") and "removed" not in log


def test_the_tests_get_gcc_where_nothing_conflicts(debian):
    debian.run(SOURCE / "scripts/test", CONFLICTING="nothing")
    assert " g++-riscv64-linux-gnu\n" in debian.log.read_text()


@pytest.mark.parametrize("name", ["Darwin", "FreeBSD", "MINGW64_NT-10.0"])
@pytest.mark.parametrize("script", SCRIPTS)
def test_another_system_gets_one_line_with_a_container_command(tmp_path, script, name):
    system = System(tmp_path)  # It has no bash.
    system.mock("uname", f"echo {name}")
    system.mock("readlink", "echo 'readlink: illegal option -- f' >&2; exit 1")
    arguments = ["--call=f(n, 'a', $b)", "", "8x8"]
    result = system.run(SOURCE / script, *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert f"needs Linux, not {name}" in line
    words = shlex.split(line.partition("container: ")[2])
    assert words[words.index("docker"):] == [
        "docker", "run", "--rm", "-v", f"{SOURCE}:/benchrvv", "-v", f"{tmp_path}:/work",
        "-w", "/work", "debian:13", f"/benchrvv/{script}", *arguments]

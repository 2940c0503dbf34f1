"""The tool away from its checkout: installed, packaged, and cloned."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from tool import BUILD, OWN_QEMU, QEMU, SOURCE, passing

MAIN_JOB = "--eltwise alg=hardswish dt=s8 16x3x224x224"


def output(*command, **settings):
    return subprocess.check_output(command, text=True, **settings)


def cached(name):
    return re.search(rf"^{name}:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.M)[1]


def check_installation(prefix, elsewhere):
    settings = {"program": prefix / "bin/benchrvv", "cwd": elsewhere}
    assert passing(MAIN_JOB, **settings).case["check"]["compared"] == 16 * 3 * 224 * 224
    (prefix / "share/benchrvv/inputs/eltwise/only_here").write_text("7")
    assert passing("--eltwise --batch=only_here", **settings).case["elements"] == 7
    assert passing("--backend=scalar --binary --batch=smoke", **settings).cases
    assert (prefix / "share/bash-completion/completions/benchrvv").is_file()


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    return folder


def test_the_archive_runs_wherever_it_is_unpacked(packages, tmp_path):
    (tmp_path / "a folder").mkdir()
    output("tar", "-xf", *packages.glob("*.tar.gz"), cwd=tmp_path / "a folder")
    (prefix,) = (tmp_path / "a folder").iterdir()
    check_installation(prefix, tmp_path)
    shipped = {path.name for path in (prefix / "libexec/benchrvv").iterdir()}
    assert shipped - {"onednn"} == {"rvv", "scalar", "copy", "call"}

    (tmp_path / "link").symlink_to(prefix / "bin/benchrvv")
    passing("--eltwise 8", program=tmp_path / "link")


def test_the_deb_runs_and_names_what_it_needs(packages, tmp_path):
    (package,) = packages.glob("*.deb")
    assert "libfmt" in output("dpkg-deb", "--field", package, "Depends")
    recommended = output("dpkg-deb", "--field", package, "Recommends")
    # apt would remove gcc-multilib to install a GCC for riscv64.
    assert "-dev-riscv64-cross" in recommended and "riscv64-linux-gnu" not in recommended
    output("dpkg-deb", "--extract", package, tmp_path / "root")
    check_installation(tmp_path / "root/usr", tmp_path)


@pytest.mark.skipif(not OWN_QEMU.exists(), reason="the scripts have brought no emulator")
def test_an_installation_keeps_the_emulator_that_the_scripts_brought(tmp_path):
    output("cmake", "--install", BUILD, "--prefix", tmp_path)
    result = passing("--eltwise 8", program=tmp_path / "bin/benchrvv", env={"BENCHRVV_QEMU": ""})
    assert output(OWN_QEMU, "--version").splitlines()[0] in result.stdout


def test_the_documented_use_of_the_kernel_library(tmp_path):
    output("cmake", "--install", BUILD, "--prefix", tmp_path / "prefix")
    manual = (SOURCE / "docs/install.md").read_text()
    for language, name in [("cpp", "main.cpp"), ("cmake", "CMakeLists.txt")]:
        (tmp_path / name).write_text(re.search(rf"```{language}\n(.*?)```", manual, re.S)[1])
    options = [f"-DCMAKE_CXX_COMPILER={cached('CMAKE_CXX_COMPILER')}", "-GNinja"]
    output("cmake", "-Bb", *options, f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix", cwd=tmp_path)
    output("cmake", "--build", tmp_path / "b")
    assert output(QEMU, "-cpu", "rv64,v=true,vext_spec=v1.0", tmp_path / "b/app") == "0 0 2 3\n"


def test_the_libraries_link_into_a_shared_object(tmp_path):
    output("cmake", "--install", BUILD, "--prefix", tmp_path / "prefix")
    example = re.search(r"```cpp\n(.*?)```", (SOURCE / "docs/install.md").read_text(), re.S)[1]
    (tmp_path / "plugin.cpp").write_text(example.replace("int main", "void demonstrate"))
    (tmp_path / "main.cpp").write_text("void demonstrate();\nint main() { demonstrate(); }\n")
    (tmp_path / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.25)
        project(plugin CXX)
        find_package(benchrvv 0.1 REQUIRED) # As the manual of earlier releases has it.
        add_library(plugin SHARED plugin.cpp)
        target_link_libraries(plugin PRIVATE
            $<LINK_LIBRARY:WHOLE_ARCHIVE,benchrvv::kernels,benchrvv::backend>)
    """)
    compiler = cached("CMAKE_CXX_COMPILER")
    options = [f"-DCMAKE_CXX_COMPILER={compiler}", f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix"]
    output("cmake", "-Bb", "-GNinja", *options, cwd=tmp_path)
    output("cmake", "--build", tmp_path / "b")
    output(compiler, "--target=riscv64-linux-gnu", "-fuse-ld=lld", "main.cpp", "b/libplugin.so",
           cwd=tmp_path)
    emulator = [QEMU, "-L", "/usr/riscv64-linux-gnu", "-cpu", "rv64,v=true,vext_spec=v1.0"]
    assert output(*emulator, "-E", "LD_LIBRARY_PATH=b", "./a.out", cwd=tmp_path) == "0 0 2 3\n"


@pytest.mark.skipif(not (SOURCE / ".git").exists(), reason="not a git checkout")
def test_a_clone_has_every_file_that_the_build_names(tmp_path):
    output("git", "clone", "--quiet", SOURCE.as_uri(), tmp_path / "clone")
    output("cmake", "--preset=test", cwd=tmp_path / "clone")
    assert (tmp_path / "clone/build/share/benchrvv/inputs/eltwise/smoke").is_file()


def test_the_run_script_keeps_the_callers_folder_and_streams(tmp_path):
    (tmp_path / "mine").write_text("--eltwise 5")
    (tmp_path / "run").symlink_to(SOURCE / "scripts/run")
    result = passing("--batch=mine", program=tmp_path / "run", cwd=tmp_path)
    assert result.case["elements"] == 5
    table = output(tmp_path / "run", "merge", "-", "--format=csv", input=result.stdout)
    assert table.startswith("index,") and len(table.splitlines()) == 2


def test_the_scripts_say_what_they_will_install_and_stop_if_they_cannot(tmp_path):
    for name in ("bash", "env", "dirname", "readlink"):
        (tmp_path / name).symlink_to(shutil.which(name))
    for name, body in [("apt-get", 'echo "apt-get $*"; exit 100'), ("sudo", '"$@"')]:
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    result = subprocess.run(
        [SOURCE / "scripts/run"], env={"PATH": str(tmp_path)}, capture_output=True, text=True
    )
    assert (result.returncode, result.stdout) == (2, "")
    announced = result.stderr.index("installing with apt-get: cmake ninja-build binutils clang-19")
    assert announced < result.stderr.index(" install --yes") < result.stderr.index("could not")


@pytest.mark.skipif(
    "VERSION_CODENAME=bookworm" not in Path("/etc/os-release").read_text(), reason="not Debian 12"
)
def test_the_scripts_go_on_without_qemu_10_and_do_not_try_twice(tmp_path):
    bodies = {"apt-get": "exit 100", "sudo": '"$@"', "qemu-riscv64": "echo qemu version 7.2.0"}
    for name, body in bodies.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    script = f"source {shlex.quote(str(SOURCE))}/scripts/common.sh; bring_qemu_10"
    settings = {
        "env": {"PATH": f"{tmp_path}:/usr/bin:/bin", "BENCHRVV_BUILD": str(tmp_path / "build")},
        "stderr": subprocess.STDOUT,
    }
    assert "going on with the system's QEMU" in output("bash", "-euc", script, **settings)
    assert output("bash", "-euc", script, **settings) == ""

"""The projects in examples/, built against the installed package as a user would."""

import re
import subprocess

import pytest
from tool import BUILD, SOURCE, passing


def cmake(*arguments):
    process = subprocess.run(["cmake", *arguments], capture_output=True, text=True)
    assert process.returncode == 0, process.stdout + process.stderr


@pytest.fixture(scope="module")
def build_example(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("installed")
    cmake("--install", BUILD, "--prefix", prefix, "--component", "development")
    cache = (BUILD / "CMakeCache.txt").read_text()
    cxx = re.search(r"^CMAKE_CXX_COMPILER:\w+=(.*)$", cache, re.MULTILINE)[1]
    c = re.sub(r"g\+\+|c\+\+", "gcc", cxx.replace("clang++", "clang"))

    def build(folder, name):
        tree = tmp_path_factory.mktemp(name)
        cmake("-S", SOURCE / folder, "-B", tree, "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}",
              f"-DCMAKE_CXX_COMPILER={cxx}", f"-DCMAKE_C_COMPILER={c}")
        cmake("--build", tree)
        return tree / name

    return build


def test_an_outside_kernel_is_checked_and_modelled(build_example):
    backend = build_example("examples", "hardswish")
    run = passing(f"--backend={backend} --vlen=128,1024 --eltwise alg=hardswish,relu 3x1001")
    assert [(case["status"], case.get("implementation") or case["reason"]) for case in run.cases] \
        == 2 * [("passed", "example:hardswish")] + 2 * [("skipped", "only forward hardswish")]
    assert run.cases[0]["check"]["compared"] == 3003
    case = passing(f"--backend={backend} --mode=M -v --eltwise alg=hardswish 3x1001").case
    assert case["model"]["hottest_loop"]["share"] > 0.9


def test_c_and_assembly_are_wrapped(build_example):
    backend = build_example("examples/c_and_assembly", "c_and_assembly")
    run = passing(f"--backend={backend} --eltwise alg=square,abs --src=-3,0.5 2")
    assert [(case["implementation"], case["outputs"]["dst"]) for case in run.cases] == [
        ("c:square", [9, 0.25]),
        ("assembly:abs", [3, 0.5]),
    ]
    run = passing(f"--backend={backend} --eltwise alg=square,abs inplace=0,1 1 1001")
    assert run.document["summary"]["passed"] == 8

"""Overruns of the arrays that a kernel has on its stack, in static memory or on the heap."""

import os
import shlex
import shutil
from pathlib import Path

import pytest
from tool import passing, run

GCC = "riscv64-linux-gnu-gcc"
CLANG = next(filter(shutil.which, (f"clang-{version}" for version in (22, 21, 20, 19))))
WROTE = "wrote just past the end of"

OF_ANY_COMPILER = {
    "static_array": f"{WROTE} the static array scratch (148 bytes)",
    "neighbours": f"{WROTE} the static array left (148 bytes)",
    "global_array": f"{WROTE} the static array global (148 bytes)",
    "thread_array": f"{WROTE} the static array own (148 bytes)",
    "before_start": "wrote 4 bytes before the start of the static array row (148 bytes)",
    "heap_block": f"{WROTE} a block on the heap (148 bytes)",
}
OF_CLANG = {
    "table": "read just past the end of the static array powers (148 bytes)",
    "tiny_table": "read just past the end of the static array shifts (4 bytes)",
    "stack_array": f"{WROTE} the stack array tmp (152 bytes)",
    "unit_stride": f"{WROTE} the stack array second (148 bytes)",
    "strided": "wrote 2 bytes past the end of the stack array columns (111 bytes)",
    "indexed": f"{WROTE} the stack array bins (37 bytes)",
    "segments": f"{WROTE} the stack array pairs (74 bytes)",
    "masked": f"{WROTE} the stack array bytes (37 bytes)",
    "vector_load": "read just past the end of the stack array bytes (37 bytes)",
    "fault_only_first": "read just past the end of the static array text (37 bytes)",
    "by_memset": f"{WROTE} the stack array state (152 bytes)",
    "aligned": f"{WROTE} the stack array tile (148 bytes)",
    "variable_length": f"{WROTE} the stack array line (148 bytes)",
    "by_alloca": f"{WROTE} an array on the stack (148 bytes)",
    "recursive": f"{WROTE} the stack array level (148 bytes)",
    "in_thread": f"{WROTE} the stack array part (148 bytes)",
}


@pytest.fixture(autouse=True)
def kernels(tmp_path, monkeypatch):
    monkeypatch.chdir(Path(__file__).parent / "kernels")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def command(source, functions, sizes="37 38"):
    """Each call also computes abs, so that there is something to check."""
    calls = (
        f"--call=for (size_t i = 0; i < n; ++i) dst[i] = __builtin_fabsf(src[i]); {function}(n)"
        for function in functions
    )
    return f"--source={source} {shlex.join(calls)} --eltwise alg=abs {sizes}"


def assert_only_overruns_fail(options, source, reasons):
    cases = run(f"{options} {command(source, reasons)}").cases
    fitting, overrun = cases[:len(reasons)], cases[len(reasons):]
    assert [case["status"] for case in fitting] == ["passed"] * len(reasons)
    for case, reason in zip(overrun, reasons.values(), strict=True):
        assert f"the kernel {reason}" in case.get("reason", case["backend"])
        assert case["failure"] == f"out_of_bounds_{'read' if 'read j' in reason else 'write'}"


def programs():
    return list((Path(os.environ["XDG_CACHE_HOME"]) / "benchrvv/programs").iterdir())


def test_one_element_too_many_fails_and_names_the_array():
    assert_only_overruns_fail("", "arrays.c", OF_ANY_COMPILER | OF_CLANG)


@pytest.mark.skipif(not shutil.which(GCC), reason="needs a GCC for riscv64")
def test_gcc():
    on_stack = {"stack_array": "wrote past the end of an array on the stack"}
    assert_only_overruns_fail(f"--compiler={GCC}", "arrays.c", OF_ANY_COMPILER | on_stack)


def test_assembly():
    assert_only_overruns_fail("", "arrays.S,arrays.h", {
        "in_bss": f"{WROTE} the static array buffer (37 bytes)",
        "in_common": f"{WROTE} the static array shared (37 bytes)",
        "across_labels": f"{WROTE} the static arrays head to tail (37 bytes)",
        "in_frame": "wrote past the end of its stack frame",
    })


def test_cxx():
    assert_only_overruns_fail("", "arrays.cpp", {
        "in_template<float>": f"{WROTE} the static array cache (148 bytes)",
        "in_vector": f"{WROTE} a block on the heap (148 bytes)",
    })


@pytest.mark.parametrize("flags", ["-O0", "-flto"])
def test_other_flags(flags):
    reasons = {"static_array": OF_ANY_COMPILER["static_array"], "aligned": OF_CLANG["aligned"]}
    assert_only_overruns_fail(f"--cflags={flags}", "arrays.c", reasons)


def test_an_overrun_that_would_wreck_the_backend_says_so_too():
    cases = run(command("arrays.c", ["static_array", "stack_array"], "1000000")).cases
    assert OF_ANY_COMPILER["static_array"] in cases[0]["reason"]
    assert f"{OF_CLANG['stack_array']}, at arrays.c:17" in cases[1]["reason"]


def test_an_index_that_comes_from_the_data_is_checked():
    call = "for (size_t i = 0; i < n; ++i) dst[i] = __builtin_fabsf(src[i]), table(37 + !src[i])"
    case = run(f"--source=arrays.c --call='{call}' --eltwise alg=abs 1000").case
    assert OF_CLANG["table"] in case["reason"]


def test_a_call_that_reaches_no_array_gets_no_copy():
    passing("--source=abs.c,arrays.c --call='abs_f32(n, src, dst)' --eltwise alg=abs 37")
    assert len(programs()) == 1
    passing(command("arrays.c", ["static_array"], "37"))
    assert len(programs()) == 3


def test_a_run_that_checks_nothing_builds_no_copy():
    passing("--mode=R " + command("arrays.c", ["static_array"], "37"))
    assert len(programs()) == 1


def test_a_copy_that_does_not_build_fails_nothing_and_is_reported(tmp_path):
    compiler = tmp_path / "clang"
    compiler.write_text(f'#!/bin/sh\ncase "$*" in *-emit-llvm*) echo refused; exit 1;; esac\n'
                        f'exec {CLANG} "$@"\n')
    compiler.chmod(0o755)
    result = passing(f"--compiler={compiler} {command('arrays.c', ['stack_array'], '37')}")
    assert "own arrays are not checked" in result.stderr and "refused" in result.stderr


def test_only_an_overrun_counts_in_the_copy(tmp_path):
    source = tmp_path / "near.c"
    source.write_text("""
        void near(unsigned long n) {
            char local[n];
            if ((char*)__builtin_frame_address(0) - local > 1000ul) __builtin_trap();
            __asm__ volatile("" : : "r"(local) : "memory");
        }""")
    passing(command(source, ["near"], "37"))
    assert len(programs()) == 2

"""No change to what a build reads leaves an old program running."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from tool import passing, run

CLANG = next(filter(shutil.which, (f"clang-{version}" for version in (22, 21, 20, 19))))
GCC = "riscv64-linux-gnu-gcc"
ABS = "--call='f(n, src, dst)' --eltwise alg=abs 37"
LOOP = "void f(long n, const float* x, float* y) { while (n--) y[n] = apply(x[n]); }\n"
# A right and a wrong body for `apply`, each with the verdict that it deserves.
VERSIONS = [("fabs.s", "passed"), ("fneg.s", "failed"), ("fabs.s", "passed")]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    Path("k.c").write_text("float apply(float);\n" + LOOP)


def assembly(instruction):
    return f".text\n.globl apply\napply: {instruction} fa0, fa0\nret\n"


def assemble(instruction):
    Path("apply.s").write_text(assembly(instruction))
    subprocess.run([CLANG, "--target=riscv64-linux-gnu", "-c", "apply.s"], check=True)


def archive(name, flags="rcs"):
    Path(name).parent.mkdir(exist_ok=True)
    subprocess.run(["ar", flags, name, "apply.o"], check=True)


def status(options="", **env):
    return run(f"--source=k.c {options} {ABS}", env=env).case["status"]


@pytest.mark.parametrize("compiler", [CLANG, GCC])
def test_a_file_that_inline_assembly_includes(compiler):
    if not shutil.which(compiler):
        pytest.skip("needs a GCC for riscv64")
    Path("k.c").write_text('__asm__(".include \\"apply.s\\"");\nfloat apply(float);\n' + LOOP)
    for instruction, verdict in VERSIONS:
        Path("apply.s").write_text(assembly(instruction))
        assert status(f"--compiler={compiler}") == verdict


@pytest.mark.parametrize("options", [
    "--source=thin.a",
    "--cflags='-L. -l:libk.a'",
    "--cflags='-L. -Wl,-lk'",
    "--cflags=script.ld",
    "--cflags=@outer",
])
def test_what_only_the_linker_reads(options):
    Path("script.ld").write_text("INPUT(apply.o)")
    Path("outer").write_text("@inner")
    Path("inner").write_text("apply.o")
    assemble("fabs.s")
    archive("thin.a", "rcsT")
    for instruction, verdict in VERSIONS[:2]:
        assemble(instruction)
        archive("libk.a")
        assert status(options) == verdict


def test_a_new_library_earlier_in_the_search_path():
    for folder, (instruction, verdict) in zip(["late", "early"], VERSIONS):
        assemble(instruction)
        archive(f"{folder}/libk.a")
        assert status("--cflags='-Wl,-Learly,-Llate,-lk'") == verdict


def test_a_changed_wrapper_on_the_path(tmp_path):
    for instruction, verdict in VERSIONS[:2]:
        assemble(instruction)
        Path("cc").write_text(f'#!/bin/sh\nexec {CLANG} -Qunused-arguments -Wl,apply.o "$@"\n')
        Path("cc").chmod(0o755)
        assert status("--compiler=cc", PATH=f"{tmp_path}:{os.environ['PATH']}") == verdict


def test_a_damaged_program_is_replaced():
    assemble("fabs.s")
    assert status("--source=apply.o") == "passed"
    (program,) = Path("cache/benchrvv/programs").iterdir()
    whole = program.read_bytes()
    for damaged, mode in [(whole[:5000], 0o755), (bytes(len(whole)), 0o755), (whole, 0o644)]:
        program.write_bytes(damaged)
        program.chmod(mode)
        assert status("--source=apply.o") == "passed" and program.read_bytes() == whole


def test_each_compiler_is_a_variant():
    Path("k.c").write_text("#define apply SIGN __builtin_fabsf\n" + LOOP)
    for name, sign in {"right": "+", "wrong": "-"}.items():
        Path(name).write_text(f'#!/bin/sh\nexec {CLANG} -DSIGN={sign} "$@"\n')
        Path(name).chmod(0o755)
    wrong, right = run(f"--source=k.c --compiler=./wrong --compiler=./right {ABS}").cases
    assert (wrong["backend"], wrong["status"]) == ("f(n, src, dst) compiler=./wrong", "failed")
    assert (right["backend"], right["status"]) == ("f(n, src, dst) compiler=./right", "passed")
    assert "--compiler=./wrong" in wrong["repro"] and "./right" not in wrong["repro"]
    twice = passing(f"--source=k.c --compiler=./right --compiler=./right {ABS}")
    assert twice.case["backend"] == "f(n, src, dst)"

"""The lines of a kernel that no case ran, and the line at which one fails."""

import json
import re
import shutil
from pathlib import Path

import jsonschema
import pytest
from tool import SOURCE, passing, run

SCHEMA = json.loads((SOURCE / "docs/result.schema.json").read_text())
KERNELS = """#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#define KERNEL(name) void name(size_t n, float* x, float* y)
static inline void absolute(size_t n, const float* x, float* y) {
    for (size_t i = 0; i < n; ++i)
        y[i] = fabsf(x[i]);  // helper
}
KERNEL(plain) {
    assert(n > 0);
    if (x == NULL) {
        abort();
    }
    absolute(n, x, y);
}
KERNEL(rare) {
    if (n == 123456789) {
        y[0] = 1;  // never
        absolute(n - 1, x + 1, y + 1);  // never
    } else {
        absolute(n, x, y);
    }
}
KERNEL(by_size) {
    absolute(n, x, y);
    if (n == 8)
        (void)*(volatile float*)x;  // eight
    if (n == 9)
        (void)*(volatile float*)y;  // nine
    if (n == 10)
        (void)*(volatile char*)y;  // ten
}
__attribute__((noinline)) static void pointed_to(float* y) {
    y[0] = 2;  // table
}
void (*table[])(float*) = {pointed_to};
KERNEL(indirect) {
    absolute(n, x, y);
    if (n == 123456789) table[0](y);
}
KERNEL(too_long) { absolute(n + 1, x, y); }
KERNEL(copies) {
    memcpy(y, x, 4 * n + 4);  // copies
    absolute(n, x, y);
}
KERNEL(copies_last) {
    absolute(n, x, y);
    memcpy(y, x, 4 * n + 4);  // copies_last
}
KERNEL(asserts) {
    absolute(n, x, y);
    assert(n < 5);  // asserts
}
KERNEL(writes_before) {
    absolute(n, x, y);
    y[-1] = 0;  // writes_before
}
KERNEL(writes_input) {
    absolute(n, x, y);
    x[n / 2] = 77;  // writes_input
}
KERNEL(jumps) {
    ((void (*)(void))n)();  // jumps
    absolute(n, x, y);
}
KERNEL(hangs) {
    for (;;) *(volatile float*)y = 1;  // hangs
}
KERNEL(two_faults) {
    if (n == 8)
        y[0] = ((volatile float*)x)[n];
    if (n > 8)
        y[1] = ((volatile char*)x)[4 * n];
}
"""
ASSEMBLY = """    .globl absolute
absolute:
    csrr t1, vlenb
    li t2, 64
    bne t1, t2, strip
    li t1, 0  # wide
strip:
    vsetvli t0, a0, e32, m8, ta, ma
    vle32.v v8, (a1)
    vfabs.v v8, v8
    vse32.v v8, (a2)
    sub a0, a0, t0
    slli t0, t0, 2
    add a1, a1, t0
    add a2, a2, t0
    bnez a0, strip
    ret
    .globl no_type
no_type:
    vle32.v v8, (a1)  # illegal
    ret
"""
ABS = "--eltwise alg=abs"
GCC = "riscv64-linux-gnu-gcc"
COMPILERS = ["", pytest.param(
    f"--compiler={GCC}", marks=pytest.mark.skipif(not shutil.which(GCC), reason="no GCC"))]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    Path("k.c").write_text(KERNELS)
    Path("k.S").write_text(ASSEMBLY)


def marked(*marks, file="k.c"):
    """The lines that end in a comment with one of these words."""
    lines = enumerate(Path(file).read_text().splitlines(), 1)
    return [f"{file}:{number}" for number, line in lines if line.split(" ")[-1] in marks]


def calls(*kernels, file="k.c"):
    return f"--source={file} " + " ".join(f"--call='{kernel}(n, src, dst)'" for kernel in kernels)


def unreached(result):
    return result.document["summary"].get("unreached")


@pytest.mark.parametrize("compiler", COMPILERS)
def test_only_the_untaken_branch_is_unreached(compiler):
    result = passing(f"{compiler} {calls('plain', 'rare')} {ABS} 1 7 100")
    assert unreached(result) == marked("never")
    assert "no case reached k.c:19-20\n" in result.stderr
    jsonschema.validate(result.document, SCHEMA)


def test_a_kernel_that_ran_in_full_has_an_empty_list():
    result = passing(f"{calls('plain')} {ABS} 3")
    assert unreached(result) == []
    assert "reached" not in result.stderr


def test_a_table_of_functions_is_followed():
    assert marked("table")[0] in unreached(passing(f"{calls('indirect')} {ABS} 3"))


def test_the_reference_of_a_custom_kernel_is_not_listed():
    # The two share their loop, which must stay scalar for the reference to be accepted.
    custom = "--cflags=-fno-vectorize --custom --in='float x[n]' --out='float y[n]' 8"
    result = passing(f"--source=k.c --call='by_size(n, (float*)x, y)' "
                     f"--ref='rare(n, (float*)x, y)' {custom}")
    assert unreached(result) == marked("nine", "ten")


def test_every_vlen_counts_in_assembly():
    command = f"{calls('absolute', file='k.S')} {ABS} 40"
    assert unreached(passing(f"--vlen=128,256 {command}")) == marked("wide", file="k.S")
    assert unreached(passing(f"--vlen=128,512 {command}")) == []


def test_merge_keeps_the_lines_that_no_shard_reached():
    for shard in 1, 2:
        result = passing(f"--shard={shard}/2 {calls('by_size')} {ABS} 8 9")
        assert len(unreached(result)) == 2
        assert "reached" not in result.stderr
        Path(f"{shard}.json").write_text(result.stdout)
    merged = passing("merge 1.json 2.json")
    assert unreached(merged) == marked("ten")
    assert f"no case reached {marked('ten')[0]}\n" in merged.stderr


def test_the_kernels_of_a_project_are_joined():
    Path("benchrvv.toml").write_text('source = ["k.c"]\n' + "".join(
        f'[kernel.{name}]\ncall = "{name}(n, src, dst)"\ncases = "{ABS}"\nshapes = ["8"]\n'
        for name in ("rare", "plain")))
    assert unreached(passing("--project")) == marked("never")


@pytest.mark.parametrize("options", ["--mode=R", "--cflags=-Wl,--strip-debug",
                                     f"{calls('too_long')} --fail-fast"])
def test_a_run_that_cannot_tell_has_no_list(options):
    assert unreached(run(f"{calls('rare')} {options} {ABS} 8 9")) is None


@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_failure_names_its_line(compiler):
    kinds = {
        "too_long": "out_of_bounds_read", "copies": "out_of_bounds_read",
        "copies_last": "out_of_bounds_read", "asserts": "crash", "jumps": "crash",
        "writes_before": "out_of_bounds_write", "writes_input": "input_modified", "hangs": "hang",
    }
    result = run(f"{compiler} {calls(*kinds)} --timeout=1 {ABS} 33")
    for (kernel, kind), case in zip(kinds.items(), result.cases, strict=True):
        assert case["failure"] == kind
        mark = "helper" if kernel == "too_long" else kernel
        assert re.findall(r"k\.c:\d+", case["reason"]) == marked(mark)
        assert case["reason"] in result.stderr


def test_an_illegal_instruction_names_its_line_of_assembly():
    case = run(f"{calls('no_type', file='k.S')} {ABS} 8").case
    assert case["failure"] == "illegal_instruction"
    assert case["reason"].endswith(f", at {marked('illegal', file='k.S')[0]}")


def test_a_backend_with_debug_information_names_its_line():
    run(f"{calls('too_long')} {ABS} 8")
    (program,) = Path("cache/benchrvv/programs").iterdir()
    assert f", at {marked('helper')[0]}" in run(f"--backend={program} {ABS} 8").case["reason"]


def test_a_misaligned_access_names_its_line():
    Path("k.S").write_text(ASSEMBLY.replace(
        "strip:", "    addi t3, a1, 1\n    vsetivli t0, 1, e16, m1, ta, ma\n"
                  "    vle16.v v8, (t3)  # odd\nstrip:").replace("bne t1, t2, strip", ""))
    case = run(f"--cpu=k1 {calls('absolute', file='k.S')} {ABS} 8").case
    assert case["failure"] == "misaligned_access"
    assert case["reason"].endswith(f", at {marked('odd', file='k.S')[0]}")


def test_crashes_are_grouped_by_their_line():
    result = run(f"{calls('two_faults')} {ABS} 8 9 10 11")
    assert len(set(re.findall(r"k\.c:\d+", result.stderr))) == 2
    assert result.stderr.count("repro:") == 2

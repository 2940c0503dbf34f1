"""Code of the user's that a run did not test: kernels that never ran, and branches compiled out."""

import json
import re
import shlex
import shutil
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from tool import SOURCE, passing, run

RELU = """#include <stddef.h>
void leaky(size_t n, const float* x, float* y, float slope) {
    for (size_t i = 0; i < n; ++i) y[i] = x[i] > 0 ? x[i] : slope * x[i];
}
"""
LACKS_ALPHA = "leaky(n, src, dst, 0)"
IDLE = f"--source=k.c --call='{LACKS_ALPHA}'"
MENDED = "--source=k.c --call='leaky(n, src, dst, alpha)'"
LEAKY = "--eltwise alg=relu alpha=0.5 8 9"
SCHEMA = json.loads((SOURCE / "docs/result.schema.json").read_text())


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    Path("k.c").write_text(RELU)


def never_ran(result):
    return list(result.document["summary"].get("never_ran", {}))


@pytest.mark.parametrize("others", ["--backend=rvv", MENDED, "--mode=I --backend=rvv", ""])
def test_a_call_that_never_ran_fails_whatever_else_passed(others):
    result = run(f"{IDLE} {others} {LEAKY}")
    assert (result.status, never_ran(result)) == (1, [LACKS_ALPHA])
    assert re.search(f"no case ran on {re.escape(LACKS_ALPHA)}.*2 skipped.*alpha", result.stderr)
    jsonschema.validate(result.document, SCHEMA)


def test_one_case_is_enough_unless_start_skips_it():
    command = f"{IDLE} --backend=rvv --eltwise alg=relu alpha=0,0.5 8"
    assert never_ran(passing(command)) == []
    assert run(f"--start=1 {command}").status == 1
    passing(f"{IDLE} --mode=L {LEAKY}")


def test_a_variant_that_never_ran():
    Path("k.c").write_text("void f(long n, const T* x, T* y) { while (n--) y[n] = x[n]; }")
    result = run("--source=k.c --call='f(n, src, dst)' --define=T=float,int"
                 " --eltwise alg=abs src=1 8 dt=s32 attr-post-ops=relu 8")
    assert (result.status, never_ran(result)) == (1, ["f(n, src, dst) T=int"])


def test_a_built_in_backend_is_under_test_unless_it_is_beside_the_users():
    result = run(f"--backend=scalar,rvv --global-skip-impl=rvv {LEAKY}")
    assert (result.status, never_ran(result)) == (1, ["rvv"])
    beside = passing(f"{MENDED} --backend=rvv --global-skip-impl=rvv {LEAKY}")
    assert beside.document["summary"]["skipped"] == 2


def test_a_run_that_stopped_early_blames_no_kernel():
    wrong = "--call='leaky(n, src, dst, -alpha)'"
    result = run(f"{IDLE} {wrong} --fail-fast {LEAKY} alpha=0 8")
    assert result.document["summary"]["interrupted"] and never_ran(result) == []


@pytest.mark.parametrize("alphas, status", [("0,0.5", 0), ("0.25,0.5", 1)])
def test_shards_and_their_merge_judge_by_the_whole_batch(alphas, status):
    for index in (1, 2):
        shard = run(f"{IDLE} --backend=rvv --shard={index}/2 --eltwise alg=relu alpha={alphas} 8")
        assert shard.status == status
        Path(f"{index}.json").write_text(shard.stdout)
    merged = run("merge 1.json 2.json")
    assert (merged.status, len(never_ran(merged))) == (status, status)
    assert ("no case ran on leaky" in merged.stderr) == bool(status)


def test_every_format_tells_both():
    Path("k.c").write_text(RELU + "#ifdef __riscv_zbb\n#endif\n")
    formats = ["table", "text", "junit", "gbench", "json"]
    result = run(f"{IDLE} --backend=rvv {' '.join(f'--output={f}:{f}' for f in formats)} {LEAKY}")
    texts = [Path(name).read_text() for name in formats[:-1]]
    for text in [*texts, result.stderr, run("report json").stdout, run("merge json").stderr]:
        assert "no case ran on leaky" in text and "-march=rv64gcv_zfh_zvfh_zbb" in text
    assert ElementTree.parse("junit").getroot().get("failures") == "1"
    assert len(json.loads(Path("gbench").read_text())["notes"]) == 2
    jsonschema.validate(result.document, SCHEMA)


def macros_off(options=""):
    return passing(f"{MENDED} {options} {LEAKY}").document["run"].get("macros_off", [])


@pytest.mark.parametrize("test, cflags, flags", [
    ("#if defined(__riscv_zvfbfwma)", "", "-march=rv64gcv_zfh_zvfh_zvfbfwma"),
    ("#if 0\n  #\telif __riscv_zba && /* a\n b */ \\\r\n defined __riscv_zbb", "-march=rv64gcv",
     "-march=rv64gcv_zba_zbb"),
    ("#ifndef __riscv_vector\n#else", "-march=rv64gc_zba", "-march=rv64gcv_zba"),
    ("#define VLEN __riscv_v_min_vlen\n#define WIDE 512\n#if VLEN >= WIDE", "",
     "-march=rv64gcv_zfh_zvfh_zvl512b"),
    ("#if __riscv_v_fixed_vlen == 256", "",
     "-march=rv64gcv_zfh_zvfh_zvl256b -mrvv-vector-bits=zvl"),
    ("#ifdef __riscv_zbc", "-mcpu=sifive-x280", "_zbc"),
])
def test_the_flag_that_is_told_compiles_the_hidden_fault(test, cflags, flags):
    Path("my folder").mkdir()
    Path("my folder/a.h").write_text(f"{test}\n#define FAULT 1 +\n#endif\n")
    Path("k.c").write_text('#include "my folder/a.h"\n#ifndef FAULT\n#define FAULT\n#endif\n'
                           + RELU.replace("slope * x", "FAULT slope * x"))
    result = passing(f"{MENDED} --cflags={cflags} {LEAKY}")
    (told,) = {macro["flags"] for macro in result.document["run"]["macros_off"]}
    assert told.endswith(flags) and "my folder/a.h:" in result.stderr
    option = re.search(r"; (--cflags=.*) turns", result.stderr)[1]
    assert shlex.split(option) == [f"--cflags={told}"]
    again = run(f"{MENDED} --cflags={cflags} {option} {LEAKY}")
    assert again.status == 1 and "macros_off" not in again.document["run"]


def test_a_macro_in_assembly_is_told_on_every_run():
    Path("a.S").write_text("# It's a comment\n#ifdef __riscv_zvbb\n#endif\n")
    told = [{"name": "__riscv_zvbb", "place": "a.S:2", "flags": "-march=rv64gcv_zfh_zvfh_zvbb"}]
    assert [macros_off("--source=a.S") for _ in range(2)] == [told] * 2


@pytest.mark.parametrize("compiler", ["", "riscv64-linux-gnu-gcc"])
def test_only_what_a_flag_would_change_is_told(compiler):
    if compiler and not shutil.which(compiler):
        pytest.skip("needs a GCC for riscv64")
    Path("system").mkdir()
    Path("system/s.h").write_text("#ifdef __riscv_zbb\n#endif\n")
    silent = ["defined(__riscv_vector)", "__riscv_v_min_vlen >= 128", "__riscv_xlen == 32",
              "__riscv_znothing", "__riscv_float_abi_soft", "__riscv_zfinx && 0 || __riscv_32e",
              "1 // __riscv_zbb"]
    Path("k.c").write_text(
        "#ifdef __riscv_zba\n#endif\n#include <s.h>\n/*\n#ifdef __riscv_zbs\n*/\n"
        + "".join(f"#if {test}\n#endif\n" for test in silent if not (compiler and "zfinx" in test))
        + RELU)
    told = macros_off(f"--cflags='-isystem system' --compiler={compiler}")
    assert [(macro["name"], macro["place"]) for macro in told] == [("__riscv_zba", "k.c:1")]

"""Kernels that the tool builds itself: --source, --call, --define, --cflags and --compiler."""

import os
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from tool import BUILD, PROGRAM, passing, qemu_version, refusal, run

CLANG = next(filter(shutil.which, (f"clang-{version}" for version in (22, 21, 20, 19))))
CROSS = [CLANG, "--target=riscv64-linux-gnu", "-march=rv64gcv", "-O2", "-c"]
ABS = "--source=abs.c --call='abs_f32(n, src, dst)'"
ONE = "--eltwise alg=abs 37"


@pytest.fixture(autouse=True)
def kernels(tmp_path, monkeypatch):
    """Each test works in its own copy of the kernels, with a cache that is not the user's."""
    shutil.copytree(Path(__file__).parent / "kernels", tmp_path / "my kernels")
    monkeypatch.chdir(tmp_path / "my kernels")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def statuses(command):
    return [case["status"] for case in run(command).cases]


def reasons(command):
    return [case.get("reason", case["status"]) for case in run(command).cases]


def programs():
    folder = Path(os.environ["XDG_CACHE_HOME"]) / "benchrvv/programs"
    return {path: path.stat().st_ino for path in folder.iterdir()}


def edit(name, old, new):
    text = Path(name).read_text()
    assert old in text
    Path(name).write_text(text.replace(old, new))


def again(line):
    return run(shlex.join(shlex.split(line[line.index(str(PROGRAM)):])[1:]))


def test_without_a_descriptor_it_sweeps_the_lengths_at_every_vlen():
    cases = passing(f"{ABS} --eltwise alg=abs").cases
    assert {(case["status"], case["backend"]) for case in cases} == {
        ("passed", "abs_f32(n, src, dst)")
    }
    assert {case["vlen"] for case in cases} == {128, 256, 512, 1024}
    assert {1, 3, 255, 256, 257, 128256} <= {case["elements"] for case in cases}


def test_code_for_a_longer_vlen_is_not_run_at_a_shorter_one():
    command = f"{ABS} --cflags=-march=rv64gcv_zvl512b"
    assert {case["vlen"] for case in passing(f"{command} --eltwise alg=abs").cases} == {512, 1024}
    assert passing(f"{command} {ONE}").case["vlen"] == 512
    assert "at least 512, and runs at 128" in run(f"{command} --vlen=128 {ONE}").stderr


@pytest.mark.skipif(qemu_version() < (10, 0) or CLANG == "clang-19", reason="too old for RVA23")
def test_rva23_is_checked_and_traced():
    call = 'abs_f32(n, src, dst); asm volatile("vclz.v v8, v8")'
    result = passing(f"--source=abs.c --call='{call}' --cflags=-march=rva23u64 --mode=M {ONE}")
    assert "model" in result.case and "cannot check" not in result.stderr


@pytest.mark.parametrize("source, call", [
    ("abs.c", "abs_bytes(bytes, src, dst)"),
    ("abs.c", "abs_job(&(struct job){.src = src, .dst = dst, .n = n})"),
    ("abs.c", "for (size_t r = 0; r < rows; ++r) abs_f32(cols, src + r * cols, dst + r * cols)"),
    ("abs.h", "abs_inline(n, src, dst)"),
    ("abs.cpp", "mine::absolute(n, src, dst)"),
    ("abs.cpp", "mine::absolute_job(&(mine::Job){.n = n, .src = src, .dst = dst})"),
    ("template.h", "absolute<4>(n, src, dst)"),
    ("abs.c,abs.cpp,relu.S", "abs_bytes(bytes, src, dst)"),
])
def test_each_kind_of_source_and_signature(source, call):
    assert statuses(f"--source={source} --call='{call}' --eltwise alg=abs 3x37") == ["passed"]


@pytest.mark.parametrize("source", ["relu.S", "relu.o", "librelu.a", "relu.h,librelu.a"])
def test_an_undeclared_function_gets_its_float_as_a_float(source):
    subprocess.run([*CROSS, "relu.S"], check=True)
    subprocess.run(["ar", "rcs", "librelu.a", "relu.o"], check=True)
    call = f"--source={source} --call='leaky(n, src, dst, alpha)'"
    assert statuses(f"{call} --eltwise alg=relu alpha=0.25 37") == ["passed"]


def test_a_declaration_keeps_other_types_from_assembly():
    call = "--source=relu.h,relu.S --call='leaky(n, src, dst, alpha)'"
    assert statuses(f"{call} --eltwise dt=f32,f16,s32 37") == ["passed", "skipped", "skipped"]


@pytest.mark.parametrize("source, call, types", [
    ("abs.c", "abs_f32", {"f32"}),
    ("types.c", "abs_half", {"f16"}),
    ("types.c", "abs_bits", {"f16", "bf16"}),
    ("types.c", "abs_u8", {"u8"}),
    ("types.c", "abs_any", {"f16", "u8"}),
    ("abs.cpp", "mine::absolute", {"f32", "u8"}),
])
def test_only_the_types_that_the_kernel_takes_are_run(source, call, types):
    cases = passing(
        f"--source={source} --call='{call}(n, src, dst)' --cflags=-w --eltwise alg=abs dt=all 37"
    ).cases
    assert {case["parameters"]["dt"] for case in cases if case["status"] == "passed"} == types
    assert all("does not compile" in case["reason"] for case in cases if case["status"] != "passed")


@pytest.mark.parametrize("case, reason", [
    ("--eltwise alg=abs tag=aBx8b 2x9x3", "blocked layout"),
    ("--eltwise alg=abs attr-post-ops=relu 37", "post-ops"),
    ("--eltwise alg=abs attr-dropout=0.5:7 37", "dropout"),
    ("--eltwise alg=relu alpha=0.5 37", "does not name alpha"),
    ("--eltwise alg=abs dir=BWD_D 37", "does not name diff_dst"),
    ("--binary 37:37", "does not name src1"),
    ("--matrix alg=copy_ld ld=40 37x3", "does not name"),
    ("--matrix alg=transpose 5x3", "does not name rows"),
    ("--bnorm dir=FWD_I ic3ih4", "does not name inner"),
])
def test_what_the_call_cannot_express_is_skipped(case, reason):
    passed, skipped = reasons(f"{ABS} {ONE} {case}")
    assert passed == "passed" and reason in skipped


def test_a_binary_call():
    passed, other_order, *skipped = reasons(
        "--source=families.c --call='add(n, src, src1, dst)' --binary 4x9:4x9"
        " stag=ba:ba 4x9:4x9 stag=ab:ba 4x9:4x9 --reset 4x9:1x9 strides=12x1:: 4x9:4x9"
        " --reset attr-scales=src1:common:2 4x9:4x9"
    )
    assert passed == other_order == "passed"
    expected = ["different layouts", "broadcast", "gaps", "src1_scale"]
    assert all(word in reason for word, reason in zip(expected, skipped, strict=True))


EACH_ROW = "for (size_t r = 0; r < rows; ++r)"
BROADCASTS = {
    "src1_scalar": "add_constant(n, src, *src1_scalar, dst)",
    "src1_row": f"{EACH_ROW} add(cols, src + r * cols, src1_row, dst + r * cols)",
    "src1_column": f"{EACH_ROW} add_constant(cols, src + r * cols, src1_column[r], dst + r * cols)",
}


@pytest.mark.parametrize("name", BROADCASTS)
def test_a_call_runs_only_the_broadcast_that_it_names(name):
    command = f"--source=families.c --call='{BROADCASTS[name]}' --vlen=256 --binary"
    expected = ["passed" if each == name else "skipped" for each in BROADCASTS]
    others = "4x4:4x4 1x1:4x4 4x4x4:1x4x1 stag=ba:ab 4x4:1x4 4x4:4x1"
    assert statuses(f"{command} 4x4:1x1 4x4:1x4 4x4:4x1 {others}") == expected + ["skipped"] * 5
    assert len(passing(f"--strict {command}").cases) > 25


def test_a_skipped_broadcast_points_to_its_name():
    found = reasons(
        "--source=families.c --call='add(n, src, src1, dst)' --binary 9:1 4x9:1x9 4x9:4x1")
    assert [reason.split()[-1] for reason in found] == list(BROADCASTS)


def test_a_macro_that_changes_nothing_is_named():
    call = "--source=abs.c --call='abs_f32(n + ONLY_HERE * 0, src, dst)'"
    said = passing(f"{call} --define=SHROT=0,1 --define=ONLY_HERE=0,1 {ONE}").stderr
    assert "SHROT changes nothing" in said and "ONLY_HERE" not in said


def test_an_undeclared_name_lists_those_that_exist():
    said = run(f"--source=abs.c --call='abs_f32(n, x, y)' {ONE}").stderr
    assert "A call may use: src, dst, n, bytes," in said


def test_an_assertion_starts_with_its_file():
    Path("k.c").write_text("#include <assert.h>\nvoid f(long n, ...) { assert(n < 0); }")
    result = run(f"--source=k.c --call='f(n, src, dst)' {ONE}")
    assert "Assertion" in result.stderr
    assert not any(program.name in result.stderr for program in programs())


def test_bnorm_in_both_layouts():
    call = "normalize(rows, cols, inner, src, mean, var, eps, dst)"
    assert statuses(
        f"--source=families.c --call='{call}' --bnorm dir=FWD_I flags=G,GR,GC tag=abx,axb mb3ic5ih4"
    ) == ["passed", "skipped", "skipped"] * 2


def test_a_matrix_call_that_names_the_leading_dimension():
    call = "--source=families.c --call='copy(cols, rows, ld, src, dst)'"
    assert set(statuses(f"{call} --matrix alg=copy_ld ld=37,50 37x3")) == {"passed"}


@pytest.mark.parametrize("call, driver", [
    ("add(n, src, src1, dst)", "--binary"),
    ("copy(cols, rows, ld, src, dst)", "--matrix"),
    ("normalize(rows, cols, inner, src, mean, var, eps, dst)", "--bnorm dir=FWD_I flags=G"),
])
def test_every_family_has_a_sweep(call, driver):
    cases = passing(f"--source=families.c --call='{call}' --strict --vlen=256 {driver}").cases
    assert max(case["elements"] for case in cases) > 2**16 and len(cases) > 25


def test_a_kernel_that_works_in_place():
    skipped, passed = reasons(
        "--source=abs.c --call='abs_f32(n, dst, dst)' --eltwise alg=abs inplace=false,true 37"
    )
    assert "add inplace=true" in skipped and passed == "passed"


def test_a_parameter_that_is_built_in():
    call = "--source=relu.S,relu.h --call='(void)alpha; leaky(n, src, dst, 0.25f)'"
    assert statuses(f"{call} --eltwise alg=relu alpha=0.25,0.5 37") == ["passed", "failed"]


def test_every_combination_of_calls_and_macros_is_a_backend():
    cases = run(
        f"{ABS} --call='abs_bytes(bytes, src, dst)' --define=SHORT=0,1 --define=X"
        f" --backend=rvv {ONE}"
    ).cases
    assert [(case["backend"], case["status"]) for case in cases] == [
        ("abs_f32(n, src, dst) SHORT=0 X", "passed"),
        ("abs_f32(n, src, dst) SHORT=1 X", "failed"),
        ("abs_bytes(bytes, src, dst) SHORT=0 X", "passed"),
        ("abs_bytes(bytes, src, dst) SHORT=1 X", "failed"),
        ("rvv", "passed"),
    ]


def test_the_repro_and_the_shrunk_line_build_the_same_variant():
    flags = shlex.quote("--cflags=-O1 '-DNOTE=\"it is\"'")
    result = run(f"{ABS} --define=SHORT=0,1 {flags} --compiler={CLANG} --shrink {ONE}")
    failed = result.cases[1]
    for line in (failed["repro"], failed["shrunk"]):
        case = again(line).case
        assert (case["backend"], case["failure"]) == (failed["backend"], "unwritten_output")
        assert case["repro"] == line and "it is" in line and CLANG in line
    assert again(failed["shrunk"]).case["elements"] == 1


@pytest.mark.parametrize("call, failure", [
    ("leaky(n + 1, src, dst, alpha)", "out_of_bounds_read"),
    ("leaky_with_s1(n, src, dst, alpha)", "register_clobbered"),
    ("leaky(n, src, dst, alpha); src[0] = 12345", "input_modified"),
])
def test_the_guards_hold(call, failure):
    result = run(f"--source=relu.h,relu.S --call='{call}' --eltwise alg=relu 37")
    assert result.case["failure"] == failure


@pytest.mark.parametrize("mode, section", [("CP", "time"), ("M", "model"), ("A", "accuracy")])
def test_the_other_modes(mode, section):
    limit = {"CP": "--max-ms-per-prb=10", "M": "", "A": "--points=1000"}[mode]
    assert section in passing(f"{ABS} --mode={mode} {limit} {ONE}").case


@pytest.mark.skipif(not shutil.which("gdb-multiarch"), reason="needs gdb-multiarch")
def test_a_debugger_finds_the_kernel_and_its_source():
    command = [PROGRAM, *shlex.split(f"--gdb {ABS} --cflags=-O0 {ONE}")]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as tool:
        try:
            invitation = next(line for line in tool.stderr if "gdb-multiarch" in line)
            steps = ["-batch", "-ex", "break abs_f32", "-ex", "continue"]
            debugger = shlex.split(invitation) + steps
            session = subprocess.check_output(debugger, text=True, timeout=60)
        finally:
            tool.kill()
    assert "abs_f32 (n=37," in session and "abs_inline(n - SHORT, x, y);" in session


def test_dumps_of_variants_have_plain_names():
    passing(f"--source=abs.c --call='abs_f32(n, src, dst)' --define=A=1,2 --dump=out {ONE}")
    names = [path.name for path in Path("out").rglob("*.npy")]
    assert any("backend2" in name for name in names) and not any("(" in name for name in names)


@pytest.mark.parametrize("options, message", [
    ("--source=broken.c --call='broken(n, src, dst)'", "broken.c:3:"),
    ("--source=abs.c,broken.c --call='abs_f32(n, src, dst)'", "broken.c:3:"),
    ("--source=abs.c --call='abs_f32(n, src, dts)'", "undeclared identifier 'dts'"),
    ("--source=abs.c --call='abs_f32(n, src, dst'", "expected ')'"),
    ("--source=types.c --call='abs_half(n, src, dst)'", "incompatible pointer types"),
    ("--source=relu.S --call='leeky(n, src, dst)'", "undefined symbol: leeky"),
    (f"{ABS} --cflags=--nonsense", "--nonsense"),
    (f"{ABS} --compiler=no-such-cc", "cannot start no-such-cc"),
    (f"{ABS} --define=1X", "NAME=VALUE"),
    (f"{ABS} --define=A=1,2,3,4,5,6,7 --define=B=1,2,3,4,5,6,7 --define=C=1,2,3,4,5,6", "limit"),
    ("--source=absent.c --call='f()'", "no file 'absent.c'"),
    ("--source=abs.c", "needs a --call"),
    ("--call='f()'", "need a --source"),
])
def test_a_mistake_is_shown_with_status_2(options, message):
    assert message in refusal(f"{options} {ONE}")


def test_equal_builds_share_a_program_until_a_header_changes():
    passing(f"{ABS} {ONE}")
    first = programs()
    passing(f"{ABS} {ONE}")
    assert programs() == first and len(first) == 1
    before = os.stat("abs.h")
    edit("abs.h", "vfabs", "vfneg")
    os.utime("abs.h", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert statuses(f"{ABS} {ONE}") == ["failed"]


def test_a_flag_a_compiler_or_an_assembly_include_rebuilds():
    wrapper = Path("cc")
    for flags, status in (("", "passed"), ("-DSHORT=1", "failed")):
        assert statuses(f"{ABS} --cflags={flags} {ONE}") == [status]
        wrapper.write_text(f'#!/bin/sh\nexec {CLANG} {flags} "$@"\n')
        wrapper.chmod(0o755)
        assert statuses(f"{ABS} --compiler=./cc {ONE}") == [status]
    command = "--source=relu.S --call='leaky(n, src, dst, alpha)' --eltwise alpha=0.5 37"
    passing(command)
    edit("step.inc", "vfmul", "vfadd")
    assert statuses(command) == ["failed"]


def test_runs_that_start_together_share_the_cache():
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(statuses, [f"{ABS} {ONE}"] * 3)) == [["passed"]] * 3
    assert len(programs()) == 1


@pytest.mark.skipif(not shutil.which("riscv64-linux-gnu-gcc"), reason="needs a GCC for riscv64")
def test_gcc():
    result = passing(
        "--compiler=riscv64-linux-gnu-gcc --source=families.c --call='add(n, src, src1, dst)'"
        " --binary ddt=f32,s8 37:37"
    )
    assert [case["status"] for case in result.cases] == ["passed", "skipped"]
    assert result.document["run"]["machine"]["compiler"].startswith("GCC")


def test_the_installed_tool_needs_no_other_component(tmp_path):
    prefix = tmp_path / "prefix"
    subprocess.check_call(["cmake", "--install", BUILD, "--component=tool", "--prefix", prefix])
    assert passing(f"{ABS} {ONE}", program=prefix / "bin/benchrvv").case["status"] == "passed"


def test_a_call_gets_the_quantization_that_it_names_and_skips_the_rest():
    call = "--source=quantized.c --call='dequantize(n, src, dst, src_scale, src_zero_point)'"
    cases = run(f"{call} --eltwise alg=linear sdt=s8 attr-zero-points=src:common:-3 "
                "attr-scales=src:common:0.5,dst:common:2 src=-128,7 2").cases
    assert cases[0]["outputs"]["dst"] == [-62.5, 5]
    assert "does not name dst_scale" in cases[1]["reason"]
    symmetric = call.replace("src_zero_point", "0")
    assert "does not name src_zero_point" in run(
        f"{symmetric} --eltwise alg=linear sdt=s8 attr-zero-points=src:common:1 2").case["reason"]

"""What the emulated CPU has, and what is said about an instruction that it refuses."""

import shutil

import pytest
from tool import BUILD, QEMU, passing, qemu_version, refusal, run

BACKENDS = BUILD / "tests/extensions"
needs_qemu_10 = pytest.mark.skipif(qemu_version() < (10, 0), reason="needs QEMU 10")
HAS_QEMU_7 = bool(shutil.which("qemu-riscv64")) and qemu_version("qemu-riscv64") < (8, 0)
needs_qemu_7 = pytest.mark.skipif(not HAS_QEMU_7, reason="needs QEMU 7.2")


def case_of(instructions, backend="declared", options="", **env):
    command = f"--backend={BACKENDS / backend} {options} --eltwise alg=abs 64"
    return run(command, env={"BENCHRVV_FAULT": instructions, **env}).case


def illegal(instructions, backend="declared", **env):
    case = case_of(instructions, backend, **env)
    assert case["failure"] == "illegal_instruction"
    return case["reason"]


@needs_qemu_10
@pytest.mark.parametrize("name", ["zcb", "zcmop", "zfa", "zicond", "zimop", "zvbb", "zvfbfmin"])
def test_a_declared_extension_is_emulated(name):
    assert case_of(name)["status"] == "passed"


@pytest.mark.parametrize("name, assembly", [
    ("zcb", "c.zext.b a1"),
    ("zicond", "czero.eqz a1, a1, a2"),
    ("zimop", "mop.r.0 a1, a2"),
    ("zvbb", "vclz.v v2, v4"),
])
def test_an_undeclared_extension_is_named(name, assembly):
    reason = illegal(name, "undeclared")
    assert f"`{assembly}`" in reason
    assert f"needs the extension {name}, which the backend does not declare" in reason


@needs_qemu_7
def test_an_extension_that_the_emulator_lacks_is_named():
    assert "zvbb, which this QEMU lacks" in illegal("zvbb", BENCHRVV_QEMU="qemu-riscv64")


def test_naming_an_instruction_needs_no_other_program():
    reason = illegal("zicond", "undeclared", PATH="/nowhere", BENCHRVV_QEMU=shutil.which(QEMU))
    assert "`czero.eqz a1, a1, a2` (0x0ec5d5b3)" in reason


def test_an_instruction_of_no_standard_extension():
    assert "0x0000007b is no standard instruction" in illegal("custom")


def test_vill_is_named_as_the_cause():
    assert "vill set" in illegal("vill")
    assert case_of("even_group")["status"] == "passed"


def test_a_misaligned_register_group_is_shown_with_its_vtype():
    assert "`vadd.vv v1, v4, v6` (0x024300d7) is not allowed at e16, m2" in illegal("odd_group")


@needs_qemu_7
def test_an_abort_of_the_emulator_is_not_blamed_on_the_kernel():
    reason = case_of("truncation", BENCHRVV_QEMU="qemu-riscv64")["reason"]
    assert "the emulator itself aborted" in reason
    assert case_of("abort", BENCHRVV_QEMU="qemu-riscv64")["reason"] == "SIGABRT: Aborted"


@needs_qemu_10
def test_truncation_runs_under_a_newer_emulator():
    assert case_of("truncation")["status"] == "passed"


@needs_qemu_10
@pytest.mark.parametrize("name, access", [
    *[(name, "write") for name in ("c.sb", "c.sh", "c.sw", "fsw", "vse", "amoadd", "cbo.zero")],
    *[(name, "read") for name in ("c.lbu", "c.lh", "c.lw", "vle", "lr")],
])
def test_stores_are_writes_and_loads_are_reads(name, access):
    assert case_of(name)["failure"] == f"out_of_bounds_{access}"
    assert case_of(name, BENCHRVV_MENDED="1")["status"] == "passed"


def imitation(folder, version, switches):
    """An emulator that gives this version, and knows only these switches for extensions."""
    path = folder / "qemu"
    path.write_text(f"""#!/bin/bash
[[ $1 == --version ]] && exec echo qemu-riscv64 version {version}
for switch in $(grep -oiP ',\\K(x-)?z\\w+' <<< "$2"); do
    [[ " {switches} " == *" $switch "* ]] && continue
    echo "qemu-riscv64: Property 'rv64-riscv-cpu.$switch' not found" >&2
    exit 1
done
exec {QEMU} -cpu "${{2//x-/}}" "${{@:3}}"
""")
    path.chmod(0o755)
    return {"BENCHRVV_QEMU": str(path)}


@needs_qemu_10
@pytest.mark.parametrize("version, switches", [
    ("8.0.4", "Zfh Zfhmin x-zvfh x-zvfhmin"),
    ("8.2.2", "zfh zfhmin x-zvfh x-zvfhmin x-zfbfmin x-zvfbfmin x-zvfbfwma"),
])
def test_f16_runs_under_the_names_of_qemu_8(tmp_path, version, switches):
    case = passing("--eltwise dt=f16 alg=exp 100", env=imitation(tmp_path, version, switches)).case
    assert case["status"] == "passed"


def test_an_emulator_without_f16_is_refused(tmp_path):
    assert "f16" in refusal("--eltwise dt=f16 100", env=imitation(tmp_path, "8.2.2", "zfh"))

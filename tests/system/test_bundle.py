"""The static riscv64 bundle: under qemu-user, and on RISC-V Linux in qemu-system-riscv64.

They share a module because they share the bundle, which is slow to build.
"""

import io
import json
import os
import subprocess
import tarfile

import pytest
from tool import BUILD, DRIVERS, SOURCE, Run, passing

QEMU = os.environ.get("BENCHRVV_QEMU", "qemu-riscv64")
WITH_VECTORS = "rv64,v=true,vext_spec=v1.0,vlen=128,Zfh=true"
ARCHIVE = "benchrvv-riscv64.tar.gz"


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("board")
    # Not optimised, which takes far less time to compile.
    messages = passing("-DCMAKE_BUILD_TYPE=None", program=SOURCE / "scripts/bundle", cwd=folder)
    (folder / "messages").write_text(messages.stderr)
    subprocess.check_call(["tar", "-xf", ARCHIVE], cwd=folder)
    return folder / "benchrvv"


def test_extensions_that_boards_lack_are_named(bundle):
    def beyond_boards(program):
        script = f"source {SOURCE}/scripts/common.sh; extensions_beyond_boards {program}"
        return passing(f"-c '{script}'", program="bash").stdout.split()

    assert beyond_boards(BUILD / "tests/extensions/declared") == (
        "zcb zcmop zfa zicond zimop zvbb zvfbfmin zvkb".split())
    assert beyond_boards(bundle / "libexec/benchrvv/rvv") == []
    assert "K230" not in (bundle.parent / "messages").read_text()


def on_board(check, bundle, command, emulator=QEMU):
    """The emulated driver has no vectors: it must run on any riscv64 machine."""
    driver = f"-cpu rv64 {bundle}/bin/benchrvv {command}"
    return check(driver, program=QEMU, cwd=bundle.parent, env={"BENCHRVV_QEMU": emulator})


def direct_backend(bundle, cpu):
    """A board runs the backend directly. Here a script stands in for the system's loader."""
    script = bundle.parent / "direct"
    script.write_text(f"#!/bin/sh\nexec {QEMU} -cpu {cpu} {bundle}/libexec/benchrvv/rvv\n")
    script.chmod(0o755)
    return f"--backend={script}"


def test_its_driver_finds_its_backends_and_batches(bundle):
    result = on_board(passing, bundle, "--backend=rvv,scalar --matrix --batch=smoke")
    assert result.document["run"]["machine"]["architecture"] == "riscv64"
    assert {case["backend"] for case in result.cases} == {"rvv", "scalar"}


def test_it_agrees_with_the_native_driver_and_writes_a_report(bundle):
    case = "--eltwise alg=hardswish,tanh dt=s8,f32 --src=-3,-1,2,100 5"
    board = on_board(passing, bundle, f"{direct_backend(bundle, WITH_VECTORS)} {case}", "")
    assert [each["outputs"] for each in board.cases] == [
        each["outputs"] for each in passing(case).cases
    ]
    assert (board.cases[0]["vlen"], board.cases[0]["time"]["emulated"]) == (128, True)
    assert board.document["run"]["machine"]["emulator"] == "qemu-user"
    (bundle.parent / "run.json").write_text(json.dumps(board.document))
    assert "</html>" in on_board(passing, bundle, "report run.json").stdout


def boot(bundle, options, commands):
    """Runs all the commands in one guest, and gives the Run of each by its name."""
    if not (BUILD / "guest").exists():
        pytest.skip("run scripts/boot once, to fetch the parts of the emulated board")
    script = "mkdir /runs\n" + "".join(
        f"({command}) > /runs/{name}.out 2> /runs/{name}.err; echo $? > /runs/{name}.status\n"
        for name, command in commands.items()) + "tar -c -C /runs ."
    output = subprocess.check_output(
        [SOURCE / "scripts/boot", *options, bundle.parent / ARCHIVE, script], timeout=1800)
    with tarfile.open(fileobj=io.BytesIO(output)) as runs:
        def read(name):
            return runs.extractfile(f"./{name}").read().decode()

        return {name: Run(int(read(f"{name}.status")), read(f"{name}.out"), read(f"{name}.err"))
                for name in commands}


FAULTS = {
    "overrun_tail": ("out_of_bounds_write", ""),
    "write_before_start": ("out_of_bounds_write", ""),
    "read_past_end": ("out_of_bounds_read", ""),
    "read_before_start": ("out_of_bounds_read", ""),
    "scratch_in_input": ("input_modified", ""),
    "crash": ("crash", "SIGSEGV"),
    "abort": ("crash", "SIGABRT"),
    "illegal_instruction": ("illegal_instruction", "SIGILL"),
    "move_before_vsetvli": ("illegal_instruction", "vsetvl"),
    "kept_over_system_call": ("wrong_value", ""),
}
TIMED = "--mode=P --fix-times-per-prb=5 --max-ms-per-prb=10"
DOT = ("--source=dot.c --call='*s = dot(n, x, y)' --custom --ref='*s = dot_plain(n, x, y)' "
       "--in='float x[n]; float y[n]' --out='float s[1]'")
# As on a SpacemiT K3, whose CPUs 8 to 15 are of the second kind.
TWO_KINDS = "awk '{print} /^processor/ {print \"model name : \" ($3 ? \"A100\" : \"X100\")}'"


@pytest.fixture(scope="module")
def board(bundle):
    planted = "benchrvv --backend=./planted --eltwise alg=abs 37"
    passing(f"--mode=I --save-programs={bundle.parent}/programs {DOT} 1", cwd=SOURCE / "examples")
    subprocess.check_call(["tar", "-cf", "programs.tar", "programs"], cwd=bundle.parent)
    options = ["--cores=2", "--linux=isolcpus=1", f"--add={BUILD}/tests/planted/planted",
               f"--add={bundle.parent}/programs.tar"]
    return boot(bundle, options, {
        "custom": f"tar -xf programs.tar; benchrvv --programs=programs {TIMED} --mode=CP {DOT} 99",
        "smoke": "benchrvv --batch=smoke",
        **{fault: f"BENCHRVV_FAULT={fault} {planted}"
           for fault in [*FAULTS, "mended_kept_over_system_call"]},
        "threads": f"benchrvv {TIMED} --mode=CP --threads=2 --pin=0,1 --eltwise alg=exp 40000",
        "isolated": f"""{TWO_KINDS} /proc/cpuinfo > cpuinfo; mount --bind cpuinfo /proc/cpuinfo
                        benchrvv {TIMED} --pin=1 --eltwise 1000; umount /proc/cpuinfo""",
        "cold": """cd /sys/fs/cgroup; echo +memory > cgroup.subtree_control; mkdir -p outer/inner
                   echo 48M > outer/memory.max; echo 0 > outer/inner/cgroup.procs
                   benchrvv --mode=P --fix-times-per-prb=1 --cold-cache \\
                       --backend=rvv,scalar,copy,rvv --eltwise 1000 3000000""",
    })


@pytest.fixture(scope="module")
def old_board(bundle):
    """It has neither V nor Sscofpmf."""
    timed = f"/benchrvv/bin/benchrvv --backend=scalar {TIMED} --eltwise 1000"
    return boot(bundle, ["--cpu=rv64"], {
        "vectors": "benchrvv --eltwise 8",
        "root": timed,
        "user": f"""echo 2 > /proc/sys/kernel/perf_event_paranoid
                    mkdir /etc; echo user:x:1000:1000::/:/bin/sh > /etc/passwd
                    su user -c '{timed}'""",
    })


def machine_of(result):
    assert result.status == 0, result.stderr
    return result.document["run"]["machine"]


def test_linux_passes_the_smoke_batch_and_is_known_to_be_emulated(board):
    machine, cases = machine_of(board["smoke"]), board["smoke"].cases
    assert (machine["emulator"], machine["vlen"]) == ("qemu-system", 256)
    passed = [case for case in cases if case["status"] == "passed"]
    assert {case["driver"] for case in passed} == set(DRIVERS)
    assert all(case["time"]["emulated"] for case in passed)


@pytest.mark.parametrize("fault", FAULTS)
def test_linux_shows_a_planted_fault(board, fault):
    kind, words = FAULTS[fault]
    assert board[fault].case["failure"] == kind and words in board[fault].case["reason"]


def test_a_custom_kernel_is_checked_and_timed_without_a_compiler(board):
    kernel, reference = board["custom"].cases
    assert (kernel["status"], kernel["check"]["compared"] > 0) == ("passed", True)
    assert reference["backend"] == "reference" and reference["time"]["median_ns"] > 0


def test_right_kernels_survive_system_calls(board):
    for name in ("mended_kept_over_system_call", "threads"):
        assert board[name].case["status"] == "passed" and board[name].case["check"]["compared"] > 0


def test_an_isolated_cpu_can_be_pinned_and_its_kind_is_recorded(board):
    machine = machine_of(board["isolated"])
    assert (machine["host_cpu"], machine["cores"]) == ("A100", 1)


def test_cold_caches_fit_into_a_nested_cgroup(board):
    """Four backends with an eviction buffer each would not, nor would the large case beside one."""
    cases = board["cold"].cases
    assert [case["status"] for case in cases] == ["passed"] * 4 + ["skipped"] * 4
    assert "Not enough RAM" in cases[-1]["reason"]


def test_counters_with_and_without_sscofpmf(board, old_board):
    for result, scope in [(board["isolated"], "user"), (old_board["root"], "user and kernel")]:
        time = result.case["time"]
        assert machine_of(result)["counters"] == scope and len(time["samples_cycles"]) == 5
        assert time["cycles"] > 0 and time["instructions"] > 0


def test_counters_that_are_refused_do_not_vanish_silently(old_board):
    assert "cycles" not in old_board["user"].case["time"]
    assert "kernel.perf_event_paranoid" in old_board["user"].stderr


def test_linux_without_vectors_is_told_so(old_board):
    assert old_board["vectors"].status == 2 and "no RVV 1.0" in old_board["vectors"].stderr

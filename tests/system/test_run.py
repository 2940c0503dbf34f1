"""How a run goes on, stops and reports, whatever its backend does."""

import json
import os
import pty
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from tool import PROGRAM, passing, refusal, run

MOODY = "--backend=moody"
WRONG, ABORTS, HANGS, CHATTERS, THROWS = 13, 14, 15, 16, 17


def script(path, text):
    path.write_text(text)
    path.chmod(0o755)
    return path


def test_the_main_job():
    case = passing("--eltwise alg=hardswish dt=s8 16x3x224x224").case
    assert (case["backend"], case["vlen"], case["status"]) == ("rvv", 256, "passed")
    assert case["elements"] == case["check"]["compared"] == 2408448
    assert case["time"]["emulated"] and not case["reference_time"]["emulated"]


def test_a_batch_goes_on_after_each_kind_of_death():
    result = run(f"{MOODY} --timeout=0.3 --jobs=1 --eltwise {ABORTS} 8 {HANGS} 8 {THROWS} 8")
    assert result.status == 1
    statuses = [case["status"] for case in result.cases]
    assert statuses == ["crashed", "passed", "timeout", "passed", "crashed", "passed"]
    assert "SIGABRT" in result.cases[0]["reason"]
    assert "not in the mood" in result.cases[4]["reason"]
    assert result.document["summary"]["failed"] == 3


def test_a_failure_shows_its_mismatch_and_a_line_that_repeats_it():
    result = run(f"{MOODY} --seed=7 --eltwise 8 \"{WRONG}_nit's \\\"$(odd)\\\"*\"")
    failed = result.cases[1]
    (mismatch,) = failed["check"]["first_mismatches"]
    assert (mismatch["coordinates"], mismatch["got"]) == ([5], -77)
    assert "dst[5]" in result.stderr and failed["repro"] in result.stderr
    again = subprocess.run(failed["repro"], shell=True, capture_output=True, text=True)
    (repeated,) = json.loads(again.stdout)["cases"]
    assert (repeated["case"], repeated["check"]) == (failed["case"], failed["check"])


def test_what_a_kernel_prints_stays_out_of_the_results():
    result = passing(f"{MOODY} --eltwise {CHATTERS}")
    assert result.case["status"] == "passed" and "chatter" in result.stderr


def test_order_and_data_do_not_depend_on_jobs():
    def verdicts(jobs):
        cases = passing(f"{MOODY} --jobs={jobs} --eltwise alg=all 300000 9 1000").cases
        return [(case["index"], case["case"], case["check"]) for case in cases]

    assert verdicts(1) == verdicts(5)


def test_each_vlen_has_its_record():
    cases = passing("--vlen=128,1024 --backend=rvv,scalar --eltwise 100").cases
    assert [(case["backend"], case["vlen"]) for case in cases] == [
        ("rvv", 128), ("rvv", 1024), ("scalar", 128), ("scalar", 1024)
    ]


def test_fail_fast_stops_at_the_first_failure():
    result = run(f"{MOODY} --fail-fast --eltwise 8 {WRONG} 9 {WRONG}")
    assert result.status == 1
    assert [case["status"] for case in result.cases] == ["passed", "failed"]


def test_expected_failures_pass_the_run_and_a_cure_is_reported(tmp_path):
    known = tmp_path / "known"
    known.write_text(f"--eltwise {WRONG} 8\n")
    result = passing(f"{MOODY} --expect-fail={known} --eltwise {WRONG} 8 9")
    summary = result.document["summary"]
    assert (summary["expected_failures"], summary["unexpected_passes"]) == (1, 1)
    assert "case 1 is listed as an expected failure" in result.stderr
    assert run(f"{MOODY} --expect-fail={known} --eltwise {WRONG} {ABORTS}").status == 1


def test_shards_cover_a_batch_at_similar_cost():
    batch = "--mode=L --eltwise alg=all 1000000 10 50000"
    shards = [passing(f"--shard={index}/3 {batch}").cases for index in (1, 2, 3)]
    assert sorted(case["index"] for shard in shards for case in shard) == list(range(84))
    costs = [sum(case["elements"] for case in shard) for shard in shards]
    assert max(costs) < 1.15 * min(costs)


def test_a_case_too_large_for_memory_is_refused_with_its_size():
    result = run("--eltwise 1000000x1000000")
    assert result.status == 1 and result.case["status"] == "skipped"
    assert "11175.9 GiB" in result.case["reason"] and "no case ran" in result.stderr


def test_a_pasted_implementation_filter_of_onednn_does_not_skip_ours():
    assert passing("--eltwise --impl=jit:rvv 8").case["status"] == "passed"
    assert run("--eltwise --skip-impl=rvv 8").case["reason"] == "Skip-impl option hit"
    assert run("--eltwise --impl=scalar 8").case["reason"] == "Skip-impl option hit"


def test_a_missing_emulator_says_what_to_install():
    message = refusal("--eltwise 8", env={"BENCHRVV_QEMU": "/no/such/qemu"})
    assert "install qemu-user" in message and message.count("\n") == 1


def test_a_cpu_without_vectors_is_refused_but_runs_the_scalar_backend(tmp_path):
    qemu = shutil.which(os.environ.get("BENCHRVV_QEMU", "qemu-riscv64"))
    wrapper = script(
        tmp_path / "qemu",
        f'#!/bin/sh\n[ "$1" = -cpu ] && shift 2\nexec {qemu} -cpu rv64,v=false "$@"\n',
    )
    env = {"BENCHRVV_QEMU": str(wrapper)}
    assert "no RVV 1.0" in refusal("--eltwise 8", env=env)
    passing("--backend=scalar --eltwise dt=f32,f16 8", env=env)


def test_foreign_backends_are_refused(tmp_path):
    other = script(
        tmp_path / "other",
        f"#!{sys.executable}\nimport os, struct\n"
        "os.write(3, b'benchrvv' + struct.pack('II', 999, 0))\n",
    )
    assert "protocol version 999" in refusal(f"--backend={other} --eltwise 8")
    assert "did not start as a benchrvv backend" in refusal("--backend=/bin/true --eltwise 8")
    assert "scalar" in refusal("--backend=scaler --eltwise 8")
    assert "cannot change a real CPU" in refusal(f"{MOODY} --vlen=256 --eltwise 8")
    assert "nothing to check" in refusal("--backend=copy --eltwise 8")


def is_alive(process_id):
    try:
        return ") Z " not in Path(f"/proc/{process_id}/stat").read_text()
    except OSError:
        return False


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_closes_the_results_and_leaves_no_backend(number):
    command = shlex.split(f"{PROGRAM} {MOODY} -v1 --jobs=1 --timeout=600 --eltwise 8 {HANGS}")
    driver = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    while not driver.stderr.readline().endswith(f" {HANGS}\n"):
        assert driver.poll() is None
    (backend,) = subprocess.check_output(["pgrep", "-P", str(driver.pid)]).split()
    driver.send_signal(number)
    stdout = driver.communicate(timeout=60)[0]
    deadline = time.monotonic() + 30
    while is_alive(int(backend)):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    if number != signal.SIGKILL:
        document = json.loads(stdout)
        assert driver.returncode == 128 + number
        assert document["summary"]["interrupted"] and len(document["cases"]) == 1


def test_a_long_batch_shows_progress_only_on_a_terminal():
    command = f"{MOODY} --jobs=1 --timeout=0.6 --eltwise {HANGS} 8"
    terminal, program_end = pty.openpty()
    subprocess.run([PROGRAM, *shlex.split(command)], stdout=subprocess.DEVNULL, stderr=program_end)
    assert re.search(rb"1/2, 1 failed, ETA \d+:\d\d", os.read(terminal, 65536))
    assert "ETA" not in run(command).stderr


def test_gdb_stops_just_before_the_kernel_call():
    command = [PROGRAM, "--gdb", "--eltwise", "8"]
    driver = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    try:
        driver.stderr.readline()
        attach = driver.stderr.readline().strip()
        socket = Path(re.search(r"target remote ([^']+)", attach)[1])
        while not socket.is_socket():
            assert driver.poll() is None
            time.sleep(0.01)
        session = subprocess.run(
            f"{attach} -batch -ex 'x/i $pc' -ex delete -ex continue",
            shell=True, capture_output=True, text=True, timeout=120,
        )
        assert re.search(r"Breakpoint 1, .*\n=> .*\sjalr", session.stdout), session.stderr
        assert json.loads(driver.communicate(timeout=60)[0])["summary"]["passed"] == 1
        assert not socket.parent.exists()
    finally:
        driver.kill()


def test_the_slope_of_hardswish_at_the_foot_of_an_empty_ramp_is_zero():
    command = "--eltwise dir=BWD_D alg=hardswish alpha=1e30 beta=1e30 src=-1,-0.5 diff-dst=1 2"
    assert passing(command).case["outputs"]["diff_src"] == [0, 1]


def test_shards_of_different_vlens_do_not_merge(tmp_path):
    for index, vlen in ((1, 128), (2, 256)):
        shard = passing(f"--shard={index}/2 --vlen={vlen} --eltwise 8 9").stdout
        (tmp_path / f"{index}.json").write_text(shard)
    assert "vlens" in refusal("merge 1.json 2.json", cwd=tmp_path)


@pytest.mark.parametrize("case", [
    "--softmax 1000000000000x0", "--lnorm 1000000000x0", "--lnorm flags=CH 0x1000000000000",
    "--bnorm mb0ic1000000000iw1", "--gnorm flags=C mb0g1000000000ic1000000000iw9",
    "--pool mb0ic1iw2000000000kw2",
    "--prelu dir=BWD_DW 0x1000000000000:1x1000000000000",
])
def test_a_vast_case_without_elements_has_nothing_to_do(case):
    cases = passing(f"--backend=rvv,scalar {case}").cases
    assert [(case["status"], case["elements"]) for case in cases] == [("passed", 0)] * 2

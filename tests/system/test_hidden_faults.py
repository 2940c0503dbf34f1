"""Faults that one call on shuffled data lets pass. Each is caught on default settings, on any seed,
and its mended twin passes."""

import os
import resource
import subprocess

import pytest

from tool import BUILD, PROGRAM, passing, qemu_version, run

PLANTED = f"--backend={BUILD / 'tests' / 'planted' / 'planted'}"
NEEDS_QEMU_10 = pytest.mark.skipif(qemu_version() < (10, 0), reason="this QEMU is too lenient")


def failures(fault, command):
    cases = run(f"{PLANTED} {command}", env={"BENCHRVV_FAULT": fault}).cases
    return [case.get("failure") for case in cases if case["status"] != "skipped"]


def assert_always_caught(fault, command, kinds=("wrong_value",), seeds=(0, 1)):
    for seed in seeds:
        found = failures(fault, f"--seed={seed} {command}")
        assert found and set(found) <= set(kinds), (seed, found)
    assert set(failures(f"mended_{fault}", command)) == {None}


@pytest.mark.parametrize("fault, command", [
    ("all_ordinary", "--eltwise alg=exp 256 1000 2x3x100x100"),
    ("all_small", "--eltwise alg=tanh dt=f16 9000 60000"),
    ("all_negative", "--eltwise dt=s8 8192 100000"),
    ("all_zero", "--eltwise alg=gelu_erf dt=bf16 4096"),
    ("all_saturated", "--eltwise alg=logistic 4096 30000"),
    ("all_on_the_ramp", "--eltwise alg=hardswish 4096 30000"),
    ("all_just_short_of_overflow", "--eltwise alg=exp 70001"),
    ("all_of_middle_size", "--binary alg=mul sdt=s32:s32 ddt=s32 70001:70001"),
    ("whole_tensor_ordinary", "--eltwise alg=exp 100 5000 300000"),
    ("zeros_skipped", "--binary alg=mul 4096:4096 70001:70001"),
    ("all_masked", "--eltwise alg=exp 4096 30000"),
    ("all_gradients_zero", "--eltwise alg=elu dir=BWD_D 4096"),
    ("all_divisors_one", "--binary alg=div sdt=s32:s32 ddt=s32 4096:4096"),
    ("all_conditions_true", "--binary alg=select 8192:8192"),
    ("all_positive_in_any_layout", "--eltwise alg=tanh tag=axb,aBx8b 2x16x20x20"),
    ("all_gates_shut", "--bnorm dir=BWD_D flags=R tag=abx,axb mb2ic16ih20"),
])
def test_a_shortcut_for_a_whole_strip(fault, command):
    assert_always_caught(fault, command)


@pytest.mark.parametrize("command", [
    "--binary alg=ge,gt,le,lt sdt=f32:s8,u8:f16,s32:bf16 1x1:100x100 100x100:1x1 7x1:1x9 1:1",
    "--binary alg=gt sdt=f32:s8,s8:f32 attr-scales=src:common:0.5,src1:common:0.25 1:50 50:1",
    "--binary attr-post-ops=ge:f32,lt:s8:per_oc,gt:bf16:per_tensor,relu+le:u8 8x999:8x999",
    "--binary sdt=s8:s8 ddt=s8 attr-post-ops=linear:0.125:-3+ge:f32,sum+lt:f32:per_oc 8x99:8x99",
    "--eltwise alg=hardswish,square dt=f32,f16 attr-post-ops=ge:f32,lt:s8+mul:f32 2x3x45",
])
def test_a_comparison_that_mistakes_a_tie(command):
    assert_always_caught("wrong_tie", command)


@pytest.mark.parametrize("fault", ["no_epsilon", "other_epsilon"])
@pytest.mark.parametrize("options", [
    "dt=f32,f16,bf16 dir=FWD_D,FWD_I,BWD_DW flags=,CH,G,GCHR",
    "dt=s8,u8,s32 dir=FWD_I flags=G,GC,GCHR,CH",
    "dt=s8,s32 dir=BWD_D flags=G,C",
])
def test_a_wrong_epsilon(fault, options):
    assert_always_caught(
        fault, f"--bnorm {options} mb8ic1ih32eps1e-5 mb8ic3ih32eps1e-5 mb4ic19ih9eps1e-3",
        seeds=[0])


@pytest.mark.parametrize("fault, kinds", [
    ("first_call_only", ["unwritten_output"]),
    ("replayed_output", ["wrong_value"]),
    ("remembered_address", ["wrong_value"]),
    ("aligned_alike", ["wrong_value"]),
    pytest.param("move_before_vsetvli", ["illegal_instruction"], marks=NEEDS_QEMU_10),
])
def test_a_fault_of_a_later_call_at_any_size(fault, kinds):
    assert_always_caught(fault, "--eltwise alg=abs 9 513 4096 300000", kinds)


def test_a_failure_names_its_call():
    case = run(f"{PLANTED} --eltwise alg=abs 513", env={"BENCHRVV_FAULT": "first_call_only"}).case
    assert case["reason"] == ("513 of 513 values were never written (in call 2, with other data "
                              "and buffers that are aligned differently)")


@NEEDS_QEMU_10
@pytest.mark.parametrize("fault", ["full_strips_assumed", "short_last_strip"])
def test_both_rules_for_vl_at_any_size(fault):
    assert_always_caught(fault, "--eltwise alg=abs 35 1027 400003", ["unwritten_output"], [0])


def test_a_result_that_is_kept_for_each_address():
    assert_always_caught("cached_by_address", "--eltwise alg=abs 9 4096 30000")


@pytest.mark.parametrize("fault, kind", [
    ("idle_when_timed", "unwritten_output"), ("replayed_when_timed", "wrong_value"),
])
def test_a_kernel_that_is_wrong_only_when_timed(fault, kind):
    assert failures(fault, "--eltwise alg=abs 513") == [None]
    assert_always_caught(fault, "--mode=CP --max-ms-per-prb=10 --eltwise alg=abs 513", [kind], [0])


@pytest.mark.parametrize("fault, selection, kind", [
    ("tail_of_one_algorithm", "--match=f16.*swish --batch=ci", "wrong_value"),
    ("count_in_16_bits", "--match=alg=abs --batch=ci", "unwritten_output"),
    ("count_in_21_bits", "--match=alg=abs --batch=large", "unwritten_output"),
    # A race is chance, the more so beside other tests, so it gets several tries.
    pytest.param("shared_scratch", "--match=abs.*ctx-exe --repeats-per-prb=12 --batch=ci",
                 "wrong_value",
                 marks=pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="one CPU")),
])
def test_a_batch_finds_a_fault_in_a_backend_that_knows_one_operation(fault, selection, kind):
    assert set(failures(fault, f"--eltwise {selection}")) - {None} == {kind}
    assert set(failures(f"mended_{fault}", f"--eltwise {selection}")) == {None}


@pytest.mark.parametrize("fault, command, kind", [
    ("only_wrong_bytes", "--eltwise alg=abs dt=s8 5000", "wrong_value"),
    ("wrong_bytes_and_unwritten", "--eltwise alg=abs dt=s8 5000", "unwritten_output"),
    ("wrong_and_stray_read", "--eltwise alg=abs 5000", "out_of_bounds_read"),
    ("skipped_nan", "--binary ddt=s32 1000:1000", "unwritten_output"),
])
def test_the_gravest_fault_is_reported_and_shrunk_to(fault, command, kind):
    env = {"BENCHRVV_FAULT": fault}
    case = run(f"{PLANTED} --shrink {command}", env=env).case
    assert case["failure"] == kind
    shrunk = run(case["shrunk"].split(" ", 1)[1] if not case["shrunk"].startswith("env ")
                 else case["shrunk"].split(" ", 3)[3], env=env).case
    assert (shrunk["failure"], shrunk["elements"]) == (kind, 1)


FAR_ROWS = "--binary sdt=u8:u8 ddt=u8 strides=60000000000x1:: 2x5:2x5 strides= 2x5:2x5"


def test_a_case_that_the_backend_cannot_map_is_skipped():
    cases = passing(FAR_ROWS, env={"QEMU_RESERVED_VA": "4G"}).cases
    assert [case["status"] for case in cases] == ["skipped", "passed"]
    assert cases[0]["reason"] == "Not enough RAM: the backend cannot map the tensors"


def test_a_case_that_the_driver_cannot_map_is_skipped():
    process = subprocess.run(
        [PROGRAM, *FAR_ROWS.split()], capture_output=True, text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (32 << 30, 32 << 30)))
    assert process.returncode == 0
    assert "1 passed, 0 failed, 1 skipped" in process.stderr

"""Mode M gives a figure that can be trusted, or none."""

import shutil

import pytest
from tool import BUILD, SOURCE, passing, qemu_version, run

needs_llvm = pytest.mark.skipif(not shutil.which("llvm-mca-22"), reason="needs llvm-22")
needs_qemu_10 = pytest.mark.skipif(qemu_version() < (10, 0), reason="needs QEMU 10")


def modelled(habit, sizes):
    return run(
        f"--mode=M --backend={BUILD}/tests/modelled/modelled --eltwise alg=abs {sizes}",
        env={"BENCHRVV_HABIT": habit},
    )


def assert_same_cost_per_element(one, other, error):
    for figure in ("instructions_per_element", "cycles_per_element"):
        assert one["model"].get(figure) == pytest.approx(other["model"].get(figure), rel=error)


def test_a_late_pass_of_a_long_call_is_priced():
    short, long = modelled("two_passes", "5000 100000").cases
    assert "modelled_instructions" not in short["model"]
    assert long["model"]["instructions"] > 5 * 150000
    assert_same_cost_per_element(long, short, 0.01)


def test_a_large_case_of_a_slow_kernel_is_scaled_from_a_part():
    small, large = modelled("plain", "5000 1200000").cases
    assert large["model"]["traced_elements"] == 75000
    assert "scaled from a call on 75000 elements" in large["model"]["note"]
    assert_same_cost_per_element(large, small, 0.01)


def test_code_that_only_a_large_case_runs_is_counted():
    large = modelled("second_pass_when_large", "1010000").case
    assert "traced_elements" not in large["model"]
    assert_same_cost_per_element(large, modelled("two_passes", "5000").case, 0.01)


def test_a_loop_that_a_large_case_runs_again_is_counted_again():
    small, large = modelled("twice_when_large", "5000 1010000").cases
    assert large["model"]["instructions_per_element"] == pytest.approx(
        2 * small["model"]["instructions_per_element"], rel=0.01
    )


def test_a_large_case_of_a_vector_kernel_is_counted_in_full():
    cases = passing("--mode=M --bnorm flags=CH tag=abx,axb mb8ic512ih7").cases
    assert ["traced_elements" in case["model"] for case in cases] == [False, False]


def test_work_on_another_thread_gets_no_figure():
    result = modelled("on_another_thread", "5000")
    assert result.status == 0
    assert "hands work to another thread" in result.case["model"]["note"]
    assert not {"instructions", "cycles"} & result.case["model"].keys()
    assert modelled("plain", "5000").case["model"]["instructions"] > 5000


@needs_llvm
def test_a_call_that_is_mostly_unpriced_gets_no_cycles():
    vector, scalar = passing(
        "--mode=M --cpu=sifive-p550 --vlen=128 --backend=rvv,scalar --eltwise 4096"
    ).cases
    assert "cycles" not in vector["model"]
    assert "no cycles: sifive-p550's model lacks" in vector["model"]["note"]
    assert scalar["model"]["cycles"] > 4096


def with_instruction(number, extension, options=""):
    return passing(
        f"--source={SOURCE}/tests/system/kernels/extended.c --call='copy(n, src, dst)' --mode=M -v "
        f"--define=INSTRUCTION={number} --cflags=-march=rv64gcv{extension} {options} "
        "--eltwise dir=FWD_I dt=u8 alg=relu 100"
    ).case["model"]


def test_the_hot_loop_says_what_its_opcodes_say():
    assert "vsll.vi v8, v8, 16" in with_instruction(0, "")["hottest_loop"]["code"]


@needs_qemu_10
@pytest.mark.parametrize(
    "number, extension, options, words",
    [
        (1, "_zvfbfwma", "", "spacemit-x60 lacks zvfbfwma (vfwmaccbf16.vv)"),
        (2, "_zvbb", "--cpu=k1 --isa=rv64gcv_zvbb", "spacemit-x60 lacks zvbb or zvkb (vandn.vv)"),
        (3, "_zfa", "--vlen=128", "xuantie-c908 lacks zfa (fli.s)"),
        (4, "_zbs", "--vlen=512", "sifive-x280 lacks zbs (bseti)"),
        pytest.param(1, "_zvfbfwma", "--cpu=sifive-p670", "sifive-p670 lacks zvfbfwma (vfwmacc",
                     marks=needs_llvm),
    ],
)
def test_a_core_gets_no_cycles_for_what_it_lacks(number, extension, options, words):
    model = with_instruction(number, extension, options)
    assert words in model["note"] and model["instructions"] > 500
    assert not {"cycles", "memory"} & model.keys()
    assert "cycles_per_pass" not in model["hottest_loop"]
    assert with_instruction(number, extension, "--cpu=k3")["cycles"] > 100


def test_a_kernel_that_replays_its_warm_up_fails():
    # At this size the checked calls all have other addresses.
    result = modelled("replaying", "100000")
    assert (result.status, result.case["failure"]) == (1, "wrong_value")
    assert "in the traced call" in result.case["reason"]
    assert modelled("plain", "100000").status == 0


def test_a_kernel_with_wrong_values_fails_and_still_has_a_cost():
    result = modelled("wrong", "5000")
    assert (result.status, result.case["failure"]) == (1, "wrong_value")
    assert result.case["model"]["instructions"] > 5000

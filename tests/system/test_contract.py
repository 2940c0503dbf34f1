"""--accept and --range, what a failure says about its errors, and its diagnosis."""

import shlex

import numpy as np
import pytest

from tool import BUILD, passing, qemu_version, refusal, run

PLANTED = f"--backend={BUILD / 'tests' / 'planted' / 'planted'}"


def planted(fault, command):
    return run(f"{PLANTED} {command}", env={"BENCHRVV_FAULT": fault})


def listed(command, **settings):
    return [case["case"] for case in passing(f"--mode=L {command}", **settings).cases]


# tanh(4.125) is 0.99947762; this kernel is 1e-5 above that, which is 168 ulp.
@pytest.mark.parametrize("accept, status", [
    ("ulp:160", 1), ("ulp:175", 0), ("abs:9e-6", 1), ("abs:1.1e-5", 0), ("rel:9e-6", 1),
    ("rel:1.1e-5", 0), ("ulp:1+abs:1.1e-5", 0), ("lsb:1000", 1), ("specials:any", 1),
])
def test_any_one_bound_lets_a_result_pass(accept, status):
    command = f"--eltwise alg=tanh accept={accept} src=4.125 1"
    assert planted("tanh_off_at_bend", command).status == status


def test_a_contract_may_be_tighter_than_ours():
    assert run("--eltwise alg=exp accept=ulp:0.6 range=-9:9 4096").status == 1
    passing("--eltwise alg=exp accept=ulp:4 4096")
    passing("--binary alg=add,div accept=ulp:0 4096:4096")


@pytest.mark.parametrize("accept", ["ulp:16", "rel:1e-3+abs:1e-5", "rel:0.01+ulp:16+lsb:1"])
def test_a_loose_contract_fails_nothing_that_ours_passes(accept):
    passing(f"--accept={accept} --lnorm dir=FWD_I flags=CH eps=1e-5 7x64 7x4096 "
            "--bnorm dir=FWD_D,BWD_DW flags=CH mb2ic9ih19 "
            "--softmax alg=softmax,logsoftmax dir=FWD_I,BWD_D 19x300 "
            "--reduction alg=sum,mean 19x300:19x1 --pool alg=avg_np,avg_p mb1ic8ih14kh3sh2ph1 "
            "--eltwise alg=hardswish,gelu_erf,exp dir=FWD_I,BWD_D 5000 "
            "dir= attr-post-ops=linear:1:-1 5000")


def test_a_tight_contract_is_taken_at_its_word_where_nothing_else_errs():
    assert run("--eltwise alg=exp accept=ulp:1 range=-9:9 4096").status == 1
    assert run("--eltwise alg=gelu_erf accept=ulp:2 range=-9:-3 4096").status == 1


def test_lsb_counts_steps_of_an_integer_on_every_pair():
    command = "--binary alg=div sdt=s8:s8 ddt=s8 {} 256x256:256x256"
    check = planted("ties_away_from_zero", command.format("")).case["check"]
    assert check["tightest_accept"] == "ties:any"
    assert planted("ties_away_from_zero", command.format("accept=ties:any")).status == 0
    assert planted("ties_away_from_zero", command.format("accept=lsb:0")).status == 1
    assert planted("ties_away_from_zero", command.format("accept=lsb:1")).status == 0
    wrapping = "--binary sdt=s8:s8 ddt=s8 accept=lsb:1 256x256:256x256"
    assert planted("wrapping_s8_add", wrapping).case["check"]["mismatches"] == 16384


def test_specials_are_waived_only_on_request():
    assert planted("relu_drops_nan", "--eltwise accept=abs:1e30 1000").status == 1
    assert planted("relu_drops_nan", "--eltwise accept=specials:any 1000").status == 0
    assert planted("relu_drops_nan", "--eltwise range=-5:5 1000").status == 0


@pytest.mark.parametrize("mode", ["C", "A --points=5000"])
@pytest.mark.parametrize("fault, kind", [
    ("dropped_tail", "unwritten_output"), ("overrun_tail", "out_of_bounds_write"),
])
def test_memory_faults_are_never_waived(mode, fault, kind):
    command = f"--mode={mode} --eltwise alg=abs accept=abs:1e39+specials:any 1001"
    assert planted(fault, command).case["failure"] == kind


@pytest.mark.parametrize("mode", ["C", "A --points=100000", "CP --max-ms-per-prb=10"])
@pytest.mark.parametrize("fault, case", [
    ("tanh_off_at_bend", "--eltwise alg=tanh {} 5000"),
    ("gelu_off_at_bend", "--eltwise alg=gelu_erf {} 5000"),
    ("relu_drops_nan", "--eltwise {} 5000"),
    ("flushed_subnormals", "--eltwise alg=abs {} 5000"),
])
def test_the_tightest_accept_passes(mode, fault, case):
    command = f"--mode={mode} {case}"
    tightest = planted(fault, command.format("")).case["check"]["tightest_accept"]
    assert planted(fault, command.format(f"accept={tightest}")).status == 0, tightest


def test_a_failure_groups_its_mismatches_and_shows_the_worst():
    result = planted("all_kinds", "--eltwise alg=abs src=1,2,3,4,5,6,7,8,9,10,11,12,13,14 14")
    check = result.case["check"]
    assert {kind: group["count"] for kind, group in check["kinds"].items()} == {
        "nan": 1, "infinity": 1, "out_of_tolerance": 12}
    worst = check["kinds"]["out_of_tolerance"]["worst"]
    assert [value["got"] for value in worst] == [196, 169, 144]
    assert (check["max_ulp"], check["max_abs"], check["max_rel"]) == (182 * 2**20, 182, 13)
    assert "tightest_accept" not in check
    assert "worst errors: 1.908e+08 ulp, 182 absolute, 13 relative" in result.stderr


def test_a_pass_reports_the_errors_that_its_contract_bounds():
    check = planted("tanh_off_at_bend", "--eltwise alg=tanh accept=abs:1e-4 5000").case["check"]
    assert check["max_abs"] == pytest.approx(1e-5, rel=0.03)
    assert "tightest_accept" not in check


def test_mode_a_shows_the_worst_of_its_whole_sweep():
    check = planted("all_kinds", "--mode=A --eltwise alg=abs range=1:2 points=40000").case["check"]
    assert {kind: group["worst"][0]["inputs"] for kind, group in check["kinds"].items()} == {
        "nan": {"src": 1}, "infinity": {"src": 2},
        "out_of_tolerance": {"src": pytest.approx(2, 1e-3)}}
    assert "tightest_accept" not in check


def test_mode_a_reports_three_errors():
    accuracy = planted("tanh_off_at_bend", "--mode=A --eltwise alg=tanh range=4.125:4.125").case[
        "accuracy"]
    assert accuracy["worst"]["ulp"] == pytest.approx(168, abs=4)
    assert accuracy["max_abs"] == pytest.approx(1e-5, rel=0.03)
    assert accuracy["max_rel"] == pytest.approx(1e-5, rel=0.03)


@pytest.mark.parametrize("case, low, high", [
    ("--eltwise alg=exp range=-20:20 5000", -20, 20),
    ("--eltwise alg=log dt=f16 range=0.5:inf 5000", 0.5, np.inf),
    ("--binary sdt=s8:u8 range=3:9 5000:5000", 3, 9),
    ("--bnorm range=-1:0.25 mb2ic9ih19", -1, 0.25),
])
def test_the_inputs_keep_to_the_range_and_reach_its_ends(case, low, high, tmp_path):
    passing(f"--dump={tmp_path} {case}")
    values = np.concatenate([np.load(path).ravel() for path in tmp_path.glob("0/src*.npy")])
    assert low <= values.min() <= low + 0.01
    assert high - 0.01 <= values.max() <= high


def test_a_range_keeps_the_stretches():
    assert planted("all_saturated", "--eltwise alg=logistic range=-25:25 30000").status == 1
    assert planted("all_saturated", "--eltwise alg=logistic range=-19:19 30000").status == 0


def test_the_record_and_both_repro_lines_carry_the_contract():
    command = "--shrink --eltwise alg=tanh accept=ULP:64 range=2:5 999"
    case = planted("tanh_off_at_bend", command).case
    assert (case["parameters"]["accept"], case["parameters"]["range"]) == ("ulp:64", "2:5")
    for line in case["case"], case["repro"], case["shrunk"]:
        assert {"--accept=ulp:64", "--range=2:5"} <= set(shlex.split(line))


def test_how_far_a_contract_reaches(tmp_path):
    def accepts(command):
        return ["accept" in line for line in listed(command, cwd=tmp_path)]

    (tmp_path / "resets").write_text("--reset --eltwise 1\n--binary 1:1\n")
    (tmp_path / "pasted").write_text("--eltwise --accept=ulp:9 1\n--eltwise 2\n")
    assert accepts("accept=ulp:9 --eltwise 1 --binary 1:1") == [True, True]
    assert accepts("--eltwise accept=ulp:9 1 2 --binary 1:1") == [True, True, False]
    assert accepts("--eltwise accept=ulp:9 1 accept= 2") == [True, False]
    assert accepts("--eltwise accept=ulp:9 batch=resets") == [True, True]
    assert accepts("batch=pasted") == [True, False]
    (tmp_path / "loose").write_text("--eltwise --accept=ulp:9 1\n")
    assert accepts("batch=loose range=0:1 batch=resets") == [True, False, False]


@pytest.mark.parametrize("command, cause", [
    ("--eltwise accept=64 4", "KIND:VALUE"),
    ("--eltwise accept=ulps:4 4", "ulp"),
    ("--eltwise accept=ulp:-1 4", "not negative"),
    ("--eltwise accept=abs:inf 4", "finite"),
    ("--eltwise accept=ulp:4,abs:1 4", "join the bounds with +"),
    ("--eltwise accept=lsb:0.5 4", "whole number"),
    ("--eltwise accept=ulp:1+ulp:2 4", "twice"),
    ("--eltwise accept=ties:even 4", "the only value of ties is any"),
    ("--eltwise accept=specials:inf 4", "any or nan"),
    ("--eltwise range=2:1 4", "LOW must not be above HIGH"),
    ("--eltwise 4 accept=ulp:4", "no effect"),
    ("--eltwise accept=ulp:4 --binary 4:4", "no effect"),
])
def test_a_mistaken_contract_is_refused(command, cause):
    assert cause in refusal(command)


def test_an_exponent_may_have_a_plus():
    assert listed("--eltwise accept=abs:1e+2+ulp:3 4")[0].endswith("--accept=ulp:3+abs:100 4")


@pytest.mark.parametrize("fault, command, words", [
    ("agnostic_accumulator", "--bnorm mb1ic3iw37", "passes when agnostic lanes keep their values"),
    ("vlen_assumed", "--vlen=512 --eltwise tag=aBx8b 1x9x1", "it passes at VLEN 128, 256"),
    pytest.param("full_strips_assumed", "--eltwise alg=abs 40", "passes without the even split",
                 marks=pytest.mark.skipif(qemu_version() < (9, 2), reason="no even split")),
])
def test_a_failure_that_vanishes_on_another_cpu_says_so(fault, command, words):
    assert words in planted(fault, command).case["reason"]


def test_a_failure_on_every_cpu_has_no_diagnosis():
    assert "passes" not in planted("tanh_off_at_bend", "--eltwise alg=tanh 999").case["reason"]

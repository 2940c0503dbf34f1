"""pool on values that are easy to work out, on random problems, and with planted faults."""

import random

import pytest
from choices import BACKENDS, TARGETS, TYPES
from row_families import outcomes
from tool import SOURCE, passing, refusal, run

IMAGE = "src=1,2,3,4,5,6,7,8,9"
LOWEST = -3.4028235e38

FORWARD = [
    (f"{IMAGE} mb1ic1ih3kh2", [5, 6, 8, 9]),
    ("src=-4,-2,-3 mb1ic1iw3kw3pw1", [-2, -2, -2]),
    ("src=1,nan,3,-inf,-inf,2 mb1ic1iw6kw2", ["nan", "nan", 3, "-inf", 2]),
    ("src=1,9,2,8,3 mb1ic1iw5kw2dw1", [2, 9, 3]),
    ("tag=axb src=1,2,3,4,8,7,6,5 mb1ic2iw4kw2sw2", [2, 4, 8, 6]),
    ("src=1,2,3,4,5,6,7,0 mb1ic1id2kd2", [7]),
    (f"alg=avg_np {IMAGE} mb1ic1ih3kh2sh2ph1", [1, 2.5, 5.5, 7]),
    (f"alg=avg_p {IMAGE} mb1ic1ih3kh2sh2ph1", [0.25, 1.25, 2.75, 7]),
    ("alg=avg_p src=2,4,6 mb1ic1iw3ow2kw2sw2pw0", [3, 3]),
    ("alg=avg_p dt=f16 src=60000,60000 mb1ic1iw2kw2", [60000]),
    # Halves go to the even side, whether or not the divisor has an exact reciprocal.
    ("alg=avg_np dt=s8 src=1,2,3,-8 mb1ic1iw4kw2", [2, 2, -2]),
    ("alg=avg_np dt=u8 src=35,0,0,0,0,0,0,0,0,0,0,0,0,0 mb1ic1ih2iw7kh2kw7", [2]),
    ("alg=avg_np dt=s32 src=2147483647,2147483645 mb1ic1iw2kw2", [2147483646]),
    ("dt=s32 src=16777217,16777216 mb1ic1iw2kw2", [16777217]),
    ("dt=u8:s8 src=200,3,4 mb1ic1iw3kw2", [127, 4]),
    ("alg=avg_p dt=s8:f32 attr-post-ops=linear:2:1+relu src=-9,1,2 mb1ic1iw3kw2", [0, 4]),
    # Windows that are all padding.
    ("dt=s8 src=5 mb1ic1iw1kw1pw1", [-128, 5, -128]),
    ("src=5 mb1ic1iw1kw1pw1", pytest.approx([LOWEST, 5, LOWEST])),
    ("alg=avg_p src=5 mb1ic1iw1kw1pw1", [0, 5, 0]),
]

BACKWARD = [
    ("diff-dst=1,2,4 workspace=1,0,1 mb1ic1iw4kw2", [0, 3, 0, 4]),
    ("diff-dst=7 workspace=2 mb1ic1ih2kh2", [0, 0, 7, 0]),
    ("diff-dst=nan,1 workspace=0,1 mb1ic1iw4kw2sw2", ["nan", 0, 0, 1]),
    ("alg=avg_p diff-dst=2,4 mb1ic1iw3kw2sw2pw1", [1, 2, 2]),
    ("alg=avg_np diff-dst=2,4 mb1ic1iw3kw2sw2pw1", [2, 2, 2]),
    ("alg=avg_p diff-dst=1,2 mb1ic1iw5kw1sw3", [1, 0, 0, 2, 0]),
]


def outputs(backend, direction, table):
    cases = " ".join(f"--reset dir={direction} {options}" for options, _ in table)
    return [case["outputs"] for case in passing(f"--backend={backend} --pool {cases}").cases]


@BACKENDS
def test_forward(backend):
    assert outputs(backend, "FWD_I", FORWARD) == [{"dst": dst} for _, dst in FORWARD]


@BACKENDS
def test_backward(backend):
    assert outputs(backend, "BWD_D", BACKWARD) == [{"diff_src": sums} for _, sums in BACKWARD]


@BACKENDS
def test_the_workspace_counts_taps_in_the_padding_too(backend):
    case = passing(f"--backend={backend} --pool src=9,2,3,4,1,6,7,8,5 mb1ic1ih3kh2sh2ph1").case
    assert case["outputs"] == {"dst": [9, 3, 7, 8], "workspace": [3, 3, 3, 2]}


def test_a_nan_is_kept_at_any_tap():
    """Our kernels redo a whole sweep for one NaN, so each place needs a call of its own."""
    cases = [
        f"src={','.join('nan' if at == place else '1' for at in range(36))} "
        "mb1ic4ih6kh3sh2 mb1ic4ih6kh3 mb1ic4ih6kh2sh2" for place in range(36)]
    result = passing(f"--pool dir=FWD_I tag=abx,axb {' '.join(cases)}")
    assert [case["status"] for case in result.cases] == ["passed"] * 216


@pytest.mark.parametrize(("typed", "spelled"), [
    ("ic3_ih32_kh3_sh2_ph1", "ic3ih32oh16kh3sh2ph1"),
    ("MB1IC3IH8OH8KH5", "mb1ic3ih8oh8kh5ph2"),
    ("ic3iw30ow4kw3sw2", "ic3iw30ow4kw3sw2pw-10"),
    ("ic3iw30ow4kw3sw2pw-10", "ic3iw30ow4kw3sw2pw-10"),
    ("alg=pooling_avg_include_padding ic3iw4kw2", "--alg=avg_p ic3iw4ow3kw2pw0"),
])
def test_descriptors(typed, spelled):
    assert passing(f"--mode=L --pool {typed}").case["case"] == f"--pool {spelled}"


@pytest.mark.parametrize(("typed", "cause"), [
    ("ic3ih8", "a positive ih and kh"),
    ("ic3ih8kh2kw3", "a positive iw and kw"),
    ("ic3ih2kh5", "larger than ih"),
    ("1x3x8x8", "written like"),
    ("ic3ih8kh2sh0", "sh must be positive"),
    ("ic1id1kd2000pd1000", "at most 2147483647 taps"),
    ("alg=avg ic3ih8kh2", "avg_p"),
    ("dir=BWD_D attr-post-ops=relu ic3ih8kh2", "post-op"),
])
def test_refusals(typed, cause):
    assert cause in refusal(f"--pool {typed}")


def test_avg_np_of_nothing_is_invalid():
    case = run("--pool alg=avg_np ic1iw4kw2pw2").case
    assert case["status"] == "skipped" and "all padding" in case["reason"]


def random_dimension(draw, letter, room):
    taps = draw.choice([1, 2, 2, 3, 3, 3, 4, 7])
    stride = draw.choice([1, 1, 2, 2, 3])
    dilation = draw.choice([0, 0, 0, 1, 2])
    span = (taps - 1) * (dilation + 1) + 1
    padding = draw.choice([0, span // 2, span - 1])
    size = draw.randint(max(1, span - 2 * padding), max(room, span))
    # Rounded down, or up as with ceil_mode.
    steps = (size + 2 * padding - span + draw.choice([0, min(stride - 1, span - 1 - padding)]))
    values = size, steps // stride + 1, taps, stride, padding, dilation
    return "".join(f"{key}{letter}{value}" for key, value in zip("iokspd", values))


def random_case(draw):
    letters, room = draw.choice([("w", 300), ("hw", 24), ("hw", 24), ("dhw", 6)])
    direction = draw.choice(["FWD_I", "FWD_I", "FWD_D", "BWD_D"])
    source = draw.choice(TYPES + ["f32"])
    post_ops = draw.choice(["", "", "", "relu", "add:f32:per_oc+sum"]) if "F" in direction else ""
    blocked_in_space = "abC" + "de"[:len(letters) - 1] + "4c"
    return (f"--reset --dir={direction} --alg={draw.choice(['max', 'avg_np', 'avg_p'])} "
            f"--dt={source}:{draw.choice([source, source, draw.choice(TYPES)])} "
            f"--tag={draw.choice(['abx', 'abx', 'axb', 'axb', 'bax', 'aBx8b', blocked_in_space])} "
            f"--ctx-exe={draw.choice([1, 1, 3])} --attr-post-ops={post_ops} "
            f"mb{draw.randint(1, 2)}ic{draw.choice([1, 3, 8, 17])}"
            + "".join(random_dimension(draw, letter, room) for letter in letters) + "\n")


@TARGETS
def test_random_problems_pass(target, tmp_path):
    draw = random.Random(target)
    batch = tmp_path / "random"
    batch.write_text("".join(random_case(draw) for _ in range(50)))
    result = passing(f"{target} --tolerance=tight --pool --batch={batch}")
    assert [case["status"] for case in result.cases] == ["passed"] * 50


PADDED = "tag=abx,axb mb1ic8ih14kh3sh2ph1 mb1ic1ih4kh3ph1"


@pytest.mark.parametrize(("fault", "cases"), [
    ("starts_at_zero", f"dir=FWD_I {PADDED}"),
    ("starts_finite", "dir=FWD_I mb1ic8ih14kh2sh2"),
    ("padding_takes_part", f"dir=FWD_I {PADDED}"),
    ("drops_nan", f"dir=FWD_I {PADDED}"),
    ("marks_next_tap", PADDED),
    ("marks_a_loser_between_winners", "tag=abx,axb mb1ic8ih14kh3sh2ph1"),
    ("counts_padding", f"alg=avg_np {PADDED}"),
    ("leaves_out_padding", f"alg=avg_p {PADDED}"),
    ("counts_padding_of_bytes", f"alg=avg_np dt=s8 {PADDED}"),
    ("ties_away", "alg=avg_p dt=s8 mb1ic8ih14kh2sh2"),
    ("short_sum", "alg=avg_p dt=s8 mb1ic8ih20kh20"),
    ("f16_sum", "alg=avg_p dt=f16 mb1ic8ih7kh7 mb1ic8ih14kh2sh2"),
    ("gradient_overwrites", f"dir=BWD_D {PADDED}"),
])
def test_planted_faults_fail_every_case(fault, cases):
    assert outcomes(f"pool_{fault}", f"--pool {cases}") == {"wrong_value"}
    assert outcomes(f"mended_pool_{fault}", f"--pool {cases}") == {"passed"}


@pytest.mark.parametrize(("tap", "status"), [(0, 0), (1, 1), (2, 0)])
def test_a_workspace_names_a_winner(tap, status, tmp_path):
    (tmp_path / "empty.c").write_text("")
    result = run(f"--source={tmp_path}/empty.c '--call=(void)iw; *dst = *src; *workspace = {tap}' "
                 "--pool src=5,1,5 mb1ic1iw3kw3")
    assert result.status == status


def test_a_contract_can_waive_the_windows_that_hold_special_values():
    command = f"--pool dir=FWD_I,FWD_D --accept=specials:any {PADDED}"
    assert outcomes("pool_drops_nan", command) == {"passed"}
    assert outcomes("pool_starts_at_zero", command) == {"wrong_value"}


def called(call, cases):
    source = SOURCE / "tests/system/kernels/pool.c"
    result = passing(f"--vlen=256 --source={source} --call='{call}' --pool dir=FWD_I {cases}")
    return [case.get("reason", case["status"]) for case in result.cases]


def test_a_call_gets_only_the_cases_that_it_can_express():
    verdicts = called(
        "max_planes(src, dst, planes, ih, iw, kh, sh, ph)",
        "--accept=specials:any ic3ih9iw12kh3kw3sh2sw2ph1pw1 ic3ih9iw9kh3kw2 ic3ih8oh4kh3sh2ph0 "
        "tag=axb ic3ih9kh3")
    assert verdicts[0] == "passed"
    for verdict, name in zip(verdicts[1:], ["kw", "oh", "channels"], strict=True):
        assert f"does not name {name}" in verdict


def test_a_global_kernel_need_not_name_its_window():
    verdicts = called("global_average(src, dst, ih * iw, channels)",
                      "alg=avg_np tag=axb mb1ic5ih7iw9kh7kw9 mb1ic5ih7kh3 mb2ic5ih7kh7")
    assert verdicts[0] == "passed"
    assert "does not name kh" in verdicts[1] and "does not name mb" in verdicts[2]

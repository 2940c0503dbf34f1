"""lnorm on values that are easy to work out, on random problems, and against planted faults."""

import random

import pytest
from choices import BACKENDS, TARGETS
from norms import FAULTS, PLANTED, called, passes_all, random_options
from tool import passing, refusal, run

# The rows have the means 2 and 10, and the variances 1 and 16.
SOURCE = "--eps=0 --src=1,3,1,3,6,6,14,14"


def outputs(backend, options):
    return passing(f"--backend={backend} --lnorm {options}").case["outputs"]


def near(values):
    return pytest.approx(values, rel=1e-6, abs=1e-6)


@BACKENDS
@pytest.mark.parametrize(("options", "expected"), [
    (f"{SOURCE} 2x4", {"dst": [-1, 1, -1, 1, -1, -1, 1, 1], "mean": [2, 10], "var": [1, 16]}),
    (f"{SOURCE} --dir=FWD_I --flags=CH --tag=ba --ss_dt=f16 --scale=1,2,3,4 --shift=0,10 2x4",
     {"dst": [-1, 12, -3, 14, -1, 8, 3, 14]}),
    ("--flags=M --eps=11 --src=1,7 2", {"dst": [1 / 6, 7 / 6], "var": [25]}),
    ("--flags=G --eps=1 --src=1,7 --mean=3 --var=3 2", {"dst": [-1, 2]}),
    ("--dir=FWD_I --eps=0 --src=10000,10002 2", {"dst": [-1, 1]}),
    ("--dir=FWD_I --eps=0 --flags=M --dt=f16 --src=60000,-60000 2", {"dst": [1, -1]}),
    # The scale of src applies after the shift, and per_oc runs along the last dimension.
    ("--dir=FWD_I --eps=0 --flags=H --dt=s8:u8 --src=1,3 --shift=2 --attr-zero-points=dst:common:5 "
     "--attr-scales=src:common:25+dst:common:0.25 2", {"dst": [105, 255]}),
])
def test_forward(backend, options, expected):
    assert outputs(backend, options) == {name: near(values) for name, values in expected.items()}


@BACKENDS
def test_a_nan_reaches_its_whole_row_and_no_other(backend):
    got = outputs(backend, "--dir=FWD_I --flags=M --eps=0 --src=1,nan,2,2 2x2")["dst"]
    assert got[:2] == ["nan", "nan"] and got[2:] == near([1, 1])


@BACKENDS
@pytest.mark.parametrize(("flags", "diff_src", "diff_scale"), [
    ("CH", [4, 0, -4, 0], [-4, 0, 0, 0]),
    ("GCH --mean=0 --var=4", [4, 0, 0, 0], [-2, 0, 0, 0]),
    # The derivative of RMS norm has no term for the mean.
    ("CHM", [6, 2, -2, 2], [-4, 0, 0, 0]),
])
def test_backward(backend, flags, diff_src, diff_scale):
    options = f"--dir=BWD_DW --flags={flags} --eps=0 --src=-1,1 --scale=2 --diff-dst=4,0,0,0 4"
    assert outputs(backend, options) == {
        "diff_src": near(diff_src), "diff_scale": near(diff_scale), "diff_shift": [4, 0, 0, 0]}


@BACKENDS
def test_the_gradients_of_no_rows_are_zero(backend):
    assert outputs(backend, "--dir=BWD_DW --flags=CH --scale=1 0x2") == {
        "diff_src": [], "diff_scale": [0, 0], "diff_shift": [0, 0]}


@pytest.mark.parametrize(("options", "cause"), [
    ("--flags=R", "the flags are G, C, H and M"),
    ("--eps=-1", "eps cannot be negative"),
    ("--ss_dt=s8", "cannot be integers"),
    ("--dt=u8 --attr-zero-points=src:common:3", "no zero point for src"),
])
def test_refusals(options, cause):
    assert cause in refusal(f"--lnorm {options} 2x4")


def test_a_call_for_each_row(tmp_path):
    call = "for (size_t r = 0; r < rows; ++r) rms(cols, src + r * cols, scale, eps, dst + r * cols)"
    assert called(call, "--lnorm flags=CM eps=1e-6 7x37 dir=FWD_I 7x37 --accept=specials:any 7x37 "
                  "tag=ba 7x37", tmp_path) == [
        "the call does not name var; if it is for inference, add dir=FWD_I", "failed", "passed",
        "the call does not name inner"]


def random_case(draw):
    shape = [draw.choice([1, 2, 3, 5, 8, 17]) for _ in range(draw.randint(1, 2))]
    shape.append(draw.choice([1, 3, 10, 33, 64, 130]))
    return (f"{random_options(draw, 'GCHM')} --ss_dt={draw.choice(['f32', 'f32', 'f16', 'bf16'])} "
            f"--stat_tag={draw.choice(['any', 'any', 'abx', 'xba'])} {'x'.join(map(str, shape))}")


@TARGETS
def test_random_problems_pass(target, tmp_path):
    draw = random.Random(target)
    passes_all(f"{target} --lnorm", [random_case(draw) for _ in range(70)], tmp_path)


@pytest.mark.parametrize(("fault", "options"), [
    *((fault, "--flags=CH 4x1003") for fault in FAULTS),
    ("one_pass_variance", "--dt=f32 1x4096"),
    ("unbiased_variance", "--dt=f32 1x20000"),
    ("f16_accumulator", "--dt=f16 --flags=M 1x4096"),
    ("f16_squares", "--dt=f16 --flags=M 1x768"),
    ("centred_rms", "--flags=M 1x768"),
    ("dropped_nan", "--flags=M 1x768"),
])
def test_default_settings_catch(fault, options):
    command = f"--backend={PLANTED} --lnorm --dir=FWD_I --eps=1e-6 {options}"
    failure = run(command, env={"BENCHRVV_FAULT": f"norm_{fault}"}).case["failure"]
    assert failure == "wrong_value"


def test_the_same_kernel_passes_without_a_fault():
    result = passing(f"--backend={PLANTED} --lnorm --dir=FWD_I --eps=1e-6 --dt=f32,f16 "
                     "--flags=CH,M 4x1003 1x4096 1x768", env={"BENCHRVV_FAULT": "mended_norm"})
    assert [case["status"] for case in result.cases] == ["passed"] * 12

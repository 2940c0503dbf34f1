"""softmax on values that are easy to work out, on random problems, and with planted faults."""

import math

import pytest
from choices import BACKENDS, TARGETS, TYPES
from row_families import assert_random_cases_pass, outcomes, random_shape, spelled
from tool import passing, refusal

LN3 = math.log(3)
LN2 = math.log(2)
NAN = math.nan

FORWARD = [
    (f"src=0,{LN3},5,5 2x2", [0.25, 0.75, 0.5, 0.5]),
    (f"src=0,5,{LN3},5 axis=0 2x2", [0.25, 0.5, 0.75, 0.5]),
    ("src=1000,1000,-1000,-1000 axis=-1 2x1x2", [0.5] * 4),
    ("src=-inf,7,7,-inf 4", [0, 0.5, 0.5, 0]),
    ("src=-inf,-inf,nan,1,inf,1 3x2", [NAN] * 6),
    ("alg=softmax_inf_as_zero src=-inf,-inf,nan,-inf,-inf,1 3x2", [0, 0, NAN, NAN, 0, 1]),
    ("alg=log_softmax src=1000,1000,-inf 1x3", [-LN2, -LN2, -math.inf]),
    # oneDNN's scale of src multiplies the result, before any post-op.
    ("sdt=s8 ddt=s8 attr-scales=src:common:64+dst:common:0.5 src=9 1x4", [32] * 4),
    ("attr-scales=src:common:4 attr-post-ops=linear:1:1 src=9 1x2", [3, 3]),
    (f"sdt=u8 ddt=s8 dequantize=true attr-scales=src:common:{LN3}+dst:common:0.00390625 "
     "attr-zero-points=src:common:100+dst:common:-128 src=7,8 1x2", [-64, 64]),
]
BACKWARD = [
    ("dst=0.25,0.75", [-0.75, 0.75]),
    (f"alg=logsoftmax dst={-LN2}", [-2, 2]),
    ("alg=logsoftmax dst=0,-inf", [-8, 8]),
]


@BACKENDS
@pytest.mark.parametrize(("start", "end", "tensor", "table"), [
    ("", "", "dst", FORWARD), ("dir=BWD_D diff-dst=4,8", "1x2", "diff_src", BACKWARD)])
def test_results(backend, start, end, tensor, table):
    words = " ".join(f"--softmax {start} {options} {end}" for options, _ in table)
    cases = passing(f"--backend={backend} {words}").cases
    found = [[float(value) for value in case["outputs"][tensor]] for case in cases]
    assert found == [pytest.approx(values, rel=1e-5, abs=0, nan_ok=True) for _, values in table]


def test_what_cannot_work_is_named():
    assert "the axis must be from 0 to 1" in refusal("--softmax axis=2 3x4")
    assert "the axis must be from 0 to 1" in refusal("--softmax axis=-3 3x4")
    assert "one data type" in passing("--softmax inplace=true ddt=f16,f32 3x4").cases[0]["reason"]


def random_case(draw):
    shape = random_shape(draw)
    attributes = draw.choice([
        "--dir=BWD_D", "--dir=BWD_D", "", "", "--attr-dropout=0.3:5",
        "--attr-scales=src:common:20 --attr-post-ops=add:f32:per_oc+sum:0.5",
        "--dequantize --attr-scales=src:common:0.3+dst:common:0.02"])
    return (f"--alg={draw.choice(['softmax', 'logsoftmax', 'softmax_inf_as_zero'])} "
            f"--sdt={draw.choice(TYPES)} --ddt={draw.choice(TYPES)} {attributes} "
            f"--axis={draw.randrange(len(shape))} {spelled(shape)}")


@TARGETS
def test_random_problems_pass(target, tmp_path):
    assert_random_cases_pass(target, "softmax", random_case, tmp_path, 60)


SHAPES = "1x1001 37x10"


@pytest.mark.parametrize(("fault", "cases"), [
    *[(fault, f"alg=softmax,logsoftmax {SHAPES}") for fault in """
        maximum_from_zero maximum_from_minus_1e30 maximum_misses_tail no_subtraction
        sum_misses_tail f16_sum agnostic_sum masked_row_gives_zeros""".split()],
    ("maximum_misses_first", "100 512 12x64 3x300"),
    ("clamped_exp", SHAPES),
    ("coarse_reciprocal", SHAPES),
    ("maximum_joins_log", "alg=logsoftmax 1x1001 37x21"),
    ("running_sum", "--tolerance=tight 9x12000"),
])
def test_every_case_catches(fault, cases):
    assert outcomes(f"softmax_{fault}", f"--softmax {cases}") == {"wrong_value"}


@pytest.mark.parametrize("kernel", ["softmax_mended", "softmax_mended_online"])
def test_right_kernels_of_other_designs_pass(kernel):
    assert outcomes(kernel, f"--softmax alg=softmax,logsoftmax {SHAPES} 4x203 2x9000") == {"passed"}


def test_a_contract_waives_the_whole_row_of_a_special_value():
    def outcome(options):
        return outcomes("softmax_no_subtraction", f"--softmax {options}")

    # Without the subtraction, the 1 gives 0 where NaN is due.
    assert outcome("src=inf,1 1x2") == {"wrong_value"}
    assert outcome("--accept=specials:any src=inf,1 1x2") == {"passed"}
    assert outcome("--accept=specials:any src=inf,1,200,1 2x2") == {"wrong_value"}


def test_a_call_gets_its_rows_and_the_scale_of_the_input(tmp_path):
    source = tmp_path / "mine.c"
    source.write_text("""
        #include <math.h>
        #include <stddef.h>
        void mine(size_t n, size_t step, const float* x, float* y, float scale) {
            float top = -INFINITY, sum = 0;
            for (size_t i = 0; i < n * step; i += step) top = fmaxf(top, x[i]);
            for (size_t i = 0; i < n * step; i += step) sum += y[i] = expf(scale * (x[i] - top));
            for (size_t i = 0; i < n * step; i += step) y[i] /= sum;
        }""")
    call = ("for (size_t r = 0; r < rows; ++r) for (size_t i = 0; i < inner; ++i) "
            "mine(cols, inner, src + r * cols * inner + i, dst + r * cols * inner + i, src_scale)")
    cases = passing(f"--source={source} --call='{call}' --vlen=256 --softmax stag=abx,axb "
                    "attr-scales=src:common:0.3 dequantize=true,false 3x7x5").cases
    assert [case["status"] for case in cases] == ["passed", "skipped"] * 2

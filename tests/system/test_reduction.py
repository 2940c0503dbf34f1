"""reduction on values that are easy to work out, on random problems, and with planted faults."""

import pytest
from choices import BACKENDS, TARGETS, TYPES
from row_families import assert_random_cases_pass, outcomes, random_shape, spelled
from tool import passing, refusal

SOURCE = "src=1,-2,3,-4,5,-6"
NORMS = ["norm_lp_max", "norm_lp_sum", "norm_lp_power_p_max", "norm_lp_power_p_sum"]

RESULTS = [
    (f"{SOURCE} 2x3:2x1 2x3:1x3 2x3:1x1 2x3:2", [[2, -5], [-3, 3, -3], [-3], [2, -5]]),
    (f"alg=mean,max,min,prod {SOURCE} 2x3:1x3",
     [[-1.5, 1.5, -1.5], [1, 5, 3], [-4, -2, -6], [-4, -10, -18]]),
    (f"alg={','.join(NORMS)} p=2 eps=144 src=3,-4,0,16 2x2:2x1",
     [[12, 16], [13, 20], [144, 256], [169, 400]]),
    ("alg=norm_lp_sum p=2 sdt=f16 ddt=f16 src=3000,-4000 2:1", [[5000]]),
    ("alg=max,min,sum,mul,norm_lp_max src=1,nan,2,-inf,-inf,-inf 2x3:2x1",
     [["nan", "-inf"]] * 4 + [["nan", "inf"]]),
    ("alg=sum,mul,max,min,mean src=1 1x0:1x1", [[0], [1], ["-inf"], ["inf"], ["nan"]]),
    ("alg=sum,max sdt=s32 ddt=s32 src=2147483647,2147483645,-2147483647 3:1",
     [[2147483645], [2147483647]]),
    ("sdt=s8 ddt=s8,u8,s32 src=100,100,-100,-100 2x2:2x1", [[127, -128], [200, 0], [200, -200]]),
    ("alg=mean sdt=u8 ddt=u8 src=2,3,3,4 2x2:2x1", [[2, 4]]),
    (f"attr-post-ops=sum+linear:2:1 {SOURCE} dst=10,20 2x3:2x1", [[25, 31]]),
]


@BACKENDS
def test_results(backend):
    words = " ".join(f"--reduction {options}" for options, _ in RESULTS)
    found = [case["outputs"]["dst"] for case in passing(f"--backend={backend} {words}").cases]
    assert found == [result for _, results in RESULTS for result in results]


def test_what_cannot_work_is_named():
    assert "or 1 to reduce it, but 2 stands against 4" in refusal("--reduction 3x4:3x2")
    assert "cannot be negative" in refusal("--reduction alg=norm_lp_sum eps=-1 3:1")
    cases = passing("--reduction alg=norm_lp_sum p=0.5,1 3:1").cases
    assert "at least 1" in cases[0]["reason"]


def random_case(draw):
    shape = random_shape(draw)
    algorithm = draw.choice(["sum", "mean", "max", "min", "mul", draw.choice(NORMS)])
    return (f"--alg={algorithm} --p={draw.choice([1, 2, 2.5])} --eps={draw.choice([0, 0.01])} "
            f"--sdt={draw.choice(TYPES[:3] if algorithm in NORMS else TYPES)} "
            f"--ddt={draw.choice(TYPES)} "
            f"--attr-post-ops={draw.choice(['', '', 'sum:0.5+relu', 'mul:f16:per_oc+tanh'])} "
            f"{spelled(shape)}:{spelled(draw.choice([1, size]) for size in shape)}")


@TARGETS
def test_random_problems_pass(target, tmp_path):
    assert_random_cases_pass(target, "reduction", random_case, tmp_path, 80)


SHAPES = "1x1001:1x1 37x10:37x1"


@pytest.mark.parametrize(("fault", "cases"), [
    *[(fault, SHAPES) for fault in ["sum_misses_tail", "agnostic_sum", "f16_sum"]],
    *[(f"maximum_{fault}", f"alg=max {SHAPES}")
      for fault in ["from_zero", "from_lowest", "misses_first", "misses_last", "drops_nan"]],
    ("running_sum", "--tolerance=tight 44x3001:44x1"),
    ("mean_of_whole_strips", f"alg=mean {SHAPES}"),
    ("eps_after_root", f"alg=norm_lp_sum p=2 eps=1e-6 {SHAPES}"),
    ("product_misses_last", f"alg=mul {SHAPES}"),
    ("s32_sum_in_f32", "sdt=s32 ddt=s32 37x21:37x1 40x203:40x1"),
    ("s32_sum_wraps", f"sdt=s32 ddt=s32 {SHAPES}"),
    ("s32_maximum_in_f32", f"alg=max sdt=s32 ddt=s32 {SHAPES}"),
    ("u8_sum_in_16_bits", "sdt=u8 ddt=s32 1x1001:1x1 9x300:9x1"),
])
def test_every_case_catches(fault, cases):
    assert outcomes(f"reduction_{fault}", f"--reduction {cases}") == {"wrong_value"}
    assert outcomes(f"mended_reduction_{fault}", f"--reduction {cases}") == {"passed"}


def test_a_contract_waives_the_result_of_a_special_value():
    def outcome(fault, values):
        return outcomes(f"reduction_maximum_{fault}",
                        f"--reduction --accept=specials:any alg=max src={values} 2x2:2x1")

    assert outcome("drops_nan", "1,nan,1,2") == {"passed"}
    assert outcome("from_zero", "1,nan,-1,-2") == {"wrong_value"}


def test_a_call_gets_neighbouring_dimensions_as_its_columns(tmp_path):
    source = tmp_path / "mine.c"
    source.write_text("""
        #include <math.h>
        #include <stddef.h>
        float mine(size_t n, size_t step, const float* x, float power, float eps) {
            double sum = eps;
            for (size_t i = 0; i < n; ++i) sum += powf(fabsf(x[i * step]), power);
            return sum;
        }""")
    call = ("for (size_t r = 0; r < rows; ++r) for (size_t i = 0; i < inner; ++i) "
            "dst[r * inner + i] = mine(cols, inner, src + r * cols * inner + i, power, eps)")
    cases = passing(f"--source={source} --call='{call}' --vlen=256 --reduction stag=abx,axb "
                    "alg=norm_lp_power_p_sum p=3 eps=0.5 2x3x4x5:2x3x1x1 2x3x4x5:2x1x4x1").cases
    assert [case["status"] for case in cases] == ["passed", "passed", "skipped", "passed"]
